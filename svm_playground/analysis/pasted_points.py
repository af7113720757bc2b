"""Points pasted as text: two numbers and a class on each line."""

import re

from svm_playground.analysis.drawing import FURTHEST, Point
from svm_playground.data.dataset import DataError


def read_points(text: str, classes: tuple[str, ...], is_toy: bool) -> list[Point]:
    """A first line without numbers is a heading. A toy also takes labels of any other names."""
    lines = [(k, _cells(line)) for k, line in enumerate(text.splitlines(), 1) if line.strip()]
    if lines and not re.match(r"[-+.\d]", lines[0][1][0]):
        lines = lines[1:]
    if not lines:
        raise DataError("There are no points here. Write one on each line, such as: 1.5, -2, A")
    spots = [_spot(number, cells) for number, cells in lines]
    labels = [cells[2].casefold().removeprefix("class ") for _, cells in lines]
    known = [name.casefold().removeprefix("class ") for name in classes]
    if is_toy and not set(labels) & set(known):
        known = sorted(set(labels), key=lambda name: (not name.startswith("-"), name))[: len(known)]
    for (number, cells), label in zip(lines, labels, strict=True):
        if label not in known:
            offered = ", ".join(classes[:8])
            raise DataError(f"Line {number} has the class “{cells[2]}”. Use one of: {offered}.")
    return [Point(*spot, known.index(label)) for spot, label in zip(spots, labels, strict=True)]


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in "\t;," if mark in line), None)
    return [cell.strip(' "\ufeff') for cell in line.replace("−", "-").split(separator, 2)]


def _spot(number: int, cells: list[str]) -> tuple[float, float]:
    try:
        x, y = (float(cell.replace(",", ".")) for cell in cells[:2])
        if len(cells) == 3 and abs(x) <= FURTHEST and abs(y) <= FURTHEST:
            return x, y
    except ValueError:
        pass
    raise DataError(f"Line {number} is not two numbers and a class. Write it like: 1.5, -2, A")
