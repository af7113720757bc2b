"""Lesson 5: how is the optimum found?"""

import streamlit as st

from svm_playground.analysis.lessons.solver import COSTS, EXAMPLES
from svm_playground.ui import lesson, shell
from svm_playground.ui.lessons import solver, solver_text

shell.enter(__file__)
with st.container(key="solver_top", horizontal=True, vertical_alignment="center"):
    lesson.heading("Solver", "How is the optimum found? Two multipliers at a time.")
    name = st.segmented_control(
        "Data", list(EXAMPLES), default="Moons", key="solver_data", **solver.BUTTONS
    )
    C = st.segmented_control(
        "C", COSTS, default=3, format_func="C = {:g}".format, key="solver_C", **solver.BUTTONS
    )
solver.film(name, C)

lesson.section("One step")
solver_text.one_step()

lesson.section("Against a general optimiser")
solver.race(name, C)
solver_text.history()

st.fragment(lesson.predict)(
    "solver_guess",
    "The primal should fall, and the dual rise. Which can you count on at every step?",
    ["The primal always falls", "The dual always rises", "Both always do"],
    right=1,
    because="Each step climbs the dual along one line. The primal is only read off the current α, "
    "and can get worse on the way: watch the red curve.",
)
lesson.onwards(__file__)
