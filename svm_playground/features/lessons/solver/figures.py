"""The boundary forming, the pair in its box, the gap closing, and the race."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_core.solver.solution import Solution
from svm_playground.features.lessons.dual.figures import ring_sizes
from svm_playground.features.lessons.line_films import halo, moving
from svm_playground.features.lessons.linear_svm import SIDES
from svm_playground.features.lessons.solver.record import SmoStep, primal_value
from svm_playground.picture import points, theme
from svm_playground.picture.field import level_lines
from svm_playground.picture.film import keyed
from svm_playground.picture.lines import thinned
from svm_playground.picture.theme import NOWHERE, Figure, Trace
from svm_playground.picture.view import window_around

SMALL_MARGIN = {"l": 46, "r": 8, "t": 30, "b": 40, "autoexpand": False}


def picture(states: Sequence[Solution], shown: Sequence[int], pairs: Sequence[list[int]]) -> Figure:
    """Draw the film of the boundary. Each frame has a state, and marks the points of its pair."""
    problem, film = states[0].problem, [states[k] for k in shown]
    X, window = problem.points, window_around(problem.points)
    wide = window.widened(0.7, 0.3)
    xs, ys = np.linspace(*wide[:2], 145), np.linspace(*wide[2:], 97)
    plane = Plane.flat(xs, ys)
    fields = [problem.kernel.sum_on_plane(state.beta, X, plane, state.b) for state in film]
    marked = [np.vstack([X[pair], NOWHERE, NOWHERE])[:2] for pair in pairs]
    largest = max(float(np.abs(state.beta).max()) for state in film)

    def lines(*levels: float) -> list[Floats]:
        return [thinned(level_lines(xs, ys, f, *levels), 130 * len(levels)) for f in fields]

    colours = {"type": "heatmap", "name": "Decision function", "hoverinfo": "skip"} | {
        "z": keyed(_bytes(f[::3, ::3]) for f in fields),
        "x0": xs[0],
        "dx": xs[3] - xs[0],
        "y0": ys[0],
        "dy": ys[3] - ys[0],
        "zmin": 0,
        "zmax": 254,
        "zsmooth": "fast",
        "colorscale": theme.diverging(),
        "showscale": False,
        "opacity": keyed(float(state.beta.any()) for state in film),  # At first no class wins.
    }
    sizes = (0.85 * ring_sizes(np.abs(s.beta[s.beta != 0]), largest) for s in film)
    rings = points.ring(
        NOWHERE, "Size of α", keyed(size.round(1).tolist() or 17 for size in sizes), 1
    )
    letters = {
        "mode": "markers+text",
        "text": ["<b>i</b>", "<b>j</b>"],
        "textposition": "top center",
        "textfont": {"size": 16},
    }
    traces = [
        colours,
        moving(theme.line(NOWHERE, "Boundary", width=2.4, showlegend=False), lines(0)),
        moving(
            theme.line(NOWHERE, "Margins", width=1, dash="5px,4px", showlegend=False), lines(-1, 1)
        ),
        halo(marked, "The pair") | letters | {"legendrank": 1002},
        *(_class(states[0], label) for label in (0, 1)),
        moving(rings, [X[state.beta != 0] for state in film]),
    ]
    layout = theme.map_layout(("x₁", "x₂"), window, equal_scale=True, slots=4, bar=False)
    return {"data": traces, "layout": layout}


def box(states: Sequence[Solution], shown: Sequence[int]) -> Figure:
    """Draw the pair's two multipliers. The first frame shows the first step before it is taken."""
    C = float(states[0].problem.upper.max())
    steps = [
        SmoStep(states[k - 1], states[k]) if k else SmoStep(states[0], states[1]) for k in shown
    ]
    paths = [
        s.alphas(np.array([0, s.move if k else 0.0])) for s, k in zip(steps, shown, strict=True)
    ]
    rails = [step.alphas(np.array([-2 * C, 2 * C])) for step in steps]
    square = C * np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    start = {"size": 10, "color": theme.PAPER, "line": {"color": theme.ACCENT, "width": 2}}
    traces = [
        moving(theme.line(NOWHERE, "Contours", theme.GREY, 0.8), [_contours(s, C) for s in steps]),
        theme.line(square, "Box", width=1.5),
        moving(theme.line(NOWHERE, "Constraint", theme.ACCENT, 1.4, dash="4px,3px"), rails),
        moving(theme.line(NOWHERE, "Move", theme.ACCENT, 4), paths),
        moving(theme.markers(NOWHERE, "From", start), [path[:1] for path in paths]),
        moving(
            theme.markers(NOWHERE, "To", start | {"color": theme.ACCENT}), [p[1:] for p in paths]
        ),
    ]
    ticks = {"range": [-0.08 * C, 1.08 * C], "tickvals": [0, C], "ticktext": ["0", "C"]}
    ticks |= {"showline": False, "ticks": "", "constrain": "domain", "automargin": False}
    layout = _small("The pair in its box")
    layout["title"]["x"] = 0.5
    layout["xaxis"] = theme.axis("α<sub>i</sub>", **ticks)
    layout["yaxis"] = theme.axis("α<sub>j</sub>", scaleanchor="x", **ticks)
    return {"data": traces, "layout": layout}


