"""What the server does once, for all visitors."""

import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from svm_core.warm_up import is_compiled, warm_up
from svm_playground.cli import FILE_VARIABLE
from svm_playground.data.upload import Upload, open_upload
from svm_playground.server import streamlit_private


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    warming_up()
    streamlit_private.open_browser()
    yield


@cache
def warming_up() -> tuple[threading.Thread, bool]:
    """Start loading the compiled solver. Also say if it has to compile."""
    must_compile = not is_compiled()
    thread = threading.Thread(target=_prepare, daemon=True)
    thread.start()
    return thread, must_compile


def _prepare() -> None:
    """Not for a visitor's thread, which threadpoolctl would keep, with all their data."""
    threadpool_limits(1)  # Visitors share the cores; within one fit, more threads gain little.
    warm_up()


@cache
def command_line_table() -> Upload | None:
    """The FILE of `svm-playground FILE`, which every visitor of this server starts with."""
    if path := os.environ.get(FILE_VARIABLE):
        return open_upload(Path(path).name, Path(path).read_bytes()).with_fallback_label()
    return None
