"""The named scenes: a menu in the sidebar, and a row of buttons under the picture."""

from dataclasses import replace

import streamlit as st

from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.presets import PRESETS, matching
from svm_playground.workspace.scene import Marks


def menu(visitor: Visitor) -> None:
    """It names a scene for as long as the controls and the points match it."""
    st.session_state["preset"] = name = matching(visitor.settings, visitor.history.drawing)
    st.selectbox(
        "Scene",
        list(PRESETS),
        index=list(PRESETS).index(name) if name else None,
        format_func=lambda name: PRESETS[name].title,
        placeholder="Try a scene",
        key="preset",
        on_change=_open,
        args=(visitor, "preset"),
        label_visibility="collapsed",
    )


def buttons(visitor: Visitor) -> None:
    st.session_state["scene_buttons"] = matching(visitor.settings, visitor.history.drawing)
    st.pills(
        "Scenes to try",
        list(PRESETS),
        format_func=lambda name: PRESETS[name].title,
        key="scene_buttons",
        on_change=_open,
        args=(visitor, "scene_buttons"),
        wrap=True,
    )


def is_named() -> bool:
    return st.session_state.get("preset") is not None


def is_outdated(visitor: Visitor) -> bool:
    """Whether the menu names a scene that has since been changed."""
    now = matching(visitor.settings, visitor.history.drawing) if is_named() else None
    return st.session_state.get("preset") != now


def _open(visitor: Visitor, key: str) -> None:
    """A pinned boundary stays, to compare with."""
    if not (name := st.session_state[key]):
        return
    scene, drawing, axes = PRESETS[name].scene, visitor.history.drawing, visitor.marked
    display = visitor.settings.display
    has_edits = drawing and not matching(visitor.settings, drawing)
    visitor.open(
        replace(
            scene,
            settings=scene.settings.but(present=display.present, live=display.live),
            marks=Marks(ghost=visitor.marks.ghost),
        ),
        ["Your edits are set aside. Undo brings them back."] if has_edits else [],
    )
    visitor.marked = axes
