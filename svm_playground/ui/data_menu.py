"""The menu Data. The tables that this server shares come first."""

from collections.abc import Iterable

import streamlit as st

from svm_playground.settings import DATASETS, SHARED, SPECS
from svm_playground.ui import session
from svm_playground.workspace.actions import Action, Change, OpenSharedTable
from svm_playground.workspace.workspace import Workspace

PREFIX = f"{SHARED} "  # before a file's name, which could be that of a toy


def show(workspace: Workspace, datasets: Iterable[str]) -> None:
    value, table = workspace.settings.data.dataset, workspace.state.table
    titles = {PREFIX + name: name for name in workspace.shared_names}
    titles |= {name: DATASETS[name] for name in datasets if name != SHARED}
    shown = PREFIX + table.name if value == SHARED and table else value
    st.selectbox(
        SPECS["dataset"].label,
        list(titles),
        list(titles).index(shown),
        titles.__getitem__,
        help=SPECS["dataset"].help,
        **session.bound("dataset", shown, _action_for, titles),
    )


def _action_for(key: str) -> Action:
    is_shared = key.startswith(PREFIX)
    return OpenSharedTable(key.removeprefix(PREFIX)) if is_shared else Change({"dataset": key})
