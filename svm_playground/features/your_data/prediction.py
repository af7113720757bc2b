"""A model's answers for every row of a file, and how good they are."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import REGRESS
from svm_playground.data.matching import features_like, labels_like
from svm_playground.data.upload import Upload
from svm_playground.features.your_data.listings import Listing, named
from svm_playground.model.fit import Fit
from svm_playground.model.saved_model import Predictor
from svm_playground.model.scores import Confusion, Errors


@dataclass(frozen=True, eq=False)
class Prediction:
    listing: Listing
    counts: Ints  # of the rows given to each class
    confusion: Confusion | None  # of the rows whose label is one of the model's classes
    errors: Errors | None  # of a regression, on the rows that have a label
    notes: tuple[str, ...]


def predict(model: Predictor, upload: Upload) -> Prediction:
    """Every row of a file, whether or not it has a label."""
    X, notes = features_like(upload, model.features)
    decisions, classes = model.decide(X), len(model.answers)
    if model.task == REGRESS:
        listing = Listing(pd.DataFrame({"row": upload.rows, "predicted": decisions}), upload)
        errors = _errors(model, upload, decisions)
        return Prediction(listing, np.zeros(0, np.intp), None, errors, tuple(notes))
    predicted, confusion = model.winners(decisions), None
    actual = labels_like(upload, model.label, model.classes) if model.classes else None
    if actual is not None and (known := actual >= 0).any():
        confusion = Confusion.of(actual[known], predicted[known], classes)
    findings = {"row": upload.rows, "predicted": named(model.answers, predicted)} | _f(decisions)
    listing, counts = Listing(pd.DataFrame(findings), upload), np.bincount(predicted, None, classes)
    return Prediction(listing, counts, confusion, None, tuple(notes))


def all_rows(fit: Fit, upload: Upload) -> Listing:
    """A prediction for every row of the file, also for those outside a training sample."""
    split, data = fit.split, fit.split.data
    # A category that only test rows have must not be taken for a misspelling of another.
    model = replace(Predictor.of(fit), features=data.features, preparation=split.preparation)
    listing = predict(model, upload).listing
    sets = pd.Series(named(("training", "test"), split.is_test), index=data.rows)
    listing.findings.insert(1, "set", listing.findings["row"].map(sets).fillna("not used"))
    return listing


def _errors(model: Predictor, upload: Upload, predicted: Floats) -> Errors | None:
    if model.label not in upload.column_names:
        return None
    actual = upload.numbers(upload.column_names.index(model.label))
    known = ~np.isnan(actual)
    return Errors.of(actual[known], predicted[known]) if known.any() else None


def _f(decisions: Floats) -> dict[str, Floats]:
    return {"f": decisions} if decisions.ndim == 1 else {}
