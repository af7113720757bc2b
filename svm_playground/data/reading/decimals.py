"""Choosing each column's decimal mark."""

import re
from dataclasses import replace

import pyarrow as pa

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import as_text, spread
from svm_playground.data.reading.numerals import evident_decimal, is_number
from svm_playground.data.reading.table import Table
from svm_playground.data.wording import quoted

MARKS = {".": "point", ",": "comma"}


def choose_decimals(table: Table, asked: str | None) -> tuple[Table, list[str]]:
    """The table with its reading and notes completed, and a mark for each column.

    A column that shows its mark keeps it. The others follow the rest of a delimited file.
    """
    if asked not in (None, *MARKS):
        raise DataError(f"{quoted(str(asked))} is not a decimal mark. Choose a point or a comma.")
    separator = table.reading.separator
    if asked and separator:
        table = replace(table, reading=replace(table.reading, decimal=asked))
        return table, [asked] * len(table.columns)
    positions = pa.array(spread(len(table.rows), max(30, 4_000 // len(table.columns))))
    samples = [
        [cell.strip() for cell in as_text(cells.take(positions)).to_pylist()]
        for cells in table.columns
    ]
    samples = [cells if _has_numbers(cells) else [] for cells in samples]
    own = [evident_decimal(cells) for cells in samples]
    unsure = [
        cell
        for cells, mark in zip(samples, own, strict=True)
        for cell in ([] if mark else cells)
        if re.search("[.,]", cell) and is_number(cell)
    ]
    with_comma = [cell for cell in unsure if "," in cell]
    if any(own):
        usual = "," if own.count(",") > own.count(".") else "."
    else:
        usual = "," if separator == ";" and with_comma else "."

    notes = []
    if "," in own:
        notes.append("Read commas in numbers as decimal marks, as in 1,5.")
    if doubtful := with_comma or (
        unsure if usual == "," or (separator == ";" and not any(own)) else []
    ):
        meaning = "is a decimal mark" if usual in doubtful[0] else "marks thousands"
        mark = MARKS["," if with_comma else "."]
        notes.append(f"Assumed that the {mark} in numbers such as {doubtful[0]} {meaning}.")
    reading = replace(table.reading, decimal=usual if separator else None)
    table = replace(table, reading=reading, notes=(*table.notes, *notes))
    return table, [mark or usual for mark in own]


def _has_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell][:50]
    return 5 * sum(map(is_number, present)) >= len(present)
