"""Lesson 5: how is the optimum found?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.solver import panels, sections
from svm_playground.features.lessons.solver.steps import COSTS, EXAMPLES
from svm_playground.ui import choices, session
from svm_playground.ui.heading import heading

with st.container(key="solver_top", horizontal=True, vertical_alignment="center"):
    heading("Solver", "How is the optimum found? Two multipliers at a time.")
    name = choices.buttons("Data", "solver_data", list(EXAMPLES), "Moons")
    C = choices.buttons("C", "solver_C", COSTS, 3, format_func="C = {:g}".format)
panels.film(name, C)

lesson.section("One step")
sections.one_step()

lesson.section("Against a general optimiser")
panels.race(name, C)
sections.history()

session.fragment(lesson.predict)(
    "solver_guess",
    "The primal should fall, and the dual rise. Which can you count on at every step?",
    ["The primal always falls", "The dual always rises", "Both always do"],
    right=1,
    because="Each step climbs the dual along one line. The primal is only read off the current α, "
    "and can get worse on the way: watch the red curve.",
)
lesson.onwards(__file__)
