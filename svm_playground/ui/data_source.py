"""The workspace's data as a page needs it: ready to train on, with axes to show it on."""

import streamlit as st

from svm_playground.model.split import Split
from svm_playground.picture.view import View
from svm_playground.ui import text, uploading
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.preparer import PreparedData
from svm_playground.workspace.workspace import YOUR_DATA, Workspace

VIEW = Slot[View]()


def has_data(workspace: Workspace) -> bool:
    """Tell whether there is data to train on. If not, say what to do."""
    state = workspace.state
    if workspace.prepared is not None:
        return True
    if state.table is not None:
        st.error(text.literal(workspace.preparer.problem(state.asked.data, state.table)))
        uploading.ways_out(workspace, state.table)
    elif workspace.lost_table:
        st.warning(uploading.lost_table_message(workspace), icon=":material/history:")
    else:
        where = "above" if workspace.page == YOUR_DATA else "in the sidebar"
        st.info(f"Choose a file {where} to see its boundary. A link never holds a table.")
    return False


def unedited(workspace: Workspace) -> tuple[PreparedData, View]:
    prepared, anchor = workspace.prepared, workspace.state.anchor
    assert prepared is not None
    key = prepared, *anchor.items()
    return prepared, workspace.cache.remember(VIEW, key, lambda: prepared.view(anchor))


def edited(workspace: Workspace) -> tuple[Split, View]:
    prepared, view = unedited(workspace)
    split = workspace.drawing.on(prepared.split)
    return split, view if split is prepared.split else view.showing(split)
