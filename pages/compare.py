"""Compare: how do the kernels differ, and does this agree with scikit-learn?"""

import streamlit as st

from svm_playground.features.compare import common, cross_check_tab, multiples
from svm_playground.features.lessons import lesson
from svm_playground.ui import preparing, shell, sidebar, state, training

shell.enter(__file__)
visitor = state.visitor()
sidebar.show(visitor)
st.html(shell.FEATURES / "compare/style.css")
lesson.heading("Compare", "How do the kernels differ, and does scikit-learn agree?")

if preparing.has_data(visitor):
    name, tab = common.tabs(visitor)
    show = {"kernels": multiples.kernels, "sheet": multiples.sheet, "check": cross_check_tab.show}[
        name
    ]
    with tab:
        training.reminder(visitor)
        show(visitor, *preparing.current(visitor), visitor.asked.model)
