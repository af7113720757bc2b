"""What surrounds every page: navigation, style, and the start of each run."""

import threading
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from svm_core.warm_up import is_compiled, warm_up
from svm_playground.server import memory_cleanup
from svm_playground.ui import canvas, controls, state, uploading
from svm_playground.ui.visitor import Visitor

WEB = Path(__file__).parent / "web"
FEATURES = Path(__file__).parents[1] / "features"
# Each menu's pages, as (file name and URL, title).
PAGES = {
    "": [
        ("playground", "Playground"),
        ("your_data", "Your data"),
        ("by_hand", "By hand"),
        ("tune", "Tune"),
        ("compare", "Compare"),
    ],
    "Learn": [
        ("margin", "Margin"),
        ("soft_margin", "Soft margin"),
        ("dual", "Dual"),
        ("kernel_trick", "Kernel trick"),
        ("solver", "Solver"),
    ],
}

_inside: ContextVar[bool] = ContextVar("inside", default=False)


def run(folder: Path) -> None:
    st.set_page_config(
        page_title="SVM Playground",
        page_icon=str(WEB / "icon.svg"),
        layout="wide",
        initial_sidebar_state=310,
    )
    menus = {
        menu: [st.Page(folder / f"{name}.py", title=title) for name, title in pages]
        for menu, pages in PAGES.items()
    }
    page = st.navigation(menus, position="hidden" if st.context.is_embedded else "top")
    if not st.context.is_embedded:
        st.logo(str(WEB / "logo.svg"), icon_image=str(WEB / "icon.svg"))
    st.html(WEB / "style.css")
    st.html(WEB / "canvas.css")
    with st.container(key="backstage"):
        canvas.load_scripts()
    _wait_for_solver()
    visitor = state.visitor()
    if visitor.page is None and (upload := uploading.from_command_line()):
        visitor.upload = upload
        if not page.url_path and not st.query_params:
            st.switch_page(folder / "your_data.py")
    memory_cleanup.begin_run(visitor.upload)
    state.begin_run(page.url_path)
    _presentation(visitor)
    token = _inside.set(True)
    try:
        page.run()
    finally:
        _inside.reset(token)


def _presentation(visitor: Visitor) -> None:
    with st.container(key="present_switch"):
        if not st.context.is_embedded:
            controls.toggle("present", help=None)
    if visitor.settings.display.present:
        st.html(WEB / "present.css")


def enter(page_file: str) -> None:
    """The first call of every page.

    Until `st.navigation` has run once, Streamlit serves a file in `pages/` without `app.py`.
    """
    if not _inside.get():
        run(Path(page_file).parent)
        st.stop()


@cache
def _warming_up() -> tuple[threading.Thread, bool]:
    """Start loading the compiled solver, once for the process. Also say if it has to compile."""
    must_compile = not is_compiled()
    thread = threading.Thread(target=_prepare, daemon=True)
    thread.start()
    return thread, must_compile


def _prepare() -> None:
    """Not for a visitor's thread, which threadpoolctl would keep, with all their data."""
    threadpool_limits(1)  # Visitors share the cores; within one fit, more threads gain little.
    warm_up()


def _wait_for_solver() -> None:
    thread, must_compile = _warming_up()
    slot = st.empty()
    if must_compile and thread.is_alive():
        message = "Compiling the solver for this computer. This happens once, after installing."
        with slot, st.spinner(message, show_time=True):
            thread.join()
    thread.join()
