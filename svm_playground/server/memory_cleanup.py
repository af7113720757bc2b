"""Freeing a visitor's memory when they disconnect, or close a table.

`python -m benchmarks memory` shows whether it works.
"""

import asyncio
import ctypes
import gc
import sys
import threading
from contextlib import suppress

import pyarrow as pa
import streamlit as st

from svm_playground.server import streamlit_private
from svm_playground.server.kept_workspaces import KEPT, KEPT_SECONDS

SWEEP_DELAY = 5.0  # seconds. A sweep stalls everybody for a moment, so one serves many requests.

Connection = tuple[str, str, str | None]  # its workspace's key, its own name, and Streamlit's

_sweep_is_due = threading.Lock()

pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps what a table has freed.


def _on_disconnection(connection: Connection) -> None:
    """A broken connection may come back, so wait for nearly as long as Streamlit promises to."""
    key, name, session = connection
    KEPT.leave(key, name)
    grace = max(st.get_option("server.disconnectedSessionTTL") - 2, 0)
    with suppress(RuntimeError):  # Only a real server has an event loop here.
        loop = asyncio.get_running_loop()
        for delay in (grace, KEPT_SECONDS):
            loop.call_later(delay + 0.5, _free, session, grace)


@st.cache_resource(scope="session", on_release=_on_disconnection, show_spinner=False)
def watch_connection(key: str, name: str) -> Connection:
    """Every run calls this. Streamlit releases the result when the visitor disconnects."""
    return key, name, streamlit_private.session_id()


def _free(session: str | None, grace: float) -> None:
    if session:
        streamlit_private.close_session(session)
    KEPT.sweep(grace)
    sweep_soon()


def sweep_soon() -> None:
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
