"""Points pasted as text, one on each line."""

import re
from contextlib import suppress

from svm_playground.data.dataset import DataError
from svm_playground.workspace.drawing import FURTHEST, Point


def read_points(text: str, classes: tuple[str, ...], is_toy: bool) -> list[Point]:
    """A toy also takes labels of any other names, as its classes in order."""
    lines = _lines(text)
    spots = [_numbers(number, cells, 2, has_class=True) for number, cells in lines]
    labels = [cells[2].casefold().removeprefix("class ") for _, cells in lines]
    known = [name.casefold().removeprefix("class ") for name in classes]
    if is_toy and not set(labels) & set(known):
        known = sorted(set(labels), key=lambda name: (not name.startswith("-"), name))[: len(known)]
    for (number, cells), label in zip(lines, labels, strict=True):
        if label not in known:
            offered = ", ".join(classes[:8])
            raise DataError(f"Line {number} has the class “{cells[2]}”. Use one of: {offered}.")
    return [Point(x, y, known.index(label)) for (x, y), label in zip(spots, labels, strict=True)]


def read_values(text: str, count: int) -> list[Point]:
    """Points without a class: two numbers, and perhaps a third for their value."""
    rows = (_numbers(number, cells, count, has_class=False) for number, cells in _lines(text))
    return [Point(x, y, 0, *value) for x, y, *value in rows]


def _lines(text: str) -> list[tuple[int, list[str]]]:
    """A first line that starts with no number is a heading."""
    lines = [(k, _cells(line)) for k, line in enumerate(text.splitlines(), 1) if line.strip()]
    if lines and not re.match(r"[-+.\d]", lines[0][1][0]):
        lines = lines[1:]
    if not lines:
        raise DataError("There are no points here. Write one on each line.")
    return lines


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in "\t;," if mark in line), None)
    return [cell.strip(' "\ufeff') for cell in line.replace("−", "-").split(separator, 2)]


def _numbers(number: int, cells: list[str], count: int, has_class: bool) -> list[float]:
    with suppress(ValueError):
        values = [float(cell.replace(",", ".")) for cell in cells[:count]]
        if len(cells) == count + has_class and all(abs(value) <= FURTHEST for value in values):
            return values
    form = ", ".join(["1.5", "-2", "0.3"][:count]) + (", A" if has_class else "")
    raise DataError(f"Line {number} is not a point. Write it like this: {form}")
