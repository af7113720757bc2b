"""The Playground: what does this SVM do on this data, and what if I change something?"""

import streamlit as st

from svm_playground.figures.picture import picture
from svm_playground.ui import canvas, readouts, shell, sidebar, state, training

shell.enter(__file__)
visitor = state.visitor()
sidebar.show(visitor)


@st.fragment
def board() -> None:
    state.sync(visitor)
    left, right = st.container(key="board").columns([3, 1], gap="medium")
    progress = right.empty()
    outcome, view = training.pictured(visitor, progress)
    with left:
        canvas.chart("picture", picture(outcome, view, visitor.settings.display))
    with right:
        readouts.show(visitor, outcome)


if training.has_data(visitor):
    board()
