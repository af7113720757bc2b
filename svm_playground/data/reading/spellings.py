"""Words that differ only by case, spaces or a full stop."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import pyarrow as pa

from svm_playground.data.reading.limits import MAX_CATEGORIES
from svm_playground.data.reading.names import folded
from svm_playground.data.reading.values import Values


def loosely(name: str) -> str:
    return folded(name).replace(" ", "").rstrip(".") or name


def alike(spellings: Iterable[str]) -> list[list[str]]:
    """Return the groups of spellings that differ only by case, spaces or a full stop."""
    groups: dict[str, list[str]] = {}
    for spelling in spellings:
        groups.setdefault(loosely(spelling), []).append(spelling)
    return [group for group in groups.values() if len(group) > 1]


def respelled(values: Values, known: Iterable[str]) -> Values:
    """Return the values, with each near twin of a known word spelt like that word."""
    exact = {name: name for name in known}
    loose = {loosely(name): name for name in reversed(exact)}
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
