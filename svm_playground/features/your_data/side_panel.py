"""What stands beside a table's picture: one lead number, and what was done to get it."""

import zlib

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Status
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import steps_taken
from svm_playground.features.your_data.steps_taken import Step
from svm_playground.model.advice.diagnosis import diagnosis, guessing
from svm_playground.model.advice.shared_rules import why_guessing
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.scorers import scorer_of
from svm_playground.ui import readouts, session, text, training, uploading
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import Workspace

LEAD, REMARK, STEPS = "lead_score", "lead_remark", "steps_taken"
MOST_STEPS = 5  # The others are folded away.


def lead(workspace: Workspace, outcome: Fit | Failure) -> None:
    if workspace.state.is_stale:
        training.button(workspace)
    if isinstance(outcome, Failure):
        readouts.failure(outcome)
        return
    with st.container(key=LEAD):
        readouts.metric(describer_of(outcome.split.data).lead(outcome))
    if outcome.status is not Status.OPTIMAL:
        readouts.not_converged(outcome)
    else:
        st.container(key=REMARK).markdown(_remark(workspace, outcome))
    if outcome.threshold:
        st.button("Back to f = 0", **session.on_click(Change({"threshold": 0.0})))


def what_we_did(workspace: Workspace, table: Upload, outcome: Fit | Failure) -> DeltaGenerator:
    """Return a place beneath it, for what takes longer to work out."""
    found = steps_taken.steps(workspace, table, outcome)
    with st.container(key=STEPS, gap="xxsmall"):
        st.markdown("**What we did**")
        uploading.other_labels(workspace, table)
        show_steps(found[:MOST_STEPS], "step")
        later = st.empty()
        others = [
            *found[MOST_STEPS:],
            *map(Step, readouts.notes(outcome.split) if isinstance(outcome, Fit) else ()),
        ]
        if others:
            with st.expander(f"{len(others)} more", type="compact", key="more_steps"):
                show_steps(others, "later_step")
    return later


def show_steps(steps: list[Step], name: str) -> None:
    for step in {step.words: step for step in steps}.values():
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            st.markdown(text.literal(step.words))
            if step.action:
                # The key holds the words, so that a late click cannot land on another step.
                key = f"{name}_{zlib.crc32(step.words.encode())}"
                st.button(step.button, key=key, type="tertiary", **session.on_click(step.action))


def texts(workspace: Workspace, outcome: Fit | Failure) -> dict[str, list[str]]:
    """Return the panel's words and numbers, for a frame."""
    if isinstance(outcome, Failure):
        return {LEAD: [], REMARK: [text.literal(outcome.message)], STEPS: []}
    numbers = readouts.slots([describer_of(outcome.split.data).lead(outcome)])
    return {LEAD: numbers, REMARK: [_remark(workspace, outcome)], STEPS: [], "problem": []}


def _remark(workspace: Workspace, fit: Fit) -> str:
    """Settings that a search has chosen get no advice, which would only contradict it."""
    if fit.status is not Status.OPTIMAL:  # Only a frame shows this.
        return text.literal(f"Not converged. {diagnosis(fit)}")
    is_chosen = scorer_of(fit.split.data).deciding_score and not workspace.state.has_own_model
    if is_chosen and not fit.threshold and fit.split.standardised:
        return text.literal(f"{words} {why_guessing(fit)}" if (words := guessing(fit)) else "")
    return text.literal(diagnosis(fit))
