"""Words that differ only by case, spaces or a full stop."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

import pyarrow as pa

from svm_playground.data.reading.limits import MAX_CATEGORIES
from svm_playground.data.reading.names import folded
from svm_playground.data.reading.values import Values

T = TypeVar("T")

ANSWERS = ("yes", "no", "true", "false", "male", "female")  # Their first letters stand for them.
MOST_ANSWERS = 20  # spellings in one column


def loosely(name: str) -> str:
    return folded(name).replace(" ", "").rstrip(".") or name


def with_both_forms(known: Mapping[str, T]) -> dict[str, T]:
    """Let "y" find what "yes" finds, and the other way round. The keys are spelt `loosely`."""
    letters = {word[0]: known[word] for word in ANSWERS if word in known}
    return letters | {word: known[word[0]] for word in ANSWERS if word[0] in known} | dict(known)


def alike(spellings: Iterable[str]) -> list[list[str]]:
    """Return the groups of spellings that differ only by case, spaces or a full stop."""
    groups: dict[str, list[str]] = {}
    for spelling in spellings:
        groups.setdefault(loosely(spelling), []).append(spelling)
    return [group for group in groups.values() if len(group) > 1]


def respelled(values: Values, known: Iterable[str]) -> Values:
    """Return the values, with each near twin of a known word spelt like that word."""
    exact = {name: name for name in known}
    loose = with_both_forms({loosely(name): name for name in reversed(exact)})
    names, codes = values.encoded()
    spelt = [exact.get(name) or loose.get(loosely(name), name) for name in names.to_pylist()]
    return replace(values, cells=pa.array(spelt, pa.string()).take(codes), plain=None)


def with_twins_merged(values: Values) -> Values:
    """Return the values, with each group of near twins in its commonest spelling."""
    if values.is_numeric or values.distinct > MAX_CATEGORIES:
        return values
    names, codes = values.encoded()
    commonest_last = reversed(Counter(codes.tolist()).most_common())
    spellings = (names[code].as_py() for code, _ in commonest_last)
    return respelled(values, {loosely(name): name for name in spellings}.values())


def with_answers_merged(values: Values) -> Values:
    """Return the values with Y, yes and Yes in one spelling, or else the very same object."""
    if values.is_numeric or values.distinct > MOST_ANSWERS:
        return values
    names = values.levels.names.to_pylist()
    words = {loosely(name): name for name in reversed(names) if loosely(name) in ANSWERS}
    letters = {word[0] for word in words}
    kept = [name for name in names if loosely(name) not in {*words, *letters}] + [*words.values()]
    return values if len(kept) == len(names) else respelled(values, kept)
