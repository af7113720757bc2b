"""What surrounds every page: navigation, style, and the start of each run."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.server.compiling import compiler
from svm_playground.ui import components, connection, controls, pages, session, undo
from svm_playground.workspace.workspace import PLAYGROUND, Workspace

WEB = Path(__file__).parent / "web"
FEATURES = Path(__file__).parents[1] / "features"
COMPILING = "Compiling the solver for this computer. Each new version does this once."


def run() -> None:
    st.set_page_config(
        page_title="SVM Playground",
        page_icon=str(WEB / "icon.svg"),
        layout="wide",
        initial_sidebar_state=310,
    )
    menus = {
        menu: [st.Page(pages.file_of(name), title=title) for name, title in entries]
        for menu, entries in pages.PAGES.items()
    }
    page = st.navigation(menus, position="hidden" if st.context.is_embedded else "top")
    if not st.context.is_embedded:
        st.logo(str(WEB / "logo.svg"), icon_image=str(WEB / "icon.svg"))
    st.html(WEB / "style.css")
    st.html(WEB / "canvas.css")
    st.html(WEB / "cards.css")
    st.html(WEB / "controls.css")
    backstage, waiting = st.container(key="backstage"), st.empty()
    with _waiting_for_solver(waiting), backstage:  # Opening a table already trains.
        now = connection.begin_run(page.url_path or PLAYGROUND)
        undo.listen(now.workspace if now else None)
        components.mount("start", "start", {"ticket": now and now.previews.ticket})
        if now is None:
            return
    if now.workspace.page != PLAYGROUND or not compiler().spares(now.workspace.state.asked):
        while compiler().thread.is_alive():
            with _waiting_for_solver(waiting):
                compiler().thread.join(None if compiler().has_work.is_set() else 0.1)
    session.publish()
    notice_slot = st.container(key="notices").empty()
    _show_notices(now.workspace, notice_slot)
    with session.drawing():
        _corner(now.workspace)
        page.run()
    _show_notices(now.workspace, notice_slot)  # The page may have changed them.


def _corner(workspace: Workspace) -> None:
    with st.container(key="corner", horizontal=True, vertical_alignment="center", wrap=False):
        if not st.context.is_embedded:
            if undo.has_buttons(workspace):
                undo.buttons(workspace)
            controls.toggle("present", help=None)
    if workspace.settings.display.present:
        st.html(WEB / "present.css")


@contextmanager
def _waiting_for_solver(slot: DeltaGenerator) -> Iterator[None]:
    """Say why the work inside waits, if it is the compiler that holds it up."""
    if compiler().has_work.is_set() and compiler().thread.is_alive():
        with slot, st.spinner(COMPILING, show_time=True):
            yield
    else:
        yield


def _show_notices(workspace: Workspace, slot: DeltaGenerator) -> None:
    """Draw the notices, which fade after a while.

    The stamp makes words that are said a second time show again.
    Streamlit's own toasts cannot be taken back, so they would stay after Undo had made them untrue.
    """
    lines = "".join(f"<p>{html.escape(line)}</p>" for line in dict.fromkeys(workspace.notices))
    stamp = f"{workspace.changes}-{len(workspace.notices)}" if lines else ""
    slot.html(f'<div class="svm-notices" role="status" data-stamp="{stamp}">{lines}</div>')
