"""The tabs of the page. Only the open one is computed."""

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import (
    columns_tab,
    model_line,
    predict_tab,
    rows_tab,
    scores_tab,
    table_picture,
    threshold,
)
from svm_playground.features.your_data.handover import tab as handover_tab
from svm_playground.features.your_data.matters import tab as matters_tab
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.ui import choices, late_search, readouts, training, uploading
from svm_playground.workspace.workspace import TABLE_TAB, Workspace

TITLES = {
    "picture": "Picture",
    "columns": "Columns",
    "scores": "Scores",
    "matters": "What matters",
    "rows": "Rows",
    "predict": "Predict",
    "download": "Download",
}


def show(workspace: Workspace, table: Upload) -> None:
    progress, tab = st.empty(), choices.value_of(TABLE_TAB)
    with choices.tabs(TABLE_TAB.name, TITLES, tab, TABLE_TAB.to):
        if tab == "columns":
            columns_tab.show(workspace, table)
            return
        if tab != "predict" and workspace.state.lacks_label:
            uploading.ask_for_label(table)
            return
        outcome, view = training.pictured(workspace, progress)
        if tab == "picture":
            table_picture.show(workspace, table, outcome, view)
        elif isinstance(outcome, Failure):
            readouts.failure(outcome)
            if tab == "predict":
                predict_tab.show(workspace, None)
        else:
            _results(workspace, table, outcome, tab)
    late_search.run(workspace, progress)


def take_in(workspace: Workspace) -> None:
    """Carry out what was done on the figures. The sidebar and Undo follow from that too."""
    table_picture.take_in(workspace)
    threshold.take_in(workspace)


def _results(workspace: Workspace, table: Upload, fit: Fit, tab: str) -> None:
    model_line.show(workspace, fit)
    match tab:
        case "scores":
            scores_tab.show(workspace, fit)
        case "matters":
            matters_tab.show(workspace, fit)
        case "rows":
            rows_tab.show(
                workspace, fit, workspace.preparer.all_rows(workspace.state.asked.data, table)
            )
        case "predict":
            predict_tab.show(workspace, fit)
        case "download":
            handover_tab.show(workspace, fit, table)
