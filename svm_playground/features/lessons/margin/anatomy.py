"""What w and b mean: a point to drag, and a factor that rescales them."""

import numpy as np
import streamlit as st

from svm_core.arrays import Floats
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.margin.figures import anatomy
from svm_playground.features.lessons.margin.geometry import EXAMPLE, EXAMPLE_WINDOW
from svm_playground.features.lessons.remarks import decimal, remark
from svm_playground.features.lessons.straight import Line, LinearFit, fit
from svm_playground.server.previews import Frame
from svm_playground.ui import session
from svm_playground.ui.choices import Slider
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

FACTORS = Scale([step / 10 for step in range(5, 31)], "× {:g}".format)
PLACES = Scale([step / 10 for step in range(-15, 49)], lambda at: decimal(at).removesuffix("0"))
RESCALE = Slider("Rescale w and b", "rescale", FACTORS, 1.0)
COORDINATES = (
    Slider("x₁ of the point", "point_x1", PLACES, 4.0),
    Slider("x₂ of the point", "point_x2", PLACES, 2.6),
)


def _move_point(workspace: Workspace, row: int, spot: list[float]) -> dict[str, float]:
    places = (PLACES.value_at(PLACES.position_of(at)) for at in spot)
    return {slider.name: at for slider, at in zip(COORDINATES, places, strict=True)}


AREA = LessonCanvas("anatomy", EXAMPLE, EXAMPLE_WINDOW, _move_point)


@session.fragment
def show() -> None:
    frame = AREA.take_in(_frame)
    line, x = _line_and_point(session.workspace())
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
        with st.container(horizontal=True, gap="medium"):
            for slider in COORDINATES:
                slider.show(AREA.key)
        RESCALE.show(AREA.key)
        st.container(key="working").latex(_working(line, x), width="content")
        remark(frame, "remark_anatomy")
    with figure:
        AREA.show(
            frame,
            f"The line, w at right angles, and a point at distance {float(line.distance(x)):.2f}.",
            actions={},
            hint="Drag the point x across the line.",
        )


def _line_and_point(workspace: Workspace) -> tuple[Line, Floats]:
    best = fit(AREA.base)
    assert isinstance(best, LinearFit)
    x = np.array([slider.value(workspace) for slider in COORDINATES])
    return best.line.scaled(RESCALE.value(workspace)), x


def _frame(workspace: Workspace) -> Frame:
    line, x = _line_and_point(workspace)
    texts = {
        "working": numbers_in(_working(line, x)),
        "remark_anatomy": [_remark(RESCALE.value(workspace))],
    }
    sliders = {slider.name: slider.value(workspace) for slider in COORDINATES}
    return Frame({AREA.key: anatomy(AREA.base, line, x)}, texts, sliders)


def _working(line: Line, x: Floats) -> str:
    w1, w2, b = (marked(f"{value:.3g}") for value in (*line.w, line.b))
    x1, x2 = (marked(f"({value:g})" if value < 0 else f"{value:g}") for value in x)
    values = line.norm, line.f(x), x @ line.normal, -line.b / line.norm, line.width
    norm, f, shadow, reach, width = (marked(f"{float(value):z.2f}") for value in values)
    distance = marked(f"{float(line.distance(x)):+z.2f}")
    return rf"""\begin{{aligned}}
        w &= ({w1},\ {w2}), \ b = {b}, \ \|w\| = {norm} \\
        f(x) &= {w1} \cdot {x1} + {w2} \cdot {x2} - {marked(f"{-line.b:.3g}")} = {f} \\
        \text{{projection}} &= w \cdot x / \|w\| = {shadow} \\
        \text{{origin to line}} &= |b| / \|w\| = {reach} \\
        \text{{distance}} &= f(x) / \|w\| = \mathbf{{{distance}}} \\
        \text{{dash to dash}} &= 2 / \|w\| = \mathbf{{{width}}}
    \end{{aligned}}"""


def _remark(factor: float) -> str:
    if factor == 1:
        return (
            "At this scale the nearest points have y f = 1, so the dashed lines mark the margin. "
            "Rescale, and see what moves."
        )
    fault = "lie between the dashed lines" if factor < 1 else "the dashed lines fall short of them"
    return (
        "**The boundary and the distance have not moved.** "
        f"But the nearest points now have y f = {factor:g}, and {fault}."
    )
