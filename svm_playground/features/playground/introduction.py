"""The line above the picture, which says what it shows and offers the tour."""

import streamlit as st

from svm_playground.model.describers import DESCRIBERS
from svm_playground.ui import pages
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    with st.container(key="introduction", horizontal=True, vertical_alignment="center"):
        purpose = DESCRIBERS[workspace.settings.data.task].purpose
        st.markdown(f"A **support vector machine** (SVM) {purpose}", width="content")
        pages.link(pages.TOUR, "Take the tour", icon=":material/arrow_forward:")
