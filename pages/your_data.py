"""Your data: was my file read correctly, how good is the model, and what can I take away?"""

import streamlit as st

from svm_playground.data.dataset import OUTLIERS
from svm_playground.features.your_data import downloads, predicting, reading, report, table_picture
from svm_playground.model.fit import Failure
from svm_playground.settings import UPLOAD
from svm_playground.ui import (
    preparing,
    readouts,
    row_report,
    shell,
    sidebar,
    state,
    training,
    uploading,
)

shell.enter(__file__)
visitor = state.visitor()
upload = uploading.enter_page(visitor)
sidebar.for_table(visitor, upload)
uploading.heading(visitor, upload)
with st.container(gap="xsmall"):
    reading.warnings(upload)

settings = visitor.asked.but(dataset=UPLOAD)
if not preparing.has_data(visitor, settings.data):
    reading.show(visitor, upload)
    with st.expander("Predict a file with a saved model"):
        predicting.show(visitor, None)
    st.stop()

progress, worst = st.empty(), "Outliers" if settings.data.task == OUTLIERS else "Mistakes"
picture, columns, scores, mistakes, support, predict, download = st.tabs(
    ["Picture", "Columns", "Scores", worst, "Support vectors", "Predict", "Download"],
    key="tab",
    on_change=state.drop_echoes,
)
if columns.open:
    with columns:
        reading.show(visitor, upload)
    st.stop()

split, view = preparing.prepared(visitor, settings.data)
outcome = training.fitted(visitor, "model", split, settings.model, progress)
visitor.trained = visitor.applied

with next(tab for tab in (picture, scores, mistakes, support, predict, download) if tab.open):
    if picture.open:
        table_picture.show(visitor, upload, outcome, view)
    elif isinstance(outcome, Failure):
        readouts.show(visitor, outcome)
        if predict.open:
            predicting.show(visitor, None)
    else:
        readouts.model_line(visitor, outcome, len(upload.dataset_for(settings.data.task).features))
        if scores.open:
            report.scores(outcome)
        elif mistakes.open:
            row_report.mistakes(outcome, upload)
        elif support.open:
            row_report.support_vectors(outcome, upload)
        elif predict.open:
            predicting.show(visitor, outcome)
        else:
            downloads.show(outcome, upload, settings.data)
