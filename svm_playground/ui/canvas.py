"""Streamlit as a host of the canvas. Its other half is web/modules/streamlit_canvas.js."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from svm_playground.picture.canvas_message import CanvasMessage, Receipt
from svm_playground.server.previews import Frame, Gesture, Preview
from svm_playground.ui import components, session
from svm_playground.workspace.actions import Acknowledge, Action
from svm_playground.workspace.browser_reports import Op, new_ops
from svm_playground.workspace.workspace import Workspace


def receive(key: str, action_for: Callable[[Op], Action | None]) -> list[Op]:
    """Carry out what has been done on a canvas since the last call, each operation exactly once."""
    workspace, mail = session.workspace(), (st.session_state.get(key) or {}).get("mail") or {}
    with workspace.lock:
        if ops := new_ops(mail, receipt := workspace.receipt(key)):
            taken = Receipt(receipt.session, mail["client"], ops[-1]["serial"])
            workspace.apply(Acknowledge(key, taken))
        for action in filter(None, map(action_for, ops)):
            workspace.apply(action)
    return ops


def offer_preview(
    name: str,
    draw: Callable[[Gesture], Frame],
    action_for: Callable[[Workspace, Op], Action | None] = lambda workspace, op: None,
) -> None:
    """`action_for` is that of the canvases that follow it. Neither may call Streamlit."""
    session.current().previews.offered[name] = Preview(draw, action_for)


def show(message: CanvasMessage) -> None:
    now = session.current()
    moves = now.moves if message.preview else 0
    message = replace(message, receipt=now.workspace.receipt(message.key), moves=moves)
    components.mount("streamlit_canvas", message.key, message, on_mail_change=lambda: None)
