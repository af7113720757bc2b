"""The films of two lines that learn, and of gradient descent's cost."""

import numpy as np

from svm_playground.features.lessons import line_figures, line_films
from svm_playground.features.lessons.line_films import moving
from svm_playground.features.lessons.linear_svm import signs
from svm_playground.features.lessons.margin.geometry import WINDOW
from svm_playground.features.lessons.solver.descent_study import STEPS, Descent, PerceptronRun
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.theme import ACCENT, GREY, INK, NOWHERE, Figure


def picture(split: Split, descent: Descent, perceptron: PerceptronRun) -> Figure:
    """Draw both lines, and mark the points that will move each of them in the next step."""
    X, y = split.data.X, signs(split.data)
    pulling = [X[y * line.f(X) < 1] for line in descent.lines]
    mistakes = [*(X[[i]] for i in perceptron.mistakes), NOWHERE]
    traces = [
        *line_films.machine(descent.lines, "Descent"),
        line_films.boundary(perceptron.lines, "Perceptron", ACCENT, 3),
        line_films.halo(mistakes, "Next mistake") | {"showlegend": False},
        *line_figures.dots(split),
        moving(points.ring(NOWHERE, "Pulls", 21, 1.3), pulling),
    ]
    return line_figures.framed(traces, WINDOW)


def cost_chart(descent: Descent, optimum: float | None) -> Figure:
    """Draw the cost at every step, faint for the steps that are still to come.

    The heights are logarithms on a plain axis, because the canvas paints only those quickly.
    """
    curve = np.column_stack([np.arange(STEPS + 1), np.log10(descent.costs.clip(1e-9))])
    floor = np.array([(step, np.log10(optimum or np.nan)) for step in (0, STEPS)])
    now = theme.markers(NOWHERE, "Now", {"size": 9, "color": INK}, showlegend=False)
    traces = [
        theme.line(floor, "Optimum", GREY, 1.5, dash="5px,4px"),
        theme.line(curve, "All steps", INK, 1.5, opacity=0.3, showlegend=False),
        moving(theme.line(NOWHERE, "Cost", INK), [curve[: k + 1] for k in range(len(curve))]),
        moving(now, list(curve[:, None])),
    ]
    label = theme.note(floor[0], "optimum", GREY, xanchor="left", yshift=-9)
    ticks = {"tickvals": [0, 1, 2, 3], "ticktext": ["1", "10", "100", "1,000"]}
    lowest = np.log10(min(0.15, (optimum or 1) / 4))
    layout = theme.layout(
        xaxis=theme.axis("Step", range=[-1, STEPS + 1], automargin=False),
        yaxis=theme.axis("Cost", range=[lowest, 3.1], automargin=False, **ticks),
        margin={"l": 62, "r": 8, "t": 12, "b": 40},
        showlegend=False,
        annotations=[label] if optimum else [],
    )
    return {"data": traces, "layout": layout}
