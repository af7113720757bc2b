"""CSV, TSV and text aligned with spaces."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading import separators
from svm_playground.data.reading.arrow_helpers import RECORDS, Mask, matches
from svm_playground.data.reading.find_table import find_table
from svm_playground.data.reading.limits import MARGIN, WIDEST, check_shape
from svm_playground.data.reading.separators import BLANKS, WIDE_GAP, WIDE_GAPS
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.wording import in_rows, quoted

FORMATS = {"\t": "TSV", BLANKS: "aligned text"}
BATCH = 2_000  # rows held as Python objects at a time
TSV_CELL = r'( *"([^"]|"")*" *|[^"\t]*)'  # as a spreadsheet writes it


def read_delimited(lines: pa.Array, options: Options, usual: Options) -> Table:
    separator = options.separator
    if separator is not None and (len(separator) != 1 or separator in '"\r\n\0'):
        raise DataError(f"{quoted(separator)} cannot separate cells. Choose one mark, such as ;")
    if hint := re.fullmatch(r'"?sep=([^"\0])"?\W*', lines[0].as_py(), re.IGNORECASE):
        separator = separator or hint[1]
        lines = pa.concat_arrays([pa.array(["# sep"]), lines[1:]])
    lines = _requoted(lines)
    quotes = pc.count_substring(lines, '"').to_numpy()
    ends_a_row = (np.cumsum(quotes) % 2 == 0) & matches(lines, r"^\s*[^\s,;#]")
    check_shape(rows=int(ends_a_row.sum()) - MARGIN)
    if separator in (None, "\t") and quotes.any():
        lines = _with_quotes_as_text(lines, quotes > 0)

    if separator is None:
        separator = separators.guess_separator(_sample(lines), usual.separator)
    elif separator == BLANKS:
        separator = separators.guess_blanks(_sample(lines))
    records = _split(lines, separator, has_quotes=bool(quotes.any()))
    is_quoted, notes = matches(lines, r'^\s*"'), []
    if len(records) < len(lines):
        ends = pc.count_substring(records.flatten(), "\n")
        extra = np.bincount(pc.list_parent_indices(records), ends, len(records)).astype(np.intp)
        is_quoted = is_quoted[np.arange(len(records)) + extra.cumsum() - extra]
        notes = [f"Quoted text runs over several lines in {in_rows(np.flatnonzero(extra) + 1)}."]
    table = find_table(records, options, usual, is_quoted)
    return replace(
        table,
        format=FORMATS.get(separator[0], "CSV"),
        reading=replace(table.reading, separator=separator[0]),
        notes=(*notes, *table.notes),
    )


def _requoted(lines: pa.Array) -> pa.Array:
    """Undo two habits: cells in single quotes, and whole lines saved as one quoted cell."""
    start = lines[:200].filter(matches(lines[:200], r"\S"))
    if matches(start, r"(^|[,;\s])'[^']*'([,;\s]|$)").sum() > len(start) / 2:
        if not matches(lines, '"').any():
            return pc.replace_substring_regex(lines, r"\B'([^']*)'\B", r'"\1"')
    elif matches(start, r'^"([^"]|"")*[,;\t]([^"]|"")*"$').all():
        return pc.replace_substring(pc.replace_substring_regex(lines, '^"(.*)"$', r"\1"), '""', '"')
    return lines


def _with_quotes_as_text(lines: pa.Array, has_quote: Mask) -> pa.Array:
    """Protect the quotes that are part of a tab-separated message, by quoting it properly.

    A quoted cell of several lines gives ill-formed lines too, but one of those lacks a tab.
    """
    is_ill_formed = has_quote & ~matches(lines, rf"^{TSV_CELL}(\t{TSV_CELL})*$")
    tabs = pc.count_substring(lines, "\t").to_numpy()
    usual = int(np.median(tabs[has_quote | (tabs > 0)]))
    if not (usual and is_ill_formed.any() and (tabs[is_ill_formed] >= usual).all()):
        return lines
    is_text = has_quote if 2 * is_ill_formed.sum() > has_quote.sum() else is_ill_formed
    cells = pc.replace_substring(pc.replace_substring(lines, '"', '""'), "\t", '"\t"')
    return pc.if_else(is_text, pc.binary_join_element_wise('"', cells, '"', ""), lines)


def _sample(lines: pa.Array) -> list[str]:
    start = lines[:20_000]
    chosen = np.flatnonzero(matches(start, r"^\s*[^\s#%]"))
    if len(chosen) < 2:
        chosen = np.flatnonzero(matches(start, r"\S"))
    wanted = pc.utf8_slice_codeunits(start.take(chosen[:300]), 0, 100_000)
    enough = np.searchsorted(np.cumsum(pc.binary_length(wanted)), 200_000)
    return wanted[: max(10, int(enough))].to_pylist()


def _split(lines: pa.Array, separator: str, has_quotes: bool) -> pa.Array:
    """Split lines into records. Arrow is quicker, but only the csv module knows about quotes."""
    if separator == WIDE_GAPS:
        lines = pc.replace_substring_regex(pc.ascii_trim_whitespace(lines), WIDE_GAP, "\t")
        separator = "\t"
    if has_quotes and matches(lines, _needlessly_quoted(separator)).all():
        lines, has_quotes = pc.replace_substring(lines, '"', ""), False
    most = 2 * WIDEST  # enough to see that there are too many
    if not has_quotes and separator == BLANKS:
        return pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines), max_splits=most)
    if not has_quotes:
        return pc.split_pattern(lines, separator, max_splits=most)
    if separator == BLANKS:
        lines = pc.ascii_trim_whitespace(pc.replace_substring(lines, "\t", " "))
    rows = _quoted_rows(lines, separator)
    batches = iter(lambda: list(islice(rows, BATCH)), [])
    return pa.concat_arrays([pa.array(batch, RECORDS) for batch in batches])[:-1]


def _needlessly_quoted(separator: str) -> str:
    """Return a pattern for lines whose quotes protect nothing, as most of R's do."""
    if separator == BLANKS:
        return r'^(("[^"\s]+"|[^"\s]*)(\s|$))*$'
    mark = rf"\x{{{ord(separator):x}}}"
    return f'^(("[^"{mark}]*"|[^"{mark}]*)({mark}|$))*$'


def _quoted_rows(lines: pa.Array, separator: str) -> Iterator[list[str]]:
    """Yield every row, and then an empty one. Refuse a quote that is still open at the end."""

    def with_ends() -> Iterator[str]:
        for start in range(0, len(lines), BATCH):
            yield from [line + "\n" for line in lines[start : start + BATCH].to_pylist()]
        yield "\n"

    number, row = 0, [""]
    try:
        for row in csv.reader(with_ends(), delimiter=separator, skipinitialspace=True):
            number += 1
            if len(row) > WIDEST:
                check_shape(columns=len(row))
            yield row
    except csv.Error:
        number, row = number + 1, [""]
    if row:
        raise DataError(
            f'A quote (") in row {number} is never closed, or holds a very long text. '
            "Close it or remove it."
        )
