"""The Python side of the component that draws every figure: web/modules/canvas.js."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from svm_playground.picture.theme import Figure
from svm_playground.server.previews import Frame, Preview, Trial
from svm_playground.ui import components, session
from svm_playground.workspace.actions import Action
from svm_playground.workspace.inputs import Op
from svm_playground.workspace.workspace import Workspace


def receive(key: str, action_for: Callable[[Op], Action | None]) -> list[Op]:
    """Carry out what has been done on a canvas since the last call, each operation exactly once."""
    workspace, mail = session.workspace(), (st.session_state.get(key) or {}).get("mail")
    with workspace.lock:
        ops = workspace.inboxes[key].new_ops(mail)
        for action in filter(None, map(action_for, ops)):
            workspace.apply(action)
    return ops


def offer_preview(
    name: str,
    draw: Callable[[Trial], Frame],
    action_for: Callable[[Workspace, Op], Action | None] = lambda workspace, op: None,
) -> None:
    """`action_for` is that of the canvases that follow it. Neither may call Streamlit."""
    session.current().previews.offered[name] = Preview(draw, action_for)


def show(key: str, figure: Figure, summary: str, height: str = "320px", **options: Any) -> None:
    """Draw a figure. `summary` stands for it in a screen reader. The options are:

    - `tools`: names from web/tools.js, which act on the traces whose `meta` role is "points";
    - `actions`: names from web/toolbar.js, each with whether it is enabled;
    - `hint`: a line in place of the tool's own;
    - `subject`: a name for what is shown, which comes back with each operation;
    - `scene`: the name of a scene. When another is opened, the picture scrolls into sight;
    - `preview`: the name of the preview whose frames have a figure for this canvas;
    - `view`: the home window, zoom and aspect, which turn on zooming;
    - `film`: a `Film`, for a figure with `keyed` values, and `player`, to show its controls;
    - `isUnfolded`: whether the picture is, which also turns on the button Unfold;
    - `hasModel`: whether there is one to unfold;
    - `isTied`: true if a held point cannot go wherever the pointer does, so only frames move it;
    - `spots`: in three dimensions, each point's place on the sheet that it is dragged along;
    - those of `editing.palette`.
    """
    now = session.current()
    data: dict[str, Any] = {"tools": (), "actions": {}, "classes": ()} | options
    data |= {"key": key, "figure": figure, "summary": summary, "height": height}
    data |= {"receipt": now.workspace.inboxes[key], "moves": now.moves if "preview" in data else 0}
    components.mount("canvas", key, data, on_mail_change=lambda: None)
