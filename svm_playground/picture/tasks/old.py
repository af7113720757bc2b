"""The traces for regression and for outliers."""

from typing import Any

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_core.plane import Plane
from svm_playground.data.dataset import REGRESS
from svm_playground.model.fit import Fit, Outliers, Regression
from svm_playground.model.split import Split
from svm_playground.picture import heatmap, points, theme
from svm_playground.picture.field import level_lines
from svm_playground.picture.lines import segments
from svm_playground.picture.theme import NOWHERE, Trace
from svm_playground.picture.view import View

SOLID = [(0, theme.colour(0)), (0.5, "#cfc8d6"), (1, theme.colour(1))]
SOFT = [(0, theme.colour(0, 0.6)), (0.5, "rgba(207,200,214,0.2)"), (1, theme.colour(1, 0.6))]


def main_line(fit: Fit, view: View, plane: Plane) -> Floats:
    """The curve of a model of one feature, or else its boundary or its middle contour."""
    f = fit.machines[0].decision_on_plane(plane)
    if view.is_line:
        return np.c_[plane.xs, fit.in_units(f[0]) if isinstance(fit, Regression) else f[0]]
    middle = np.median(fit.split.targets) if isinstance(fit, Regression) else 0.0
    return level_lines(plane.xs, plane.ys, f, float(middle))


def tube(fit: Regression, view: View, plane: Plane, slack: bool) -> list[Trace]:
    curve, wall = main_line(fit, view, plane), np.array([0, fit.epsilon])
    outline = np.vstack([curve + wall, (curve - wall)[::-1]])
    shade = {"fill": "toself", "fillcolor": theme.colour(1, 0.2)}
    traces = [
        theme.line(outline, "Tube, f ± ε", width=1.2, dash="5px,4px", legendrank=1002, **shade),
        theme.line(curve, "Prediction f", width=2.4, legendrank=1001),
    ]
    if slack and view.is_whole:
        at = fit.split.train[fit.machines[0].bounded]
        ends = np.c_[view.xy[at, 0], fit.predicted[at] + np.sign(fit.errors[at]) * fit.epsilon]
        strokes = np.vstack([NOWHERE, segments(view.xy[at], ends)])
        traces.append(theme.line(strokes, "Slack", theme.ALERT, 1.4, legendrank=1003))
    return traces


def relief(fit: Regression, plane: Plane) -> list[Trace]:
    """The prediction as colours, on the scale that the points' own values have."""
    f, (low, high) = fit.in_units(fit.machines[0].decision_on_plane(plane)), _range(fit.split)
    title = {"text": f"Predicted {theme.literal(fit.split.data.label)}", "side": "right"}
    bar = heatmap.colour_bar() | {"title": title, "tickvals": None, "ticktext": None}
    look = {"name": "Prediction", "zmin": low, "zmax": high, "colorscale": SOFT, "colorbar": bar}
    contours = level_lines(plane.xs, plane.ys, f, *np.linspace(low, high, 9)[1:-1])
    return [
        heatmap.values(plane, f) | look,
        theme.line(np.vstack([NOWHERE, contours]), "Contours", width=0.8, opacity=0.5),
    ]


def territory(fit: Outliers, view: View, plane: Plane) -> list[Trace]:
    """Each side of the boundary gets its full range of colour, as far as f goes there."""
    f = fit.machines[0].decision_on_plane(plane)
    low, high = min(float(f.min()), -1e-9), max(float(fit.f.max()), 1e-9)
    zero = min(max(low / (low - high), 0.01), 0.99)
    scale = [
        (0, theme.colour(1, 0.36)),
        (zero, theme.colour(1, 0)),
        (zero, theme.colour(0, 0.1)),
        (1, theme.colour(0, 0.45)),
    ]
    bar = heatmap.colour_bar() | {"tickvals": None, "ticktext": None}
    reach = (high - low) * np.array([-zero, 1 - zero])
    look = {"zmin": reach[0], "zmax": reach[1], "colorscale": scale, "colorbar": bar}
    line = np.vstack([NOWHERE, main_line(fit, view, plane)])
    return [
        heatmap.values(plane, f) | look | {"name": "Decision function"},
        theme.line(line, "f" if view.is_line else "Boundary, f = 0", width=2.4, legendrank=1001),
    ]


