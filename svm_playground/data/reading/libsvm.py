"""LIBSVM text: `label index:value index:value ...`, where an absent index means 0."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import cells_at, matches
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.reading.table import Table
from svm_playground.data.wording import left_out

FORMAT = "LIBSVM"
FEATURE = "feature "
_VALUE = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:nan|inf))"
_GAP = r"(?:\.|\?|NA)"
_LINE = r"^[^\s:;]+(?:\s+qid:\S+)?(?:\s+[0-9]{{1,15}}:{value})*$"


def is_libsvm(lines: pa.Array) -> bool:
    start = _bare(lines[:200])
    start = start.filter(matches(start, r"\s"))
    is_clock = matches(start, r"^\S+(\s+[0-9]{1,2}:[0-5][0-9])+$") & ~matches(start, r"\s1:")
    is_csv = matches(start, r":.*,")  # such as a row with a date and a time
    fits = matches(start, _LINE.format(value=r"[^\s:;]*")) & ~is_csv
    return bool(2 * fits.sum() > len(start) and is_clock.mean() < 0.8)


def read_libsvm(lines: pa.Array) -> Table:
    bare = _bare(lines)
    is_data = matches(bare, ".")
    notes = left_out(np.flatnonzero(~is_data) + 1, "blank or comment row")
    bare, rows = bare.filter(is_data), np.flatnonzero(is_data) + 1
    check_shape(rows=len(rows))
    if not (fits := matches(bare, _LINE.format(value=f"(?:{_VALUE}|{_GAP})"))).all():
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
    owners = pc.list_parent_indices(pairs).to_numpy()
    places = np.sort(owners * len(features) + indices - first)
    if len(repeats := places[1:][np.diff(places) == 0]):
        row, index = divmod(repeats[0], len(features))
        raise DataError(
            f"Row {rows[row]} of this LIBSVM file has the index {index + first} twice. Remove one."
        )
    values = pc.list_element(halves, 1)
    values = pc.if_else(pc.match_substring_regex(values, f"^{_GAP}$"), "nan", values)
    features[indices - first, owners] = values.cast(pa.float64())
    names = ["label", *(f"{FEATURE}{k}" for k in range(first, last + 1))]
    columns = [cells_at(records, 0, np.arange(len(rows))), *map(pa.array, features)]
    declared = dict.fromkeys(range(len(names)), Role.NUMBER) | {0: Role.LABEL}
    return Table(FORMAT, names, columns, rows, notes=tuple(notes), declared=declared)


def is_feature_name(name: str) -> bool:
    return bool(re.fullmatch(FEATURE + "[0-9]+", name))


def _bare(lines: pa.Array) -> pa.Array:
    return pc.ascii_trim_whitespace(pc.replace_substring_regex(lines, "#.*", ""))
