"""The top of the page: what is open, and how to open something else."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.sample_table import CREDIT
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import columns_tab, other_tables
from svm_playground.features.your_data.steps_taken import WARNINGS_ON_TOP
from svm_playground.model.tasks import TASKS
from svm_playground.settings import SAMPLE, UPLOAD
from svm_playground.ui import choices, downloads, session, sharing, text, uploading
from svm_playground.workspace.actions import (
    Change,
    CloseTable,
    DismissProblem,
    OpenTable,
    ReadAgain,
)
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

INVITATION = f"**Upload your own table:** {uploading.FORMATS}."
KEPT = (
    "It stays in the server's memory, for this browser tab alone, until you close it or for up to "
    f"{uploading.KEPT} after you leave."
)
FOR_ALL = "This server offers it to every visitor. What you change here is yours alone."
PASTE_PANEL = Choice("paste", False)


def show(workspace: Workspace) -> None:
    table, is_sample = workspace.state.table, workspace.settings.data.dataset == SAMPLE
    key = "intake" if table and not is_sample else "first_intake"
    about, boxes = st.columns([5, 4], vertical_alignment="center")
    with boxes.container(key=key, horizontal=True, vertical_alignment="center", wrap=False):
        uploading.file_box()
        _paste_box()
    with about.container(gap=None, key="opened"):
        if table is None:
            st.markdown(INVITATION)
            sample = session.on_click(Change({"dataset": SAMPLE}))
            st.button("See a sample table instead", type="tertiary", **sample)
        elif is_sample:
            _about_sample(workspace, table)
        else:
            _about_upload(workspace, table)
    with st.container(gap="xsmall"):
        uploading.problem(workspace)
        if is_sample and workspace.lost_table:
            message = uploading.lost_table_message(workspace)
            uploading.dismissible(message, "lost", DismissProblem(), is_error=False)
        if table is not None:
            other_tables.overview(table)
            columns_tab.warnings(table, table.warnings[:WARNINGS_ON_TOP], ReadAgain)


def _size(table: Upload) -> str:
    return wording.size(len(table), len(table.columns))


def _about_sample(workspace: Workspace, table: Upload) -> None:
    st.markdown(INVITATION)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f"Until then, here is a sample of {_size(table)}.", help=CREDIT, width="content")
        downloads.button("Download it", lambda: table.content, table.name, type="tertiary")
        _way_back(workspace)


def _way_back(workspace: Workspace) -> None:
    if (own := workspace.upload) is not None:
        back = session.on_click(Change({"dataset": UPLOAD}))
        st.button(f"Back to {text.literal(own.name)}", type="tertiary", **back)


def _about_upload(workspace: Workspace, table: Upload) -> None:
    label = TASKS[workspace.settings.data.task].label_column(table)
    aim = (
        f", predicting **{text.literal(label.name)}**"
        if label and not workspace.state.lacks_label
        else ""
    )
    st.markdown(f"**{text.literal(table.name)}**{aim}")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        is_shared = workspace.state.shows_shared
        st.caption(
            f"{table.format}, {_size(table)}.", help=FOR_ALL if is_shared else KEPT, width="content"
        )
        if is_shared:
            sharing.show(workspace, type="tertiary")
            _way_back(workspace)
            return
        with st.popover("Close it", type="tertiary").container(width=300):
            st.markdown("The server forgets this table and its settings. There is no undo.")
            st.button("Close and forget", type="primary", **session.on_click(CloseTable()))


def _paste_box() -> None:
    def receive() -> None:
        cells = OpenTable("Pasted cells", st.session_state["pasted"].encode())
        session.act(cells, PASTE_PANEL.to(False))

    with (
        choices.panel("Paste", PASTE_PANEL, icon=":material/content_paste:"),
        st.form("cells", border=False),
    ):
        st.text_area("Cells copied from a spreadsheet", key="pasted", height=200, width=420)
        st.form_submit_button("Use these cells", type="primary", on_click=receive)
