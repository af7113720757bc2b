"""The views of a model's space, and how far a view of many columns can be trusted."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.sparse import issparse
from sklearn.decomposition import PCA

from svm_core.arrays import Bools, Floats
from svm_core.kernels import tiles
from svm_core.points import dense
from svm_playground.data.wording import count
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.view import View, window_around
from svm_playground.picture.window import Window

MOST_VALUES = 2**22  # of the model's features, that are worked on together


def flat_view(split: Split) -> View:
    """Return the view of a toy, which is shown as the model sees it."""
    if split.data.is_curve:
        return slice_view(split, (0,), split.preparation.usual)
    first, second = (feature.name for feature in split.data.features)
    suffix = " (standardised)" if split.standardised else ""
    home = window_around(split.Z)
    if split.standardised:  # One steady frame for all toys, unless a point lies outside it.
        reach = max(3.0, 1.05 * float(np.abs(split.Z).max(initial=0)))
        home = Window(-reach, reach, -reach, reach)
    across, up = np.eye(2)
    titles, scaling = (first + suffix, second + suffix), split.preparation.numbers
    return View(np.zeros(2), across, up, split.Z, titles, home, True, scaling.mean, scaling.scale)


def slice_view(split: Split, columns: tuple[int, ...], anchor: Floats) -> View:
    """One or two columns vary, in their own units. The others keep their values in `anchor`."""
    preparation, numbers, x, y = (
        split.preparation,
        split.preparation.numbers,
        columns[0],
        columns[-1],
    )
    own, places = numbers.columns.searchsorted([x, y]), preparation.columns.searchsorted([x, y])
    origin = dense(preparation.apply(anchor[None]))[0]
    origin[places] = -numbers.mean[own] / numbers.scale[own]
    across, up = (np.arange(len(origin)) == places[:, None]) / numbers.scale[own, None]
    xy, floors = numbers.on_their_scales(split.data.X)[:, own], numbers.log_floor[own]
    names = numbers.names(split.data.features)
    titles = names[own[0]], names[own[1]]
    if x == y:
        xy[:, 1], floors[1] = split.data.values, 0
        titles = titles[0], painter_of(split.data).up_title(split.data)
    home = window_around(xy)
    return View(origin, across, up * (x != y), xy, titles, home, False, log_floor=floors)


def pair_view(narrow: Split, total: int) -> View:
    """Return the whole of a model that was trained on one or two of a table's `total` columns."""
    used = len(narrow.data.columns)
    view = slice_view(narrow, tuple(range(len(narrow.data.features))), narrow.preparation.usual)
    caption = f"A model trained on only {used} of the {total:,} usable columns"
    return replace(view, caption=caption if used < total else "")


def cut_view(split: Split, columns: tuple[int, ...], anchor: Mapping[str, float]) -> View:
    view = slice_view(split, columns, anchor_row(split, anchor))
    place = "chosen" if anchor else "typical"
    caption = f"A slice of the full model, with the other columns at {place} values"
    return replace(view, caption=caption, is_whole=False)


def anchor_row(split: Split, anchor: Mapping[str, float]) -> Floats:
    """Return the row that a slice runs through.

    It has the values named in `anchor`, and elsewhere the typical ones.
    """
    row = split.preparation.usual.copy()
    for k, feature in enumerate(split.data.features):
        value = anchor.get(feature.name, row[k])
        known = split.data.texts if feature.is_text else range(len(feature.categories))
        if not (feature.categories or feature.is_text) or value in known:
            row[k] = value
    return row


def pca_view(split: Split) -> View:
    """Return the plane along which the training rows spread most."""
    Z, axes, shares = split.Z[split.train], np.eye(2, split.Z.shape[1]), np.zeros(2)
    origin, is_sparse = Z.mean(axis=0), issparse(Z)
    if min(Z.shape) > 2 if is_sparse else min(Z.shape) >= 2 and np.ptp(Z, axis=0).any():
        pca = PCA(2, random_state=0).fit(Z if is_sparse else Z - origin)
        axes, shares = pca.components_, pca.explained_variance_ratio_
    xy = split.Z @ axes.T - origin @ axes.T if is_sparse else (split.Z - origin) @ axes.T
    xy[:, 1] *= shares[1] > 1e-12  # Points on one line must not be spread out by rounding errors.
    first, second = (f"Component {k} ({s:.0%} of the variance)" for k, s in enumerate(shares, 1))
    view = View(origin, axes[0], axes[1], xy, (first, second), window_around(xy), False)
    caption = f"The full model of {count(len(split.data.columns), 'column')}, on its PCA plane"
    return replace(view, caption=caption, is_whole=False)


def colour_differs(fit: Fit, view: View, machine: int | None) -> Bools:
    """Return the rows whose real prediction is not the one that the picture shows beneath them."""
    differs = np.zeros(len(view.xy), dtype=bool)
    for rows in tiles(len(view.origin), len(differs), MOST_VALUES):
        beneath = view.features_at(view.xy[rows])
        has_colour = fit.has_value_at(beneath)
        beneath[~has_colour] = dense(fit.split.Z[rows][~has_colour])
        differs[rows] = fit.differs_at(beneath, machine, rows) | ~has_colour
    return differs
