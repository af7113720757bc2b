"""What the visitor sees while a page predicts or draws for long."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.server.fit_scheduler import TIME_LIMIT, TooSlowError, taking_turns

STOP = "Change any control to stop."
SHOWN_EVERY = 0.25  # seconds
BRIEF = 0.1  # seconds. A shorter job gets no bar.
TOO_SLOW = (
    f"Stopped: this model needs over {TIME_LIMIT:.0f} s to predict or draw so much. Use fewer "
    "rows, columns or classes. For a very long table, download the model and predict in Python."
)


def shown_in(slot: DeltaGenerator) -> AbstractContextManager[None]:
    """Long work inside it shows its progress, takes turns, and raises at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    begun = due = time.monotonic()
    is_shown, earlier = False, 0  # A picture takes several jobs, which must not look like a loop.

    def show(share: float | None) -> None:
        nonlocal due, is_shown, earlier
        now = time.monotonic()
        if share is None:
            if is_shown:
                slot.empty()
                earlier += 1
            due, is_shown = max(now + BRIEF, begun + SHOWN_EVERY), False
        elif now > due:
            part = f", part {earlier + 1}" if earlier else ""
            done = f" out predictions{part}: {share:.0%}" if share else ""
            slot.progress(share, f"Working{done}. {STOP}")
            due, is_shown = now + SHOWN_EVERY, True

    return taking_turns(TIME_LIMIT, show)


@contextmanager
def watched(part: str | None) -> Iterator[None]:
    """The same for a page, or a part of one. The bar floats over it."""
    slot = st.container(key=f"long_work {part}").empty()
    try:
        with shown_in(slot):
            yield
    except TooSlowError:
        st.warning(TOO_SLOW)
    slot.empty()
