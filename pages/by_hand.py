"""By hand: practise a problem, check an answer against its solution, or shade a curve."""

import streamlit as st

from svm_playground.features.by_hand import (
    answer_panel,
    draggable_picture,
    problem_panel,
    solution_panel,
)
from svm_playground.features.by_hand.figures import Extras
from svm_playground.features.by_hand.homework_state import HomeworkState, drop_damaged_link
from svm_playground.features.by_hand.practice import exercise_panel
from svm_playground.features.by_hand.shading import shading_panel, shading_state
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.ui import pages, session, shell

IS_IT_RIGHT = "Can I solve it on paper, and is my answer right?"
WHICH_SIDE = "On which side of a line or curve does a point lie?"


def show_problem(homework: HomeworkState) -> None:
    left, middle, right = (
        column.container(gap="xsmall") for column in st.columns([3, 5, 5], gap="medium")
    )
    with left:
        problem_panel.show(homework)
    with right:
        problem_panel.fault(homework)

    problem = homework.problem
    outcome = homework.outcome
    plot = middle.container()

    if not isinstance(outcome, HandSolution):
        right.warning(outcome.reason)
        solution_panel.gram(problem)
        with plot:
            draggable_picture.show(homework, outcome, Extras(homework.new_point))
    elif homework.is_exercise:
        with right:
            exercise_panel.show_steps(homework, outcome)
        with middle:
            exercise_panel.show_steps_done(homework, outcome)
        with plot:
            exercise_panel.show_picture(homework, outcome)
    else:
        with middle:
            answer_panel.classify(homework, outcome)
        with right:
            with st.container(border=True, gap="xsmall"):
                typed = answer_panel.check(homework, outcome)
            solution_panel.answer(outcome)
            solution_panel.remarks(outcome)
        solution_panel.working(outcome)
        solution_panel.latex(outcome)
        with plot:
            draggable_picture.show(homework, outcome, Extras(homework.new_point, typed))


st.html(shell.FEATURES / "by_hand/style.css")
workspace = session.workspace()
drop_damaged_link(workspace)
draggable_picture.take_in(workspace)
exercise_panel.take_in(workspace)
shading_panel.take_in(workspace)
homework, is_shading = HomeworkState.of(workspace), shading_state.is_on(workspace)

with st.container(horizontal=True, vertical_alignment="center", key="hand_top"):
    pages.heading("By hand", WHICH_SIDE if is_shading else IS_IT_RIGHT)
    problem_panel.mode(homework)
if is_shading:
    shading_panel.show(workspace)
else:
    show_problem(homework)