def dots(split: Split, view: View, shown: Bools, fit: Fit | None) -> list[Trace]:
    """Solid training points and hollow test points, coloured by value where no axis shows it."""
    size, traces, texts = points.point_size(int(shown.sum())), [], _hover_texts(split, shown, fit)
    for name, side in (("Training points", ~split.is_test), ("Test points", split.is_test)):
        at = (shown & side).nonzero()[0]
        ink: dict[str, Any] = {"color": theme.colour(0)}
        if split.data.task == REGRESS and not view.is_line and len(at):
            low, high = _range(split)
            ink = {"color": split.data.values[at], "colorscale": SOLID, "cmin": low, "cmax": high}
        solid = ink | {"line": {"color": theme.GREY, "width": 0.7}}
        hollow = {"color": theme.PAPER, "line": ink | {"width": 2}}
        look = {"size": size} | (hollow if side is split.is_test else solid)
        trace = theme.markers(view.xy[at], name, look, hoverinfo="text")
        trace |= {"customdata": split.data.rows[at], "meta": {"role": "points", "label": 0}}
        traces.append(trace | {"hovertext": [texts[k] for k in at.tolist()]})
    return traces


def rings(fit: Fit, view: View, shown: Bools, by_alpha: bool) -> list[Trace]:
    alpha, is_free = _alphas(fit)
    edge = "tube" if isinstance(fit, Regression) else "edge"
    marks = points.rings(view.xy, shown, alpha > 0, is_free, alpha if by_alpha else None, edge)
    if isinstance(fit, Outliers):
        marks += points.crosses(view.xy, shown, fit.flagged, "Outliers")
    return marks


def levels(split: Split) -> list[tuple[float, str]]:
    """The values that a point can be given by hand where no axis shows them, with colours."""
    low, high = _range(split)
    colours = (SOLID[0][1], "#a68dd4", "#a9a3b0", "#d8a06b", SOLID[2][1])
    values = (float(f"{value:.3g}") for value in np.linspace(low, high, 5))
    return list(zip(values, colours, strict=True))


def _range(split: Split) -> tuple[float, float]:
    """The target's usual range. It holds still while points are edited."""
    mean, spread = split.usual_target
    return mean - 2 * spread, mean + 2 * spread


def _alphas(fit: Fit) -> tuple[Floats, Bools]:
    machine, train, alpha = fit.machines[0], fit.split.train, np.zeros(len(fit.split.data))
    alpha[train[machine.rows]] = np.abs(machine.beta)
    is_free = alpha > 0
    is_free[train[machine.bounded]] = False
    return alpha, is_free


def _hover_texts(split: Split, shown: Bools, fit: Fit | None) -> dict[int, str]:
    data, texts = split.data, {}
    alpha = _alphas(fit)[0] if fit else np.zeros(len(data))
    predicted = fit.predicted if isinstance(fit, Regression) else None
    flagged = fit.flagged if isinstance(fit, Outliers) else None
    for k in shown.nonzero()[0].tolist():
        lines = [f"<b>row {data.rows[k]}</b>"]
        if data.task == REGRESS:
            lines.append(f"{theme.literal(data.label)} = {data.values[k]:.4g}")
        if predicted is not None:
            lines.append(f"predicted: {predicted[k]:.4g}")
        if isinstance(fit, Outliers) and flagged is not None:
            lines.append(f"{'outlier' if flagged[k] else 'inlier'}, f = {fit.f[k]:.3f}")
        lines.append("test point" if split.is_test[k] else f"alpha = {alpha[k]:.4g}" * bool(fit))
        texts[k] = "<br>".join(lines)
    return texts
