"""What the server does once, for all visitors."""

import gc
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser

from svm_core.warm_up import warm_up
from svm_playground.cli import FILE_VARIABLE
from svm_playground.data.upload import Upload, open_upload
from svm_playground.server import addresses, streamlit_private, web_files


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = 0  # No upload goes to a temporary file, however large.
    streamlit_private.stop_outside_lookup()
    warming_up()
    threading.Thread(target=web_files.content, args=(web_files.PLOTLY, True), daemon=True).start()
    if url := streamlit_private.own_url():
        print(addresses.welcome(url), flush=True)
        if not st.get_option("server.headless"):
            streamlit_private.open_browser(url)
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


@cache
def command_line_table() -> Upload | None:
    """Return the FILE of `svm-playground FILE`, which every visitor of this server starts with."""
    if path := os.environ.get(FILE_VARIABLE):
        return open_upload(Path(path).name, Path(path).read_bytes())
    return None
