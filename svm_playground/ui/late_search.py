"""The search for a large table's settings, which runs once its first picture is on the page."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.ui import long_work
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace import searching
from svm_playground.workspace.actions import EndSearch
from svm_playground.workspace.workspace import Workspace


def run(workspace: Workspace, place: DeltaGenerator) -> None:
    state = workspace.state
    if not (state.is_search_due and state.search):
        return
    work, stopped = (
        partial(searching.run, state, workspace.preparer),
        EndSearch(state.search.subject),
    )
    found = long_work.run("Searching for a better model", work, place, stopped)
    workspace.apply(stopped if isinstance(found, Refusal) else EndSearch(stopped.subject, found))
    st.rerun()
