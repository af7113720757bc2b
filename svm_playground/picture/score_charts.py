"""The figures beside a model's scores."""

import textwrap
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import Dataset
from svm_playground.data.wording import without_middle
from svm_playground.model.scores import Confusion, Roc
from svm_playground.picture import theme
from svm_playground.picture.theme import Figure

MOST_NUMBERED = 12  # With more classes, the counts show on hovering only.
MOST_CORNERS = 2000
LONGEST_NAME = 15
# Mistakes are negative. Even one of them must show, so the colours jump at zero.
SHADES = [
    (0, "rgba(224,38,62,0.7)"),
    (0.4999, "rgba(224,38,62,0.1)"),
    (0.5, "rgba(128,128,140,0.06)"),
    (0.5001, "rgba(15,155,176,0.1)"),
    (1, "rgba(15,155,176,0.6)"),
]


def confusion_matrix(confusion: Confusion, classes: tuple[str, ...]) -> Figure:
    """A cell's colour is its share of its row, so a rare class shows as plainly as a common one."""
    counts, names = confusion.counts, [theme.literal(name) for name in classes]
    share = np.where(counts > 0, (counts / np.maximum(confusion.sizes, 1)[:, None]).clip(0.001), 0)
    is_numbered = len(classes) <= MOST_NUMBERED
    cells = {
        "type": "heatmap",
        "name": "Confusion matrix",
        "z": np.where(np.eye(len(classes)), share, -share),
        "zmin": -1,
        "zmax": 1,
        "colorscale": SHADES,
        "showscale": False,
        "xgap": 2 if is_numbered else 1,
        "ygap": 2 if is_numbered else 1,
        "text": [[f"{count:,}" for count in row] for row in counts],
        "texttemplate": "%{text}" if is_numbered else "",
        "textfont": {"color": theme.INK, "size": 15 if len(classes) <= 5 else 11},
        "hovertext": [
            [
                f"Actual: {a}<br>Predicted: {b}<br>Rows: {n:,}"
                for b, n in zip(names, row, strict=True)
            ]
            for a, row in zip(names, counts, strict=True)
        ],
        "hoverinfo": "text",
    }
    lines = 3 if len(classes) <= 4 else 1
    ticks = {
        "tickvals": list(range(len(classes))),
        "ticktext": [_wrapped(name, lines) for name in classes],
        "tickfont": {"size": 12 if is_numbered else 10},
        "showline": False,
        "ticks": "",
    }
    layout = theme.layout(
        xaxis=theme.axis("Predicted class", **ticks),
        yaxis=theme.axis("Actual class", autorange="reversed", **ticks),
    )
    return {"data": [cells], "layout": layout}


class RocLine(NamedTuple):
    name: str
    roc: Roc
    colour: str
    in_use: Floats | None = None  # the point that the model's threshold gives
    size: float = 9  # of that point


def roc_curves(lines: list[RocLine]) -> Figure:
    diagonal = np.array([[0, 0], [1, 1.0]])
    traces = [theme.line(diagonal, "Guessing", theme.GREY, 1.2, dash="5px,4px")]
    for name, roc, colour, in_use, size in lines:
        kept = np.unique(np.linspace(0, len(roc.curve) - 1, MOST_CORNERS).round().astype(np.intp))
        traces.append(theme.line(roc.curve[kept], name, colour, 2))
        if in_use is not None:
            marker = {"color": colour, "size": size, "line": {"color": theme.PAPER, "width": 1.5}}
            traces.append(theme.markers(in_use[None], f"{name}, in use", marker, showlegend=False))
    rate = {"range": [-0.03, 1.03], "tickformat": ".0%", "dtick": 0.25}
    corner = {"orientation": "v", "x": 0.98, "xanchor": "right", "y": 0.03, "yref": "paper"}
    layout = theme.layout(
        xaxis=theme.axis("False positive rate", **rate),
        yaxis=theme.axis("True positive rate", **rate),
        legend=theme.layout()["legend"] | corner | {"traceorder": "reversed"},
    )
    return {"data": traces, "layout": layout}


def predicted_against_actual(data: Dataset, predicted: Floats) -> Figure:
    xy, label = np.c_[data.values, predicted], theme.literal(data.label)
    ends = np.repeat([[xy.min()], [xy.max()]], 2, axis=1)
    marks = theme.markers(xy, "Rows", {"color": theme.colour(0, 0.7), "size": 7})
    marks |= {"hovertext": [f"row {row}" for row in data.rows], "hoverinfo": "x+y+text"}
    layout = theme.layout(
        xaxis=theme.axis(f"Actual {label}"), yaxis=theme.axis("Predicted"), showlegend=False
    )
    return {"data": [theme.line(ends, "Perfect", theme.GREY, 1.2), marks], "layout": layout}


def _wrapped(name: str, most: int) -> str:
    """Break a name into at most `most` short lines."""
    lines = textwrap.wrap(name, LONGEST_NAME)
    lines[most - 1 :] = [without_middle(" ".join(lines[most - 1 :]), LONGEST_NAME)]
    return "<br>".join(map(theme.literal, filter(None, lines)))
