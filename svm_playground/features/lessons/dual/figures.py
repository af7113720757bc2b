"""The multipliers on the points, class against class and against y f, and the film of refits."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons import line_figures, line_films
from svm_playground.features.lessons.dual.leave_one_out import LeaveOneOut
from svm_playground.features.lessons.dual.study import WINDOW, DualSolution, Study
from svm_playground.features.lessons.linear_svm import SIDES
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.lines import segments, strokes
from svm_playground.picture.theme import NOWHERE, Figure, Trace

MOST_LABELS = 12


def ring_sizes(alpha: Floats, largest: float) -> Floats:
    """Return each ring's size. Its area grows with alpha, from one that just clears its point."""
    return np.sqrt(17**2 + (34**2 - 17**2) * alpha / largest)


def picture(split: Split, study: Study | None) -> Figure:
    dots = line_figures.dots(split, _hover(study) if study else None)
    if study is None:
        return line_figures.framed(dots, WINDOW)

    answer, keys = study.shown, []
    for label, trace in enumerate(dots):  # The legend gets keys of its own, which never fade.
        is_used = np.isin(split.data.rows[split.data.y == label], answer.rows)
        keys.append(theme.markers(NOWHERE, trace["name"], trace["marker"], legendrank=1))
        faded = trace["marker"] | {"opacity": np.where(is_used, 1.0, 0.22)}
        trace |= {"marker": faded, "showlegend": False}
    support, alpha = answer.X[answer.is_support], answer.alpha[answer.is_support]
    sizes = ring_sizes(alpha, alpha.max())
    traces = [
        *line_figures.machine(answer.line, WINDOW),
        *dots,
        *keys,
        points.ring(support, "Size of α", sizes, 1.4),
        line_figures.crosses(answer.X[answer.wrong]),
    ]
    tag = {"bgcolor": theme.PAPER, "opacity": 0.85, "borderpad": 0, "font": {"size": 12}}
    is_below = answer.f(support) * answer.w[1] < 0  # A label keeps off the boundary.
    shifts = np.where(is_below, -1, 1) * (sizes / 2 + 10)
    labels = [
        theme.note(spot, f"α = {value:.2g}", yshift=shift) | tag
        for spot, value, shift in zip(support, alpha, shifts, strict=True)
        if len(support) <= MOST_LABELS
    ]
    if study.is_dropped:
        true_line = line_figures.boundary(study.true_svm.line, "True SVM", theme.ACCENT, 3.5)
        origin = {"symbol": "cross", "size": 12, "color": theme.INK, "line": {"width": 1}}
        traces.insert(1, true_line | {"legendrank": 1001})
        traces.append(theme.markers(np.zeros((1, 2)), "Origin", origin, showlegend=False))
        labels.append(theme.note((0, 0), "origin", yshift=17))
    return line_figures.framed(traces, WINDOW, labels)


def scales(answer: DualSolution) -> Figure:
    """Draw each class's multipliers end to end. The constraint makes both rows equally long."""
    sums = [float(answer.alpha[(answer.y > 0) == label].sum()) for label in (0, 1)]
    bars, totals = [], [total / max(sums) for total in sums]
    for label, title in enumerate(SIDES):
        own = answer.is_support & ((answer.y > 0) == label)
        order = np.argsort(-answer.alpha[own], kind="stable")
        alpha, rows = answer.alpha[own][order], answer.rows[own][order]
        ends = np.c_[np.append(0, alpha.cumsum()) / max(sums), np.full(len(alpha) + 1, label)]
        gap = np.minimum(np.diff(ends, axis=0) / 4, 0.003)
        bars.append(
            theme.line(segments(ends[:-1] + gap, ends[1:] - gap), title, theme.colour(label), 22)
        )
        hover = [f"row {r}: α = {a:.3g}" for r, a in zip(rows, alpha, strict=True)]
        middles = theme.markers(
            (ends[:-1] + ends[1:]) / 2, title, {"color": theme.CLEAR, "size": 20}
        )
        bars.append(middles | {"hovertext": hover, "hoverinfo": "text"})
    names = {"tickvals": [0, 1], "ticktext": SIDES, "ticks": "", "showline": False}
    names["ticklabelstandoff"] = 5
    layout = theme.layout(
        showlegend=False,
        margin={"l": 58, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "range": [0, 1.3]},
        yaxis=theme.axis("", range=[1.5, -0.5], automargin=False, **names),
        annotations=[
            theme.note((total, label), f"Σα = {sums[label]:.4g}", xanchor="left")
            for label, total in enumerate(totals)
        ],
    )
    return {"data": bars, "layout": layout}


def conditions(answer: DualSolution) -> Figure:
    """Draw each point's alpha against its y f. The KKT conditions allow only the grey step."""
    spots = np.column_stack([answer.margins, answer.alpha / answer.C])
    left = np.floor(spots[:, 0].min(initial=0)) - 0.3
    right = np.ceil(spots[:, 0].max(initial=2)) + 0.3
    step = np.array([(left, 1), (1, 1), (1, 0), (right, 0)])
    traces: list[Trace] = [theme.line(step, "Allowed", theme.FAINT, 12)]
    for label, title in enumerate(SIDES):
        own = (answer.y > 0) == label
        hover = {"hovertext": [f"row {row}" for row in answer.rows[own]], "hoverinfo": "text"}
        traces.append(theme.markers(spots[own], title, theme.class_marker(label, 11), **hover))
    layout = theme.layout(
        showlegend=False,
        margin={"l": 46, "r": 2, "t": 2, "b": 42},
        xaxis=theme.axis("y f(x)", range=[left, right], automargin=False),
        yaxis=theme.axis("α", range=[-0.14, 1.36], tickvals=[0, 1], ticktext=["0", "C"]),
        annotations=[
            theme.note(((left + 1) / 2, 1), "at the cap", yshift=16),
            theme.note((1, 0.5), "free", xshift=28),
            theme.note(((right + 1) / 2, 0), "not needed", yshift=16),
        ],
    )
    return {"data": traces, "layout": layout}


def refits(split: Split, test: LeaveOneOut) -> Figure:
    """Draw a film. Its first frame has all the refits, and each later one leaves one point out."""
    X, whole, wrong = test.whole.X, test.whole.line, test.wrong
    lines, reach = [refit.line for refit in test.refits], line_figures.REACH
    every = strokes(np.array([line.stretch(reach) for line in lines if line]).reshape(-1, 2, 2))
    shown = [every, *(line.stretch(reach) if line else NOWHERE for line in lines)]
    left_out = [NOWHERE, *X[:, None]]
    mistakes = [X[wrong], *(X[[k]][wrong[[k]]] for k in range(len(X)))]
    traces = [
        *line_films.sides([whole, *lines]),
        line_films.moving(theme.line(NOWHERE, "Refit", theme.ACCENT, 5, opacity=0.55), shown),
        line_figures.boundary(whole, "All points", width=1.8),
        line_films.halo(left_out, "Left out") | {"showlegend": False},
        *line_figures.dots(split),
        points.ring(X[test.whole.is_support], "Support vector", 21, 1.3),
        line_films.moving(line_figures.crosses(NOWHERE, 19) | {"name": "Mistake"}, mistakes),
    ]
    return line_figures.framed(traces, WINDOW)


def _hover(study: Study) -> list[str]:
    answer = study.shown
    known = {
        row: f"α = {alpha:.3g}<br>y f = {margin:.3f}"
        for row, alpha, margin in zip(answer.rows, answer.alpha, answer.margins, strict=True)
    }
    return [f"<b>Row {row}</b><br>{known.get(row, 'removed')}" for row in study.data.rows]
