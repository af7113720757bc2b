"""Your data: was my file read correctly, how good is the model, and what can I take away?"""

import streamlit as st

from svm_playground.features.your_data import (
    downloads,
    intake,
    predicting,
    reading,
    report,
    table_picture,
)
from svm_playground.model.fit import Failure
from svm_playground.model.tasks import TASKS
from svm_playground.ui import choices, data_source, readouts, session, sidebar, training
from svm_playground.workspace.actions import Choose
from svm_playground.workspace.workspace import TABLE_TAB

workspace = session.workspace()
table, settings = workspace.state.table, workspace.state.asked.data
sidebar.for_table(workspace)
intake.show(workspace)

if not data_source.has_data(workspace) or table is None:
    if table is not None:
        reading.show(table)
    with st.expander("Predict a file with a saved model"):
        predicting.show(workspace, None)
    st.stop()

titles = {
    "picture": "Picture",
    "columns": "Columns",
    "scores": "Scores",
    "mistakes": TASKS[settings.task].mistakes_title,
    "support": "Support vectors",
    "predict": "Predict",
    "download": "Download",
}
progress, tab = st.empty(), choices.value_of(TABLE_TAB, "picture")
with choices.tabs(TABLE_TAB, titles, tab, lambda name: Choose({TABLE_TAB: name})):
    if tab == "columns":
        reading.show(table)
        st.stop()
    outcome, view = training.pictured(workspace, progress)
    if tab == "picture":
        table_picture.show(workspace, table, outcome, view)
    elif isinstance(outcome, Failure):
        readouts.show(workspace, outcome)
        if tab == "predict":
            predicting.show(workspace, None)
    else:
        whole = data_source.unedited(workspace)[0].whole
        report.model_line(workspace, outcome, len(whole.data.features))
        if tab == "scores":
            report.scores(outcome)
        elif tab == "mistakes":
            report.mistakes(outcome, table)
        elif tab == "support":
            report.support_vectors(outcome, table)
        elif tab == "predict":
            predicting.show(workspace, outcome)
        else:
            downloads.show(outcome, table, settings)
