"""Rows of a table under their numbers in the file, with what the model makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import CLASSIFY, Dataset
from svm_playground.data.upload import Upload
from svm_playground.model.fit import Classification, Fit, Outliers, Regression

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
    columns = {"row": data.rows, "set": named(("training", "test"), fit.split.is_test)} | values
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
        "set": named(("training", "test"), result.split.is_test[points]),
        "actual": named(data.classes, data.y[points]),
        "predicted": named(data.classes, result.predicted[points]),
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
        "actual": named(data.classes, data.y[points]),
        **({"against": named(result.names, rival[points])} if len(result.pairs) > 1 else {}),
        "place": named(PLACES, place[points]),
        "alpha": alpha[points],
        "y f": margin[points],
    }
    return Listing(pd.DataFrame(findings), data if upload is None else upload)


def _margins(result: Classification, machine: int, points: Ints) -> Floats:
    """y f, for points of this machine's two classes."""
    f = result.machines[machine].decision(result.split.Z[points])
    return np.where(result.split.data.y[points] == result.pairs[machine][1], f, -f)


def named(names: Sequence[str], codes: Any) -> Any:
    """The name of each code; a gap for -1."""
    return pd.array(names, dtype="str").take(codes.astype(np.intp), allow_fill=True)


def _cells(data: Dataset, points: Ints) -> pd.DataFrame:
    columns = {
        feature.name: named(feature.categories, np.nan_to_num(x, nan=-1))
        if feature.categories
        else x
        for feature, x in zip(data.features, data.X[points].T, strict=True)
    }
    labels = {data.label: named(data.classes, data.y[points])} if data.task == CLASSIFY else {}
    return pd.DataFrame(columns | labels)


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += " (SVM)"
    return name
