"""By hand: is my homework answer right?"""

import streamlit as st

from svm_playground.features.by_hand import inputs, questions, results
from svm_playground.features.by_hand.figures import picture
from svm_playground.features.by_hand.homework_state import open_homework
from svm_playground.features.by_hand.problem import read_problem
from svm_playground.features.by_hand.solution import Solution
from svm_playground.features.by_hand.solving import solve
from svm_playground.ui import canvas, session, shell
from svm_playground.ui.heading import heading

HEIGHT = "min(clamp(380px, 100vh - 16rem, 620px), 100vw + 40px)"

st.html(shell.FEATURES / "by_hand/style.css")
heading("By hand", "Is my homework answer right?")

workspace = session.workspace()
left, middle, right = (
    column.container(gap="xsmall") for column in st.columns([3, 5, 5], gap="medium")
)
homework = open_homework(workspace)
with left:
    inputs.show(homework)

problem = read_problem(homework.readable)
outcome = workspace.preparer.remember("by_hand", problem, lambda: solve(problem))
plot, new_point, typed = middle.container(), None, None

if isinstance(outcome, Solution):
    with middle:
        new_point = questions.classify(homework, outcome)
    with right:
        results.answer(outcome)
        with st.container(border=True, gap="xsmall"):
            typed = questions.check(homework, outcome)
        results.remarks(outcome)
    results.working(outcome)
    results.gram(problem)
    results.latex(outcome)
else:
    right.warning(outcome.reason)
    results.gram(problem)

with plot:
    summary = "The numbered points, with the boundary and margins if there are any."
    canvas.show("hand_picture", picture(problem, outcome, new_point, typed), summary, HEIGHT)
