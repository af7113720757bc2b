"""What the visitor sees while a page predicts or draws for long. A fit has a bar of its own."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from svm_playground.server.fit_scheduler import TIME_LIMIT, TooSlowError, taking_turns

STOP = "Change any control to stop."
SHOWN_EVERY = 0.25  # seconds
TOO_SLOW = (
    f"Stopped: this model needs over {TIME_LIMIT:.0f} s to predict or draw so much. Use fewer "
    "rows, columns or classes. For a very long table, download the model and predict in Python."
)


@contextmanager
def watched(part: str | None) -> Iterator[None]:
    """Long work inside it shows its progress, takes turns, and ends at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    slot, shown = st.container(key=f"long_work {part}").empty(), time.monotonic()

    def show(share: float, seconds: float) -> None:
        nonlocal shown
        if seconds > SHOWN_EVERY and time.monotonic() - shown > SHOWN_EVERY:
            shown = time.monotonic()
            slot.progress(
                share, f"Predicting and drawing: {seconds:.0f} s of {TIME_LIMIT:.0f}. {STOP}"
            )

    try:
        with taking_turns(TIME_LIMIT, show):
            yield
    except TooSlowError:
        st.warning(TOO_SLOW)
    slot.empty()
