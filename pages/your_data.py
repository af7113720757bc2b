"""Your data: was my file read correctly, how good is the model, and what can I take away?"""

import streamlit as st

from svm_playground.features.your_data import columns_tab, intake, predict_tab, tabs
from svm_playground.ui import data_source, session, sidebar

workspace = session.workspace()
tabs.take_in(workspace)
table = workspace.state.table
sidebar.for_table(workspace)
intake.show(workspace)

if data_source.has_data(workspace) and table is not None:
    tabs.show(workspace, table)
else:
    is_in_use = workspace.predict.model is not None
    with st.expander("Predict a file with a saved model", expanded=is_in_use):
        predict_tab.show(workspace, None)
    if table is not None:
        columns_tab.show(workspace, table)
