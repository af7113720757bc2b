"""Cutting the table out of rows of cells."""

from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import Mask, blocks, cells_at, mask, matches
from svm_playground.data.reading.footers import count_footers
from svm_playground.data.reading.header import Header, find_header
from svm_playground.data.reading.layout import REACH, Layout, filled
from svm_playground.data.reading.limits import MARGIN, check_shape
from svm_playground.data.reading.names import by_position
from svm_playground.data.reading.raw_rows import EMPTY, RawRows, comments_in
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.wording import count, in_rows, left_out

SAMPLE_CELLS = 100_000  # that the layout is judged by


def find_table(
    records: pa.Array, options: Options, usual: Options, is_quoted: Mask | None = None
) -> Table:
    """Cut the table out of the records. `is_quoted` marks those whose first cell was quoted."""
    raw = RawRows(records)
    rows = raw.reaching(np.arange(len(records)), 0)
    if not len(rows):
        raise DataError(EMPTY)
    check_shape(len(rows) - MARGIN, int(np.median(raw.lengths[rows])) - 1, cell_bytes=0)
    blank = np.setdiff1d(np.arange(rows[-1]), rows, assume_unique=True)
    comments = comments_in(raw, rows, is_quoted)
    if not len(plain := np.setdiff1d(rows, comments, assume_unique=True)):
        raise DataError(EMPTY)
    size = np.clip(SAMPLE_CELLS // np.median(raw.lengths[plain[:1000]]), 12, 300)
    layout = Layout([raw.row(k) for k in plain[: int(size)]])
    header = find_header(raw, plain, layout, options, usual)

    rows = np.setdiff1d(rows, header.rows[:1], assume_unique=True)
    rows = raw.without(rows, np.array(header.rows[1:], np.intp), "further header row")
    opening = comments[comments < min((header.start, *header.rows))]
    rows = raw.without(rows, opening, "comment row")
    if options.first_row is not None:
        rows = raw.without(rows, rows[rows < header.start], "title row")
    if layout.numeric and header.names:
        rows = raw.without(rows, _copies(raw, rows, header.names), "repeated header")
    kept = rows if options.keep_rows else _like_data(raw, rows, comments, header, layout)
    if not len(kept):
        raise DataError(EMPTY)
    raw.notes += left_out(blank + 1, "blank row")

    places, titles, columns = _columns(raw, kept, header.names)
    keep_rows = options.keep_rows or (False if len(kept) < len(rows) else None)
    return Table(
        "",
        titles,
        columns,
        kept + 1,
        Options(header=bool(header.names), first_row=int(kept[0]) + 1, keep_rows=keep_rows),
        tuple(raw.notes),
        declared={k: header.roles[at] for k, at in enumerate(places) if at in header.roles},
        descriptions={k: header.descriptions.get(at, "") for k, at in enumerate(places)},
        left_out=(np.setdiff1d(rows, kept, assume_unique=True) + 1).tolist(),
    )


def _copies(raw: RawRows, rows: Ints, names: list[str]) -> Ints:
    for k, name in enumerate(names):
        if len(rows):
            cells = pc.utf8_trim_whitespace(cells_at(raw.records, k, rows))
            rows = rows[mask(pc.equal(cells, name))]
    return rows


def _like_data(raw: RawRows, rows: Ints, comments: Ints, header: Header, layout: Layout) -> Ints:
    """Return the rows without comments, titles and footers."""
    rows = raw.without(rows, rows[np.isin(rows, comments)], "comment row")
    rows = raw.without(rows, rows[rows < header.start], "title row")
    tail = rows[1:][-min(REACH, len(layout.rows)) :]
    gaps = np.flatnonzero(np.diff(rows[-len(tail) - 1 :]) > 1)
    set_apart = len(tail) - gaps[-1] if len(gaps) else 0
    cells = [raw.row(k) for k in tail]
    footers = count_footers(cells, set_apart, layout, cache(partial(raw.numbers, rows)))
    return raw.without(rows, rows[len(rows) - footers :], "footer row")


def _columns(
    raw: RawRows, rows: Ints, names: list[str]
) -> tuple[list[int], list[str], list[pa.Array]]:
    """Return the places, the names and the cells of the columns that are not blank."""
    lengths = raw.lengths[rows]
    share, method = (0.5, "lower") if names else (0.75, "nearest")
    usual = int(pc.quantile(lengths, share, interpolation=method)[0].as_py())
    width = max(usual, len(names))
    check_shape(len(rows), width - 1)
    if names and usual == len(names) + 1 and 2 * len(raw.reaching(rows, usual - 1)) > len(rows):
        first = cells_at(raw.records, 0, rows)
        numeral = r"^\s*-?\d*[.,]?\d+$"
        is_key = len(first.unique()) == len(rows) and not matches(first, r"^\s*-?\d*[.,]\d+$").any()
        ends_in_numbers = matches(cells_at(raw.records, usual - 1, rows), numeral).all()
        if is_key or (ends_in_numbers and not matches(first, numeral).any()):
            names = ["", *names]
            raw.notes.append("The header is one name short: assumed that rows start with a name.")
    if len(short := rows[lengths < min(usual, max(filled(names), default=usual) + 1)]):
        raw.notes.append(f"Too few cells in {in_rows(short + 1)}: the last ones count as missing.")
    is_long = np.isin(rows, long := raw.reaching(rows, width))
    if len(long):
        raw.notes.append(
            f"More than {count(width, 'cell')} in {in_rows(long + 1)}: they cannot be matched to "
            "columns and all count as missing. Look for a stray separator."
        )

    kept = []
    for block in blocks(width, len(rows)):
        cells = cells_at(raw.records, block, rows)
        cells = pc.if_else(np.tile(is_long, len(block)), "", cells) if len(long) else cells
        for place, k in enumerate(block.tolist()):
            name = names[k] if k < len(names) else ""
            if name or raw.is_filled[raw.offsets[rows[(lengths > k) & ~is_long]] + k].any():
                kept.append((k, name, cells.slice(place * len(rows), len(rows))))
    if len(kept) < width:
        raw.notes.append(f"Left out {count(width - len(kept), 'blank column')}.")
    titles = [name if names else by_position(k) for k, (_, name, _) in enumerate(kept)]
    return [k for k, _, _ in kept], titles, [cells for _, _, cells in kept]
