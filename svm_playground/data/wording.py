"""Counts and lists, as they appear in notes and on pages."""

from collections.abc import Sequence

from svm_core.arrays import Ints

SHOWN = 5


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def quoted(text: str) -> str:
    text = text.replace("\n", " ")
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(items: Sequence[str], total: int = 0, shown: int = SHOWN) -> str:
    """The first few of `total` items: "a, b and 7 more"."""
    words = list(items[:shown])
    if more := max(total, len(items)) - len(words):
        words.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def in_rows(rows: Ints | Sequence[int]) -> str:
    return f"row{'s' * (len(rows) > 1)} {listed([str(row) for row in rows[:SHOWN]], len(rows))}"


def left_out(rows: Ints | Sequence[int], noun: str, why: str = "") -> list[str]:
    """A note on these rows, if there are any."""
    return [f"Left out {count(len(rows), noun)}{why}: {in_rows(rows)}."] if len(rows) else []
