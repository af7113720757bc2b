"""Giving memory back. Left alone, Streamlit would keep

- every file that a visitor has sent, even after its box has gone from the page;
- a departed visitor's session, until somebody else leaves later on.

Neither has a public remedy. `python -m benchmarks memory` shows whether ours still work.
"""

import asyncio
import ctypes
import gc
import sys
import threading
from contextlib import suppress

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

SWEEP_DELAY = 5.0  # seconds. A sweep stalls everybody for a moment, so one serves many requests.

_closing: dict[str, asyncio.TimerHandle] = {}  # by session
_sweep_is_due = threading.Lock()

pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own holds on to what a table has freed.


def begin_run(upload: object) -> None:
    """Drop the files that no box shows any longer, and see to the visitor's leaving."""
    context = get_script_run_ctx()
    assert context
    _on_disconnection(context.session_id)
    now = st.session_state.to_dict()
    files = {value.file_id for value in now.values() if isinstance(value, UploadedFile)}
    earlier_files, earlier_upload = now.get("to_tidy", (files, id(upload)))
    st.session_state["to_tidy"] = files, id(upload)
    for file in earlier_files - files:
        context.uploaded_file_mgr.remove_file(context.session_id, file)  # type: ignore[attr-defined]
    if earlier_files - files or earlier_upload != id(upload):
        _sweep_soon()


def _close_later(session: str) -> None:
    """A broken connection may come back, so wait for nearly as long as Streamlit promises to."""
    with suppress(RuntimeError):  # Only a real server has an event loop here.
        loop = asyncio.get_running_loop()
        if earlier := _closing.get(session):
            earlier.cancel()
        delay = st.get_option("server.disconnectedSessionTTL") - 2
        _closing[session] = loop.call_later(delay, _close, session)


@st.cache_resource(scope="session", on_release=_close_later, show_spinner=False)
def _on_disconnection(session: str) -> str:
    return session


def _close(session: str) -> None:
    del _closing[session]
    server = runtime.get_instance()
    if server.is_active_session(session):
        return
    _sweep_soon()
    kept = server._session_mgr.get_session_info(session)
    server.close_session(session)
    if kept:  # Streamlit's main loop still points to the last session that it served, so empty it.
        SessionState.__init__(kept.session.session_state)
        kept.session._fragment_storage.clear()


def _sweep_soon() -> None:
    if _sweep_is_due.acquire(blocking=False):
        timer = threading.Timer(SWEEP_DELAY, _sweep)
        timer.daemon = True
        timer.start()


def _sweep() -> None:
    """Free the cycles of references, then make the allocators return what is free."""
    _sweep_is_due.release()
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # Only glibc has it.
            ctypes.CDLL(None).malloc_trim(0)
