"""Taking in a visitor's table, and what is said when that fails."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.upload import Role
from svm_playground.model.tasks import TASKS
from svm_playground.server.kept_workspaces import KEPT_SECONDS
from svm_playground.ui import choices, pages, session, text
from svm_playground.workspace.actions import Action, DismissProblem, OpenTable, SetRoles
from svm_playground.workspace.workspace import YOUR_DATA, Workspace

FORMATS = "CSV, TSV, Excel, Parquet, ARFF or LIBSVM text"
KEPT = f"{KEPT_SECONDS // 60} minutes"


def file_box() -> None:
    choices.file_box(f"Your table: {FORMATS}", "file", OpenTable, label_visibility="collapsed")


def label_menu(workspace: Workspace) -> None:
    if (table := workspace.state.table) is None:
        return
    names = table.column_names
    label = None if table.label is None else names[table.label]
    st.selectbox(
        "Label" if TASKS[workspace.settings.data.task].has_label else "Label, left out",
        names,
        index=table.label,
        help="The column to predict.",
        **session.bound(
            "label", label, lambda name: SetRoles({name: Role.LABEL}), options=(table.name, names)
        ),
    )


def dismissible(message: str, name: str, action: Action, is_error: bool = True) -> None:
    with st.container(key=f"dismissible_{name}"):
        (st.error if is_error else st.warning)(message)
        st.button("Dismiss", key=f"dismiss_{name}", type="tertiary", **session.on_click(action))


def problem(workspace: Workspace) -> None:
    if workspace.problem:
        dismissible(text.literal(workspace.problem), "file", DismissProblem())


def lost_table_message(workspace: Workspace) -> str:
    kept = " The model's settings are kept, but the label and the roles are guessed anew."
    kept = kept if workspace.state.awaits_file else ""
    return (
        f"**{text.literal(workspace.lost_table)} is no longer on the server,** which forgets a "
        f"table when it restarts, and at most {KEPT} after you leave. Open the file again.{kept}"
    )


def in_sidebar(workspace: Workspace) -> None:
    file_box()
    problem(workspace)
    if (table := workspace.state.table) is not None:
        what = wording.count(len(table.warnings), "warning") if table.warnings else "details"
        title = f"{text.literal(table.name)}: see {what}"
        pages.link(YOUR_DATA, title, icon=":material/table:")
