"""Lines and sheets in three dimensions, whose vertices are free to move."""

from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.picture import space, theme
from svm_playground.picture.theme import Trace

MATT = {"ambient": 0.85, "diffuse": 0.35, "specular": 0, "fresnel": 0}


def polar(radii: Floats, spokes: int) -> Floats:
    """Spots shaped (radii, spokes + 1, 2), with each ring closed."""
    angles = np.linspace(0, 2 * np.pi, spokes + 1)
    return radii[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def strokes(*groups: Floats) -> Floats:
    """Many lines as one, with a row of NaN after each."""
    lines = [line for group in groups for line in group]
    return np.vstack([part for line in lines for part in (line, line[:1] * np.nan)])


def wire(xyz: Floats, name: str, colour: str, width: float) -> Trace:
    trace = theme.line(xyz, name) | {"line": {"color": colour, "width": width}}
    return space.raised(trace, xyz[:, 2])


def mesh(xyz: Floats, triangles: Any, name: str) -> Trace:
    trace = {"type": "mesh3d", "name": name, "hoverinfo": "skip", "lighting": MATT}
    return trace | dict(zip("xyzijk", [*xyz.T, *np.array(triangles).T], strict=True))


def pane(corners: Floats, name: str, colour: str = theme.ACCENT) -> Trace:
    return mesh(corners, [(0, 1, 2), (0, 2, 3)], name) | {"color": colour}
