"""One limit on the memory that the tables of all visitors take together."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
import streamlit as st

from svm_playground.cli import TABLE_MEMORY_VARIABLE
from svm_playground.data.dataset import DataError
from svm_playground.data.wording import number
from svm_playground.server.kept_workspaces import KEPT
from svm_playground.workspace.memory_claim import Claim

USUAL_MEGABYTES = psutil.virtual_memory().total // 4_000_000  # Fits and pictures need memory too.
READERS = threading.Semaphore(3)  # For a moment, reading takes more memory than the table keeps.

_claims: dict[object, float] = {}  # megabytes, for the files that are in no workspace yet
_lock = threading.Lock()


@contextmanager
def room() -> Iterator[Claim]:
    """Each claim replaces the one before, as more becomes known of the file."""
    reader, budget = object(), float(os.environ.get(TABLE_MEMORY_VARIABLE, USUAL_MEGABYTES))

    def claim(megabytes: float) -> None:
        with _lock:
            _claims[reader] = 0
            allowed = budget - sum(_claims.values()) - megabytes
            if not KEPT.shrink_to(allowed, grace=st.get_option("server.disconnectedSessionTTL")):
                raise DataError(_refusal(megabytes, budget))
            _claims[reader] = megabytes

    with READERS:
        try:
            yield claim
        finally:
            with _lock:
                _claims.pop(reader, None)


def _refusal(megabytes: float, budget: float) -> str:
    needs = f"It needs at least {number(megabytes, 2)} MB of memory"
    limit = f"the {number(budget, 6)} MB that this server has for all its visitors' tables"
    if megabytes > budget:
        return f"{needs}, which is more than {limit}. Use fewer rows or columns."
    return (
        f"{needs}, and too little is left of {limit}. "
        "Use fewer rows or columns, close a table that you have open, or try again later."
    )
