"""What w and b mean: a point to drag, and a factor that rescales them."""

import numpy as np
import streamlit as st

from svm_core.arrays import Floats
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas, nearest
from svm_playground.features.lessons.margin.figures import anatomy
from svm_playground.features.lessons.margin.geometry import EXAMPLE, EXAMPLE_WINDOW
from svm_playground.features.lessons.remarks import decimal, remark
from svm_playground.features.lessons.straight import Line, LinearFit, fit
from svm_playground.ui import canvas, session
from svm_playground.workspace.actions import Choose

FACTORS = {f"× {step / 10:g}": step / 10 for step in range(5, 31)}
PLACES = {decimal(step / 10, 1): step / 10 for step in range(-15, 49)}
COORDINATES = {"point_x1": ("x₁ of the point", "4.0"), "point_x2": ("x₂ of the point", "2.6")}


@session.fragment
def show() -> None:
    area = LessonCanvas.of("anatomy", EXAMPLE, EXAMPLE_WINDOW, _move_point)
    best = fit(area.base)
    assert isinstance(best, LinearFit)
    figure, notes = lesson.figure_and_notes()
    with notes:
        st.markdown(
            r"The line $x_1 + x_2 = 3$ has the form $w \cdot x = c$, where $w \cdot x$ means "
            r"$w_1 x_1 + w_2 x_2$. With $b = -c$, it is where the **score** $f(x) = w \cdot x + b$ "
            r"is zero. The arrow $w$ stands at right angles to it, and has the length $\|w\|$."
        )
        st.markdown(
            "The sign of $f$ predicts a point's class $y$, which is $-1$ or $+1$. So the product "
            "$y f$ is positive just when the point is on its own side."
        )
        x = _point(area)
        factor = area.slider("Rescale w and b", "rescale", FACTORS, "× 1")
        line = best.line.scaled(factor)
        st.container(key="working").latex(_working(line, x), width="content")
        remark("anatomy", _remark(factor))
    with figure:
        canvas.show(
            area.key,
            anatomy(area.base, line, x),
            f"The line, w at right angles, and a point at distance {float(line.distance(x)):.2f}.",
            lesson.HEIGHT,
            tools=("move",),
            sliders=(*COORDINATES, "rescale"),
            hint="Drag the point x across the line.",
        )


def _move_point(row: int, spot: list[float]) -> Choose:
    return Choose({name: nearest(PLACES, at) for name, at in zip(COORDINATES, spot, strict=True)})


def _point(area: LessonCanvas) -> Floats:
    with st.container(horizontal=True, gap="medium"):
        return np.array([area.slider(name, k, PLACES, at) for k, (name, at) in COORDINATES.items()])


def _working(line: Line, x: Floats) -> str:
    (w1, w2), f = line.w, float(line.f(x))
    x1, x2 = (f"({value:g})" if value < 0 else f"{value:g}" for value in x)
    shadow, reach = float(x @ line.normal), -line.b / line.norm
    return rf"""\begin{{aligned}}
        w &= ({w1:.3g},\ {w2:.3g}), \ b = {line.b:.3g}, \ \|w\| = {line.norm:.2f} \\
        f(x) &= {w1:.3g} \cdot {x1} + {w2:.3g} \cdot {x2} {line.b:+.3g} = {f:z.2f} \\
        \text{{projection}} &= w \cdot x / \|w\| = {shadow:z.2f} \\
        \text{{origin to line}} &= |b| / \|w\| = {reach:.2f} \\
        \text{{distance}} &= f(x) / \|w\| = \mathbf{{{float(line.distance(x)):+z.2f}}} \\
        \text{{dash to dash}} &= 2 / \|w\| = \mathbf{{{line.width:.2f}}}
    \end{{aligned}}"""


def _remark(factor: float) -> str:
    if factor == 1:
        return (
            "At this scale the nearest points have $y f = 1$, so the dashed lines mark the margin. "
            "Rescale, and see what moves."
        )
    fault = "lie between the dashed lines" if factor < 1 else "the dashed lines fall short of them"
    return (
        "**The boundary and the distance have not moved.** "
        f"But the nearest points now have $y f = {factor:g}$, and {fault}."
    )
