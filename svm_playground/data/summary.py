"""An upload as plain values, for `svm-playground inspect`."""

from typing import Any

import numpy as np

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import FEATURE_ROLES
from svm_playground.data.reading.label import has_classes, is_measurement, is_named_label
from svm_playground.data.upload import Upload
from svm_playground.data.wording import listed, quoted


def summary(upload: Upload, label: str | None = None, with_classes: bool = True) -> dict[str, Any]:
    if label is not None:
        upload = upload.with_label(label_position(upload, label))
    return {
        "rows": len(upload),
        "classes": _classes(upload) if with_classes else {},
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
    } | ({"files": dict(upload.parts)} if upload.parts else {})


def _classes(upload: Upload) -> dict[str, int]:
    """Count the rows of each class.

    There are none if a number to predict was preferred to a column of classes.
    """
    label, features = upload.label_column, (c for c in upload.columns if c.role in FEATURE_ROLES)
    if label and is_measurement(label) and not upload.is_label_chosen:
        if any(map(has_classes, features)):
            return {}
        upload = upload if is_named_label(label) else upload.without_label()
    data = upload.dataset
    return dict(zip(data.classes, np.bincount(data.y).tolist(), strict=True))


def label_position(upload: Upload, name: str) -> int:
    if (position := upload.position_of(name)) is not None:
        return position
    choices = listed([quoted(known) for known in upload.column_names], shown=30)
    raise DataError(f"There is no column {quoted(name)}. Choose from {choices}.")
