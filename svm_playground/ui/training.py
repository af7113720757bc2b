"""When a model is trained, and what the visitor sees meanwhile."""

import time
from dataclasses import replace
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.progress import Monitor, Progress
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.picture.view import View
from svm_playground.server.fit_scheduler import TIME_LIMIT, TooSlowError, Turn
from svm_playground.server.previews import Trial
from svm_playground.settings import ModelSettings
from svm_playground.ui import data_source, session, unfolding
from svm_playground.ui.long_work import SHOWN_EVERY, STOP, TOO_SLOW, shown_in
from svm_playground.workspace.actions import Change, Fitted
from svm_playground.workspace.workspace import Workspace

WAITING = f"Waiting for other visitors' fits to end. {STOP}"


def button(workspace: Workspace) -> None:
    is_stale = workspace.state.is_stale
    kind: Literal["primary", "secondary"] = "primary" if is_stale else "secondary"
    st.button("Train", key="train", type=kind, width=140, **session.on_click(Change(train=True)))
    if is_stale:
        st.caption("The controls have changed. This page still shows the earlier settings.")


def reminder(workspace: Workspace) -> None:
    """For a page with fits of its own, which takes the asked settings as trained."""
    workspace.apply(Fitted(workspace.state.asked))
    with st.container(horizontal=True, vertical_alignment="center"):
        if workspace.state.is_stale:
            button(workspace)
        if workspace.settings.display.threshold:
            st.caption("This page leaves your threshold aside. Its models all decide at f = 0.")


def fitted(
    workspace: Workspace, name: str, data: Split, model: ModelSettings, slot: DeltaGenerator
) -> Fit | Failure:
    def in_turn() -> Fit | Failure:
        turn = Turn()
        try:
            with shown_in(slot):
                fit = turn.run(
                    lambda: train(data, model, _monitor(slot, turn)),
                    waiting=lambda: slot.progress(0, WAITING),
                )
        except TooSlowError:  # A failure is remembered, so the next run does not wait again.
            return Failure(data, model, TOO_SLOW)
        return replace(fit, seconds=fit.seconds - turn.waited) if isinstance(fit, Fit) else fit

    outcome = workspace.preparer.remember(name, (data.fingerprint, model), in_turn, "preview")
    slot.empty()
    return outcome


def pictured(workspace: Workspace, slot: DeltaGenerator) -> tuple[Fit | Failure, View]:
    """The model to draw, and where to look at it."""
    asked, (split, view) = workspace.state.asked, data_source.edited(workspace)
    outcome = fitted(workspace, "model", split, asked.model, slot)
    workspace.apply(Fitted(asked))
    unfolding.choose_pair(workspace, outcome)
    return at_threshold(workspace, outcome), view


def at_threshold(workspace: Workspace, outcome: Fit | Failure) -> Fit | Failure:
    threshold = workspace.settings.display.threshold
    if isinstance(outcome, Failure) or not threshold:
        return outcome
    key = outcome, threshold
    return workspace.preparer.remember("at threshold", key, lambda: outcome.at_threshold(threshold))


def previewed(trial: Trial) -> tuple[Fit | Failure, View]:
    """The same for a frame. Its axes hold still, even if the points spread."""
    split, view = data_source.edited(trial.workspace)
    home = data_source.unedited(trial.original)[1].home
    outcome = trial.fit(split, trial.workspace.state.asked.model)
    return at_threshold(trial.workspace, outcome), replace(view, home=home)


def _monitor(slot: DeltaGenerator, turn: Turn) -> Monitor:
    """Shows a long fit's progress, makes it take turns, and stops it at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    shown = time.monotonic()

    def monitor(progress: Progress) -> bool:
        nonlocal shown
        if time.monotonic() - shown > SHOWN_EVERY:
            shown = time.monotonic()
            work = f"{progress.steps:,} steps, {turn.seconds:.0f} s of {TIME_LIMIT:.0f}"
            slot.progress(_share_done(progress), f"Training: {work}. {STOP}")
        turn.give_way()
        return turn.seconds > TIME_LIMIT

    return monitor


def _share_done(progress: Progress) -> float:
    """The violation starts at 2 and has to fall to 0.001. A fourth root spreads that evenly."""
    return float(progress.pair + 1 - min(progress.violation / 4, 1) ** 0.25) / progress.pairs
