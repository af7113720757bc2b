"""The tab that lists rows: the model's mistakes, or its support vectors."""

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import rows
from svm_playground.features.your_data.listings import Listing
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.ui import choices
from svm_playground.workspace.workspace import Workspace

SUPPORT = "Support vectors"


def show(workspace: Workspace, fit: Fit, table: Upload) -> None:
    describer = describer_of(fit.split.data)
    with st.container(horizontal=True, vertical_alignment="center"):
        kinds = describer.mistakes_title, SUPPORT
        kind = choices.buttons("Rows to list", "listed_rows", kinds, describer.mistakes_title)
        find = describer.support_vectors if kind == SUPPORT else describer.mistakes
        report = workspace.preparer.remember(kind, fit, lambda: find(fit))
        rows.say(report.summary)
    if len(report.findings):
        if report.caption:
            st.caption(report.caption)
        rows.show(Listing(report.findings, table), report.file_name)
