"""What the visitor sees while a page predicts or draws for long."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.server.fit_scheduler import TIME_LIMIT, TooSlowError, taking_turns

STOP = "Change any control to stop."
SHOWN_EVERY = 0.25  # seconds
TOO_SLOW = (
    f"Stopped: this model needs over {TIME_LIMIT:.0f} s to predict or draw so much. Use fewer "
    "rows, columns or classes. For a very long table, download the model and predict in Python."
)


def shown_in(slot: DeltaGenerator, doing: str) -> AbstractContextManager[None]:
    """Long work inside it shows its progress, takes turns, and raises at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    shown = time.monotonic()

    def show(share: float, seconds: float) -> None:
        nonlocal shown
        if seconds > SHOWN_EVERY and time.monotonic() - shown > SHOWN_EVERY:
            shown = time.monotonic()
            slot.progress(share, f"{doing}: {seconds:.0f} s of {TIME_LIMIT:.0f}. {STOP}")

    return taking_turns(TIME_LIMIT, show)


@contextmanager
def watched(part: str | None) -> Iterator[None]:
    """The same for a page, or a part of one. The bar floats over it."""
    slot = st.container(key=f"long_work {part}").empty()
    try:
        with shown_in(slot, "Predicting and drawing"):
            yield
    except TooSlowError:
        st.warning(TOO_SLOW)
    slot.empty()
