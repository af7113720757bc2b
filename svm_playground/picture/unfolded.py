"""Feature space, seen along the boundary: there any boundary and its margins are straight lines."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_core.plane import Plane
from svm_playground.data.wording import quoted
from svm_playground.model.feature_directions import along_boundary
from svm_playground.model.fits.fit import Fit
from svm_playground.picture import points
from svm_playground.picture.across import ColumnAxis, column_axis
from svm_playground.picture.view import View
from svm_playground.picture.window import Window

TRUE_HEIGHTS = "Heights are true distances. Axes are stretched."
TABLE_HEIGHTS = "The further a row lies from the line, the surer the model is."
STACKED = "Heights are true distances. Most points differ only in directions that are not shown."
NO_SPACE = "This kernel has no feature space, and so no distances. The height is f itself."
NO_DIRECTION = "Here w = 0, so there is no distance from a boundary. The height is f itself."
LEAST_FILL = 0.3  # the share of an axis below which the picture is stretched anew


@dataclass
class SteadyAxes:
    """This remembers the last picture of the same points, so that the next one can hold still."""

    window: Window | None = None
    across: Floats | None = None  # of the points that were drawn

    def framing(self, xy: Floats) -> Window:
        """Each axis stays for as long as the spots fit it, so a gap can be seen to open."""
        ends: list[float] = []
        for k, (low, high) in enumerate(zip(xy.min(axis=0), xy.max(axis=0), strict=True)):
            size, room = max(high - low, 1e-9 * abs(high)) or 1, 0.1
            if self.window:
                start, end = self.window[2 * k : 2 * k + 2]
                if start < low and high < end and size > LEAST_FILL * (end - start):
                    ends += [start, end]
                    continue
                room = 0.25
            ends += [float(low - room * size), float(high + room * size)]
        self.window = Window(*ends)
        return self.window


@dataclass(frozen=True, eq=False)
class Unfolded:
    """This says where the points and the spots of a flat view go to."""

    view: View  # the flat one, with the new places, titles and window
    shown: Bools
    note: str
    f_at: Callable[[Plane], Floats]  # across a grid of the unfolded picture
    places_of: Callable[[Plane], tuple[Floats, Floats]]  # a grid of the flat one: across, and up


def by_distance(
    fit: Fit,
    flat: View,
    number: int,
    levels: tuple[float, ...],
    steady_axes: SteadyAxes,
    column: int | None,
) -> Unfolded:
    """Up is f / |w| for one machine. `levels` are the values of f that must be in sight.

    Across runs a `column` of the table, or else the direction in which the points spread most.
    """
    machine, split, members = fit.machines[number], fit.split, fit.members(number)
    shown, width = points.drawn(split) & members, machine.margin_width
    norm, xy = 2 / width if width else 1.0, flat.xy.copy()
    xy[shown, 1] = machine.decision(split.Z[shown]) / norm

    trained = split.Z[members & ~split.is_test]
    side = next(iter(along_boundary(machine, trained) if width and column is None else []), None)
    axis = ColumnAxis(xy[:, 0], flat.titles[0]) if column is None else column_axis(split, column)
    xy[:, 0] = axis.places
    if side:
        across, usual = side.decision(split.Z[shown]), steady_axes.across
        if usual is None:
            usual = _rightwards(flat, shown, split.data.y == fit.pairs[number][1])
        if across @ (usual - usual.mean()) < 0:  # A component's sign is arbitrary.
            side, across = side.divided(-1), -across
        xy[shown, 0] = steady_axes.across = across

    def places_of(plane: Plane) -> tuple[Floats, Floats]:
        x, y = np.meshgrid(plane.xs, plane.ys)
        f = y if flat.is_line else machine.decision_on_plane(plane)
        if column is not None:  # The colours depend on the height alone, so any width will do.
            x = np.interp(x, plane.xs[[0, -1]], view.home[:2])
        return side.decision_on_plane(plane) if side else x, f / norm

    def f_at(plane: Plane) -> Floats:
        return norm * np.meshgrid(plane.xs, plane.ys)[1]

    in_sight = np.vstack([xy[shown], *([xy[shown][0, 0], level / norm] for level in levels)])
    titles = (
        "Along the boundary, where the points spread most" if side else axis.title,
        f"Distance from {'f = 0' if fit.threshold else 'the boundary'}, f / ‖w‖" if width else "f",
    )
    view = replace(
        flat,
        xy=xy,
        titles=titles,
        home=steady_axes.framing(in_sight),
        equal_scale=False,
        ticks=axis.ticks,
    )
    return Unfolded(
        view, shown, _note(fit, number, xy[shown, 0] if column is None else None), f_at, places_of
    )


def _note(fit: Fit, number: int, across: Floats | None) -> str:
    machine = fit.machines[number]
    if not machine.margin_width:
        return NO_DIRECTION if machine.kernel.is_positive_semidefinite else NO_SPACE
    if across is None:
        return TABLE_HEIGHTS
    if not fit.members(number).all():
        first, second = (quoted(fit.split.data.classes[k]) for k in fit.pairs[number])
        return f"Only {first} and {second}, in feature space. {TRUE_HEIGHTS}"
    is_stacked = np.ptp(np.quantile(across, [0.15, 0.85])) < 0.05 * np.ptp(across)
    return STACKED if is_stacked else f"In feature space the boundary is straight. {TRUE_HEIGHTS}"


def _rightwards(flat: View, shown: Bools, is_positive: Bools) -> Floats:
    """Return each point's place from left to right, once the flat picture is turned positive side
    up.
    """
    xy, is_positive = flat.xy[shown] / flat.home.size, is_positive[shown]
    xy -= xy.mean(axis=0)
    x, y = xy[is_positive].sum(axis=0) / len(xy) + [0, 0.01]
    return xy @ [y, -x]
