"""The start of each run: find this browser tab's workspace, and read the address if it leads."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from svm_playground.server import memory_cleanup, streamlit_private, table_budget
from svm_playground.server.compiling import compiler
from svm_playground.server.kept_workspaces import KEPT
from svm_playground.server.own_table import OWN_TABLE, PARAMETER
from svm_playground.server.previews import Previews
from svm_playground.server.shared_folder import shared_tables
from svm_playground.ui import pages, session
from svm_playground.ui.session import Session, Surroundings
from svm_playground.workspace.actions import Enter, OpenLink, OpenOwnTable, Tell
from svm_playground.workspace.workspace import PLAYGROUND, YOUR_DATA, Workspace

MODULES = Path(__file__).parent / "web" / "modules"
SLOW_START = (
    "The solver is compiling, once for each version. For half a minute, the picture is slow."
)
WRONG_TOKEN = "This address no longer opens a table. Use the one that the app gave when it started."


@cache
def script(name: str) -> str:
    return (MODULES / f"{name}.js").read_text(encoding="utf-8")


def begin_run(page: str) -> Session | None:
    """Return this browser tab's session, or None until the browser has said which tab it is."""
    now: Session | None = st.session_state.get("session")
    if now is None:
        now = _connect(page, _ask_browser_tab(table=None))
    else:
        session.receive()
        workspace = now.workspace
        if page != workspace.page:  # Streamlit has already dropped their values.
            now.widgets.remove(list(now.widgets.current))
            now.previews.clear()
        # At any other time, the address may merely lag behind what was last written to it.
        if streamlit_private.is_back_or_forward():
            workspace.apply(OpenLink(page, _query(), is_revisit=True))
        workspace.apply(Enter(page))
        _ask_browser_tab(
            workspace.lost_table if workspace.upload is None else workspace.upload.name
        )
    if now is not None:
        _keep(now)
        now.surroundings, now.redraws = Surroundings.of(now.workspace), None
    return now


def _ask_browser_tab(table: str | None) -> dict[str, Any]:
    """The tab answers with its key. It also notes its table's name, to tell if that is lost."""
    component = st.components.v2.component("browser_tab", js=script("browser_tab"))
    answer = component(key="browser_tab", data={"table": table}, on_hello_change=lambda: None)
    return answer.get("hello") or {}


def _connect(page: str, hello: dict[str, Any]) -> Session | None:
    key = str(hello.get("key"))
    if not re.fullmatch("[0-9a-f]{32}", key):
        return None
    query, original = _query(), KEPT.find(str(hello.get("copyOf")))
    kept = KEPT.find(key) or (original and original.copy())
    token = st.query_params.get(PARAMETER)
    own = OWN_TABLE.unlocked_by(token or "")
    workspace = kept or Workspace(own, table_budget.room, shared_tables())
    workspace.apply(OpenLink(page, query, last_table=str(hello.get("table", ""))))
    if own is not None and kept:
        workspace.apply(OpenOwnTable(own))
    elif token and own is None:
        workspace.apply(Tell(WRONG_TOKEN))
    if page == PLAYGROUND and compiler().spares(workspace.state.asked):
        workspace.apply(Tell(SLOW_START))
    previews = Previews(workspace, st.context.headers.get("origin"))
    st.session_state["session"] = now = Session(key, workspace, previews)
    starts_on_table = own is not None and page == PLAYGROUND and not query
    if (wanted := YOUR_DATA if starts_on_table else workspace.page or page) != page:
        # Before anything is drawn that could send a request from the old page.
        st.switch_page(pages.file_of(wanted))
    return now


def _query() -> dict[str, str]:
    """Return the address's parameters. The token stays here, so that no link can ever hold it."""
    return {name: value for name, value in st.query_params.items() if name != PARAMETER}


def _keep(now: Session) -> None:
    KEPT.keep(now.key, now.workspace, now.widgets.connection)
    memory_cleanup.watch_connection(now.key, now.widgets.connection)
    if now.table != (table := id(now.workspace.upload)):
        if now.table:
            memory_cleanup.sweep_soon()
        now.table = table
