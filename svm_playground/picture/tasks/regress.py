"""A regression's figures: a curve with its tube for one feature, and a heatmap for two."""

from dataclasses import replace
from typing import Any

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_core.plane import Plane
from svm_playground.data.dataset import Dataset
from svm_playground.data.wording import count, number
from svm_playground.model.column_kinds.logarithms import logged, unlogged
from svm_playground.model.fits.regression import Regression
from svm_playground.model.split import Split
from svm_playground.picture import heatmap, points, theme
from svm_playground.picture.canvas_message import PointKind
from svm_playground.picture.field import level_lines
from svm_playground.picture.lines import segments
from svm_playground.picture.look import Look
from svm_playground.picture.score_charts import predicted_against_actual
from svm_playground.picture.tasks import dots
from svm_playground.picture.tasks.painter import Chart, Painter
from svm_playground.picture.theme import NOWHERE, Trace
from svm_playground.picture.unfolded import SteadyAxes, Unfolded
from svm_playground.picture.view import View

SOLID = [(0, theme.colour(0)), (0.5, "#cfc8d6"), (1, theme.colour(1))]
SOFT = [(0, theme.colour(0, 0.6)), (0.5, "rgba(207,200,214,0.2)"), (1, theme.colour(1, 0.6))]
LEVEL_COLOURS = (SOLID[0][1], "#a68dd4", "#a9a3b0", "#d8a06b", SOLID[2][1])
STRAIGHT = "Each row's prediction against its true value. Here f and its tube are straight."


class RegressionPainter(Painter[Regression]):
    has_free_axis = has_zero_line = False

    def points(self, split: Split, view: View, shown: Bools) -> list[Trace]:
        return _dots(split, view, shown, None)

    def model(self, fit: Regression, view: View, look: Look, plane: Plane) -> list[Trace]:
        has_slack = look.display.slack and view.is_line and view.is_whole
        return self.thumbnail(fit, view, plane) + ([_slack(fit, view)] if has_slack else [])

    def marks(self, fit: Regression, view: View, look: Look, shown: Bools) -> list[Trace]:
        traces = _dots(fit.split, view, shown, fit, has_hover=not look.is_preview)
        return traces + dots.rings(fit, view, shown, look, "tube")

    def unfolded(
        self, fit: Regression, view: View, machine: int, steady_axes: SteadyAxes, column: int | None
    ) -> Unfolded:
        """Across is the prediction, which is a point's place along w. Up is the truth."""
        data, shown, floor = fit.split.data, points.drawn(fit.split), fit.split.level.log_floor
        xy = logged(np.c_[fit.predicted, data.values], floor)

        def places_of(plane: Plane) -> tuple[Floats, Floats]:
            predicted = fit.in_units(fit.machines[0].decision_on_plane(plane))
            actual = np.meshgrid(plane.xs, plane.ys)[1] if view.is_line else predicted
            return logged(predicted, floor), logged(actual, floor)

        def f_at(plane: Plane) -> Floats:
            return unlogged(np.meshgrid(plane.xs, plane.ys)[0], floor)

        ends = np.repeat([[xy[shown].min()], [xy[shown].max()]], 2, axis=1)
        name = f"log₁₀ {data.label}" if floor else data.label
        titles, home = (f"Predicted {name}", f"Actual {name}"), steady_axes.framing(ends)
        end = replace(view, xy=xy, titles=titles, home=home, equal_scale=False)
        return Unfolded(end, shown, STRAIGHT, f_at, places_of)

    def straightened(self, fit: Regression, machine: int, plane: Plane, f: Floats) -> list[Trace]:
        """On logarithmic axes too, the tube has one width."""
        diagonal = np.repeat(plane.xs[[0, -1], None], 2, axis=1)
        walls = diagonal[:, 1] + fit.epsilon, diagonal[:, 1] - fit.epsilon
        return [_relief(fit, plane, f)[0] | {"opacity": 0.5}, *_tube(diagonal, walls)]

    def thumbnail(self, fit: Regression, view: View, plane: Plane) -> list[Trace]:
        if view.is_line:
            curve = self.main_line(fit, view, plane, 0)
            return _tube(curve, (fit.wall(curve[:, 1], 1), fit.wall(curve[:, 1], -1)))
        return _relief(fit, plane, fit.in_units(fit.machines[0].decision_on_plane(plane)))

    def thumbnail_key(self, view: View) -> str:
        return "The band is the tube." if view.is_line else "Purple is low, and orange high."

    def layers(self, split: Split, view: View, has_one_f: bool) -> dict[str, str]:
        return dict.fromkeys(("slack", "alpha") if split.data.is_curve else ("alpha",), "")

    def charts(self, fit: Regression) -> list[Chart]:
        rows = fit.split.scored
        summary = f"Predicted against actual values for {count(rows.sum(), 'row')}."
        at = np.flatnonzero(rows & points.drawn(fit.split))
        figure = predicted_against_actual(fit.split.data.take(at), fit.predicted[at])
        return [Chart("Predicted against actual", figure, summary)]

    def up_title(self, data: Dataset) -> str:
        return data.label

    def with_second_axis(self, fit: Regression, view: View, look: Look) -> tuple[View, Look]:
        """In a regression, the second axis already shows the label."""
        return view, look

    def in_strips(self, split: Split, view: View, title: str = "") -> View:
        return view

    def point_columns(self, data: Dataset) -> dict[str, str]:
        return {} if data.is_curve else {"value": data.label}

    def lines(self, fit: Regression, view: View, plane: Plane, f: Floats) -> Floats:
        if view.is_line:
            return np.c_[plane.xs, fit.in_units(f[0])]
        return level_lines(plane.xs, plane.ys, f, *np.quantile(fit.split.targets, [0.2, 0.5, 0.8]))

    def lines_name(self, view: View) -> str:
        return "curves" if view.is_line else "models' contours"

    def point_kinds(self, unedited: Split, edited: Split, spare: int) -> list[PointKind]:
        """Where no axis shows the target, a new point takes one of five values."""
        if unedited.data.is_curve:
            return super().point_kinds(unedited, edited, spare)
        values = [self.new_value(unedited, k) for k in range(len(LEVEL_COLOURS))]
        return [
            PointKind(f"{unedited.data.label} = {value:g}", colour, "●", number(value))
            for value, colour in zip(values, LEVEL_COLOURS, strict=True)
        ]

    def new_value(self, unedited: Split, choice: int) -> float:
        return float(f"{np.interp(choice, (0, len(LEVEL_COLOURS) - 1), _range(unedited)):.3g}")


