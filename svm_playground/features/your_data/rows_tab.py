"""The tab that lists rows: the model's mistakes, or its support vectors."""

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import listing_grid, row_images
from svm_playground.features.your_data.listings import Listing
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import RowReport
from svm_playground.model.fits.fit import Fit
from svm_playground.ui import choices, text
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

SUPPORT = "Support vectors"
REPORTS = Slot[RowReport]()


def show(workspace: Workspace, fit: Fit, table: Upload) -> None:
    describer = describer_of(fit.split.data)
    with st.container(horizontal=True, vertical_alignment="center"):
        kinds = describer.mistakes_title, SUPPORT
        kind = choices.buttons("Rows to list", Choice("listed_rows", kinds[0]), kinds)
        find = describer.support_vectors if kind == SUPPORT else describer.mistakes
        report = workspace.cache.remember(REPORTS, fit, lambda: find(fit), kind)
        st.markdown(text.markdown(report.summary))
    if len(report.findings):
        if fit.split.data.pixels:
            st.html(row_images.gallery(fit, report.findings))
            st.caption(row_images.caption(report.findings))
        if report.caption:
            st.caption(report.caption)
        listing_grid.show(Listing(report.findings, table), report.file_name)
