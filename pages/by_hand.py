"""By hand: is my homework answer right?"""

import streamlit as st

from svm_playground.features.by_hand import inputs, questions, results
from svm_playground.features.by_hand.figures import picture
from svm_playground.features.by_hand.homework_state import open_desk
from svm_playground.features.by_hand.problem import read_problem
from svm_playground.features.by_hand.solution import Solution
from svm_playground.features.by_hand.solving import solve
from svm_playground.features.lessons import lesson
from svm_playground.ui import canvas, shell, state

HEIGHT = "min(clamp(380px, 100vh - 16rem, 620px), 100vw + 40px)"

shell.enter(__file__)
st.html(shell.FEATURES / "by_hand/style.css")
lesson.heading("By hand", "Is my homework answer right?")

visitor = state.visitor()
left, middle, right = (
    column.container(gap="xsmall") for column in st.columns([3, 5, 5], gap="medium")
)
desk = open_desk(visitor)
with left:
    inputs.show(desk)

problem = read_problem(desk.readable)
outcome = visitor.remember("by_hand", problem, lambda: solve(problem))
plot, new_point, typed = middle.container(), None, None

if isinstance(outcome, Solution):
    with middle:
        new_point = questions.classify(desk, outcome)
    with right:
        results.answer(outcome)
        with st.container(border=True, gap="xsmall"):
            typed = questions.check(desk, outcome)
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
