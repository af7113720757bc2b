"""What w and b mean: a point to drag, and a factor that rescales them."""

from functools import cache

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.arrays import Floats
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.linear_svm import Line, LinearFit, fit
from svm_playground.features.lessons.margin.figures import margin_width, point_and_line
from svm_playground.features.lessons.margin.geometry import EXAMPLE, EXAMPLE_WINDOW
from svm_playground.features.lessons.remarks import decimal, remark
from svm_playground.server.previews import Frame
from svm_playground.ui import session
from svm_playground.ui.choices import Slider
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

FACTORS = Scale([step / 10 for step in range(5, 31)], "× {:g}".format)
PLACES = Scale([step / 10 for step in range(-15, 49)], lambda at: decimal(at).removesuffix("0"))
RESCALE = Slider("Rescale w and b", Choice("rescale", 1.0), FACTORS)
COORDINATES = (
    Slider("x₁ of the point", Choice("point_x1", 4.0), PLACES),
    Slider("x₂ of the point", Choice("point_x2", 2.6), PLACES),
)


def _move_point(workspace: Workspace, row: int, spot: list[float]) -> Choose:
    x1, x2 = (PLACES.value_at(PLACES.position_of(at)) for at in spot)
    return COORDINATES[0].choice.to(x1) | COORDINATES[1].choice.to(x2)


AREA = LessonCanvas("anatomy", EXAMPLE, EXAMPLE_WINDOW, _move_point)


def distance() -> DeltaGenerator:
    frame, x = AREA.take_in(_distance_frame), _point(session.workspace())
    figure, notes = lesson.figure_and_notes()
    with notes:
        lesson.prose(
            r"The line $x_1 + x_2 = 3$ has the form $w \cdot x = c$, where $w \cdot x$ means "
            r"$w_1 x_1 + w_2 x_2$. With $b = -c$, it is where the **decision function** "
            r"$f(x) = w \cdot x + b$ is zero. The arrow $w$ stands at right angles to it, and has "
            r"the length $\|w\|$."
        )
        lesson.prose(
            "The sign of $f$ predicts a point's class $y$, which is $-1$ or $+1$. So the product "
            "$y f$ is positive just when the point is on its own side."
        )
        with st.container(horizontal=True, gap="medium"):
            for slider in COORDINATES:
                slider.show(AREA.key)
        st.container(key="working").latex(_distance_working(_line(), x))
    with figure:
        summary = f"The line, w at right angles, and a point at distance {_line().distance(x):.2f}."
        AREA.show(frame, summary, has_buttons=False, hint="Drag the point x across the line.")
    return notes


def rescaling() -> DeltaGenerator:
    frame, line = AREA.take_in(_rescaling_frame), _line().scaled(RESCALE.value(session.workspace()))
    figure, notes = lesson.figure_and_notes()
    with notes:
        RESCALE.show(AREA.key)
        st.container(key="working").latex(_width_working(line))
        remark(frame, "remark_rescaling")
        lesson.prose(
            r"So we may choose the scale: let the nearest points have $y f = 1$. The margin is "
            r"then $1/\|w\|$, and the **margin width**, from dash to dash, is $2/\|w\|$."
        )
    with figure:
        summary = f"The line, and the lines f = ±1, which lie {line.width:.2f} apart."
        AREA.show(frame, summary, tools=(), has_buttons=False, hint="Rescale, and see what moves.")
    return notes


@cache  # Its points never move.
def _line() -> Line:
    best = fit(AREA.unedited)
    assert isinstance(best, LinearFit)
    return best.line


def _point(workspace: Workspace) -> Floats:
    return np.array([slider.value(workspace) for slider in COORDINATES])


def _distance_frame(workspace: Workspace) -> Frame:
    line, x = _line(), _point(workspace)
    texts = {"working": numbers_in(_distance_working(line, x))}
    sliders = {slider.choice.name: slider.value(workspace) for slider in COORDINATES}
    return Frame({AREA.key: point_and_line(AREA.unedited, line, x)}, texts, sliders)


def _rescaling_frame(workspace: Workspace) -> Frame:
    factor = RESCALE.value(workspace)
    line = _line().scaled(factor)
    texts = {"working": numbers_in(_width_working(line)), "remark_rescaling": [_remark(factor)]}
    return Frame({AREA.key: margin_width(AREA.unedited, line)}, texts)


def _w_and_b(line: Line) -> str:
    w1, w2, b = (marked(f"{value:.3g}") for value in (*line.w, line.b))
    return rf"w &= ({w1},\ {w2}), \ b = {b}"


def _distance_working(line: Line, x: Floats) -> str:
    x1, x2 = (marked(f"({value:g})" if value < 0 else f"{value:g}") for value in x)
    f, shadow = (marked(f"{float(value):z.2f}") for value in (line.f(x), x @ line.normal))
    distance = marked(f"{float(line.distance(x)):+z.2f}")
    return rf"""\begin{{aligned}}
        {_w_and_b(line)} \\
        f(x) &= {x1} + {x2} - {-line.b:.3g} = {f} \\
        \text{{projection}} &= w \cdot x / \|w\| = {shadow} \\
        \text{{origin to line}} &= |b| / \|w\| = {-line.b / line.norm:.2f} \\
        \text{{distance}} &= f(x) / \|w\| = \mathbf{{{distance}}}
    \end{{aligned}}"""


def _width_working(line: Line) -> str:
    norm, width = (marked(f"{value:.2f}") for value in (line.norm, line.width))
    return rf"""\begin{{aligned}}
        {_w_and_b(line)} \\
        2 / \|w\| &= 2 / {norm} = \mathbf{{{width}}}
    \end{{aligned}}"""


def _remark(factor: float) -> str:
    if factor == 1:
        return "At this scale the nearest points have y f = 1, so the dashed lines mark the margin."
    fault = "lie between the dashed lines" if factor < 1 else "the dashed lines fall short of them"
    return (
        "**The boundary has not moved.** "
        f"But the nearest points now have y f = {factor:g}, and {fault}."
    )
