"""Small steps between pyarrow, which holds the text, and numpy."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from svm_core.arrays import Ints

Mask = NDArray[np.bool_]
RECORDS = pa.list_(pa.string())  # rows of cells, not all of one length
BLOCK_CELLS = 100_000


def mask(flags: pa.Array) -> Mask:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(text, pattern))


def as_text(cells: pa.Array) -> pa.Array:
    is_ready = cells.type == pa.string() and not cells.null_count
    return cells if is_ready else cells.cast(pa.string()).fill_null("")


def spread(size: int, most: int) -> Ints:
    """Return up to `most` positions in order. They are random, as rows may repeat in a pattern."""
    if size <= most:
        return np.arange(size)
    return np.sort(np.random.default_rng(0).choice(size, most, replace=False))


def cells_at(records: pa.Array, k: int | Ints, rows: Ints) -> pa.Array:
    """Return cell k of these records, or a blank if there is none. Several k follow each other."""
    offsets = records.offsets.to_numpy()
    positions = offsets[rows] + np.reshape(k, (-1, 1))
    is_absent = positions >= offsets[rows + 1]
    return records.values.take(pa.array(positions.ravel(), mask=is_absent.ravel())).fill_null("")


def blocks(columns: int, rows: int) -> Iterator[Ints]:
    """Yield blocks of columns, as each call to pyarrow costs as much as a few hundred cells."""
    size = max(1, BLOCK_CELLS // max(rows, 1))
    return (np.arange(start, min(start + size, columns)) for start in range(0, columns, size))
