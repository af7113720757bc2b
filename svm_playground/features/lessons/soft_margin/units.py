"""Change one feature's unit, and see the boundary change with it."""

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.linear_svm import LinearFit
from svm_playground.features.lessons.remarks import numbers, remark
from svm_playground.features.lessons.soft_margin.figures import units_picture
from svm_playground.features.lessons.soft_margin.slack import SLANTED, WINDOW, in_other_units
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, session
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import Workspace

FACTORS = Scale(log_stops(0.001, 100), "× {:g}".format)
UNIT = choices.Slider("Multiply x₂ before training, at C = 1", Choice("unit", 1), FACTORS)
AREA = LessonCanvas("units", SLANTED, WINDOW)
STANDARDISE = Choice("same_spread", False)


def show() -> None:
    frame = AREA.take_in(_frame)
    figure, notes = lesson.figure_and_notes()
    with notes:
        lesson.prose(
            "Write $x_2$ in kilometres instead of metres, and its numbers shrink a thousandfold. "
            "To keep the same boundary, $w_2$ must grow as much, which $\\tfrac12 \\|w\\|^2$ "
            "punishes. The machine would rather ignore $x_2$ and pay for slack."
        )
        UNIT.show(AREA.key, AREA.sketch)
        choices.toggle("Standardise the features", STANDARDISE)
        numbers(frame, "figures_units", ["Points on the wrong side"])
        remark(frame, "remark_units")
        lesson.prose(
            "To **standardise** a feature, subtract its mean and divide by its standard deviation, "
            "both taken from the training points. The Playground does so unless you turn it off."
        )
    with figure:
        summary = f"A boundary trained with x₂ multiplied by {UNIT.value(session.workspace()):g}."
        AREA.show(frame, summary, tools=(), has_buttons=False, hint="Drawn in the original units.")


def _frame(workspace: Workspace) -> Frame:
    factor, standardise = UNIT.value(workspace), workspace.choices[STANDARDISE]
    found = in_other_units(AREA.unedited, factor, standardise)
    if isinstance(found, LinearFit):
        wrong, words = f"{found.mistakes} of {len(SLANTED)}", _remark(factor, standardise)
    else:
        wrong, words = "–", found.message
    texts = {"figures_units": [wrong], "remark_units": [words]}
    return Frame({AREA.key: units_picture(AREA.unedited, found)}, texts)


def _remark(factor: float, standardise: bool) -> str:
    if standardise:
        return "**The unit no longer matters:** the machine sees the same numbers at every factor."
    if factor == 1:
        return "The two features have similar spreads, and the line uses both. Slide to the left."
    if factor < 1:
        return "The points are the same, but **x₂ has become costly to use**. Now standardise."
    return "Now **x₂ is cheap to use**, so the margin narrows. The unit acts like a hidden C."
