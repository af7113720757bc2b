"""What the server does once, for all visitors."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import streamlit as st
from starlette.formparsers import MultiPartParser

from svm_core.warm_up import warm_up
from svm_playground.server import addresses, streamlit_private, web_files
from svm_playground.server.own_table import OWN_TABLE
from svm_playground.server.shared_folder import shared_tables


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = 0  # No upload goes to a temporary file, however large.
    streamlit_private.stop_outside_lookup()
    shared_tables()
    warming_up()
    threading.Thread(target=web_files.content, args=(web_files.PLOTLY, True), daemon=True).start()
    if url := streamlit_private.own_url():
        print(addresses.welcome(url, OWN_TABLE.query), flush=True)
        if not st.get_option("server.headless"):
            streamlit_private.open_browser(url + OWN_TABLE.query)
    yield


@cache
def warming_up() -> tuple[threading.Thread, threading.Event]:
    """Start loading the compiled solver. The event is set if it turns out to need compiling."""
    compiling = threading.Event()
    thread = threading.Thread(target=_prepare, args=[compiling], daemon=True)
    thread.start()
    return thread, compiling


def _prepare(compiling: threading.Event) -> None:
    warm_up(compiling.set)
    gc.freeze()  # A collection stalls every frame. It need not search the libraries again.
