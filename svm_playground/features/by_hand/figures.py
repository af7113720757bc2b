"""A typed problem in one, two or three dimensions, with its points numbered."""

from math import dist

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.by_hand.interval import Polynomial, shape_on
from svm_playground.features.by_hand.level_surface import level_surface
from svm_playground.features.by_hand.problem import Problem
from svm_playground.features.by_hand.solution import Solution
from svm_playground.features.by_hand.solving import Unsolved
from svm_playground.features.by_hand.typed import Point
from svm_playground.picture import heatmap, points, space, theme
from svm_playground.picture.field import traced
from svm_playground.picture.theme import Figure, Trace
from svm_playground.workspace.window import Window

SIDES = {
    f"{row} {column}": np.array([across, up, 0]) / np.hypot(across, up)
    for row, up in (("top", 1), ("bottom", -1), ("middle", 0))
    for column, across in (("right", 1), ("left", -1), ("center", 0))
    if across or up
}
TOUCHING, ROOM = 0.03, 0.05  # between two points, and around a number, as shares of the picture


def picture(
    problem: Problem, outcome: Solution | Unsolved, new: Point | None, typed: Polynomial | None
) -> Figure:
    """With a `new` point to classify, and the boundary of a wrong answer that was `typed`."""
    X = np.array([*problem.X, *([new] if new else [])], dtype=float)
    middle = (X.min(axis=0) + X.max(axis=0)) / 2
    reach = (
        max(0.72 * np.ptp(X, axis=0).max(), 1e-9 * np.abs(X).max())
        if np.ptp(X, axis=0).any()
        else 1
    )
    box = np.column_stack([middle - reach, middle + reach])
    solution = outcome if isinstance(outcome, Solution) else None
    marks = _marks(problem, outcome, np.pad(X, ((0, 0), (0, 3 - problem.dimensions))), 2 * reach)
    if problem.dimensions == 3:
        data, angles = [*(_surfaces(solution, box) if solution else []), *marks], space.USUAL
        if solution and problem.is_linear and solution.has_boundary:
            angles = space.along_plane(np.array(solution.w, dtype=float))
        figure = space.boxed(data, ("x₁", "x₂", "x₃"), box.tolist(), 1, angles)
        figure["layout"]["space"]["name"] = repr(problem.X)
        return figure
    if problem.dimensions == 2:
        window, titles = Window(*box.ravel()), ("x₁", "x₂")
    else:
        height = 1.2 * max(2, float(max(abs(solution.margins))) if solution else 0)
        window, titles = Window(box[0, 0], box[0, 1], -height, height), ("x", "f(x)")
    layout = theme.map_layout(titles, window, problem.dimensions == 2, slots=6, bar=False)
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= {"showgrid": True, "constrain": "domain"}
    return {
        "data": [*(_field(solution, window, typed) if solution else []), *marks],
        "layout": layout,
    }


def _field(solution: Solution, window: Window, typed: Polynomial | None) -> list[Trace]:
    xs, ys = np.linspace(*window[:2], 181), np.linspace(*window[2:], 181)
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    if solution.problem.dimensions == 1:
        curve = solution.f_on(xs[:, None])
        f = np.tile(curve, (len(ys), 1))
        extra = [theme.line(np.c_[xs, curve.clip(*50 * ys[[0, -1]])], "f(x)", theme.ACCENT)]
    else:
        f, extra = solution.f_on(grid).reshape(len(ys), len(xs)), []
    if typed:
        yours = traced(xs, ys, shape_on(typed, grid).reshape(f.shape)).boundary
        extra.append(theme.line(yours, "Your boundary", theme.ALERT))
    field = traced(xs, ys, f if solution.has_boundary else np.full_like(f, solution.b))
    colours = heatmap.decision_heatmap(field) | {"showscale": False}
    return [colours, *heatmap.line_traces(field), *extra]


def _surfaces(solution: Solution, box: Floats) -> list[Trace]:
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
        if f.min() < level < f.max()
    ]
    return [*meshes, space.key("Boundary, f = 0", theme.ACCENT)]


def _marks(problem: Problem, outcome: Solution | Unsolved, xyz: Floats, span: float) -> list[Trace]:
    """The points, their rings and their numbers. A last, extra row of `xyz` is the new point."""
    in_space, count, traces = problem.dimensions == 3, len(problem.X), []
    size = 11

    def add(trace: Trace, at: Floats) -> None:
        traces.append(space.raised(trace, at[:, 2]) if in_space else trace)

    for label, name in enumerate(("Class −1", "Class +1")):
        at = xyz[:count][(problem.y > 0) == label]
        marker = {"color": theme.colour(label), "symbol": theme.symbol(label), "size": size}
        add(theme.markers(at, name, marker), at)
    if isinstance(outcome, Solution):
        at = xyz[outcome.alpha.nonzero()]
        add(points.ring(at, "Support vectors", 2 * size, 1.6), at)
    elif len(at := xyz[list(outcome.at_fault)]):
        add(points.ring(at, "At fault", 2 * size, 2.5, theme.ALERT), at)
    if len(at := xyz[count:]):
        add(
            theme.markers(at, "New point", {"color": theme.INK, "symbol": "cross", "size": size}),
            at,
        )
    rows, text, sides = zip(*_numbers(xyz[:count] / span), strict=True)
    at, unseen = xyz[list(rows)], {"size": 1.4 * size, "opacity": 0}
    captions = {"mode": "markers+text", "text": list(text), "textposition": list(sides)}
    add(theme.markers(at, "Numbers", unseen, showlegend=False, **captions), at)
    return traces


def _numbers(spots: Floats) -> list[tuple[int, str, str]]:
    """A row, its caption and its emptiest side. Points that touch share one caption."""
    groups: dict[int, list[int]] = {}
    for k, spot in enumerate(spots):
        first = next((row for row in groups if dist(spots[row], spot) < TOUCHING), k)
        groups.setdefault(first, []).append(k + 1)
    taken, found = list(spots), []
    for row, numbers in groups.items():
        places = {side: spots[row] + ROOM * way for side, way in SIDES.items()}
        room = {
            side: min(0.99 * ROOM, *(dist(place, other) for other in taken))
            for side, place in places.items()
        }
        side = max(room, key=room.__getitem__)
        taken.append(places[side])
        found.append((row, ",".join(map(str, numbers)), side))
    return found
