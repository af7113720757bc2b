"""Taking in a visitor's table, and what is said when that fails."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.label import is_unmarked
from svm_playground.data.reading.parts import TEST
from svm_playground.data.upload import Upload
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.model_width import most_rows
from svm_playground.model.tasks import TASKS
from svm_playground.server.kept_workspaces import KEPT_SECONDS
from svm_playground.settings import SPECS
from svm_playground.ui import choices, pages, session, text
from svm_playground.workspace.actions import (
    Action,
    Change,
    DismissProblem,
    DropLabel,
    EndUse,
    OpenTable,
    ReturnToEarlierTable,
    SetRoles,
)
from svm_playground.workspace.searching import TWO_COLUMNS
from svm_playground.workspace.workspace import YOUR_DATA, Workspace

FORMATS = "CSV, Excel, Parquet, MATLAB, ARFF or LIBSVM"
NO_LABEL = ""  # No column has this name.
KEPT = f"{KEPT_SECONDS // 60} minutes"


def file_box() -> None:
    choices.file_box(f"Your table: {FORMATS}", "file", OpenTable, label_visibility="collapsed")


def label_menu(workspace: Workspace) -> None:
    if (table := workspace.state.table) is None:
        return
    label = table.label_column.name if table.label_column else NO_LABEL
    names = [NO_LABEL, *table.column_names]
    st.selectbox(
        DESCRIBERS[workspace.settings.data.task].label_title,
        names,
        index=names.index(label),
        format_func=lambda name: name or "No label",
        help="The column to predict. A table with no label can be searched for outliers.",
        **session.bound("label", label, _use_label, options=(table.name, names)),
    )


def _use_label(name: str) -> Action:
    return DropLabel() if name == NO_LABEL else SetRoles({name: Role.LABEL})


def other_labels(workspace: Workspace, table: Upload) -> None:
    """Where the guess was close, the others are one click away."""
    others = [table.column_names[k] for k in table.likely_labels if k != table.label]
    if table.label_column and not table.is_label_chosen and is_unmarked(table.label_column):
        others.append(NO_LABEL)
    label = TASKS[workspace.settings.data.task].label_column(table)
    if not (others and label and table.label in table.likely_labels):
        return
    with st.container(
        key="other_labels", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        st.caption("Or predict", width="content")
        for k, name in enumerate(others):
            use = session.on_click(_use_label(name))
            title = text.literal(wording.shortened(name, 24)) or "nothing: find outliers"
            st.button(title, key=f"other_label_{k}", **use)


def ask_for_label(table: Upload) -> None:
    assert table.label_column
    name = text.literal(wording.quoted(table.label_column.name))
    with st.container(border=True, width=620):
        st.markdown(
            f"**Which column do you want to predict?** Nothing in this table marks one. Our best "
            f"guess was {name}, and the other columns say nothing about it."
        )
        names = table.column_names
        tied = session.bound("asked_label", None, _use_label, options=(table.name, names))
        st.selectbox(
            "The column to predict", names, None, placeholder="Choose a column", width=300, **tied
        )
        st.button("None: find the unusual rows", **session.on_click(DropLabel()))


def ways_out(workspace: Workspace, table: Upload) -> None:
    """Offer the ways out from a table that cannot be trained on as it is."""
    settings, offers = workspace.state.asked.data, dict[str, Action]()
    if (earlier := workspace.earlier_table) is not None:
        offers[f"Back to {text.literal(earlier.name)}"] = ReturnToEarlierTable()
    if table.test_file is not None:
        offers["Hold out rows instead of a test file"] = EndUse(TEST)
    if (data := workspace.preparer.source(settings, table)) is not None:
        size = most_rows(data) // 2000 * 1000  # for training, and as many for testing
        if size >= SPECS["max_rows"].low:
            offers[f"Train on a sample of {size:,} rows"] = Change({"max_rows": size}, train=True)
        if data.numeric:
            offers["Train on two columns"] = Change(TWO_COLUMNS, train=True)
    elif len(table.columns) > 1:
        for task in TASKS[settings.task].fallbacks:
            offers[f"{SPECS['task'].options[task]} instead"] = Change({"task": task}, train=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, action in offers.items():
            st.button(label, **session.on_click(action))
        other_labels(workspace, table)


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
    if workspace.predict.model:
        title = f"{text.literal(workspace.predict.model_name)} is open under Predict"
        pages.link(YOUR_DATA, title, icon=":material/arrow_forward:")
    if (table := workspace.state.table) is not None:
        what = wording.count(len(table.warnings), "warning") if table.warnings else "details"
        title = f"{text.literal(table.name)}: see {what}"
        pages.link(YOUR_DATA, title, icon=":material/table:")
