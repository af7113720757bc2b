"""The start of each run: find this browser tab's workspace, and read the address if it leads."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from svm_playground.server import memory_cleanup, start_up, streamlit_private
from svm_playground.server.kept_workspaces import KEPT
from svm_playground.ui import session
from svm_playground.ui.session import Frame, Session
from svm_playground.workspace.actions import Enter, OpenLink
from svm_playground.workspace.workspace import Workspace

MODULES = Path(__file__).parent / "web" / "modules"


@cache
def script(name: str) -> str:
    return (MODULES / f"{name}.js").read_text(encoding="utf-8")


def begin_run(page: str) -> Session | None:
    """None until the browser has said which tab it is."""
    now: Session | None = st.session_state.get("session")
    if now is None:
        now = _connect(page)
    else:
        session.receive()
        # At any other time, the address may merely lag behind what was last written to it.
        if streamlit_private.is_back_or_forward():
            now.workspace.apply(OpenLink(page, st.query_params.to_dict(), is_revisit=True))
        now.workspace.apply(Enter(page))
    if now is not None:
        _keep(now)
        now.frame, now.redraws = Frame.of(now.workspace), None
    return now


def ask_browser_tab(now: Session | None) -> None:
    """Draw the component that answers. It also notes the table's name, to tell if it is lost."""
    data = None
    if now is not None:
        upload = now.workspace.upload
        data = {"table": upload.name if upload is not None else now.workspace.lost_table}
    component = st.components.v2.component("browser_tab", js=script("browser_tab"))
    component(key="browser_tab", data=data, on_hello_change=lambda: None)


def _connect(page: str) -> Session | None:
    hello: dict[str, Any] = (st.session_state.get("browser_tab") or {}).get("hello") or {}
    key = str(hello.get("key"))
    if not re.fullmatch("[0-9a-f]{32}", key):
        return None
    query, original = st.query_params.to_dict(), KEPT.find(str(hello.get("copyOf")))
    workspace = KEPT.find(key) or (original and original.copy())
    workspace = workspace or Workspace(start_up.command_line_table())
    workspace.apply(OpenLink(page, query, last_table=str(hello.get("table", ""))))
    st.session_state["session"] = now = Session(key, workspace)
    return now


def _keep(now: Session) -> None:
    KEPT.keep(now.key, now.workspace, now.widgets.connection)
    memory_cleanup.watch_connection(now.key, now.widgets.connection)
    if now.table != (table := id(now.workspace.upload)):
        if now.table:
            memory_cleanup.sweep_soon()
        now.table = table
