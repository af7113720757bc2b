"""Ways to show a table of many columns in one picture, and how far each can be trusted."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from sklearn.decomposition import PCA

from svm_core.arrays import Bools, Floats
from svm_playground.data.wording import count
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split
from svm_playground.picture.view import View, slice_view, window_around


def whole_view(split: Split) -> View:
    """Return a view that suits any model: its one or two columns, or else their PCA plane."""
    columns = len(split.data.features)
    return pair_view(split, columns) if columns <= 2 else pca_view(split)


def pair_view(narrow: Split, total: int) -> View:
    """The whole of a model that was trained on one or two of a table's `total` columns."""
    used = len(narrow.data.features)
    view = slice_view(narrow, tuple(range(used)), narrow.preparation.fill)
    caption = f"A model trained on only {used} of the {total:,} usable columns"
    return replace(view, caption=caption if used < total else "")


def cut_view(split: Split, columns: tuple[int, ...], anchor: Mapping[str, float]) -> View:
    view = slice_view(split, columns, anchor_row(split, anchor))
    place = "chosen" if anchor else "typical"
    caption = f"A slice of the full model, with the other columns at {place} values"
    return replace(view, caption=caption, is_whole=False)


def anchor_row(split: Split, anchor: Mapping[str, float]) -> Floats:
    """Where a slice lies: at the values named in `anchor`, and elsewhere at the typical ones."""
    row = split.preparation.fill.copy()
    for k, feature in enumerate(split.data.features):
        value = anchor.get(feature.name, row[k])
        if not feature.categories or value in range(len(feature.categories)):
            row[k] = value
    return row


def pca_view(split: Split) -> View:
    """The plane along which the training rows spread most."""
    Z, axes, shares = split.Z[split.train], np.eye(2, split.Z.shape[1]), np.zeros(2)
    if min(Z.shape) >= 2 and np.ptp(Z, axis=0).any():
        pca = PCA(2, random_state=0).fit(Z - Z.mean(axis=0))
        axes, shares = pca.components_, pca.explained_variance_ratio_
    origin = Z.mean(axis=0)
    xy = (split.Z - origin) @ axes.T
    xy[:, 1] *= shares[1] > 1e-12  # Points on one line must not be spread out by rounding errors.
    first, second = (f"Component {k} ({s:.0%} of the variance)" for k, s in enumerate(shares, 1))
    view = View(origin, axes[0], axes[1], xy, (first, second), window_around(xy), False)
    caption = f"The full model of {count(len(split.data.features), 'column')}, on its PCA plane"
    return replace(view, caption=caption, is_whole=False)


def colour_differs(fit: Fit, view: View, machine: int | None) -> Bools:
    """The rows whose real prediction is not the one that the picture shows beneath them."""
    beneath = view.features_at(view.xy)
    has_colour = fit.has_value_at(beneath)
    return (
        fit.differs_at(np.where(has_colour[:, None], beneath, fit.split.Z), machine) | ~has_colour
    )
