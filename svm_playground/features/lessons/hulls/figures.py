"""Two hulls, the bridge between them, and the SVM that crosses it."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons import line_figures
from svm_playground.features.lessons.hulls.geometry import Bridge, outline
from svm_playground.features.lessons.linear_svm import LinearFit
from svm_playground.features.lessons.margin.geometry import WINDOW
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.theme import ACCENT, ALERT, NOWHERE, Figure, Trace


def picture(split: Split, cap: float, bridge: Bridge | None, found: LinearFit | None) -> Figure:
    data, line = split.data, found.line if found else None
    traces = [
        *(trace for label in (0, 1) for trace in _hull(data.X[data.y == label], label, cap)),
        line_figures.boundary(line, "Boundary"),
        line_figures.margins(line, "f = ±1"),
        *_bridge(bridge),
        *line_figures.dots(split),
        *line_figures.rings(found, data),
    ]
    return line_figures.framed(traces, WINDOW)


def _hull(X: Floats, label: int, cap: float) -> list[Trace]:
    """Draw the whole hull as a dotted line, and the capped one in its class's colour."""
    whole, capped = (np.vstack([xy, xy[:1]]) for xy in (outline(X), outline(X, cap)))
    paint = {"fill": "toself", "fillcolor": theme.colour(label, 0.25), "showlegend": False}
    colour = theme.colour(label)
    return [
        theme.line(whole, f"Whole hull {label}", colour, 1.3, dash="2px,3px", showlegend=False),
        theme.line(capped, f"Hull {label}", colour, 1.6) | paint,
    ]


def _bridge(bridge: Bridge | None) -> list[Trace]:
    """Draw the bridge and its ends. If the hulls meet, ring a spot that lies in both."""
    ends = bridge.ends if bridge and bridge.has_gap else NOWHERE
    shared = bridge.ends[:1] if bridge and not bridge.has_gap else NOWHERE
    look = {"symbol": "square", "size": 9, "color": ACCENT}
    return [
        theme.line(ends, "Bridge", ACCENT, 3.5),
        theme.markers(ends, "Ends", look, showlegend=False),
        theme.markers(shared, "Shared spot", look | {"color": ALERT}, showlegend=False),
        points.ring(shared, "In both hulls", 23, 2.2, ALERT) | {"showlegend": False},
    ]
