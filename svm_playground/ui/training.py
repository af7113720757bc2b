"""When a model is trained, and what the visitor sees meanwhile."""

import time
from dataclasses import replace
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.base import Monitor, Progress
from svm_playground.data import wording
from svm_playground.model.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.picture import projection
from svm_playground.picture.view import View
from svm_playground.server.fit_scheduler import TIME_LIMIT, Turn
from svm_playground.settings import KERNEL_USES, DataSettings, ModelSettings
from svm_playground.ui import preparing, state
from svm_playground.ui.visitor import Visitor

STOP = "Change any control to stop."
BIG = 5000  # With more rows than this, refitting waits for the Train button.


def settle(visitor: Visitor, settings: DataSettings) -> None:
    """Decide which settings apply in this run. Big data gets one fit, then a Train button."""
    data = preparing.source(visitor, settings)
    if data is not None:
        _follow_width(visitor, projection.trained_columns(data, settings.view))
    is_big = data is not None and len(data) > BIG
    if visitor.settings.display.live or visitor.applied is None or data is None:
        visitor.applied = visitor.settings
    elif visitor.applied != visitor.trained:  # The visitor has moved on from an unfinished fit.
        can_go_back = visitor.trained and visitor.trained.data == visitor.applied.data
        visitor.applied = visitor.trained if can_go_back else visitor.settings
    if is_big != visitor.is_big:
        visitor.is_big, visitor.applied = is_big, visitor.settings
        state.change_now(visitor, live=not is_big)


def _follow_width(visitor: Visitor, width: int) -> None:
    """A gamma that the visitor has left alone follows the number of columns in the model."""
    before, visitor.width = visitor.width or width, width
    if before != width and visitor.settings.model.gamma == projection.usual_gamma(before):
        gamma = projection.usual_gamma(width)
        state.change_now(visitor, gamma=gamma)
        if "gamma" in KERNEL_USES[visitor.settings.model.kernel]:
            st.toast(f"γ is now {gamma:g}, to suit a model of {wording.count(width, 'column')}.")


def button(visitor: Visitor) -> None:
    def train() -> None:
        state.drop_echoes()
        visitor.train()

    kind: Literal["primary", "secondary"] = "primary" if visitor.is_stale else "secondary"
    st.button("Train", key="train", type=kind, width=140, on_click=train)
    if visitor.is_stale:
        st.caption("The controls have changed. This page still shows the earlier settings.")


def reminder(visitor: Visitor) -> None:
    """For a page with fits of its own, which takes the asked settings as trained."""
    visitor.applied = visitor.trained = visitor.asked
    with st.container(horizontal=True, vertical_alignment="center"):
        if visitor.is_stale:
            button(visitor)


def fitted(
    visitor: Visitor, name: str, data: Split, model: ModelSettings, slot: DeltaGenerator
) -> Fit | Failure:
    def in_turn() -> Fit | Failure:
        turn = Turn()
        fit = turn.run(
            lambda: train(data, model, _monitor(slot, turn)),
            waiting=lambda: slot.progress(0, f"Waiting for other visitors' fits to end. {STOP}"),
        )
        return replace(fit, seconds=fit.seconds - turn.waited) if isinstance(fit, Fit) else fit

    outcome = visitor.remember(name, (data.fingerprint, model), in_turn)
    slot.empty()
    return outcome


def pictured(visitor: Visitor, slot: DeltaGenerator) -> tuple[Fit | Failure, View]:
    """The model to draw, and where to look at it."""
    settings = visitor.applied = visitor.asked
    edited, view = preparing.current(visitor)
    outcome = fitted(visitor, "model", edited, settings.model, slot)
    visitor.trained = settings
    return outcome, view


def _monitor(slot: DeltaGenerator, turn: Turn) -> Monitor:
    """Shows a long fit's progress, makes it take turns, and stops it at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    shown = time.monotonic()

    def monitor(progress: Progress) -> bool:
        nonlocal shown
        if time.monotonic() - shown > 0.25:
            shown = time.monotonic()
            work = f"{progress.steps:,} steps, {turn.seconds:.0f} s of {TIME_LIMIT:.0f}"
            slot.progress(_share_done(progress), f"Training: {work}. {STOP}")
        turn.give_way()
        return turn.seconds > TIME_LIMIT

    return monitor


def _share_done(progress: Progress) -> float:
    """The violation starts at 2 and has to fall to 0.001. A fourth root spreads that evenly."""
    return float(progress.pair + 1 - min(progress.violation / 4, 1) ** 0.25) / progress.pairs
