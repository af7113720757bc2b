"""The multipliers in three ways: on the points, weighed class against class, and against y f."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.analysis.field import Field, level_lines
from svm_playground.analysis.lessons.dual import WINDOW, Answer, Study
from svm_playground.analysis.split import Split
from svm_playground.figures import heatmap, points, theme
from svm_playground.figures.lessons import straight
from svm_playground.figures.theme import NOWHERE, Figure, Trace

CLASS_TITLES = ("A, y = −1", "B, y = +1")
MOST_LABELS = 12


def ring_sizes(alpha: Floats, largest: float) -> Floats:
    """A ring's area grows with alpha, from one that just clears its point."""
    return np.sqrt(17**2 + (34**2 - 17**2) * alpha / largest)


def picture(split: Split, study: Study | None) -> Figure:
    everyone = np.ones(len(split.data), dtype=bool)
    dots = points.class_traces(split, split.data.X, everyone, _hover(study) if study else None)
    dots = [trace | {"name": title} for trace, title in zip(dots, CLASS_TITLES, strict=True)]
    layout = theme.map_layout(("x₁", "x₂"), WINDOW, equal_scale=True, slots=7, bar=False)
    if study is None:
        return {"data": dots, "layout": layout}

    answer, field, keys = study.shown, _field(study.shown), []
    for label, trace in enumerate(dots):
        is_used = np.isin(split.data.rows[split.data.y == label], answer.rows)
        keys.append(theme.markers(NOWHERE, trace["name"], trace["marker"]))  # These never fade.
        faded = trace["marker"] | {"opacity": np.where(is_used, 1.0, 0.22)}
        trace |= {"marker": faded, "showlegend": False}
    support, alpha = answer.X[answer.is_support], answer.alpha[answer.is_support]
    sizes = ring_sizes(alpha, alpha.max())
    boundary, margins = heatmap.line_traces(field)
    traces = [
        heatmap.decision_heatmap(field) | {"showscale": False},
        boundary | {"name": "Boundary"},
        margins | {"name": "Margins"},
        *dots,
        *keys,
        points.ring(support, "Size of α", sizes, 1.4) | {"legendrank": 1003},
        straight.crosses(answer.X[answer.wrong]) | {"legendrank": 1004},
    ]
    tag = {"bgcolor": theme.PAPER, "opacity": 0.85, "borderpad": 0, "font": {"size": 12}}
    layout["annotations"] = [
        _label(spot, f"α = {value:.2g}" if value < 10 else f"α = {value:.0f}", size / 2 + 10) | tag
        for spot, value, size in zip(support, alpha, sizes, strict=True)
        if len(support) <= MOST_LABELS
    ]
    if study.is_dropped:
        true_line = np.vstack([NOWHERE, _field(study.proper).boundary])
        origin = {"symbol": "cross", "size": 12, "color": theme.INK, "line": {"width": 1}}
        traces.insert(1, theme.line(true_line, "True SVM", theme.ACCENT, 3.5, legendrank=1005))
        traces.append(theme.markers(np.zeros((1, 2)), "Origin", origin, showlegend=False))
        layout["annotations"].append(_label(np.zeros(2), "origin", 17))
    return {"data": traces, "layout": layout}


def scales(answer: Answer) -> Figure:
    """Each class's multipliers laid end to end. The constraint makes the two rows equally long."""
    bars, totals = [], []
    for label, title in enumerate(CLASS_TITLES):
        own = answer.is_support & ((answer.y > 0) == label)
        order = np.argsort(-answer.alpha[own], kind="stable")
        alpha, rows = answer.alpha[own][order], answer.rows[own][order]
        totals.append(float(alpha.sum()))
        bars.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": title,
                "x": alpha,
                "y": [label] * len(alpha),
                "hovertext": [f"row {r}: α = {a:.3g}" for r, a in zip(rows, alpha, strict=True)],
                "hoverinfo": "text",
                "marker": {
                    "color": theme.colour(label),
                    "line": {"color": theme.PAPER, "width": 2},
                },
            }
        )
    names = {"tickvals": [0, 1], "ticktext": CLASS_TITLES, "ticks": "", "showline": False}
    names["ticklabelstandoff"] = 5
    layout = theme.layout(
        barmode="stack",
        showlegend=False,
        margin={"l": 74, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "range": [0, 1.3 * max(totals)]},
        yaxis=theme.axis("", range=[1.5, -0.5], automargin=False, **names),
        annotations=[
            _label(np.array([total, label]), f"Σα = {total:.4g}", 0) | {"xanchor": "left"}
            for label, total in enumerate(totals)
        ],
    )
    return {"data": bars, "layout": layout}


def conditions(answer: Answer) -> Figure:
    """Each point's alpha against its y f. The KKT conditions allow only the grey step."""
    C, spots = answer.C, np.column_stack([answer.margins, answer.alpha])
    left, right = (
        np.floor(spots[:, 0].min(initial=0)) - 0.3,
        np.ceil(spots[:, 0].max(initial=2)) + 0.3,
    )
    step = np.array([(left, C), (1, C), (1, 0), (right, 0)])
    traces: list[Trace] = [theme.line(step, "Allowed", theme.FAINT, 12)]
    for label, title in enumerate(CLASS_TITLES):
        own = (answer.y > 0) == label
        look = {"color": theme.colour(label), "symbol": theme.symbol(label), "size": 11 + 2 * label}
        hover = {"hovertext": [f"row {row}" for row in answer.rows[own]], "hoverinfo": "text"}
        traces.append(theme.markers(spots[own], title, look, **hover))
    layout = theme.layout(
        showlegend=False,
        margin={"l": 46, "r": 2, "t": 2, "b": 42},
        xaxis=theme.axis("y f(x)", range=[left, right], automargin=False),
        yaxis=theme.axis("α", range=[-0.14 * C, 1.36 * C], tickvals=[0, C], ticktext=["0", "C"]),
        annotations=[
            _label(np.array([(left + 1) / 2, C]), "at the cap", 16),
            _label(np.array([1, C / 2]), "free", 0) | {"xshift": 28},
            _label(np.array([(right + 1) / 2, 0]), "not needed", 16),
        ],
    )
    return {"data": traces, "layout": layout}


def _field(answer: Answer) -> Field:
    """f is flat, so a coarse grid is exact. It reaches past the window, to fill a wide plot."""
    window = WINDOW.widened(1.0, 0.6)
    xs, ys = np.linspace(*window[:2], 121), np.linspace(*window[2:], 91)
    f = answer.f(np.stack(np.meshgrid(xs, ys), axis=-1))
    if np.ptp(f) < 1e-6:
        return Field(xs, ys, f, (f > 0).astype(np.intp), NOWHERE, NOWHERE)
    lines = level_lines(xs, ys, f, 0), level_lines(xs, ys, f, -1, 1)
    return Field(xs, ys, f, (f > 0).astype(np.intp), *lines)


def _label(spot: Floats, text: str, above: float) -> dict[str, object]:
    return {"x": spot[0], "y": spot[1], "text": text, "yshift": above, "showarrow": False}


def _hover(study: Study) -> list[str]:
    answer = study.shown
    known = {
        row: f"α = {alpha:.3g}<br>y f = {margin:.3f}"
        for row, alpha, margin in zip(answer.rows, answer.alpha, answer.margins, strict=True)
    }
    return [f"<b>Row {row}</b><br>{known.get(row, 'removed')}" for row in study.data.rows]
