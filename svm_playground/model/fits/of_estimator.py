"""A `Fit` from a user's fitted SVM: alone, at the end of a pipeline, or inside a search."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.base import is_classifier, is_regressor
from sklearn.pipeline import Pipeline

from svm_core.arrays import Floats
from svm_core.points import Points, dense, values
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.kernels import OWN
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.copied_model import copied, support_vectors
from svm_playground.model.fits.fit import Fit
from svm_playground.model.fits.given_rows import GivenPreparation, given_rows
from svm_playground.model.fits.outliers import Outliers
from svm_playground.model.fits.regression import Regression
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

TAKES = (
    "Give a fitted SVC, NuSVC, SVR, NuSVR or OneClassSVM, from svm_core or scikit-learn. It may "
    "stand alone, at the end of a Pipeline, or in a fitted search such as GridSearchCV."
)


def fit_of(model: Any, X: Any, y: Any = None) -> Fit:
    """The model is never trained again. The split's `Z` holds the rows as its SVM sees them."""
    steps, svm = _parts(model)
    data, restored = given_rows(X, steps[0] if steps else svm)
    data, fit_class = _labelled(data, svm, y)
    vectors = support_vectors(svm)
    split = _split(data, lambda numbers: _transformed(restored(numbers), steps, vectors))
    copy, settings = copied(svm, data, split.Z), ModelSettings(OWN)
    if not callable(svm.kernel):
        settings = ModelSettings(svm.kernel, **vars(copy.machines_[0].kernel))
    return fit_class.of(split, settings, copy, seconds=0.0)


def in_own_columns(fit: Fit) -> Fit:
    """Return the same model as a function of the user's columns, for a plane through those."""
    model = fit.model.behind(fit.split.preparation.apply)
    return replace(fit, split=_split(fit.split.data, lambda numbers: numbers), model=model)


def name_of_class(label: str, value: Any) -> str:
    """A bare number would say nothing in a legend, so it gets the label's name."""
    return str(value) if isinstance(value, str) else f"{label} = {value}"


def _parts(model: Any) -> tuple[list[Any], Any]:
    """Return the steps that transform the rows, and the SVM that follows them."""
    if hasattr(model, "best_estimator_"):
        return _parts(model.best_estimator_)
    if isinstance(model, Pipeline):
        later, svm = _parts(model[-1])
        return [step for _, step in model.steps[:-1] if hasattr(step, "transform")] + later, svm
    name = type(model).__name__
    if hasattr(model, "cv_results_"):
        raise DataError(f"This {name} has kept no model. Fit it with refit=True.")
    if not (hasattr(model, "support_") and hasattr(model, "kernel")):
        is_unfitted = hasattr(model, "shrinking") or hasattr(model, "refit")
        fault = f"This {name} is not fitted" if is_unfitted else f"{name} cannot be drawn"
        hint = ' For a straight boundary, use kernel="linear".' if name.startswith("Linear") else ""
        raise DataError(f"{fault}. {TAKES}{hint}")
    if model.kernel == "precomputed":
        raise DataError("A precomputed kernel has no points to draw. Give it as a function.")
    return [], model


def _labelled(data: Dataset, svm: Any, y: Any) -> tuple[Dataset, type[Fit]]:
    if not (is_classifier(svm) or is_regressor(svm)):
        return data.unlabelled(), Outliers
    if np.shape(y) not in ((len(data),), (len(data), 1)):
        fault = f"y has the shape {np.shape(y)}" if np.ndim(y) else "y is no list of labels"
        raise DataError(f"{fault}. Give y with one value for each of the {len(data):,} rows of X.")
    name, y = y.columns[0] if hasattr(y, "columns") else getattr(y, "name", None), np.ravel(y)
    if is_regressor(svm):
        if y.dtype.kind not in "biuf" or not np.isfinite(y).all():
            raise DataError("A regression needs a number in every row of y. Leave out the others.")
        return replace(data, label=str(name or "y")).regressing(y.astype(float)), Regression
    places, label = {value: k for k, value in enumerate(svm.classes_)}, str(name or "class")
    if not places.keys() >= set(y):
        raise DataError("y has classes that the model does not know. Give labels as in training.")
    classes = tuple(name_of_class(label, c) for c in svm.classes_)
    codes = np.array([places[value] for value in y], np.intp)
    return replace(data, y=codes, classes=classes, label=label), Classification


def _split(data: Dataset, prepare: Callable[[Floats], Points]) -> Split:
    split = Split.of(data, np.zeros(len(data), dtype=bool), standardise=False)
    ours = split.preparation
    given = GivenPreparation(
        ours.numbers, ours.gaps, ours.categories, ours.pixels, ours.words, prepare
    )
    return replace(split, preparation=given)


def _transformed(X: Any, steps: list[Any], vectors: Points) -> Points:
    """Return the rows as the SVM sees them, which is sparse if its support vectors are."""
    try:
        for step in steps:
            X = step.transform(X)
        Z = csr_array(X, dtype=float) if issparse(vectors) else np.array(dense(X), float, order="C")
    except (ValueError, TypeError) as error:
        raise DataError(f"The model cannot take these rows: {error}") from error
    if Z.shape[1:] != vectors.shape[1:] or Z.ndim != 2:
        raise DataError("X has other columns than the training rows. Give the same columns.")
    if not np.isfinite(values(Z)).all():
        raise DataError("Some rows reach the SVM with NaN or infinity. Leave them out.")
    return Z
