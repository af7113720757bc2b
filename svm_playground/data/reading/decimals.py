"""Choosing each column's decimal mark."""

from dataclasses import replace
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import as_text, matches, spread
from svm_playground.data.reading.numerals import decimal_votes
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.wording import quoted

MARKS = {".": "point", ",": "comma"}


def choose_decimals(table: Table, asked: str | None, related: Options) -> tuple[Table, list[str]]:
    """Return the table with its reading and notes completed, and each column's decimal mark.

    A column that shows its mark keeps it. The others follow the rest of a delimited file, or else
    the file that was read as `related`.
    """
    if asked not in (None, *MARKS):
        raise DataError(f"{quoted(str(asked))} is not a decimal mark. Choose a point or a comma.")
    separator = table.reading.separator
    if asked and separator:
        table = replace(table, reading=replace(table.reading, decimal=asked))
        return table, [asked] * len(table.columns)
    own, unsure = _marks_shown(table)
    with_comma = [cell for cell in unsure if "," in cell]
    if any(own):
        usual = "," if own.count(",") > own.count(".") else "."
    elif related.decimal and separator and (separator != "," or related.separator == ","):
        usual = related.decimal
    else:
        usual = "," if separator == ";" and with_comma else "."

    notes, doubt = [], ""
    if "," in own:
        notes.append("Read commas in numbers as decimal marks, as in 1,5.")
    if doubtful := with_comma or (
        unsure if usual == "," or (separator == ";" and not any(own)) else []
    ):
        meaning = "is a decimal mark" if usual in doubtful[0] else "marks thousands"
        mark = MARKS["," if with_comma else "."]
        notes.append(
            doubt := f"Assumed that the {mark} in numbers such as {doubtful[0]} {meaning}."
        )
    reading = replace(table.reading, decimal=usual if separator else None)
    table = replace(table, reading=reading, notes=(*table.notes, *notes), decimal_doubt=doubt)
    return table, [mark or usual for mark in own]


def _marks_shown(table: Table) -> tuple[list[str | None], list[str]]:
    """Return each column's decimal mark if its cells show it, and the cells that stay in doubt."""
    positions = pa.array(spread(len(table.rows), max(30, 4_000 // len(table.columns))))
    is_text = [cells.type != pa.float64() for cells in table.columns]
    samples = [as_text(cells.take(positions)) for cells in compress(table.columns, is_text)]
    text = pc.utf8_trim_whitespace(pa.chunked_array(samples, pa.string()).combine_chunks())
    shape, (cell_votes, is_number) = (len(samples), len(positions)), decimal_votes(text)
    is_number, is_filled, is_marked = (
        flags.reshape(shape) for flags in (is_number, matches(text, "."), matches(text, "[.,]"))
    )
    has_numbers = 5 * is_number.sum(axis=1) >= is_filled.sum(axis=1)
    votes = np.where(has_numbers, cell_votes.reshape(shape).sum(axis=1), 0)
    is_unsure = is_number & is_marked & (has_numbers & (votes == 0))[:, None]
    marks = (None if vote == 0 else "." if vote > 0 else "," for vote in votes)
    own = [next(marks) if one else "." for one in is_text]
    return own, text.filter(is_unsure.ravel()).to_pylist()
