"""Weka's ARFF, dense or sparse. SciPy's reader fails on text, sparse rows and accents."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import RECORDS, cells_at, matches
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.reading.table import Table

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}]+")
_CELL = re.compile(rf"\s*({_QUOTED}|[^,%]*)\s*(?:,|%.*)")
_WEIGHTED = rf"""^((?:{_QUOTED}|[^%'"]|\b')*?),\s*\{{[^{{}}]*\}}\s*(?:%.*)?$"""
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def is_arff(lines: pa.Array) -> bool:
    start = lines[:5000]
    return bool(matches(start, r"(?i)^\s*@(relation|attribute)\s").sum() > 1)


def read_arff(lines: pa.Array) -> Table:
    lines = pc.utf8_trim_whitespace(lines)
    is_start = matches(lines, r"(?i)^@data\b")
    if not is_start.any():
        raise DataError("This ARFF file has no @data line. Add one above the rows.")
    start = int(is_start.argmax())
    attributes = lines[:start].filter(matches(lines[:start], r"(?i)^@attribute\s"))
    is_data = matches(lines, "^[^%]") & (np.arange(len(lines)) > start)
    data, rows = lines.filter(is_data), np.flatnonzero(is_data) + 1
    is_sparse = matches(data, r"^\{").any()
    check_shape(len(rows), len(attributes), cell_bytes=8 if is_sparse else 1)

    found = [match for line in attributes.to_pylist() if (match := _ATTRIBUTE.match(line))]
    names, kinds = [_unquoted(match[1]) for match in found], [match[2] for match in found]
    if any(kind.lower().startswith("relational") for kind in kinds):
        raise DataError("This ARFF file has tables inside its cells. Flatten it to one table.")
    declared = {k: Role.CATEGORY for k, kind in enumerate(kinds) if kind.startswith("{")}
    declared |= {k: Role.DATE for k, kind in enumerate(kinds) if kind.lower().startswith("date")}
    notes = []
    if matches(data, _WEIGHTED).any():
        data = pc.replace_substring_regex(data, _WEIGHTED, r"\1")
        notes.append("Left out the weights of the rows.")

    if is_sparse or matches(data, "['\"%]").any() or not matches(data[:1], ",").all():
        # In a sparse row, what is absent is 0 or the first of the declared values.
        zeros = [(_tokens(kind) or [""])[0] if kind.startswith("{") else "0" for kind in kinds]
        records = pa.array((_cells(line.as_py(), zeros) for line in data), RECORDS)
    else:
        records = pc.split_pattern(data, ",", max_splits=len(names))
    if len(wrong := rows[np.diff(records.offsets) != len(names)]):
        raise DataError(
            f"Row {wrong[0]} does not fit the {len(names)} attributes that this ARFF file "
            "declares. Mend it or remove it."
        )
    columns = [cells_at(records, k, np.arange(len(rows))) for k in range(len(names))]
    return Table("ARFF", names, columns, rows, notes=tuple(notes), declared=declared)


def _cells(line: str, zeros: list[str]) -> list[str]:
    """Return a row's cells, or none if it is malformed."""
    if not line.startswith("{"):
        cells = [_unquoted(cell.strip()) for cell in _CELL.findall(line + ",")]
        if len(cells) == len(zeros) + 1 and not cells[-1]:
            cells.pop()
        return cells if len(cells) == len(zeros) else _tokens(line)
    cells, tokens = zeros.copy(), _tokens(line)
    try:
        for index, value in zip(tokens[::2], tokens[1::2], strict=True):
            cells[int(index)] = value
    except (ValueError, IndexError):
        return []
    return cells


def _tokens(text: str) -> list[str]:
    return [_unquoted(token) for token in _TOKEN.findall(text) if token[0] != "%"]


def _unquoted(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text[1:-1])
    return text
