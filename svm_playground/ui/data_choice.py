"""Choosing the data: a toy, a real table, a table that this server shares, or an upload."""

import streamlit as st

from svm_playground.data.toys import TOYS
from svm_playground.model.tasks import TASKS
from svm_playground.settings import DATASETS, SAMPLE, SHARED, SPECS, UPLOAD
from svm_playground.ui import icons, live_control, session
from svm_playground.workspace.actions import Action, Change, OpenSharedTable
from svm_playground.workspace.workspace import Workspace

PREFIX = f"{SHARED} "  # before a file's name, which could be that of a toy
COMMON_TOYS = 5


def tiles(workspace: Workspace) -> None:
    """Draw the task's first toys. All the other data is one click away."""
    data, spec = workspace.settings.data, SPECS["dataset"]
    names = [*TASKS[data.task].datasets(), data.dataset, UPLOAD]
    toys = {name: (DATASETS[name], icons.of_toy(name)) for name in names if name in TOYS}
    others = _titles(workspace, [name for name in names if name not in TOYS])
    others_with_icons = {
        k: (title, icons.UPLOAD if k == UPLOAD else icons.TABLE) for k, title in others.items()
    }
    live_control.tiles(
        spec.label,
        "dataset",
        toys | others_with_icons,
        _chosen(workspace),
        _action_for,
        help=spec.help,
        common=min(len(toys), COMMON_TOYS),
        groups={COMMON_TOYS: "More toys"} | {len(toys): "Tables"}
        if len(toys) > COMMON_TOYS
        else {},
    )


def tables(workspace: Workspace) -> None:
    """Draw a menu of tables, for a page that shows nothing else."""
    titles, shown, spec = _titles(workspace, [SAMPLE, UPLOAD]), _chosen(workspace), SPECS["dataset"]
    tied = session.bound("dataset", shown, _action_for, titles)
    st.selectbox(spec.label, list(titles), list(titles).index(shown), titles.__getitem__, **tied)


def _titles(workspace: Workspace, datasets: list[str]) -> dict[str, str]:
    titles = {PREFIX + name: name for name in workspace.shared_names}
    return titles | {name: DATASETS[name] for name in datasets if name != SHARED}


def _chosen(workspace: Workspace) -> str:
    value, table = workspace.settings.data.dataset, workspace.state.table
    return PREFIX + table.name if value == SHARED and table else value


def _action_for(key: str) -> Action:
    is_shared = key.startswith(PREFIX)
    return OpenSharedTable(key.removeprefix(PREFIX)) if is_shared else Change({"dataset": key})
