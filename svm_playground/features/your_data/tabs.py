"""The tabs of the page. Only the open one is computed."""

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import downloads, predicting, reading, report, table_picture
from svm_playground.model.fit import Failure, Fit
from svm_playground.model.tasks import TASKS
from svm_playground.ui import choices, data_source, readouts, training
from svm_playground.workspace.actions import Choose
from svm_playground.workspace.workspace import TABLE_TAB, Workspace


def show(workspace: Workspace, table: Upload) -> None:
    titles = {
        "picture": "Picture",
        "columns": "Columns",
        "scores": "Scores",
        "mistakes": TASKS[workspace.state.asked.data.task].mistakes_title,
        "support": "Support vectors",
        "predict": "Predict",
        "download": "Download",
    }
    progress, tab = st.empty(), choices.value_of(TABLE_TAB, "picture")
    with choices.tabs(TABLE_TAB, titles, tab, lambda name: Choose({TABLE_TAB: name})):
        if tab == "columns":
            reading.show(table)
            return
        table_picture.take_in(workspace)
        outcome, view = training.pictured(workspace, progress)
        if tab == "picture":
            table_picture.show(workspace, table, outcome, view)
        elif isinstance(outcome, Failure):
            readouts.show(workspace, outcome)
            if tab == "predict":
                predicting.show(workspace, None)
        else:
            _results(workspace, table, outcome, tab)


def _results(workspace: Workspace, table: Upload, fit: Fit, tab: str) -> None:
    whole = data_source.unedited(workspace)[0].whole
    report.model_line(workspace, fit, len(whole.data.features))
    match tab:
        case "scores":
            report.scores(fit)
        case "mistakes":
            report.mistakes(fit, table)
        case "support":
            report.support_vectors(fit, table)
        case "predict":
            predicting.show(workspace, fit)
        case "download":
            downloads.show(fit, table, workspace.state.asked.data)
