"""By hand: practise a problem, or check an answer against its solution."""

import streamlit as st

from svm_playground.features.by_hand import dragging, inputs, questions, results
from svm_playground.features.by_hand.figures import Extras
from svm_playground.features.by_hand.homework_state import HomeworkState, drop_damaged_link
from svm_playground.features.by_hand.practice import exercise
from svm_playground.features.by_hand.solution import Solution
from svm_playground.features.by_hand.solving import solve
from svm_playground.ui import session, shell
from svm_playground.ui.heading import heading

st.html(shell.FEATURES / "by_hand/style.css")
workspace = session.workspace()
drop_damaged_link(workspace)
dragging.take_in(workspace)
exercise.take_in(workspace)
homework = HomeworkState.of(workspace)

with st.container(horizontal=True, vertical_alignment="center", key="hand_top"):
    heading("By hand", "Can I solve it on paper, and is my answer right?")
    inputs.mode(homework)
left, middle, right = (
    column.container(gap="xsmall") for column in st.columns([3, 5, 5], gap="medium")
)
with left:
    inputs.show(homework)

problem = homework.problem
outcome = workspace.preparer.remember("by_hand", problem, lambda: solve(problem))
plot = middle.container()

if not isinstance(outcome, Solution):
    right.warning(outcome.reason)
    results.gram(problem)
    with plot:
        dragging.show(homework, outcome, Extras(homework.new_point))
elif homework.is_exercise:
    with right:
        exercise.show_steps(homework, outcome)
    with plot:
        exercise.show_picture(homework, outcome)
else:
    with middle:
        questions.classify(homework, outcome)
    with right:
        with st.container(border=True, gap="xsmall"):
            typed = questions.check(homework, outcome)
        results.answer(outcome)
        results.remarks(outcome)
    results.working(outcome)
    results.latex(outcome)
    with plot:
        dragging.show(homework, outcome, Extras(homework.new_point, typed))
