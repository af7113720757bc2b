"""Numbers, counts and lists, as they appear in notes and on pages."""

from collections.abc import Sequence

from svm_core.arrays import Ints

SHOWN = 5
DUST = 1e-6  # A number that is this much smaller than its like is only an error of rounding.


def number(value: float, digits: int = 3, beside: float = 0.0) -> str:
    """Write a few significant digits, with an exponent only for the very large and very small.

    `beside` is the usual size of such a number. Mere dust beside that is written as 0.
    """
    rounded = 0.0 if abs(value) <= DUST * abs(beside) else float(f"{value:.{digits}g}")
    text = f"{rounded:,.0f}" if 10 ** (digits - 1) <= abs(rounded) < 1e9 else f"{rounded:g}"
    return text.replace("-", "−")


def ratio(value: float | None) -> str:
    """Write a score such as R², whose best is 1. It keeps three decimals at most."""
    return "–" if value is None else number(round(value, 3))


def level(f: float) -> str:
    """Write a value of f, such as a threshold.

    Many rows lie close to ±1, so it keeps three decimals.
    """
    return number(round(f, 3) + 0.0, 6)


def duration(seconds: float) -> str:
    return f"{number(seconds * 1000, 2)} ms" if seconds < 1 else f"{seconds:.1f} s"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "es" if noun.endswith("s") else "s")


def size(rows: int, columns: int) -> str:
    return f"{count(rows, 'row')} × {count(columns, 'column')}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def without_middle(text: str, most: int) -> str:
    """Shorten a name in the middle, because names often differ only at one end."""
    half = (most - 1) // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"


def quoted(text: str) -> str:
    return "“" + shortened(text.replace("\n", " "), 60) + "”"


def listed(items: Sequence[str], total: int = 0, shown: int = SHOWN) -> str:
    """Write the first few of `total` items: "a, b and 7 more"."""
    words = list(items[:shown])
    if more := max(total, len(items)) - len(words):
        words.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def in_rows(rows: Ints | Sequence[int]) -> str:
    numbers = listed([str(row) for row in rows[:SHOWN]], len(rows))
    return f"rows {numbers}" if len(rows) > 1 else f"row {numbers}"


def left_out(rows: Ints | Sequence[int], noun: str, why: str = "") -> list[str]:
    """Write a note on these rows, if there are any."""
    return [f"Left out {count(len(rows), noun)}{why}: {in_rows(rows)}."] if len(rows) else []
