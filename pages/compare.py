"""Compare: how do the kernels differ, and does this agree with scikit-learn?"""

import streamlit as st

from svm_playground.features.compare import common, cross_check_tab, multiples
from svm_playground.ui import data_source, session, shell, sidebar, training
from svm_playground.ui.heading import heading

workspace = session.workspace()
sidebar.show(workspace)
st.html(shell.FEATURES / "compare/style.css")
heading("Compare", "How do the kernels differ, and does scikit-learn agree?")

if data_source.has_data(workspace):
    name, tab = common.tabs(workspace)
    show = {"kernels": multiples.kernels, "sheet": multiples.sheet, "check": cross_check_tab.show}[
        name
    ]
    with tab:
        training.reminder(workspace)
        show(workspace, *data_source.edited(workspace), workspace.state.asked.model)
