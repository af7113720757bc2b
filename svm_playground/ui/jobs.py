"""Work of many fits. It shows its progress, takes turns with other visitors, and can be stopped."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.pauses import at_each_pause
from svm_playground.data.dataset import DataError
from svm_playground.model.validation.clock import Clock
from svm_playground.server.fit_scheduler import TIME_LIMIT, Turn
from svm_playground.ui import session, text
from svm_playground.ui.long_work import SHOWN_EVERY
from svm_playground.workspace.actions import Action, Choose

T = TypeVar("T")

UNASKED = 8.0  # seconds. Work that is likely to take longer waits for its button.


class Problem(NamedTuple):
    message: str


def result(
    name: str, key: Hashable, title: str, seconds: float, work: Callable[[Clock], T]
) -> T | None:
    """The work's result, which is remembered by its `key`. Until there is one, the page says why.

    `title` is a command, such as "Cross-validate", and `seconds` a guess at how long it takes.
    """
    workspace, slot, mark = session.workspace(), st.empty(), f"{name} stopped"
    waits = seconds > UNASKED or workspace.choices.get(mark) == hash(key)
    if waits and not workspace.preparer.has(name, key):
        wait = f" (about {max(round(seconds, -1), 10):.0f} s)" * (seconds > UNASKED)
        if not slot.button(title + wait, key=f"start {title}", icon=":material/play_arrow:"):
            return None
    stop = Choose({mark: hash(key)})
    found = workspace.preparer.remember(name, key, lambda: run(title, work, slot, stop))
    if isinstance(found, Problem):
        slot.warning(text.literal(found.message))
        return None
    return found


def run(
    title: str, work: Callable[[Clock], T], slot: DeltaGenerator, *on_stop: Action
) -> T | Problem:
    """The work's `paced` loops move the bar.

    Writing to the page is also where Streamlit ends the run, after Stop or any other control.
    """
    turn, due, done, bar = Turn(), time.monotonic() + 2 * SHOWN_EVERY, 0.0, None

    def pause(share: float | None = None) -> bool:
        nonlocal due, done, bar
        done = max(done, share or 0.0)
        if time.monotonic() > due:
            if bar is None:
                row = slot.container(horizontal=True, vertical_alignment="center", wrap=False)
                bar = row.empty()
                row.button("Stop", key=f"stop {title}", **session.on_click(*on_stop))
            bar.progress(done, f"{title}: {done:.0%}")
            due = time.monotonic() + SHOWN_EVERY
        return False

    def between_steps(share: float | None) -> None:
        pause(share)
        turn.share_core()

    def within_fit() -> bool:
        turn.give_way()
        return pause()

    slot.empty()
    try:
        with at_each_pause(between_steps):
            found = turn.run(lambda: work(Clock(within_fit, TIME_LIMIT)), waiting=pause)
    except DataError as error:
        return Problem(str(error))
    slot.empty()
    return found
