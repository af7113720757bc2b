"""The parts of three-dimensional figures. ui/web/modules/space.js projects and paints them.

Lines and markers are flat traces with a `z`. A mesh is a grid of vertices, shaped (rows, columns).
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.wording import number
from svm_playground.picture import theme
from svm_playground.picture.lines import strokes
from svm_playground.picture.packing import halved
from svm_playground.picture.theme import NOWHERE, Figure, Trace, note
from svm_playground.picture.window import Window

Angles = tuple[float, float]  # of the camera, in degrees: round from the front, and up
USUAL: Angles = (-28.0, 24.0)


def layout(name: str, box: Any, height: float, angles: Angles, radius: float) -> dict[str, Any]:
    """`box` has each axis' ends. It is drawn 2 wide, 2 deep and 2 `height` high.

    All that lies within `radius` of its upright axis is in sight. The camera stays where the
    visitor leaves it, until the `name` changes. A film may add an `extraTilt` to it, in degrees.
    """
    flat = theme.map_layout(("", ""), Window(0, 1, 0, 1), equal_scale=False, slots=1)
    for axis in ("xaxis", "yaxis"):
        flat[axis]["visible"] = False
    camera = {"turn": angles[0], "tilt": angles[1], "radius": radius}
    space = {"name": name, "box": np.asarray(box).tolist(), "height": height, "notes": []}
    return flat | {"margin": flat["margin"] | dict.fromkeys("lrtb", 2), "space": space | camera}


def boxed(
    data: list[Trace], titles: Sequence[str], box: Any, height: float = 0.7, angles: Angles = USUAL
) -> Figure:
    """Draw a figure with a grid for its floor, and three axes with numbers."""
    low, size = np.array(box)[:, 0], np.ptp(box, axis=1)
    near = float(angles[0] > 0)
    # Each axis as shares of the box: where it starts, and the way from there to its labels.
    edges = ([0, 0, 0], [0, -1, 0]), ([near, 0, 0], [2 * near - 1, 0, 0])
    upright = [0, 1 - near, 0], [-0.7, 0.7 - 1.4 * near, 0]
    lines, notes = [], []
    for k, (start, away) in enumerate(np.array([*edges, upright])):
        along, inwards = np.eye(3)[k], -away * (0.02 if k == 2 else 1)
        lines.append([start, start + along])
        for tick in _ticks(*box[k]):
            at = start + (tick - low[k]) / size[k] * along
            lines.append([at, at + inwards])
            notes.append(note(low + size * (at + 0.06 * away), number(tick, 6), theme.GREY))
        middle = start + 1.09 * along if k == 2 else start + along / 2 + 0.17 * away
        notes.append(note(low + size * middle, theme.literal(titles[k])))
    grid = wire(strokes(low + size * np.array(lines)), "Axes", theme.GREY, 0.7)
    whole = layout(" ".join(titles), box, height, angles, radius=1.6)
    whole["space"]["notes"] = notes
    return {"data": [grid | {"opacity": 0.6}, *data], "layout": whole}


def along_plane(normal: Floats, usual: Angles = USUAL) -> Angles:
    """Return the angles near the usual ones from which a plane is nearly a line, so that a gap
    shows.
    """
    turn, tilt = np.meshgrid(np.arange(-88.0, 89, 2), np.arange(8.0, 41, 2))
    round_, up = np.radians(turn), np.radians(tilt)
    eye = np.dstack([np.sin(round_) * np.cos(up), -np.cos(round_) * np.cos(up), np.sin(up)])
    facing = np.abs(eye @ normal) / (np.linalg.norm(normal) or 1)
    best = (np.abs(facing - 0.22) + np.hypot(turn - usual[0], tilt - usual[1]) / 400).argmin()
    return float(turn.flat[best]), float(tilt.flat[best])


def raised(trace: Trace, z: Floats | float) -> Trace:
    """Return a flat trace of lines or markers, lifted to height z."""
    return trace | {"z": np.broadcast_to(z, len(trace["x"])).astype(float)}


def points(xyz: Floats, label: int, name: str, size: float = 8) -> Trace:
    return raised(theme.markers(xyz, name, theme.class_marker(label, size)), xyz[:, 2])


def wire(xyz: Floats, name: str, colour: str, width: float) -> Trace:
    return raised(theme.line(xyz, name, colour, width, showlegend=False), xyz[:, 2])


def mesh(xyz: Floats, name: str, colour: str = theme.ACCENT, **options: Any) -> Trace:
    """A quad that has a corner of NaN is left out. The options are:

    - `values`, `colorscale`, `cmin` and `cmax`, for colours that vary;
    - `within`: the ends of the values that are drawn;
    - `isSolid`, to show only the layer that is nearest.
    """
    x, y, z = map(halved, np.moveaxis(xyz, -1, 0))
    return {"type": "mesh", "name": name, "x": x, "y": y, "z": z, "color": colour} | options


def key(name: str, colour: str) -> Trace:
    """Draw a mesh's entry in the legend."""
    square = {"symbol": "square", "size": 12, "color": colour, "opacity": 0.45}
    return raised(theme.markers(NOWHERE, name, square), 0.0)


def _ticks(low: float, high: float) -> list[float]:
    """Return about five round numbers."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * k for k in (1, 2, 5, 10) if (high - low) / (power * k) <= 6)
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
