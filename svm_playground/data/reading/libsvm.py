"""LIBSVM text: `label index:value index:value ...`, where an absent index means 0."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import cells_at, matches
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.reading.table import Table
from svm_playground.data.wording import left_out

FORMAT = "LIBSVM"
FEATURE = "feature "
_VALUE = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:nan|inf))"
_LINE = rf"^[^\s:;]+(?:\s+qid:\S+)?(?:\s+[0-9]{{1,15}}:{_VALUE})*$"


def is_libsvm(lines: pa.Array) -> bool:
    start = _bare(lines[:200])
    start = start.filter(matches(start, r"\s"))
    is_clock = matches(start, r"^\S+(\s+[0-9]{1,2}:[0-5][0-9])+$") & ~matches(start, r"\s1:")
    return bool(2 * matches(start, _LINE).sum() > len(start) and is_clock.mean() < 0.8)


def read_libsvm(lines: pa.Array) -> Table:
    bare = _bare(lines)
    is_data = matches(bare, ".")
    notes = left_out(np.flatnonzero(~is_data) + 1, "blank or comment row")
    bare, rows = bare.filter(is_data), np.flatnonzero(is_data) + 1
    check_shape(rows=len(rows))
    if not (fits := matches(bare, _LINE)).all():
        raise DataError(
            f"Row {rows[~fits][0]} of this LIBSVM file is not of the form "
            "“label index:value index:value”. Mend it or remove it."
        )
    if matches(bare, "qid:").any():
        bare = pc.replace_substring_regex(bare, r"\s+qid:\S+", "")
        notes.append("Left out the query ids (qid).")

    records = pc.ascii_split_whitespace(bare)
    pairs = pc.list_slice(records, 1)
    halves = pc.split_pattern(pairs.flatten(), ":")
    indices = pc.list_element(halves, 0).cast(pa.int64()).to_numpy()
    first, last = int(indices.min(initial=1)), int(indices.max(initial=0))
    check_shape(len(rows), last - first + 2, cell_bytes=8)
    features = np.zeros((last - first + 1, len(rows)))
    values = pc.list_element(halves, 1).cast(pa.float64())
    features[indices - first, pc.list_parent_indices(pairs).to_numpy()] = values
    names = ["label", *(f"{FEATURE}{k}" for k in range(first, last + 1))]
    columns = [cells_at(records, 0, np.arange(len(rows))), *map(pa.array, features)]
    return Table(FORMAT, names, columns, rows, notes=tuple(notes))


def is_feature_name(name: str) -> bool:
    return bool(re.fullmatch(FEATURE + "[0-9]+", name))


def _bare(lines: pa.Array) -> pa.Array:
    return pc.ascii_trim_whitespace(pc.replace_substring_regex(lines, "#.*", ""))
