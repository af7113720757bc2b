"""The ready-made scenes: a menu in the sidebar, and a row of buttons under the picture."""

from typing import Any

import streamlit as st

from svm_playground.ui import session
from svm_playground.workspace.actions import OpenPreset
from svm_playground.workspace.presets import PRESETS, matching
from svm_playground.workspace.workspace import Workspace


def menu(workspace: Workspace) -> None:
    """It names a scene for as long as the controls and the points match it."""
    name = matching(workspace.settings, workspace.state.drawing)
    st.selectbox(
        "Scene",
        list(PRESETS),
        index=list(PRESETS).index(name) if name else None,
        placeholder="Try a scene",
        label_visibility="collapsed",
        **_arguments("preset", name),
    )


def buttons(workspace: Workspace) -> None:
    name = matching(workspace.settings, workspace.state.drawing)
    st.pills(
        "Scenes to try", list(PRESETS), default=name, wrap=True, **_arguments("scene_buttons", name)
    )


def _arguments(widget: str, name: str | None) -> dict[str, Any]:
    tied = session.bound(widget, name, lambda new: OpenPreset(PRESETS[new].scene) if new else [])
    return tied | {"format_func": lambda name: PRESETS[name].title}
