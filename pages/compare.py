"""Compare: how do the kernels differ, would another model do better, and does LIBSVM agree?"""

import streamlit as st

from svm_playground.features.compare import cross_check_tab, kernels_tab
from svm_playground.features.compare.other_models import tab as models_tab
from svm_playground.ui import choices, data_source, pages, session, shell, sidebar, training

TITLES = {"kernels": "Kernels", "models": "Other models", "check": "Against scikit-learn"}
TABS = {"kernels": kernels_tab, "models": models_tab, "check": cross_check_tab}

workspace = session.workspace()
sidebar.show(workspace)
st.html(shell.WEB / "model_cards.css")
pages.heading("Compare", "Which kernel suits the data, and is an SVM right here?")

if data_source.has_data(workspace):
    name, tab = choices.linked_tabs(pages.COMPARE, TITLES)
    with tab:
        training.reminder(workspace)
        TABS[name].show(workspace, *data_source.edited(workspace), workspace.state.asked.model)
