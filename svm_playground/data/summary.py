"""An upload as plain values, for `svm-playground inspect`."""

from dataclasses import replace
from typing import Any

import numpy as np

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.names import folded
from svm_playground.data.upload import Upload
from svm_playground.data.wording import listed, quoted


def summary(upload: Upload, label: str | None = None) -> dict[str, Any]:
    if label is not None:
        chosen = upload.with_label(_position(upload.column_names, label))
        upload = replace(chosen, guessed_label=None)
    data = upload.dataset
    return {
        "rows": len(upload),
        "classes": dict(zip(data.classes, np.bincount(data.y).tolist(), strict=True)),
        "columns": [
            {
                "name": column.name,
                "role": column.role,
                "missing": column.missing,
                "mean": column.mean,
            }
            for column in upload.columns
        ],
        "notes": [*upload.warnings, *upload.notes],
    }


def _position(names: list[str], name: str) -> int:
    for known, wanted in (names, name), (list(map(folded, names)), folded(name)):
        if wanted in known:
            return known.index(wanted)
    choices = listed([quoted(name) for name in names], shown=30)
    raise DataError(f"There is no column {quoted(name)}. Choose from {choices}.")
