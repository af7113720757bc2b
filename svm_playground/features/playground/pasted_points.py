"""Points pasted as text, one on each line. They are read as a file is."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.data.matching import labels_like
from svm_playground.data.reading.table import Options
from svm_playground.data.upload import Upload, open_upload
from svm_playground.data.wording import count, quoted
from svm_playground.workspace.drawing import FURTHEST, Point


def read_pasted(text: str, width: int, table: Upload | None) -> Upload:
    """Every line but a heading must be a point of `width` cells. `table` is the one on show."""
    if not text.strip():
        raise DataError("There are no points here. Write one on each line.")
    usual = Options(decimal=table.reading.decimal) if table else Options()
    pasted = open_upload("", text.encode(), Options(encoding="utf-8"), usual)
    if lost := [line for line in pasted.left_out if line > 1]:
        raise DataError(f"Line {lost[0]} is not a point. Mend it or remove it.")
    if len(pasted.columns) != width:
        found = count(len(pasted.columns), "cell")
        raise DataError(f"These lines have {found}, and a point has {width}. Check the separators.")
    return pasted


def with_classes(pasted: Upload, classes: tuple[str, ...], is_toy: bool) -> list[Point]:
    """A toy also takes labels of any other names, as its classes in order."""
    spots, column = _numbers(pasted, 2, "1.5, -2, A"), pasted.columns[2]
    cells = column.values.text().to_pylist()
    labels = [cell.casefold().removeprefix("class ") for cell in cells]
    known = [name.casefold().removeprefix("class ") for name in classes]
    if is_toy and not set(labels) & set(known):
        named = sorted(set(labels) - {""}, key=lambda name: (not name.startswith("-"), name))
        known = named[: len(known)]
    by_value = None if is_toy else labels_like(pasted, column.name, classes)
    points = []
    for k, (label, (x, y)) in enumerate(zip(labels, spots.tolist(), strict=True)):
        code = known.index(label) if label in known else -1 if by_value is None else by_value[k]
        if code < 0:
            has = f"the class {quoted(cells[k])}" if label else "no class"
            raise DataError(
                f"Line {pasted.rows[k]} has {has}. Use one of: {', '.join(classes[:8])}."
            )
        points.append(Point(x, y, int(code)))
    return points


def with_values(pasted: Upload) -> list[Point]:
    """Read points without a class: two numbers, and perhaps a third for their value."""
    width = len(pasted.columns)
    rows = _numbers(pasted, width, ", ".join(["1.5", "-2", "0.3"][:width])).tolist()
    return [Point(x, y, 0, *value) for x, y, *value in rows]


def _numbers(pasted: Upload, width: int, example: str) -> Floats:
    numbers = np.column_stack([pasted.numbers(k) for k in range(width)])
    if len(wrong := pasted.rows[~(np.abs(numbers) <= FURTHEST).all(axis=1)]):
        raise DataError(f"Line {wrong[0]} is not a point. Write it like this: {example}")
    return numbers
