"""What the visitor sees while a page trains, predicts or draws for long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.pauses import FitReport
from svm_playground.server.jobs import TIME_LIMIT, Job, TooSlowError

STOP = "Change any control to stop."
SHOWN_EVERY = 0.25  # seconds
BRIEF = 0.1  # seconds. A shorter loop gets no bar.
TOO_SLOW = (
    f"Stopped: this model needs over {TIME_LIMIT:.0f} s to predict or draw so much. Use fewer "
    "rows, columns or classes. For a very long table, download the model and predict in Python."
)


class ProgressBar:
    """This shows a job's progress in a slot of the page, once the job has lasted for a while.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """

    def __init__(self, slot: DeltaGenerator) -> None:
        self.slot, self.begun = slot, time.monotonic()
        self.due, self.is_shown = self.begun + SHOWN_EVERY, False
        self.earlier_loops = 0  # A picture takes several, which must not look like the same one.

    def __call__(self, job: Job) -> None:
        now, news = time.monotonic(), job.news
        if job.is_waiting:
            self.slot.progress(0, f"Waiting for other visitors' fits to end. {STOP}")
        elif news is None:
            if self.is_shown:
                self.slot.empty()
                self.earlier_loops += 1
            self.due, self.is_shown = max(now + BRIEF, self.begun + SHOWN_EVERY), False
        elif now > self.due:
            self.due, self.is_shown = now + SHOWN_EVERY, not isinstance(news, FitReport)
            if isinstance(news, FitReport):
                work = f"{news.steps:,} steps, {news.seconds:.0f} s of {TIME_LIMIT:.0f}"
                self.slot.progress(news.share, f"Training: {work}. {STOP}")
            else:
                part = f", part {self.earlier_loops + 1}" if self.earlier_loops else ""
                done = f" out predictions{part}: {news:.0%}" if news else ""
                self.slot.progress(news, f"Working{done}. {STOP}")


@contextmanager
def watched(part: str | None) -> Iterator[None]:
    """Draw a page, or a part of one, as a job. The bar floats over it."""
    slot = st.container(key=f"long_work {part}").empty()
    try:
        with Job(ProgressBar(slot), loop_limit=TIME_LIMIT).watching():
            yield
    except TooSlowError:
        st.warning(TOO_SLOW)
    slot.empty()
