"""The film in three dimensions. The floor is the data's own space; the lifted one floats above."""

from typing import Any

import numpy as np
from scipy.spatial import Delaunay

from svm_core.arrays import Floats
from svm_playground.features.lessons.kernel_trick.figures.solids import (
    mesh,
    pane,
    polar,
    strokes,
    wire,
)
from svm_playground.features.lessons.kernel_trick.figures.stages import (
    LEVELS,
    Stage,
    change,
    during,
    moving,
    since,
)
from svm_playground.features.lessons.kernel_trick.lifts import REACH, Lifted
from svm_playground.picture import space, theme
from svm_playground.picture.theme import Figure, Trace, note

FLOORS = {"bowl": -0.65, "cone": -0.85, "saddle": -1.25}  # low enough to clear each lift
HALF = 1.0  # of a pane's side
RIM = 1.35  # The sheet ends this far from the origin, or its lift would leave the picture.
BOX, ZOOM = 3.0, 2.95  # Every lift stands in an unseen cube of one size, so all share one scale.
CAMERA = {"eye": {"x": 0.5, "y": -2.1, "z": 0.58}}


def _floor(model: Lifted, xy: Floats) -> Floats:
    return np.pad(xy, ((0, 0), (0, 1)), constant_values=FLOORS[model.name])


def _trimmed(xy: Floats) -> Floats:
    return xy * RIM / np.maximum(np.linalg.norm(xy, axis=1, keepdims=True), RIM)


def _sheet(model: Lifted) -> list[Trace]:
    """The sheet rises and leaves a copy behind. Each takes the classes' colours from the cut."""
    spots = polar(np.linspace(0, REACH, 9)[1:], 40)[:, 1:].reshape(-1, 2)
    spots = np.vstack([[0, 0], spots]) + model.middle
    triangles, spots = Delaunay(spots).simplices, _trimmed(spots)
    low, side = _floor(model, spots), model.f(model.explicit, spots).clip(-1, 1)
    shades = [(0, theme.colour(0)), (0.5, "#b4b4c8"), (1, theme.colour(1))]
    sheet = mesh(low, triangles, "Surface")
    sheet |= {"colorscale": shades, "cmin": -1, "cmax": 1, "showscale": False, "opacity": 0.2}
    rings = polar(np.linspace(0, REACH, 5)[1:], 40)
    wires = strokes(rings, polar(np.linspace(0, REACH, 9), 10).swapaxes(0, 1)[1:])
    wires = _trimmed(wires + model.middle)
    net = wire(_floor(model, wires), "Net", theme.GREY, 1.2) | {"opacity": 0.45}
    floor = sheet | {"name": "Floor", "intensity": change(Stage.DROP, 0 * side, side)}
    sheet |= {"intensity": change(Stage.CUT, 0 * side, side)}
    return [
        floor | since(Stage.RISE, 0.16),
        sheet | moving(Stage.RISE, low, model.phi(spots)),
        net | moving(Stage.RISE, _floor(model, wires), model.phi(wires)),
    ]


def _points(model: Lifted) -> list[Trace]:
    flat, high, traces = _floor(model, model.xy), model.phi(model.xy), []
    for label, name in enumerate(("Class A", "Class B")):
        at = model.example.y == label
        dots = space.points(flat[at], label, name, 5 - 1.4 * label)
        shadows = space.points(flat[at], label, f"{name}, flat", 3 - 0.8 * label)
        shadows["marker"]["line"] = {"width": 0}
        traces += [dots | moving(Stage.RISE, flat[at], high[at]), shadows | since(Stage.RISE, 0.6)]
    ring = {"symbol": "circle-open", "size": 10, "color": theme.INK, "line": {"width": 2}}
    support = high[model.explicit.support_]
    rings = space.raised(theme.markers(support, "Support vectors", ring), support[:, 2])
    return [*traces, rings | since(Stage.MARGINS)]


def _planes(model: Lifted) -> list[Trace]:
    """The plane spreads from its middle, and then the margins part from it."""
    traces, around = [], [0, 1, 2, 3, 0]
    for level, name, colour, stage in LEVELS:
        start, end = model.pane(0, HALF if level else 0.01), model.pane(level, HALF)
        face = pane(end, name, colour) | since(stage, 0.06 if level else 0.28)
        edge = wire(end, "Edge", colour, 2 if level else 3) | since(stage)
        traces += [
            face | moving(stage, start, end),
            edge | moving(stage, start[around], end[around]),
        ]
    return traces


def _cut(model: Lifted) -> list[Trace]:
    """Where the plane meets the surface, and its way back down."""
    boundary = model.boundary(model.explicit)
    high, low = model.phi(boundary), _floor(model, boundary)
    tops, feet = high[::10], low[::10]
    threads = (strokes(np.stack([tops, ends], axis=1)) for ends in (tops, feet))
    trail = wire(low, "Threads", theme.GREY, 1.2) | since(Stage.DROP, 0.6)
    falling = wire(low, "Boundary", theme.INK, 6) | since(Stage.DROP)
    return [
        wire(high, "Cut", theme.INK, 6) | since(Stage.CUT),
        trail | moving(Stage.DROP, *threads),
        falling | moving(Stage.DROP, high, low),
    ]


def _axes(model: Lifted) -> tuple[list[Trace], list[dict[str, Any]]]:
    """Those of the floor, those of the lifted space, and their names."""
    tips = np.diag([1.5, 1.5, FLOORS[model.name] + 2.3])
    flat = _floor(model, strokes(np.stack([-0.85 * tips[:2, :2], tips[:2, :2]], axis=1)))
    ends = _floor(model, 1.08 * tips[:2, :2])
    names = [note(end, name) for end, name in zip(ends, ("x₁", "x₂"), strict=True)]
    new = [k for k, name in enumerate(model.example.axes) if name not in ("x₁", "x₂")]
    lines = np.stack([0 * tips, tips], axis=1)
    lines[1, 0] = -0.8 * tips[1]
    for k in new:
        name, shown = model.example.axes[k], since(Stage.RISE)
        if k == 1:  # Its far end is hidden behind the surface, so the near end is named.
            names.append(note(lines[k, 0], f"−{name}", xanchor="right", yshift=8, **shown))
        else:
            names.append(note(1.06 * tips[k], name, yshift=0 if k else -18, **shown))
    lifted = wire(strokes(lines[new]), "New axes", theme.GREY, 1.5)
    return [wire(flat, "Axes", theme.GREY, 1.5), lifted | since(Stage.RISE)], names


def lifted_space(model: Lifted) -> Figure:
    axes, notes = _axes(model)
    failing = wire(_floor(model, model.boundary(model.flat)), "Straight line", theme.ALERT, 6)
    data = [*axes, failing | during(Stage.LINE), *_sheet(model), *_planes(model)]
    for level, text, colour, stage in LEVELS:
        corner = min(model.pane(level, HALF), key=lambda xyz: float(xyz[0] + 0.3 * xyz[1]))
        notes.append(note(corner, text, colour, xanchor="right", xshift=-4, **since(stage)))

    middle = FLOORS[model.name] + 1.03
    layout = space.layout(("", "", ""), [(-BOX, BOX), (-BOX, BOX), (middle - BOX, middle + BOX)])
    for name in "xyz":
        layout["scene"][f"{name}axis"]["visible"] = False
    layout["scene"] |= {"aspectratio": dict.fromkeys("xyz", ZOOM), "camera": CAMERA}
    layout["scene"] |= {"annotations": notes, "hovermode": False}
    return {"data": data + _cut(model) + _points(model), "layout": layout | {"showlegend": False}}
