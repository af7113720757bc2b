"""What the server does once, for all visitors.

It answers before the slow libraries are imported, so that a browser can load its page meanwhile.
"""

import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser

from svm_playground.server import addresses, streamlit_private, web_files
from svm_playground.server.own_table import OWN_TABLE


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = 0  # No upload goes to a temporary file, however large.
    streamlit_private.stop_outside_lookup()
    streamlit_private.remember_theme()
    loading()
    threading.Thread(target=web_files.content, args=(web_files.PLOTLY, True), daemon=True).start()
    if url := streamlit_private.own_url():
        print(addresses.welcome(url, OWN_TABLE.query), flush=True)
        if not st.get_option("server.headless"):
            streamlit_private.open_browser(url + OWN_TABLE.query)
    yield


@cache
def loading() -> Future[None]:
    """Wait for this before importing more. Two threads that import at once can fail."""
    return ThreadPoolExecutor(1, "loading").submit(_load)


def _load() -> None:
    from svm_playground.server.compiling import compiler
    from svm_playground.server.shared_folder import shared_tables

    import_module("svm_playground.server.previews")  # It brings the rest of the slow libraries.
    shared_tables()
    compiler()