def _tube(curve: Floats, walls: tuple[Floats, Floats]) -> list[Trace]:
    above, below = (np.c_[curve[:, 0], wall] for wall in walls)
    outline = np.vstack([above, below[::-1]])
    ends = [0, len(curve) - 1, len(curve), -1]  # They go just out of sight, so no stroke closes it.
    outline[ends] += 2 * (outline[ends] - outline[[1, len(curve) - 2, len(curve) + 1, -2]])
    shade = {"fill": "toself", "fillcolor": theme.colour(1, 0.2)}
    return [
        theme.line(outline, "Tube, f ± ε", width=1.2, dash="5px,4px", legendrank=1002, **shade),
        theme.line(curve, "Prediction f", width=2.4, legendrank=1001),
    ]


def _slack(fit: Regression, view: View) -> Trace:
    at = fit.split.train[fit.machines[0].bounded]
    ends = np.c_[view.xy[at, 0], fit.wall(fit.predicted[at], np.sign(fit.errors[at]))]
    strokes = np.vstack([NOWHERE, segments(view.xy[at], ends)])
    return theme.line(strokes, "Slack", theme.ALERT, 1.4, legendrank=1003)


def _relief(fit: Regression, plane: Plane, f: Floats) -> list[Trace]:
    """Draw the prediction as colours, on the scale that the points' own values have."""
    low, high = _range(fit.split)
    title = {"text": f"Predicted {theme.literal(fit.split.data.label)}", "side": "right"}
    bar = heatmap.colour_bar() | {"title": title, "tickvals": None, "ticktext": None}
    look: Trace = {
        "name": "Prediction",
        "zmin": low,
        "zmax": high,
        "colorscale": SOFT,
        "colorbar": bar,
    }
    look["meta"] = {"role": "field", "symbol": "ŷ"}
    contours = level_lines(plane.xs, plane.ys, f, *np.linspace(low, high, 9)[1:-1])
    return [
        heatmap.values(plane, f) | look,
        theme.line(np.vstack([NOWHERE, contours]), "Contours", width=0.8, opacity=0.5),
    ]


def _dots(
    split: Split, view: View, shown: Bools, fit: Regression | None, has_hover: bool = True
) -> list[Trace]:
    """Draw the points, coloured by their value where no axis shows it."""
    label, values, (low, high) = theme.literal(split.data.label), split.data.values, _range(split)
    predicted = fit.predicted if fit else None

    def facts(k: int) -> list[str]:
        guess = [] if predicted is None else [f"predicted: {predicted[k]:.4g}"]
        return [f"{label} = {values[k]:.4g}", *guess]

    def ink(at: Ints) -> dict[str, Any]:
        return {"color": values[at], "colorscale": SOLID, "cmin": low, "cmax": high}

    colour = dots.plain_ink if view.is_line else ink
    return dots.dots(split, view, shown, fit, facts if has_hover else None, colour)


def _range(split: Split) -> tuple[float, float]:
    """Return the target's usual range. It holds still while points are edited."""
    mean, spread = split.usual_target
    return max(mean - 2 * spread, split.level.log_floor or -np.inf), mean + 2 * spread
