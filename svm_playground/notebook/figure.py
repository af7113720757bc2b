"""`show`: the app's picture of a user's own fitted model, as a plotly figure."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError, Dataset, Feature
from svm_playground.data.wording import listed, number, quoted, shortened
from svm_playground.model.fits.fit import Fit
from svm_playground.model.fits.of_estimator import fit_of, in_own_columns, name_of_class
from svm_playground.picture import points, theme
from svm_playground.picture.across import FEW_VALUES, column_effects, weightiest_column
from svm_playground.picture.figure import MOST_TICKS, picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.projection import colour_differs, cut_view, pca_view, slice_view
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.picture.unfolded import SteadyAxes
from svm_playground.picture.view import View
from svm_playground.picture.window import Window
from svm_playground.settings import ALL_CLASSES, DisplaySettings

Column = str | int
HEAVY = 20_000  # support vectors times features, beyond which a plane gets a coarse grid
HEIGHT, LINE = 520, 18  # pixels


def show(
    model: Any,
    X: Any,
    y: Any = None,
    *,
    view: str | None = None,
    columns: Column | Sequence[Column] | None = None,
    classes: Sequence[Any] | None = None,
) -> go.Figure:
    """Draw a fitted SVM with the rows X and their labels y. The model is never trained again.

    model: an SVC, NuSVC, SVR, NuSVR or OneClassSVM of `svm_core` or scikit-learn. It may stand
        alone, at the end of a Pipeline, or in a fitted search.
    view: "slice" is the plane of two columns, with any others at typical values. "unfolded" has
        each row's distance from the boundary as its height. "pca" is the plane in which the SVM's
        features spread most. By default one or two numeric columns are drawn whole, and more are
        unfolded.
    columns: the names or positions of a slice's two columns, or of the one across "unfolded".
    classes: of three or more, the two whose boundary and margins are drawn.
    """
    fit = fit_of(model, X, y)
    data, axes = fit.split.data, _positions(fit.split.data, _as_list(columns))
    is_flat = 0 < len(data.numeric) == len(data.features) <= 2
    view = view or ("slice" if is_flat or len(axes) == 2 else "unfolded")
    if view not in VIEWS:
        raise DataError(f"There is no view {quoted(view)}. Choose from {listed(list(VIEWS))}.")
    look = Look(
        DisplaySettings(pair=_machine(fit, _as_list(classes))),
        crowd=points.MOST_POINTS,
        has_film=False,
    )
    figure, notes = VIEWS[view](fit, look, axes)
    return _for_plotly(figure, [*_cautions(fit), *notes])


def _unfolded(fit: Fit, look: Look, axes: list[int]) -> tuple[Figure, list[str]]:
    split, machine = fit.split, fit.one_machine(look.display.pair)
    if not fit.members(machine).any():
        raise DataError("X has no row of these two classes. Give other rows, or other classes.")
    if len(axes) > (has_free_axis := painter_of(split.data).has_free_axis):
        raise DataError('This picture has no axis for these columns. Use view="slice".')
    usable = [k for k, f in enumerate(split.data.features) if len(f.categories) <= MOST_TICKS]
    if not axes and usable and has_free_axis and len(split.data.features) > 2:
        axes = [weightiest_column(fit, machine, usable)]
    look = replace(look, display=DisplaySettings(pair=machine), across=next(iter(axes), None))
    # Without a film, all that it needs of a flat view is a place for each point.
    (across, up), xy = np.eye(2), np.zeros((len(split.data), 2))
    flat = View(np.zeros(2), across, up, xy, ("", ""), Window(0, 1, 0, 1), equal_scale=False)
    figure, note = unfolded_picture(fit, flat, look, SteadyAxes())
    if len(fit.machines) > 1:
        first, second = (quoted(split.data.classes[k]) for k in fit.pairs[machine])
        note = f"This is the SVM for {first} and {second}. Choose another pair with classes=."
    return figure, [note]


def _slice(fit: Fit, look: Look, axes: list[int]) -> tuple[Figure, list[str]]:
    data = fit.split.data
    if not (data.numeric and set(axes) <= set(data.numeric)):
        raise DataError('The axes of a slice must be columns of numbers. Use view="unfolded".')
    others = [k for k in data.numeric if k not in axes]
    if len(axes) < 2 < len(data.numeric):
        rich = [k for k in others if len(np.unique(data.X[:, k])) > FEW_VALUES]
        among = rich if len(rich) >= 2 else others  # A column of few values gives only stacks.
        effects = column_effects(fit, fit.one_machine(look.display.pair), among)
        others = sorted(effects, key=effects.__getitem__, reverse=True)
    chosen, own = tuple([*axes, *others][:2]), in_own_columns(fit)
    is_whole = len(chosen) == len(data.features)
    usual = own.split.preparation.usual
    view = slice_view(own.split, chosen, usual) if is_whole else cut_view(own.split, chosen, {})
    look = replace(look, is_moving=fit.model.support_count * fit.split.Z.shape[1] > HEAVY)
    figure, notes = _plane(own, _within_reach(view, own), look)
    held = [_held(data.features[k], value) for k, value in enumerate(usual) if k not in chosen]
    return figure, [f"Here {listed(held, shown=3)}.", *notes] if held else notes


def _held(feature: Feature, value: float) -> str:
    text = shortened(feature.categories[int(value)], 12) if feature.categories else number(value)
    return f"{feature.name} = {text}"


def _pca(fit: Fit, look: Look, axes: list[int]) -> tuple[Figure, list[str]]:
    if axes or fit.split.Z.shape[1] < 2:
        raise DataError('A PCA plane takes all of two or more columns. Use view="slice".')
    view = replace(pca_view(fit.split), caption="The full model, on the PCA plane of its features")
    return _plane(fit, view, look)


VIEWS = {"slice": _slice, "unfolded": _unfolded, "pca": _pca}


def _plane(fit: Fit, view: View, look: Look) -> tuple[Figure, list[str]]:
    if view.is_whole:
        return picture(fit, view, look), []
    differs = colour_differs(fit, view, fit.shown_machine(look.display.pair))
    note = (
        f"For {differs.sum():,} of {len(differs):,} rows, the colour beneath is not the prediction."
    )
    return picture(fit, view, look, differs=differs), [note] if differs.any() else []


def _within_reach(view: View, fit: Fit) -> View:
    """A pipeline may refuse the border round the rows, as a logarithm does below 0."""
    corners = np.dstack(np.meshgrid(view.home[:2], view.home[2:])).reshape(-1, 2)
    try:
        with np.errstate(all="ignore"):
            fit.machines[0].decision(view.features_at(corners))
    except DataError:
        (left, bottom), (right, top) = view.xy.min(axis=0), view.xy.max(axis=0)
        return replace(
            view, home=Window(left, right, *(view.home[2:] if view.is_line else (bottom, top)))
        )
    return view


def _as_list(given: Any) -> list[Any]:
    return [] if given is None else list(given) if np.ndim(given) else [given]


def _positions(data: Dataset, columns: list[Column]) -> list[int]:
    names = [feature.name for feature in data.features]
    for column in columns:
        if column not in names and column not in range(len(names)):
            choices = listed([quoted(name) for name in names], shown=30) if names else "none"
            raise DataError(f"There is no column {column!r}. The columns are {choices}.")
    places = [names.index(c) if isinstance(c, str) else int(c) for c in columns]
    if len(places) > 2 or len(set(places)) < len(places):
        raise DataError("A picture has two axes. Give one column, or two different ones.")
    return places


def _machine(fit: Fit, classes: Sequence[Any]) -> int:
    if not classes:
        return ALL_CLASSES
    data = fit.split.data
    names = {name_of_class(data.label, c) for c in classes}
    for machine, pair in enumerate(fit.pairs if fit.classes else ()):
        if {data.classes[k] for k in pair} == names:
            return machine
    known = listed([quoted(name) for name in fit.classes]) if fit.classes else "none"
    raise DataError(f"classes must name two of the model's classes. It has {known}.")


def _cautions(fit: Fit) -> list[str]:
    lines, rows = [], len(fit.split.data)
    if fit.status is not Status.OPTIMAL:
        lines.append("Not converged: training stopped before it reached the optimum.")
    if absent := fit.model.absent_count:
        lines.append(
            f"These rows lack {absent:,} of the {fit.model.support_count:,} support vectors. "
            "Give the training rows to see them all."
        )
    if rows > points.MOST_POINTS:
        lines.append(f"The picture shows {points.MOST_POINTS:,} of the {rows:,} rows.")
    return lines


def _for_plotly(figure: Figure, notes: list[str]) -> go.Figure:
    """Our canvas makes room for the legend and shows the notes. Here plotly has to do both."""
    layout = figure["layout"]
    lines = [f"<b>{layout['title']['text']}</b>"] if "title" in layout else []
    lines += map(theme.literal, notes)
    top = {"x": 0, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": LINE}}
    layout["title"] = {"text": "<br>".join(lines), "font": {"size": 12}} | top
    layout["margin"] |= {"t": LINE * (len(lines) + 1), "autoexpand": True}
    layout["legend"] |= {"itemclick": "toggle", "xref": "paper"}
    layout |= {"height": HEIGHT + LINE * len(lines), "template": "none", "dragmode": "zoom"}
    for axis in ("xaxis", "yaxis"):
        layout[axis]["automargin"] = True
    for trace in figure["data"]:
        if trace["type"] == "heatmap" and "meta" in trace:
            trace["zsmooth"] = "best"
        if trace["name"] == "Training points":  # Nobody has said that these rows trained.
            trace["name"] = "Rows"
    return go.Figure(figure["data"], layout)
