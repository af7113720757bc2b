"""Lesson 3: where does alpha come from, and why do only the support vectors matter?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual import readouts, sections
from svm_playground.features.lessons.dual.figures import picture
from svm_playground.features.lessons.dual.study import DATA, WINDOW, NoAnswerError, study
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.ui import choices, session
from svm_playground.ui.heading import heading

COSTS = {f"{C:g}": C for C in (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)}

heading("Dual", "Why do only the support vectors matter?")


@session.fragment
def experiment() -> None:
    area = LessonCanvas.of("dual", DATA, WINDOW)
    figure, notes = lesson.figure_and_notes()
    with notes:
        lesson.prose(
            "Give each point a **multiplier α**: how hard it pushes on the margin. Finding these, "
            "in place of w and b, is the **dual** problem."
        )
        C = area.slider("C, the cap on every α", "dual_C", COSTS, start="1")
        with st.container(horizontal=True):
            pruned = choices.toggle("Keep only the support vectors", "dual_pruned")
            dropped = choices.toggle("Drop Σαy = 0", "dual_dropped")
        found = None
        try:
            found = study(area.split.data, C, pruned, dropped)
            readouts.readouts(found)
        except NoAnswerError as error:
            st.info(str(error))
    with figure:
        tools = ("move", "add", "erase", "flip")
        area.show(picture(area.split, found), readouts.summary(found), tools, sliders=["dual_C"])
    if found:
        sections.lagrangian(found)
        sections.cases(found)
        sections.recovery(found)


experiment()
lesson.predict(
    "dual_guess",
    "You drag a point whose α is 0 straight away from the boundary. What happens to w?",
    ["It turns towards the point", "It gets shorter", "It stays the same"],
    right=2,
    because="The point still has y f > 1, so the same α still meet every KKT condition. "
    "It starts to count only when it reaches its margin. Try it above.",
)
lesson.onwards(__file__)
