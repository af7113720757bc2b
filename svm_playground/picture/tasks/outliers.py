"""The figures of a search for outliers."""

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_core.plane import Plane
from svm_playground.model.fits.outliers import Outliers, is_outlier
from svm_playground.model.split import Split
from svm_playground.picture import heatmap, points, theme
from svm_playground.picture.field import level_lines
from svm_playground.picture.look import Look
from svm_playground.picture.tasks import dots
from svm_playground.picture.tasks.painter import Chart, Painter
from svm_playground.picture.theme import NOWHERE, Figure, Trace
from svm_playground.picture.unfolded import SteadyAxes, Unfolded, by_distance
from svm_playground.picture.view import View


class OutlierPainter(Painter[Outliers]):
    def points(self, split: Split, view: View, shown: Bools) -> list[Trace]:
        return dots.dots(split, view, shown)

    def model(self, fit: Outliers, view: View, look: Look, plane: Plane) -> list[Trace]:
        f = fit.machines[0].decision_on_plane(plane)
        if view.is_line:
            return [_colours(fit, plane, f), _line(np.c_[plane.xs, f[0]], "f")]
        return self.straightened(fit, 0, plane, f)

    def marks(self, fit: Outliers, view: View, look: Look, shown: Bools) -> list[Trace]:
        def facts(k: int) -> list[str]:
            return [f"{'outlier' if fit.answers[k] else 'inlier'}, f = {fit.f[k]:.3f}"]

        return [
            *dots.dots(fit.split, view, shown, fit, None if look.is_preview else facts),
            *dots.rings(fit, view, shown, look, "edge"),
            *points.crosses(view.xy, shown, fit.answers, "Outliers", look.crowd),
        ]

    def unfolded(
        self, fit: Outliers, view: View, machine: int, steady_axes: SteadyAxes, column: int | None
    ) -> Unfolded:
        return by_distance(fit, view, machine, (0,), steady_axes, column)

    def ends(self, fit: Outliers, machine: int) -> tuple[str, ...]:
        return "outliers", "usual rows"

    def straightened(self, fit: Outliers, machine: int, plane: Plane, f: Floats) -> list[Trace]:
        boundary = level_lines(plane.xs, plane.ys, f, 0)
        return [_colours(fit, plane, f), _line(boundary, "Boundary")]

    def thumbnail(self, fit: Outliers, view: View, plane: Plane) -> list[Trace]:
        """The size of a one-class f changes with the kernel, so only its sign can be compared."""
        f = fit.machines[0].decision_on_plane(plane)
        sides = heatmap.values(plane, np.where(is_outlier(f), 1.0, -1.0))
        look = {
            "name": "Inside and outside",
            "zmin": -3,
            "zmax": 3,
            "colorscale": theme.diverging(),
        }
        boundary = np.vstack([NOWHERE, self.lines(fit, view, plane, f)])
        return [sides | look, theme.line(boundary, "Boundary", width=2.4)]

    def thumbnail_key(self, view: View) -> str:
        return (
            "Purple is inside. Without labels there is no accuracy, only the share of outliers, "
            "which should be near ν."
        )

    def layers(self, split: Split, view: View, has_one_f: bool) -> dict[str, str]:
        return {"alpha": ""}

    def charts(self, fit: Outliers) -> list[Chart]:
        summary = f"The values of f. Rows below zero: {fit.answers.sum():,}."
        return [Chart("", _f_histogram(fit), summary)]


def _line(xy: Floats, name: str) -> Trace:
    return theme.line(np.vstack([NOWHERE, xy]), name, width=2.4, legendrank=1001)


def _colours(fit: Outliers, plane: Plane, f: Floats) -> Trace:
    """Each side of the boundary gets its full range of colour, as far as f goes there."""
    low, high = float(np.nanmin(f, initial=-1e-9)), max(float(fit.f.max()), 1e-9)
    zero = min(max(low / (low - high), 0.01), 0.99)
    scale = [
        (0, theme.colour(1, 0.36)),
        (zero, theme.colour(1, theme.TINT)),
        (zero, theme.colour(0, theme.TINT)),
        (1, theme.colour(0, 0.45)),
    ]
    bar = heatmap.colour_bar() | {"tickvals": None, "ticktext": None}
    reach = (high - low) * np.array([-zero, 1 - zero])
    look = {"zmin": reach[0], "zmax": reach[1], "colorscale": scale, "colorbar": bar}
    return heatmap.values(plane, f) | look | {"name": "Decision function"}


def _f_histogram(fit: Outliers) -> Figure:
    edges = np.histogram_bin_edges(fit.f, 40)
    bars = [
        {"type": "bar", "name": name, "marker": {"color": theme.colour(label)}}
        | {"x": (edges[1:] + edges[:-1]) / 2, "y": np.histogram(fit.f[side], edges)[0]}
        for name, label, side in (("Outliers", 1, fit.answers), ("Inliers", 0, ~fit.answers))
    ]
    layout = theme.layout(xaxis=theme.axis("f"), yaxis=theme.axis("Rows"), barmode="stack")
    return {"data": bars, "layout": layout}
