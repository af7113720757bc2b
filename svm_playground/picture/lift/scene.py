"""A lift in three dimensions. The floor is the data's own space; the lifted one floats above."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.picture import points, space, theme
from svm_playground.picture.lift.stages import Stage, change, levels, moving, since
from svm_playground.picture.lines import strokes
from svm_playground.picture.space import mesh, wire
from svm_playground.picture.theme import Figure, Trace, note

RINGS, SPOKES = 16, 60  # of the sheet
HALF = 1.0  # of a pane's side
WIDE, TALL = 1.5, 2.4  # from the middle to the side, and from the floor to the top


@dataclass(frozen=True, eq=False)
class LiftScene:
    """Everything here is in the scene's own units, in which the points lie within about 1.2 of the
    middle.
    """

    name: str
    xy: Floats
    y: Ints
    classes: Mapping[int, str]  # the titles of those to draw
    pair: tuple[int, int]  # the colours of the two sides
    support: Ints  # positions in `xy`
    sheet: Floats  # the spots that rise with the points; see `disc`
    phi: Callable[[Floats], Floats]  # from spots to three features
    w: Floats  # f = w.phi + b
    b: float
    boundary: Floats
    axes: tuple[str, ...]  # the features' names
    floor: float  # its height
    angles: space.Angles = (14.0, 14.0)

    def flat(self, xy: Floats) -> Floats:
        return np.concatenate([xy, np.full_like(xy[..., :1], self.floor)], axis=-1)

    def high(self, xy: Floats) -> Floats:
        return self.phi(xy.reshape(-1, 2)).reshape(*xy.shape[:-1], 3)

    def pane(self, level: float, half: float) -> Floats:
        """Return the corners of a square in the plane f = level, shaped (2, 2, 3)."""
        w, mean = self.w, self.high(self.xy).mean(axis=0)
        middle = mean + (level - self.b - w @ mean) * w / (w @ w)
        across = np.cross([0, 0, 1] if abs(w[1]) > np.hypot(w[0], w[2]) else [0, 1, 0], w)
        sides = np.array([side / np.linalg.norm(side) for side in (across, np.cross(w, across))])
        return middle + half * np.array([[[-1, -1], [1, -1]], [[-1, 1], [1, 1]]]) @ sides


def disc(rim: Callable[[Floats], Floats]) -> Floats:
    """Return rings of spots round the origin. `rim` gives the radius in each of some directions."""
    angles = np.linspace(0, 2 * np.pi, SPOKES + 1)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.linspace(0, 1, RINGS + 1)[:, None, None] * (rim(ways)[:, None] * ways)


def scene(lift: LiftScene) -> Figure:
    axes, notes = _axes(lift)
    angles = space.along_plane(lift.w, lift.angles)
    right = np.array([np.cos(np.radians(angles[0])), np.sin(np.radians(angles[0])), 0])
    for level, text, colour, stage in levels(lift.pair):
        corner = min(lift.pane(level, HALF).reshape(4, 3), key=lambda xyz: float(xyz @ right))
        apart = 8 * level * float(np.sign(lift.w[2]))  # so that a narrow margin's can be read
        notes.append(note(corner, text, colour, xshift=-24, yshift=apart, **since(stage)))
    box = [(-WIDE, WIDE), (-WIDE, WIDE), (lift.floor, lift.floor + TALL)]
    layout = space.layout(lift.name, box, TALL / 2 / WIDE, angles, radius=1.05)
    layout["space"]["notes"] = notes
    data = [*axes, *_sheet(lift), *_planes(lift), *_cut(lift), *_points(lift)]
    return {"data": data, "layout": layout | {"showlegend": False, "meta": None}}


def _sheet(lift: LiftScene) -> list[Trace]:
    """The sheet rises and leaves a copy behind. Each takes the classes' colours from the cut."""
    low, high = lift.flat(lift.sheet), lift.high(lift.sheet)
    side = np.nan_to_num(high @ lift.w + lift.b).clip(-1, 1).astype(np.float32)
    shades = [(0, theme.colour(lift.pair[0])), (0.5, "#b4b4c8"), (1, theme.colour(lift.pair[1]))]
    sheet = mesh(low, "Surface", colorscale=shades, cmin=-1, cmax=1, opacity=0.2)
    floor = sheet | {"name": "Floor", "values": change(Stage.DROP, 0 * side, side)}
    sheet |= {"values": change(Stage.CUT, 0 * side, side), "spots": lift.sheet.reshape(-1, 2)}
    nets = [strokes(xyz[4::4], xyz[:, 6::6].swapaxes(0, 1)) for xyz in (low, high)]
    net = wire(nets[0], "Net", theme.GREY, 0.8) | {"opacity": 0.45}
    return [
        floor | since(Stage.RISE, 0.16),
        sheet | moving(Stage.RISE, low, high),
        net | moving(Stage.RISE, *nets),
    ]


