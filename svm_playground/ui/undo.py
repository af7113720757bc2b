"""The ways back: the buttons Undo and Redo, their keys, and the browser's Back."""

import streamlit as st

from svm_playground.ui import connection, session
from svm_playground.ui.pages import COMPARE, TUNE
from svm_playground.workspace.actions import Redo, Undo
from svm_playground.workspace.workspace import PLAYGROUND, YOUR_DATA, Workspace


def has_buttons(workspace: Workspace) -> bool:
    """The Playground's picture has its own, and so has a lesson's."""
    lacks_picture = workspace.page == PLAYGROUND and workspace.prepared is None
    return lacks_picture or workspace.page in (YOUR_DATA, TUNE, COMPARE)


def buttons(workspace: Workspace) -> None:
    for name, keys, action in (("undo", "Ctrl+Z", Undo()), ("redo", "Ctrl+Shift+Z", Redo())):
        st.button(
            name.title(),
            key=name,
            icon=f":material/{name}:",
            help=keys,
            type="tertiary",
            disabled=not (workspace.can_undo if name == "undo" else workspace.can_redo),
            **session.on_click(action),
        )


def listen(workspace: Workspace | None) -> None:
    """Tune adds no steps for Back, so that Back takes the tuned model to the page before."""
    data = {
        "undoes": workspace is not None and has_buttons(workspace),
        "addsSteps": workspace is None or workspace.page != TUNE,
    }
    st.components.v2.component("going_back", js=connection.script("going_back"))(
        key="going_back",
        data=data,
        on_undo_change=lambda: session.act(Undo()),
        on_redo_change=lambda: session.act(Redo()),
    )
