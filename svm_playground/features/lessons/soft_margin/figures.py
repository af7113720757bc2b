"""Slack in the plane, the same points on the hinge loss, and the effect of C."""

import math
from collections.abc import Collection

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons import line_figures
from svm_playground.features.lessons.linear_svm import Line, LinearFit, signs
from svm_playground.features.lessons.soft_margin.slack import OUTLIER, WINDOW, hinge, logistic
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture import theme
from svm_playground.picture.lines import segments
from svm_playground.picture.theme import ACCENT, ALERT, GREY, NOWHERE, Figure, Trace

LOGISTIC, ZERO_ONE = "Logistic loss", "0–1 loss"
CHART_MARGIN = {"l": 54, "r": 10, "t": 8, "b": 40}


def slack_picture(split: Split, found: LinearFit | Failure) -> Figure:
    """Draw the points, with a stroke from each point with slack to its own margin."""
    data, strokes, wrong, hover = split.data, NOWHERE, NOWHERE, None
    if isinstance(found, LinearFit):
        short, wrong = found.slack > 0, data.X[found.yf < 0]
        if short.any():
            strokes = segments(data.X[short], found.line.foot(data.X, signs(data))[short])
        values = zip(found.yf, found.slack, strict=True)
        hover = [f"y f = {yf:.2f}<br>slack ξ = {slack:.2f}" for yf, slack in values]
    traces = [
        *line_figures.machine(_line(found), WINDOW),
        theme.line(strokes, "Slack", ALERT, 2.2),
        *line_figures.dots(split, hover),
        *line_figures.rings(found, data),
        line_figures.crosses(wrong),
    ]
    outlier = data.X[data.rows == OUTLIER]
    labels = [theme.note(xy, "<b>outlier</b>", yshift=-21) for xy in outlier]
    return line_figures.framed(traces, WINDOW, labels)


def units_picture(split: Split, found: LinearFit | Failure) -> Figure:
    wrong = split.data.X[found.yf < 0] if isinstance(found, LinearFit) else NOWHERE
    traces = [
        *line_figures.machine(_line(found), WINDOW),
        *line_figures.dots(split),
        line_figures.crosses(wrong),
    ]
    return line_figures.framed(traces, WINDOW)


def hinge_chart(split: Split, found: LinearFit | Failure, others: Collection[str]) -> Figure:
    """Draw the points on the hinge loss.

    Points beyond the right end are drawn at it. The left end moves to show every point.
    """
    spots = (
        np.column_stack([found.yf, found.slack]) if isinstance(found, LinearFit) else NOWHERE[:0]
    )
    spots = np.minimum(spots, [4, np.inf])
    left = min(-3, math.floor(spots[:, 0].min(initial=0) - 0.3))
    bends = np.array([left, 1, 4.2])
    traces = [theme.line(np.column_stack([bends, hinge(bends)]), "Hinge loss", theme.INK)]
    traces += [trace for trace in _other_losses(left, 4.2) if trace["name"] in others]
    if len(spots):
        traces.append(
            theme.line(segments(spots * [1, 0], spots), "Slack", ALERT, 2.2, showlegend=False)
        )
        for label in (0, 1):
            look = theme.class_marker(label, 10)
            traces.append(
                theme.markers(
                    spots[split.data.y == label], f"Class {label}", look, showlegend=False
                )
            )
    zone = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "line": {"width": 0}}
    note = {"yref": "paper", "y": 1, "yanchor": "top", "showarrow": False, "font": {"size": 12}}
    names = ((left / 2, "wrong side"), (0.5, "inside"), (2.5, "clear of the margin"))
    step = 1 + abs(left) // 8
    ticks = range(4 - step, left - 1, -step)
    labels = [*(str(tick).replace("-", "−") for tick in ticks), "≥ 4"]
    across = {"range": [left, 4.2], "tickvals": [*ticks, 4], "ticktext": labels}
    layout = theme.layout(
        xaxis=theme.axis("y f(x)", automargin=False, **across),
        yaxis=theme.axis("Loss", range=[-0.4, 1.3 - left], automargin=False),
        shapes=[zone | {"x0": 0, "x1": 1, "fillcolor": theme.FAINT, "opacity": 0.5}],
        annotations=[note | {"x": x, "text": text} for x, text in names],
        margin=CHART_MARGIN,
        showlegend=True,
    )
    place = {"orientation": "v", "x": 1, "xanchor": "right", "y": 0.88, "yanchor": "top"}
    layout["legend"] |= place | {"yref": "paper"}
    return {"data": traces, "layout": layout}


def _other_losses(left: float, right: float) -> list[Trace]:
    yf, step = np.linspace(left, right, 80), np.array([(left, 1), (0, 1), (0, 0), (right, 0)])
    return [
        theme.line(np.column_stack([yf, logistic(yf)]), LOGISTIC, ACCENT, 2.4),
        theme.line(step, ZERO_ONE, GREY, 2.4, dash="5px,3px"),
    ]


def sweep_chart(rows: Floats, C: float) -> Figure:
    """Draw margin width, total slack and mistakes against C, with a mark at the present C."""
    steps = {"yaxis": "y2", "line": {"color": theme.GREY, "width": 2, "shape": "hvh"}}
    traces = [
        theme.line(rows[:, [0, 1]], "Margin width", ACCENT),
        theme.line(rows[:, [0, 3]], "Total slack", ALERT, yaxis="y3"),
        theme.line(rows[:, [0, 2]], "Mistakes") | steps,
    ]
    most = int(np.nan_to_num(rows[:, 2]).max(initial=2))
    counts = {"range": [-0.15 * most, 1.15 * most], "tickvals": [0, most]}
    now = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "x0": C, "x1": C}
    layout = theme.layout(
        xaxis=theme.axis("C", type="log", dtick=1, anchor="y2", mirror=False, automargin=False),
        yaxis=theme.axis("Width", domain=[0.7, 1], rangemode="tozero", mirror=False, nticks=3),
        yaxis3=theme.axis("Slack", domain=[0.33, 0.63], rangemode="tozero", mirror=False, nticks=3),
        yaxis2=theme.axis("Mistakes", domain=[0, 0.26], mirror=False, **counts),
        shapes=[now | {"line": {"color": theme.INK, "width": 1.5}}] if math.isfinite(C) else [],
        margin=CHART_MARGIN,
        showlegend=False,
    )
    layout["xaxis"]["range"] = np.log10(rows[[0, -1], 0] * [0.9, 1.1])
    return {"data": traces, "layout": layout}


def _line(found: LinearFit | Failure) -> Line | None:
    return found.line if isinstance(found, LinearFit) else None
