"""The scenes and the challenges, beside the picture."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from svm_playground.ui import session
from svm_playground.workspace import challenges
from svm_playground.workspace.actions import OpenPreset
from svm_playground.workspace.challenges import CHALLENGES, Challenge
from svm_playground.workspace.presets import PRESETS, Preset, matching
from svm_playground.workspace.workspace import Workspace

COMMON = 5  # The other scenes are in a menu.
FIRST, OTHERS = (dict(list(PRESETS.items())[part]) for part in (slice(COMMON), slice(COMMON, None)))


def show(workspace: Workspace) -> None:
    """Draw the scenes to try.

    Each is marked for as long as the controls and the points match it.
    """
    scene = matching(workspace.settings, workspace.state.drawing)
    with st.container(key="things_to_try", gap="xsmall"):
        chosen = scene if scene in FIRST else None
        st.pills("Try a scene", default=chosen, wrap=True, **_tied("scene_buttons", FIRST, chosen))
        _menu("More scenes", "preset", OTHERS, scene)
        _menu("Take a challenge", "challenge", CHALLENGES, challenges.active(workspace.settings))


def _menu(label: str, name: str, offers: Mapping[str, Preset | Challenge], now: str | None) -> None:
    chosen = now if now in offers else None
    st.selectbox(
        label,
        index=list(offers).index(chosen) if chosen else None,
        placeholder=label,
        label_visibility="collapsed",
        filter_mode=None,  # so that a phone opens no keyboard
        **_tied(name, offers, chosen),
    )


def _tied(name: str, offers: Mapping[str, Preset | Challenge], now: str | None) -> dict[str, Any]:
    tied = session.bound(name, now, lambda new: OpenPreset(offers[new].scene) if new else [])
    return tied | {"options": list(offers), "format_func": lambda key: offers[key].title}