def _points(lift: LiftScene) -> list[Trace]:
    flat, high, size = lift.flat(lift.xy), lift.high(lift.xy), points.point_size(len(lift.y))
    shadows, dots = [], []
    for label, name in lift.classes.items():
        at = lift.y == label
        shadow = space.points(flat[at], label, f"{name}, flat", 0.55 * size)
        shadow["marker"]["line"]["width"] = 0
        shadows.append(shadow | since(Stage.RISE, 0.6))
        rows = {"customdata": at.nonzero()[0] + 1, "meta": {"role": "points", "label": label}}
        dot = space.points(flat[at], label, name, 0.9 * size)
        dots.append(dot | rows | moving(Stage.RISE, flat[at], high[at]))
    support = high[lift.support]
    bold = float(np.interp(len(support), (10, 100), (1.6, 0.5)))
    rings = points.ring(support, "Support vectors", 1.7 * size, bold)
    return [*shadows, *dots, rings | {"z": support[:, 2]} | since(Stage.MARGINS)]


def _planes(lift: LiftScene) -> list[Trace]:
    """The plane spreads from its middle, and then the margins part from it."""
    traces, around = [], ([0, 0, 1, 1, 0], [0, 1, 1, 0, 0])
    for level, name, colour, stage in levels(lift.pair):
        start, end = lift.pane(0, HALF if level else 0.01), lift.pane(level, HALF)
        face = mesh(end, name, colour) | since(stage, 0.06 if level else 0.28)
        edge = wire(end[around], "Edge", colour, 1 if level else 1.6) | since(stage)
        traces += [
            face | moving(stage, start, end),
            edge | moving(stage, start[around], end[around]),
        ]
    return traces


def _cut(lift: LiftScene) -> list[Trace]:
    """Draw where the plane meets the surface, and its way back down."""
    high, low = lift.high(lift.boundary), lift.flat(lift.boundary)
    tops, feet = high[::10], low[::10]
    threads = (strokes(np.stack([tops, ends], axis=1)) for ends in (tops, feet))
    trail = wire(low, "Threads", theme.GREY, 0.7) | since(Stage.DROP, 0.5)
    falling = wire(low, "Boundary", theme.INK, 3) | since(Stage.DROP)
    return [
        wire(high, "Cut", theme.INK, 3) | since(Stage.CUT),
        trail | moving(Stage.DROP, *threads),
        falling | moving(Stage.DROP, high, low),
    ]


def _axes(lift: LiftScene) -> tuple[list[Trace], list[dict[str, Any]]]:
    """Return the axes of the floor, the axes of the lifted space, and their names."""
    tips = np.diag([WIDE, WIDE, lift.floor + TALL - 0.05])
    lines = np.stack([tips * [-0.85, -0.85, 0], tips], axis=1)
    own, new = ("x₁", "x₂"), [k for k in range(3) if lift.axes[k] != ("x₁", "x₂", "")[k]]
    names = [note(lift.flat(1.08 * tips[k, :2]), own[k]) for k in (0, 1)]
    ends = 1.08 * tips * [1, -0.85, 1]  # The far end of the second lies behind the sheet.
    names += [note(ends[k], lift.axes[k], yshift=6, **since(Stage.RISE)) for k in new]
    flat = wire(strokes(lift.flat(lines[:2, :, :2])), "Axes", theme.GREY, 1)
    return [flat, wire(strokes(lines[new]), "New axes", theme.GREY, 1) | since(Stage.RISE)], names
