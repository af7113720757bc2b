"""The dual lesson's picture and switches, and all that follows from them."""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual import readouts, sections
from svm_playground.features.lessons.dual.figures import conditions, picture, scales
from svm_playground.features.lessons.dual.study import DATA, WINDOW, NoAnswerError, Study, study
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, session
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import Workspace

COSTS = Scale(log_stops(0.01, 10))
CAP = choices.Slider("C, the cap on every α", "dual_C", COSTS, 1)
AREA = LessonCanvas("dual", DATA, WINDOW)


@session.fragment
def show() -> None:
    frame, found = AREA.take_in(_frame), _study(session.workspace())
    figure, notes = lesson.figure_and_notes()
    with notes:
        lesson.prose(
            "Give each point a **multiplier α**: how hard it pushes on the margin. Finding these, "
            "in place of w and b, is the **dual** problem."
        )
        CAP.show(AREA.key, AREA.sketch)
        with st.container(horizontal=True):
            choices.toggle("Keep only the support vectors", "dual_pruned")
            choices.toggle("Drop Σαy = 0", "dual_dropped")
        if isinstance(found, Study):
            readouts.show(found, frame, AREA.key)
        else:
            st.container(key="problem").info(found)
    with figure:
        AREA.show(frame, readouts.summary(found), ("move", "add", "erase", "flip"))
    if isinstance(found, Study):
        with st.container(key="dual_sections"):
            sections.lagrangian(found)
            sections.cases(found)
            sections.recovery(found)


def _study(workspace: Workspace) -> Study | str:
    """Or else why there is none."""
    data, C = AREA.split(workspace).data, float(CAP.value(workspace))
    pruned, dropped = (workspace.choices.get(k, False) for k in ("dual_pruned", "dual_dropped"))
    try:
        key = data.fingerprint, C, pruned, dropped
        return workspace.preparer.remember("dual", key, lambda: study(data, C, pruned, dropped))
    except NoAnswerError as error:
        return str(error)


def _frame(workspace: Workspace) -> Frame:
    """The sections beneath the picture wait for the hand to let go."""
    split, found = AREA.split(workspace), _study(workspace)
    texts: dict[str, list[str]] = {"dual_sections": [], "problem": []}
    if not isinstance(found, Study):
        texts |= {"numbers": [], "diagnosis": [found]}
        return Frame({AREA.key: picture(split, None)}, texts)
    charts = {"dual_scales": scales(found.shown), "dual_conditions": conditions(found.shown)}
    return Frame({AREA.key: picture(split, found)} | charts, texts | readouts.texts(found))
