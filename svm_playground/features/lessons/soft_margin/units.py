"""Change one feature's unit, and see the boundary change with it."""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.remarks import numbers, remark
from svm_playground.features.lessons.soft_margin.figures import units_picture
from svm_playground.features.lessons.soft_margin.slack import SLANTED, WINDOW, in_other_units
from svm_playground.features.lessons.straight import LinearFit
from svm_playground.ui import canvas, choices, session

FACTORS = {f"× {f:g}": f for f in (0.001, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.2, 0.5, 1, 10, 100)}


@session.fragment
def show() -> None:
    area = LessonCanvas.of("units", SLANTED, WINDOW)
    figure, notes = lesson.figure_and_notes()
    with notes:
        st.markdown(
            "Write $x_2$ in kilometres instead of metres, and its numbers shrink a thousandfold. "
            "To keep the same boundary, $w_2$ must grow as much, which $\\tfrac12 \\|w\\|^2$ "
            "punishes. The machine would rather ignore $x_2$ and pay for slack."
        )
        factor = area.slider("Multiply x₂ before training, at C = 1", "unit", FACTORS, "× 1")
        standardise = choices.toggle("Standardise the features", "same_spread")
        found = in_other_units(area.base, factor, standardise)
        if isinstance(found, LinearFit):
            words = _remark(factor, standardise)
            numbers("units", {"Points on the wrong side": f"{found.mistakes} of {len(SLANTED)}"})
        else:
            words = found.message
        remark("units", words)
        st.markdown(
            "To **standardise** a feature, subtract its mean and divide by its standard deviation, "
            "both taken from the training points. The Playground does so unless you turn it off."
        )
    with figure:
        canvas.show(
            area.key,
            units_picture(area.base, found),
            f"A boundary trained with x₂ multiplied by {factor:g}.",
            lesson.HEIGHT,
            sliders=("unit",),
            hint="Drawn in the original units.",
        )


def _remark(factor: float, standardise: bool) -> str:
    if standardise:
        return "**The unit no longer matters:** the machine sees the same numbers at every factor."
    if factor == 1:
        return "The two features have similar spreads, and the line uses both. Slide to the left."
    if factor < 1:
        return "The points are the same, but **x₂ has become costly to use**. Now standardise."
    return "Now **x₂ is cheap to use**, so the margin narrows. The unit acts like a hidden C."
