"""MATLAB's .mat files. Each matrix, with the vector of labels that goes with it, is one table."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.limits import MAX_BYTES, UNPACKED, check_bytes, check_shape
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.wording import count, listed, quoted

LOADER = Path(__file__).with_name("matlab_loader.py")
MOST_SECONDS = 60
HELD_OUT = re.compile("(?i)test|val")
DAMAGED = "This .mat file is damaged. Save it again with save -v7, or as CSV."
Variables = dict[str, NDArray[Any]]


def is_matlab(content: bytes) -> bool:
    return content[124:128] in (b"\x00\x01IM", b"\x01\x00MI")


def read_matlab(content: bytes, choice: str | None) -> Table:
    variables, objects = _load(content)
    tables = {" and ".join(names): names for names in _tables(variables)}
    if not tables:
        raise DataError(
            "This .mat file has no matrix outside a struct or a MATLAB table. "
            "Save one as X, with labels y."
        )
    name = next(iter(tables)) if choice is None else choice
    if name not in tables:
        choices = listed([quoted(name) for name in tables])
        raise DataError(f"There is no table {quoted(name)}. Choose from {choices}.")
    X, *labels = (variables[part] for part in tables[name])
    if labels and len(X) != labels[0].size:
        X = X.T
    check_shape(len(X), X.shape[1], cell_bytes=8)
    notes = [f"Read {name}, one of {len(tables)} tables."] if len(tables) > 1 and not choice else []
    if objects:
        advice = "" if labels else " Save labels as numbers, or with cellstr."
        what = "that only MATLAB can read, such as a string"
        notes.append(f"Left out {count(objects, 'variable')} {what}.{advice}")
    return Table(
        "MATLAB",
        [f"x{k + 1}" for k in range(X.shape[1])] + (["y"] if labels else []),
        [_cells(column) for column in (*X.T, *labels)],
        np.arange(1, len(X) + 1),
        Options(sheet=name),
        tuple(notes),
        tuple(tables),
        dict(enumerate([Role.NUMBER] * X.shape[1] + ([Role.LABEL] if labels else []))),
    )


def _load(content: bytes) -> tuple[Variables, int]:
    """Return the variables, and how many were left out because they are objects.

    It runs in a process of its own, because a damaged file can crash SciPy's reader.
    """
    command = [sys.executable, "-P", str(LOADER), str(MAX_BYTES)]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise DataError(DAMAGED) from None
    head, _, arrays = done.stdout.partition(b"\n")
    (size, objects), variables = map(int, head.split()), {}
    check_bytes(size, UNPACKED)
    for key, array in np.load(io.BytesIO(arrays)).items():
        kind, _, name = key.partition(" ")
        is_text = kind == "words"
        variables[name] = (
            np.array(json.loads(array.tobytes()), object)[:, None] if is_text else array
        )
    return variables, objects


def _tables(variables: Variables) -> list[tuple[str, ...]]:
    """Name each matrix and its labels. Tables with labels come first, training sets foremost."""
    vectors = [name for name, array in variables.items() if array.size == max(array.shape) > 1]
    by_name = {name.lower(): name for name in vectors}
    twins = {
        name: twin
        for name, X in variables.items()
        if (twin := by_name.get(name.lower().replace("x", "y"), name)) != name
        and variables[twin].size in X.shape
    }
    free = [name for name in vectors if name not in (*twins, *twins.values())]
    tables = []
    for name, X in variables.items():
        if X.dtype != object and X.size > 1 and (name in twins or name not in vectors):
            fitting = (
                [twins[name]] if name in twins else [v for v in free if variables[v].size == len(X)]
            )
            tables.append((name, *fitting[:1]))
    return sorted(tables, key=lambda names: (-len(names), bool(HELD_OUT.search(names[0]))))


def _cells(values: NDArray[Any]) -> pa.Array:
    if values.dtype in (object, np.float32):  # By way of text, 5.1 stays 5.1.
        return pa.array(values.ravel()).cast(pa.string())
    return pa.array(values.ravel().astype(float))
