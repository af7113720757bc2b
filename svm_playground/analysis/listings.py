"""Rows of a table under their numbers in the file, with what the model makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from svm_core.arrays import Floats, Ints
from svm_playground.analysis.outcomes import Classification, Fit, Outliers, Regression
from svm_playground.analysis.predictor import Predictor
from svm_playground.analysis.scores import Confusion, Errors
from svm_playground.data.dataset import CLASSIFY, REGRESS, Dataset
from svm_playground.data.upload import Upload, features_like, labels_like

PLACES = ("on the margin", "inside the margin", "wrong side")


@dataclass(frozen=True, eq=False)
class Listing:
    """A long table's cells are only fetched for as many rows as are asked for."""

    findings: pd.DataFrame  # our own columns, starting with "row"
    source: Upload | Dataset

    def __len__(self) -> int:
        return len(self.findings)

    def table(self, most: int | None = None) -> pd.DataFrame:
        """The findings, then the source's own columns, which keep their names."""
        ours = self.findings[:most]
        at = pd.Index(self.source.rows).get_indexer(ours["row"])
        cells = (
            self.source.cells(at) if isinstance(self.source, Upload) else _cells(self.source, at)
        )
        ours = ours.rename(columns=lambda name: _unused(name, list(cells)))
        return pd.concat([part.reset_index(drop=True) for part in (ours, cells)], axis=1)


@dataclass(frozen=True, eq=False)
class Prediction:
    listing: Listing
    counts: Ints  # of the rows given to each class
    confusion: Confusion | None  # of the rows whose label is one of the model's classes
    errors: Errors | None  # of a regression, on the rows that have a label
    notes: tuple[str, ...]


def mistakes(fit: Fit, upload: Upload | None) -> Listing:
    """The rows that are misclassified, outside a regression's tube, or outliers. Worst first."""
    if isinstance(fit, Classification):
        return _misclassified(fit, upload)
    assert isinstance(fit, Regression | Outliers)
    if isinstance(fit, Regression):
        badness = np.abs(fit.errors)
        is_listed = badness > fit.epsilon + 1e-3 * fit.split.level[1]
    else:
        badness, is_listed = -fit.f, fit.flagged
    order = np.argsort(-badness, kind="stable")
    return _with_values(fit, order[is_listed[order]], upload)


def support_vectors(fit: Fit, upload: Upload | None) -> Listing:
    if isinstance(fit, Classification):
        return _supporters(fit, upload)
    assert isinstance(fit, Regression | Outliers)
    listing = _with_values(fit, fit.support, upload)
    listing.findings["alpha"] = np.abs(fit.machines[0].beta)
    return listing


def _with_values(fit: Regression | Outliers, points: Ints, upload: Upload | None) -> Listing:
    data, values = fit.split.data, {"f": fit.f}
    if isinstance(fit, Regression):
        values = {"actual": data.values, "predicted": fit.predicted, "error": fit.errors}
    columns = {"row": data.rows, "set": _named(("training", "test"), fit.split.is_test)} | values
    return Listing(pd.DataFrame(columns).iloc[points], data if upload is None else upload)


def _misclassified(result: Classification, upload: Upload | None) -> Listing:
    """Test rows come first."""
    data, points = result.split.data, result.wrong.nonzero()[0]
    margin = np.full(len(data), np.inf)
    for number in range(len(result.pairs)):
        at = points[result.members(number)[points]]
        margin[at] = np.minimum(margin[at], _margins(result, number, at))
    points = points[np.lexsort((margin[points], ~result.split.is_test[points]))]
    findings = {
        "row": data.rows[points],
        "set": _named(("training", "test"), result.split.is_test[points]),
        "actual": _named(data.classes, data.y[points]),
        "predicted": _named(data.classes, result.predicted[points]),
        "y f": margin[points],
    }
    return Listing(pd.DataFrame(findings), data if upload is None else upload)


def _supporters(result: Classification, upload: Upload | None) -> Listing:
    """With several classes, each row is described in its closest contest that it supports."""
    split, data = result.split, result.split.data
    alpha, margin = np.zeros(len(data)), np.full(len(data), np.inf)
    is_bounded, rival = np.zeros((2, len(data)), dtype=np.intp)
    for number, (machine, pair) in enumerate(zip(result.machines, result.pairs, strict=True)):
        own = split.train[machine.rows]
        here = _margins(result, number, own)
        closer = here < margin[own]
        at = own[closer]
        alpha[at], margin[at] = np.abs(machine.beta[closer]), here[closer]
        is_bounded[at] = np.isin(machine.rows[closer], machine.bounded)
        rival[at] = np.where(data.y[at] == pair[1], *pair) % len(result.names)
    place = is_bounded * np.where(margin < 0, 2, 1)
    points = np.sort(result.support)
    findings = {
        "row": data.rows[points],
        "actual": _named(data.classes, data.y[points]),
        **({"against": _named(result.names, rival[points])} if len(result.pairs) > 1 else {}),
        "place": _named(PLACES, place[points]),
        "alpha": alpha[points],
        "y f": margin[points],
    }
    return Listing(pd.DataFrame(findings), data if upload is None else upload)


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
    findings = {"row": upload.rows, "predicted": _named(model.answers, predicted)} | _f(decisions)
    listing, counts = Listing(pd.DataFrame(findings), upload), np.bincount(predicted, None, classes)
    return Prediction(listing, counts, confusion, None, tuple(notes))


def _errors(model: Predictor, upload: Upload, predicted: Floats) -> Errors | None:
    if model.label not in upload.column_names:
        return None
    actual = upload.numbers(upload.column_names.index(model.label))
    return (
        Errors.of(actual[known], predicted[known]) if (known := ~np.isnan(actual)).any() else None
    )


def all_rows(fit: Fit, upload: Upload) -> Listing:
    """A prediction for every row of the file, also for those outside a training sample."""
    split, data = fit.split, fit.split.data
    # A category that only test rows have must not be taken for a misspelling of another.
    model = replace(Predictor.of(fit), features=data.features, preparation=split.preparation)
    listing = predict(model, upload).listing
    sets = pd.Series(_named(("training", "test"), split.is_test), index=data.rows)
    listing.findings.insert(1, "set", listing.findings["row"].map(sets).fillna("not used"))
    return listing


def _margins(result: Classification, machine: int, points: Ints) -> Floats:
    """y f, for points of this machine's two classes."""
    f = result.machines[machine].decision(result.split.Z[points])
    return np.where(result.split.data.y[points] == result.pairs[machine][1], f, -f)


def _f(decisions: Floats) -> dict[str, Floats]:
    return {"f": decisions} if decisions.ndim == 1 else {}


def _named(names: Sequence[str], codes: Any) -> Any:
    """The name of each code; a gap for -1."""
    return pd.array(names, dtype="str").take(codes.astype(np.intp), allow_fill=True)


def _cells(data: Dataset, points: Ints) -> pd.DataFrame:
    columns = {
        feature.name: _named(feature.categories, np.nan_to_num(x, nan=-1))
        if feature.categories
        else x
        for feature, x in zip(data.features, data.X[points].T, strict=True)
    }
    labels = {data.label: _named(data.classes, data.y[points])} if data.task == CLASSIFY else {}
    return pd.DataFrame(columns | labels)


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += " (SVM)"
    return name
