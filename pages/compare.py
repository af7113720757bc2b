"""Compare: how do the kernels differ, and does this agree with scikit-learn?"""

import streamlit as st

from svm_playground.ui import lesson, preparing, shell, sidebar, state, training
from svm_playground.ui.compare import check, common, multiples

shell.enter(__file__)
visitor = state.visitor()
sidebar.show(visitor)
st.html(shell.WEB / "compare.css")
lesson.heading("Compare", "How do the kernels differ, and does scikit-learn agree?")

if preparing.has_data(visitor):
    name, tab = common.tabs(visitor)
    show = {"kernels": multiples.kernels, "sheet": multiples.sheet, "check": check.show}[name]
    with tab:
        training.reminder(visitor)
        show(visitor, *preparing.current(visitor), visitor.asked.model)
