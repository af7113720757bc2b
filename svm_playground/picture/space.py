"""The parts of three-dimensional figures."""

from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.picture import theme
from svm_playground.picture.theme import Trace

# plotly has fewer shapes in 3-D.
SYMBOLS = ("circle", "diamond", "square", "cross")


def layout(titles: tuple[str, str, str], ranges: list[Any], height: float = 0.7) -> dict[str, Any]:
    """The camera stays where the visitor leaves it, because `uirevision` never changes."""
    axes = {
        f"{name}axis": {
            "title": {"text": theme.literal(title)},
            "range": limits,
            "gridcolor": "#a6a6b4",
            "zeroline": False,
            "showspikes": False,
            "tickfont": {"size": 11},
            "nticks": 6,
        }
        for name, title, limits in zip("xyz", titles, ranges, strict=True)
    }
    scene = {
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": height},
        "camera": {"eye": {"x": -0.75, "y": -1.35, "z": 0.85}, "center": {"z": -0.12}},
        "dragmode": "turntable",
    }
    margin = {"l": 0, "r": 0, "t": 0, "b": 0}
    legend = theme.layout()["legend"] | {"itemsizing": "constant"}
    return theme.layout(
        scene=axes | scene, margin=margin, legend=legend, uirevision="space", dragmode="turntable"
    )


def raised(trace: Trace, z: Floats | float) -> Trace:
    """A flat trace of lines or markers, lifted to height z."""
    return trace | {"type": "scatter3d", "z": np.broadcast_to(z, len(trace["x"])).astype(float)}


def points(xyz: Floats, label: int, name: str, size: float = 3.5) -> Trace:
    marker = {"color": theme.colour(label), "size": size, "symbol": SYMBOLS[label % len(SYMBOLS)]}
    marker["line"] = {"color": theme.INK, "width": 0.5}
    return raised(theme.markers(xyz, name, marker), xyz[:, 2])


def surface(x: Floats, y: Floats, z: Floats, name: str, colour: str, **options: Any) -> Trace:
    no_lines = {"highlight": False}
    return {
        "type": "surface",
        "name": name,
        "x": x,
        "y": y,
        "z": z,
        "colorscale": [(0, colour), (1, colour)],
        "showscale": False,
        "hoverinfo": "skip",
        "contours": {"x": no_lines, "y": no_lines, "z": no_lines},
        "lighting": {"ambient": 0.85, "diffuse": 0.4, "specular": 0},
    } | options
