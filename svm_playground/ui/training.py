"""When a model is trained, and what the visitor sees meanwhile."""

from dataclasses import replace
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.picture.view import View
from svm_playground.server.jobs import TIME_LIMIT, Job, TooSlowError
from svm_playground.server.previews import FITS, Gesture
from svm_playground.settings import ModelSettings
from svm_playground.ui import data_source, session, unfold_button
from svm_playground.ui.progress_bar import TOO_SLOW, ProgressBar
from svm_playground.workspace.actions import Change, Fitted
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

AT_THRESHOLD = Slot[Fit]()


def button(workspace: Workspace) -> None:
    is_stale = workspace.state.is_stale
    kind: Literal["primary", "secondary"] = "primary" if is_stale else "secondary"
    st.button("Train", key="train", type=kind, width=140, **session.on_click(Change(train=True)))
    if is_stale:
        st.caption("The controls have changed. This page still shows the earlier settings.")


def reminder(workspace: Workspace) -> None:
    """Draw the Train button on a page with fits of its own, which takes the asked settings as
    trained.
    """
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
        job = Job(ProgressBar(slot), fit_limit=TIME_LIMIT)
        try:
            fit = job.run(lambda: train(data, model))
        except TooSlowError:  # A failure is remembered, so the next run does not wait again.
            return Failure(data, model, TOO_SLOW)
        return replace(fit, seconds=fit.seconds - job.waited) if isinstance(fit, Fit) else fit

    outcome = workspace.cache.remember(
        FITS, (data.fingerprint, model), in_turn, name, twin="preview"
    )
    slot.empty()
    return outcome


def pictured(workspace: Workspace, slot: DeltaGenerator) -> tuple[Fit | Failure, View]:
    """Return the model to draw, and where to look at it."""
    asked, (split, view) = workspace.state.asked, data_source.edited(workspace)
    outcome = fitted(workspace, "model", split, asked.model, slot)
    workspace.apply(Fitted(asked))
    unfold_button.choose_pair(workspace, outcome)
    return at_threshold(workspace, outcome), view


def at_threshold(workspace: Workspace, outcome: Fit | Failure) -> Fit | Failure:
    threshold = workspace.settings.display.threshold
    if isinstance(outcome, Failure) or not threshold:
        return outcome
    key = outcome, threshold
    return workspace.cache.remember(AT_THRESHOLD, key, lambda: outcome.at_threshold(threshold))


def previewed(gesture: Gesture) -> tuple[Fit | Failure, View]:
    """Return the model and the view for a frame. Its axes hold still, even if the points spread."""
    split, view = data_source.edited(gesture.workspace)
    home = data_source.unedited(gesture.original)[1].home
    outcome = gesture.fit(split, gesture.workspace.state.asked.model)
    return at_threshold(gesture.workspace, outcome), replace(view, home=home)
