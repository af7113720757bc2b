"""The dual lesson's picture, and the controls and numbers that each step puts beside it."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual import filled_formulas, readouts
from svm_playground.features.lessons.dual.figures import conditions, picture, scales
from svm_playground.features.lessons.dual.study import DATA, WINDOW, NoSolutionError, Study, study
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.remarks import numbers, remark
from svm_playground.picture.canvas_message import Tool
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, session, text
from svm_playground.ui.live_text import numbers_in
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import Workspace

COSTS = Scale(log_stops(0.01, 10))
CAP = choices.Slider("C, the cap on every α", Choice("dual_C", 1), COSTS)
CONDITIONS_HEIGHT = "clamp(170px, 100vh - 34rem + var(--svm-freed, 0rem), min(340px, 50vw))"
CHARTS = {"dual_scales": scales, "dual_conditions": conditions}
AREA = LessonCanvas("dual", DATA, WINDOW)
# Each switch acts only in the step that shows it.
PRUNED, DROPPED = Choice("dual_pruned", False), Choice("dual_dropped", False)
SWITCHES = {PRUNED: "Keep only the support vectors", DROPPED: "Drop Σαy = 0"}
STUDY = Slot[Study]()
TOOLS: tuple[Tool, ...] = "move", "add", "erase", "flip"


def support(opening: str) -> DeltaGenerator:
    def show(found: Study, frame: Frame) -> None:
        numbers(frame, "figures_support", ("Support vectors", "w", "b"))
        remark(frame, "remark_support")

    return _show(show, ["figures_support", "remark_support"], PRUNED, opening)


def values() -> DeltaGenerator:
    def show(found: Study, frame: Frame) -> None:
        st.container(key="values").latex(filled_formulas.primal_and_dual(found.shown))

    return _show(show, ["values"])


def balance(opening: str) -> DeltaGenerator:
    def show(found: Study, frame: Frame) -> None:
        st.caption("Every α of each class, laid end to end")
        gap = readouts.rounded(abs(found.shown.balance))
        AREA.show_chart(
            frame, "dual_scales", f"The two classes' sums of α differ by {gap}.", "5rem"
        )
        numbers(frame, "figures_balance", ("Σαy", "Primal", "Dual"))
        remark(frame, "remark_balance")

    return _show(show, ["dual_scales", "figures_balance", "remark_balance"], DROPPED, opening)


def kinds() -> DeltaGenerator:
    def show(found: Study, frame: Frame) -> None:
        summary = "Each point's α against its y f, on a step that falls from C to 0 at y f = 1."
        AREA.show_chart(frame, "dual_conditions", summary, CONDITIONS_HEIGHT)
        rows = [("α", "y f(x)", "The point is", "Now"), ("---", "---", "---", "--:")]
        rows += filled_formulas.kinds(found.shown)
        st.container(key="kinds").markdown(text.table(rows))

    return _show(show, ["dual_conditions", "kinds"])


def recovery() -> DeltaGenerator:
    def show(found: Study, frame: Frame) -> None:
        with st.container(key="recovery", gap="xsmall"):
            filled_formulas.recovery(found.shown)

    return _show(show, ["recovery"])


def _show(
    readouts_of: Callable[[Study, Frame], None],
    parts: Sequence[str],
    switch: Choice[bool] | None = None,
    opening: str = "",
) -> DeltaGenerator:
    """Draw one step. `parts` are the keys of the charts and texts that `readouts_of` draws."""
    frame = AREA.take_in(partial(_frame, parts, switch))
    found = _study(switch, session.workspace())
    figure, notes = lesson.figure_and_notes()
    with notes:
        if opening:
            lesson.prose(opening)
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            CAP.show(AREA.key, AREA.sketch)
            if switch:
                choices.toggle(SWITCHES[switch], switch)
        with st.container(gap="xsmall"):
            if isinstance(found, Study):
                readouts_of(found, frame)
            else:
                st.container(key="problem").info(found)
    with figure:
        AREA.show(frame, readouts.summary(found), readouts.hint(found), TOOLS)
    return notes


def _study(switch: Choice[bool] | None, workspace: Workspace) -> Study | str:
    """Return the study of the present points, or a message that says why there is none."""
    data, C = AREA.split(workspace).data, float(CAP.value(workspace))
    on = switch if switch and workspace.choices[switch] else None
    try:
        return workspace.cache.remember(
            STUDY, (data.fingerprint, C, on), lambda: study(data, C, on == PRUNED, on == DROPPED)
        )
    except NoSolutionError as error:
        return str(error)


def _frame(parts: Sequence[str], switch: Choice[bool] | None, workspace: Workspace) -> Frame:
    """Build the picture and the parts. A part with no texts is grey until the hand lets go."""
    split, found = AREA.split(workspace), _study(switch, workspace)
    if not isinstance(found, Study):
        return Frame({AREA.key: picture(split, None)}, {key: [] for key in parts})
    answer, texts = found.shown, readouts.texts(found)
    texts["values"] = numbers_in(filled_formulas.primal_and_dual(answer))
    texts["kinds"] = [cell for row in filled_formulas.kinds(answer) for cell in row]
    charts = {key: CHARTS[key](answer) for key in parts if key in CHARTS}
    shown = {key: texts.get(key, []) for key in (*parts, "problem") if key not in CHARTS}
    return Frame({AREA.key: picture(split, found)} | charts, shown)
