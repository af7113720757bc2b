"""The app's reader, saved models and typed formulas, for use from Python. See docs/api.md."""

import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError, columns_of
from svm_playground.data.matching import features_like
from svm_playground.data.reading.column import Column, Role
from svm_playground.data.reading.label import is_measurement, is_named_label
from svm_playground.data.reading.table import Options
from svm_playground.data.upload import open_path, upload_of
from svm_playground.formulas.kernels import FeatureMap, OwnKernel
from svm_playground.formulas.reading import kernel_text, read_features
from svm_playground.model import model_file
from svm_playground.model.saved_model import SavedModel, beyond_notes

FilePath = str | os.PathLike[str]


class Model:
    """This is a saved model.

    Its methods take a DataFrame or a file's path, and match columns by name.
    """

    def __init__(self, saved: SavedModel) -> None:
        self._saved = saved
        self.classes = list(saved.classes)
        self.columns = columns_of(saved.features)
        self.converged = saved.converged

    def predict(self, table: pd.DataFrame | FilePath) -> NDArray[Any]:
        """Return each row's class, its number, or else "inlier" or "outlier"."""
        model, X = self._read(table)
        return np.asarray(model.task.spell(model.answers(model.decide(X)), model.classes))

    def decision_function(self, table: pd.DataFrame | FilePath) -> Floats:
        """For two classes, return f, which is positive for `classes[1]`.

        For more, return a score for each class.
        """
        model, X = self._read(table)
        return model.decide(X)

    def predict_proba(self, table: pd.DataFrame | FilePath) -> Floats:
        """For two classes, return a column with the probability of each.

        A row far outside the training rows gets NaN.
        """
        if self._saved.calibration is None:
            raise DataError("This model has no probabilities. Save a model of two classes anew.")
        model, X = self._read(table)
        second = model.probabilities(X, model.decide(X))
        return np.column_stack([1 - second, second])

    def is_beyond(self, table: pd.DataFrame | FilePath) -> NDArray[np.bool_]:
        """Tell for each row whether it lies far outside the training rows."""
        return self._saved.beyond(self._read(table, warns=False)[1]) != ""

    def _read(
        self, table: pd.DataFrame | FilePath, warns: bool = True
    ) -> tuple[SavedModel, Floats]:
        if isinstance(table, pd.DataFrame):
            upload = upload_of(table)
        else:
            upload = open_path(Path(table), usual=self._saved.usual_reading)
        X, texts, notes = features_like(upload, self._saved.features)
        notes += beyond_notes(self._saved.beyond(X), upload.rows)
        if notes and warns:
            warnings.warn(" ".join(notes), stacklevel=3)
        return self._saved.for_texts(texts), X


def load_model(path: FilePath) -> Model:
    """Open a model that was saved on the page Your data."""
    return Model(model_file.load(Path(path).read_bytes()))


def feature_map(features: str) -> Callable[[Any], Floats]:
    """Return a function from rows of x1 and x2 to features, such as "x1, x2, x1 x2"."""
    if not read_features(features):
        raise DataError("There are no features. Give some, such as 'x1, x2, x1 x2'.")
    return FeatureMap(features)


def kernel_function(formula: str) -> Callable[[Any, Any], Floats]:
    """Return a function that an SVM takes as its `kernel`, from a formula such as "(1 + x.z)^2"."""
    return OwnKernel(kernel_text(formula))


def read_table(
    path: FilePath,
    *,
    label: str | None = None,
    numbers: Iterable[str] = (),
    categories: Iterable[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    first_row: int | None = None,
    keep_rows: bool | None = None,
    na: str | None = None,
) -> pd.DataFrame:
    """Return every row and column of a file, indexed by row number.

    What is not given is worked out.
    """
    options = Options(sheet, encoding, separator, decimal, header, first_row, keep_rows, na)
    upload = open_path(Path(path), options)
    if (guess := upload.label_column) and is_measurement(guess) and not is_named_label(guess):
        upload = upload.without_label()  # so that it comes as numbers
    roles = dict.fromkeys(numbers, Role.NUMBER) | dict.fromkeys(categories, Role.CATEGORY)
    if label is not None:
        roles[label] = Role.LABEL
    for name in roles:
        if name not in upload.positions:
            raise DataError(f"There is no column {name!r}. The file has {upload.column_names}.")
    upload = upload.with_roles({upload.positions[name]: role for name, role in roles.items()})
    columns = {column.name: _clean(column) for column in upload.columns}
    table = pd.DataFrame(columns, index=upload.rows, copy=True)
    table.attrs["notes"] = list(upload.file_notes)
    return table


def _clean(column: Column) -> Any:
    if column.role in (Role.LABEL, Role.CATEGORY):
        names, codes = column.levels.sorted()
        return pd.Categorical.from_codes(codes, pd.Index(names, dtype="str"))
    if column.is_numeric and column.role not in (Role.ID, Role.DATE):
        return column.values.numbers
    return column.values.text().to_pandas().mask(column.levels.codes < 0).array
