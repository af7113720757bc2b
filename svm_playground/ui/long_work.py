"""Work of many fits. It shows its progress, takes turns with other visitors, and can be stopped."""

import math
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.dataset import DataError
from svm_playground.model.split import Split
from svm_playground.server.jobs import TIME_LIMIT, Job
from svm_playground.ui import session, text
from svm_playground.ui.progress_bar import SHOWN_EVERY
from svm_playground.workspace.actions import Action
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice

T = TypeVar("T")

UNASKED = 8.0  # seconds. Work that is likely to take longer waits for its button.
MOST_ROWS, MOST_VALUES = 2000, 100_000  # With more data than this, a series of fits waits too.
DONE = Slot[None]()  # Its key says which work has last run to its end.


class Refusal(NamedTuple):
    """This says why some work has no result."""

    message: str


def result(
    slot: Slot[T | Refusal],
    key: Hashable,
    title: str,
    seconds: float,
    work: Callable[[], T],
    part: str = "",
) -> T | None:
    """Return the work's result, which is remembered. Until there is one, the page says why.

    `title` is a command, such as "Cross-validate", and `seconds` a guess at how long it takes.
    """
    workspace, place, name = session.workspace(), st.empty(), f"{id(slot)} {part}"
    stopped = Choice[int | None](f"stopped {name}", None)
    wait = f" (about {max(round(seconds, -1), 10):.0f} s)" if seconds > UNASKED else ""

    def ask() -> bool:
        if not wait and workspace.choices[stopped] != hash(key):
            return True
        return place.button(title + wait, key=f"start {title}", icon=":material/play_arrow:")

    def remembered() -> T | Refusal:
        compute = partial(run, title, work, place, stopped.to(hash(key)))
        return workspace.cache.remember(slot, key, compute, part)

    if isinstance(found := _once_asked(name, key, ask, remembered), Refusal):
        place.warning(text.literal(found.message))
        return None
    return found


def fits_on_page(
    name: str, split: Split, key: Hashable, fits: int, draw: Callable[[], T]
) -> T | None:
    """Call `draw`, which shows each of its fits as it ends. On big data it waits for a button."""
    place = st.empty()

    def ask() -> bool:
        if len(split.data) <= MOST_ROWS and split.Z.size <= MOST_VALUES:
            return True
        offer = place.container()
        offer.info(
            f"This takes {fits} fits on {len(split.train):,} rows, and each may need up to "
            f"{TIME_LIMIT:.0f} s. Changing any control stops them."
        )
        if is_asked := offer.button("Compare", key=f"{name}_start", type="primary"):
            place.empty()
        return is_asked

    return _once_asked(name, (split.fingerprint, key), ask, draw)


def run(title: str, work: Callable[[], T], place: DeltaGenerator, *on_stop: Action) -> T | Refusal:
    """Do the work as a job, under a bar with a Stop button. Its `paced` loops move the bar.

    Writing to the page is also where Streamlit ends the run, after Stop or any other control.
    """
    due, done, bar = time.monotonic() + 2 * SHOWN_EVERY, 0.0, None

    def report(job: Job) -> None:
        nonlocal due, done, bar
        done = max(done, job.news if isinstance(job.news, float) else 0.0)
        if time.monotonic() > due:
            if bar is None:
                row = place.container(horizontal=True, vertical_alignment="center", wrap=False)
                bar = row.empty()
                row.button("Stop", key=f"stop {title}", **session.on_click(*on_stop))
            bar.progress(done, f"{title}: {done:.0%}")
            due = time.monotonic() + SHOWN_EVERY

    place.empty()
    try:
        found = Job(report, fit_limit=TIME_LIMIT, loop_limit=math.inf).run(work)
    except DataError as error:
        return Refusal(str(error))
    place.empty()
    return found


def _once_asked(
    name: str, key: Hashable, ask: Callable[[], bool], work: Callable[[], T]
) -> T | None:
    """Do the work if it has run to its end before, or else if `ask` allows it."""
    cache = session.workspace().cache
    if not (cache.has(DONE, key, name) or ask()):
        return None
    cache.forget(DONE, name)  # Work that is cut short has to be asked for again.
    found = work()
    cache.remember(DONE, key, lambda: None, name)
    return found
