"""A typed problem in one, two or three dimensions, with its points numbered."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import dist

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.wording import shortened
from svm_playground.features.by_hand.level_surface import level_surface
from svm_playground.features.by_hand.picture_box import box_around, step_of
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.solver import Unsolved
from svm_playground.features.by_hand.typed_points import SIGNS, Point
from svm_playground.picture import heatmap, points, space, theme
from svm_playground.picture.field import NO_LINE, traced
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.window import Window

SIDES = {
    f"{row} {column}": np.array([across, up, 0]) / np.hypot(across, up)
    for row, up in (("top", 1), ("bottom", -1), ("middle", 0))
    for column, across in (("right", 1), ("left", -1), ("center", 0))
    if across or up
}
POINT_SIZE = 11
TOUCHING, FIT_PLACES = (
    0.03,
    0.05,
)  # between two points, and around a number, as shares of the picture


@dataclass(frozen=True)
class Extras:
    """A picture shows these things beside the problem and its solution."""

    new: Point | None = None  # a point to classify
    typed: Callable[[Floats], Floats] | None = None  # a function whose boundary is the visitor's
    picked: Collection[int] = ()  # rows that the visitor takes for support vectors
    handles: Floats | None = None  # that the visitor's line is dragged by
    box: Floats | None = None  # in place of the one that suits the points

    def points_for(self, problem: HandProblem) -> list[Point]:
        return [*problem.X, self.new] if self.new else list(problem.X)

    def box_for(self, problem: HandProblem) -> Floats:
        return box_around(self.points_for(problem)) if self.box is None else self.box


def picture(
    problem: HandProblem, outcome: HandSolution | Unsolved | None, extras: Extras
) -> Figure:
    """Draw the problem. With no outcome, the picture gives away nothing of the solution."""
    X, box = np.array(extras.points_for(problem), dtype=float), extras.box_for(problem)
    solution = outcome if isinstance(outcome, HandSolution) else None
    marks = _marks(
        problem, outcome, np.pad(X, ((0, 0), (0, 3 - problem.dimensions))), np.ptp(box[0]), extras
    )
    if problem.dimensions == 3:
        data, angles = [*(_surfaces(solution, box) if solution else []), *marks], space.USUAL
        if solution and problem.is_linear and solution.has_boundary:
            angles = space.along_plane(np.array(solution.w, dtype=float))
        figure = space.boxed(data, ("x₁", "x₂", "x₃"), box.tolist(), 1, angles)
        figure["layout"]["space"]["name"] = repr(problem.X)
        return figure
    is_plane, step = problem.dimensions == 2, float(step_of(box))
    if is_plane:
        window, titles = Window(*box.ravel()), ("x₁", "x₂")
    else:
        height = 1.2 * max(2, float(max(abs(solution.margins))) if solution else 0)
        window, titles = (
            Window(box[0, 0], box[0, 1], -height, height),
            ("x", "f(x)" if solution else ""),
        )
    layout = theme.map_layout(titles, window, is_plane, slots=6, bar=False)
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= {"showgrid": True, "constrain": "domain"}
        layout[axis] |= {"dtick": step} if is_plane or axis == "xaxis" else {}
    if not (is_plane or solution):
        layout["yaxis"] |= {"tickvals": [0], "showticklabels": False}
    lines = [*(_field(solution, window) if solution else []), *_own_line(problem, window, extras)]
    return {"data": [*lines, *marks], "layout": layout}


def grid_over(window: Window) -> tuple[Floats, Floats, Floats]:
    """Return the ticks of both axes, and all the spots that they make."""
    xs, ys = np.linspace(*window[:2], 181), np.linspace(*window[2:], 181)
    return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def _own_line(problem: HandProblem, window: Window, extras: Extras) -> list[Trace]:
    if extras.typed is None:
        return []
    xs, ys, grid = grid_over(window)
    f = extras.typed(grid[:, : problem.dimensions]).reshape(len(ys), len(xs))
    line = traced(xs, ys, f / (np.nanmax(np.abs(f), initial=0) or 1)).boundary
    if extras.handles is None:
        return [theme.line(line, "Your boundary", theme.ALERT)]
    look = {"size": 15, "color": theme.ACCENT, "line": {"color": theme.PAPER, "width": 2}}
    grips = {
        "customdata": -1 - np.arange(len(extras.handles)),
        "meta": {"role": "points", "label": 0},
    }
    handles = theme.markers(extras.handles, "Handles", look, showlegend=False, **grips)
    return [theme.line(line, "Your boundary", theme.ACCENT, 2.4), handles]


def _field(solution: HandSolution, window: Window) -> list[Trace]:
    xs, ys, grid = grid_over(window)
    if solution.problem.dimensions == 1:
        curve = solution.f_on(xs[:, None])
        f = np.tile(curve, (len(ys), 1))
        extra = [theme.line(np.c_[xs, curve.clip(*50 * ys[[0, -1]])], "f(x)", theme.ACCENT)]
    else:
        f, extra = solution.f_on(grid).reshape(len(ys), len(xs)), []
    field = traced(xs, ys, f if solution.has_boundary else np.full_like(f, solution.b))
    colours = heatmap.decision_heatmap(field) | {"showscale": False}
    return [colours, *heatmap.line_traces(field), *extra]


def _surfaces(solution: HandSolution, box: Floats) -> list[Trace]:
    if not solution.has_boundary:
        return []
    ticks = 6 if solution.problem.is_linear else 24
    axes = [np.linspace(low, high, ticks) for low, high in box]
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    f = solution.f_on(grid.reshape(-1, 3)).reshape(grid.shape[:-1])
    levels = (
        ("f = −1", -1, theme.COLOURS[0], 0.13),
        ("f = +1", 1, theme.COLOURS[1], 0.13),
        ("f = 0", 0, theme.ACCENT, 0.3),
    )
    meshes = [
        space.mesh(level_surface(grid, f - level), name, colour, opacity=opacity)
        for name, level, colour, opacity in levels
        if np.isfinite(f).all() and f.min() < level < f.max()
    ]
    return [*meshes, space.key("Boundary", theme.ACCENT)]


def _marks(
    problem: HandProblem,
    outcome: HandSolution | Unsolved | None,
    xyz: Floats,
    span: float,
    extras: Extras,
) -> list[Trace]:
    """Draw the points, their rings and their numbers. An extra row of `xyz` is the new point."""
    in_space, count, traces = problem.dimensions == 3, len(problem.X), []
    size = POINT_SIZE

    def add(trace: Trace, at: Floats) -> None:
        traces.append(space.raised(trace, at[:, 2]) if in_space else trace)

    for label, (word, sign) in enumerate(zip(problem.names, ("−1", "+1"), strict=True)):
        rows = np.flatnonzero((problem.y > 0) == label)
        at, name = (
            xyz[rows],
            f"Class {sign}" if word in SIGNS else f"{shortened(word, 20)} ({sign})",
        )
        marker = {"color": theme.colour(label), "symbol": theme.symbol(label), "size": size}
        grips = {"customdata": rows, "meta": {"role": "points", "label": label}}
        listed = {"showlegend": True, "legendrank": label + 1} | (
            grips if extras.handles is None else {}
        )
        add(theme.markers(at, theme.literal(name), marker, **listed), at)
    if isinstance(outcome, HandSolution):
        at = xyz[outcome.alpha.nonzero()]
        add(points.ring(at, "Support vectors", 2 * size, 1.6), at)
    elif len(at := xyz[sorted(extras.picked)]):
        add(points.ring(at, "Your choice", 2 * size, 2, theme.ACCENT), at)
    elif outcome and len(at := xyz[list(outcome.at_fault)]):
        add(points.ring(at, "At fault", 2 * size, 2.5, theme.ALERT), at)
    if len(at := xyz[count:]):
        add(
            theme.markers(at, "New point", {"color": theme.INK, "symbol": "cross", "size": size}),
            at,
        )
    add(*numbered(xyz[:count], span))
    return traces


def numbered(xyz: Floats, span: float, lines: Floats = NO_LINE) -> tuple[Trace, Floats]:
    """Return a trace of the points' numbers, and where they are.

    `span` is the picture's width. The numbers keep away from the vertices of `lines`.
    """
    vertices = np.pad(lines[~np.isnan(lines[:, 0])], ((0, 0), (0, 1)))
    firsts, text, sides = zip(*_numbers(xyz / span, vertices / span), strict=True)
    at, unseen = xyz[list(firsts)], {"size": 1.4 * POINT_SIZE, "opacity": 0}
    captions = {"mode": "markers+text", "text": list(text), "textposition": list(sides)}
    return theme.markers(at, "Numbers", unseen, showlegend=False, **captions), at


def _numbers(spots: Floats, vertices: Floats) -> list[tuple[int, str, str]]:
    """Return the row, text and emptiest side of each caption. Points that touch share one."""
    groups: dict[int, list[int]] = {}
    for k, spot in enumerate(spots):
        first = next((row for row in groups if dist(spots[row], spot) < TOUCHING), k)
        groups.setdefault(first, []).append(k + 1)
    taken, found = [*spots, *vertices], []
    for row, numbers in groups.items():
        places = {side: spots[row] + FIT_PLACES * way for side, way in SIDES.items()}
        room = {
            side: min(0.99 * FIT_PLACES, *(dist(place, other) for other in taken))
            for side, place in places.items()
        }
        side = max(room, key=room.__getitem__)
        taken.append(places[side])
        found.append((row, ",".join(map(str, numbers)), side))
    return found
