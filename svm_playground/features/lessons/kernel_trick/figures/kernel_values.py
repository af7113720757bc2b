"""A built kernel's values over the plane, with the points that are spoken of."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons.kernel_trick.building import Combination
from svm_playground.picture import heatmap, theme
from svm_playground.picture.field import traced
from svm_playground.picture.theme import Figure
from svm_playground.picture.window import Window

REACH = 3.0
SCALE = (0, "rgba(224,38,62,0.5)"), (0.5, "rgba(128,128,140,0.06)"), (1, "rgba(15,155,176,0.5)")


def kernel_values(built: Combination, xy: Floats, names: str) -> Figure:
    """Colour each spot by its kernel value with the last of the points."""
    ticks = np.linspace(-REACH, REACH, 121)
    spots = np.dstack(np.meshgrid(ticks, ticks)).reshape(-1, 2)
    K = built.matrix(spots, xy[-1:]).reshape(len(ticks), -1)
    limit = float(np.quantile(np.abs(K), 0.7)) or 1
    colours = heatmap.values(traced(ticks, ticks, K), K) | {
        "name": "K",
        "meta": {"role": "field", "symbol": "K"},
        "zmin": -limit,
        "zmax": limit,
        "colorscale": SCALE,
        "showscale": False,
    }
    look = {"size": 13, "color": theme.INK, "line": {"color": theme.PAPER, "width": 2}}
    grips = {"customdata": np.arange(len(xy)), "meta": {"role": "points", "label": 0}}
    window = Window(-REACH, REACH, -REACH, REACH)
    layout = theme.map_layout(("x₁", "x₂"), window, equal_scale=True, slots=0, bar=False)
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= {"showgrid": True, "constrain": "domain", "dtick": 1}
    layout["margin"]["b"] += 8
    layout["annotations"] = [
        theme.note(at, f"<b>{name}</b>", xshift=13, yshift=13)
        for at, name in zip(xy, names, strict=True)
    ]
    layout = theme.titled(layout, f"K(·, {names[-1]}): teal if positive, red if negative")
    data = [colours, theme.markers(xy, "Points", look, **grips)]
    return {"data": data, "layout": layout | {"showlegend": False}}