def closing(states: Sequence[Solution], shown: Sequence[int]) -> Figure:
    """Draw both objectives at every step, with the later steps faint."""
    values = np.array([(primal_value(state), state.dual_value) for state in states])
    traces, labels, last = [], [], len(states) - 1
    for column, (name, colour) in enumerate((("Primal", theme.ALERT), ("Dual", theme.ACCENT))):
        curve = np.column_stack([np.arange(last + 1), values[:, column]])
        now = theme.markers(NOWHERE, f"{name} now", {"size": 8, "color": colour}, cliponaxis=False)
        traces += [theme.line(curve, name, colour), moving(now, [curve[[k]] for k in shown])]
        labels.append(
            {"text": keyed(f"{name} {values[k, column]:.3f}" for k in shown), "showarrow": False}
            | {"xref": "paper", "yref": "paper", "x": 1, "y": 1 - column}
            | {"font": {"color": colour, "weight": 600}}
        )
    veil = {"type": "rect", "x0": keyed(k + last / 60 for k in shown), "x1": 1.02 * last}
    veil |= {"yref": "paper", "y0": 0.01, "y1": 0.99, "fillcolor": theme.PAPER, "opacity": 0.75}
    reach = np.log10([values[1, 1] / 1.3, values.max() * 1.3])
    layout = _small("Primal and dual close in")
    layout["annotations"] = labels
    layout["shapes"] = [veil | {"line": {"width": 0}}]
    layout["xaxis"] = theme.axis("Step", range=[0, 1.03 * last], automargin=False)
    layout["yaxis"] = theme.axis("Value (log scale)", type="log", range=reach, automargin=False)
    layout["yaxis"]["tickvals"] = [
        digit * 10.0**power for power in range(-2, 5) for digit in (1, 3)
    ]
    return {"data": traces, "layout": layout}


def race(progress: Mapping[str, Floats]) -> Figure:
    """Draw how far each solver's cost lies above the optimum."""
    looks = (theme.ACCENT, "solid"), (theme.colour(0), "7px,4px"), (theme.ALERT, "solid")
    traces, floor = [], 1e-5
    for (name, excess), (colour, dash) in zip(progress.items(), looks, strict=True):
        curve = np.column_stack([np.arange(len(excess)), 100 * np.maximum(excess, floor)])[1:]
        traces.append(theme.line(curve, name, colour, 2.4, dash=dash))
        end = {"size": 9, "color": colour}
        traces.append(theme.markers(curve[-1:], f"{name} stops", end, showlegend=False))
    ticks = [10.0**power for power in range(-3, 5)]
    labels = ["≤ 0.001%", *(f"{tick:,g}%" for tick in ticks[1:])]
    up = {"range": [-3.2, 4], "tickvals": ticks, "ticktext": labels, "showgrid": True}
    layout = theme.layout(
        xaxis=theme.axis("Step (log scale)", type="log", range=[0, 3.8], dtick=1),
        yaxis=theme.axis("Lowest cost so far, above the optimum", type="log", **up),
    )
    return {"data": traces, "layout": layout}


def _bytes(f: Floats) -> np.ndarray:
    """Turn f into a byte for each cell. That is enough for a colour, and keeps the film small."""
    return (127 * (1 + (f / theme.F_LIMIT).clip(-1, 1))).round().astype(np.uint8)


def _class(state: Solution, label: int) -> Trace:
    own = (state.problem.target > 0) == label
    return theme.markers(state.problem.points[own], SIDES[label], theme.class_marker(label, 10))


def _contours(step: SmoStep, C: float) -> Floats:
    """Return contours of the dual value across the box. One passes through the step's end."""
    ticks = np.linspace(0, C, 31)
    values = step.dual_value(np.stack(np.meshgrid(ticks, ticks), axis=-1))
    levels = step.after.dual_value + np.ptp(values) * np.array([-0.6, -0.35, -0.15, 0, 0.15, 0.35])
    return thinned(level_lines(ticks, ticks, values, *levels), 120)


def _small(title: str) -> dict[str, Any]:
    layout = theme.titled(theme.layout(showlegend=False), title)
    return layout | {"margin": SMALL_MARGIN}
