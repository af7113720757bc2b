"""The picture on the page Your data: the table as it was read, without edits."""

from functools import partial

import streamlit as st

from svm_playground.data.upload import Upload
from svm_playground.features.your_data import reading
from svm_playground.model.fit import Failure, Fit
from svm_playground.picture.look import Look
from svm_playground.picture.view import View
from svm_playground.server.previews import Frame, Trial
from svm_playground.settings import DisplaySettings
from svm_playground.ui import (
    canvas,
    controls,
    readouts,
    session,
    training,
    trust,
    unfolding,
    uploading,
)
from svm_playground.workspace.workspace import Workspace

KEY = "table_picture"
HINT = "Point at a mark for its row."
MORE = " The Playground can zoom in on this picture, and probe it."
HEIGHT = "min(clamp(400px, 100vh - 18.5rem, 900px), 100vw + 80px)"


def take_in(workspace: Workspace) -> None:
    """Carry out what was done on the picture."""
    if canvas.receive(KEY, partial(unfolding.action_for, workspace)):
        session.publish()


def show(workspace: Workspace, upload: Upload, outcome: Fit | Failure, view: View) -> None:
    look = Look(_display(workspace))
    figure, note = workspace.preparer.remember(
        "table_figure",
        (outcome, view, look),
        lambda: unfolding.picture_or_flat(workspace, workspace, outcome, view, look),
    )
    left, right = st.columns([9, 4], gap="medium")
    with right:
        with st.container():  # These come and go, and the readouts must keep their place.
            uploading.other_labels(workspace, upload)
            trust.show(workspace, outcome, view)
        readouts.show(workspace, outcome, compact=True)
        reading.report(upload, most=6)
    with left:  # Last, because the picture's arrival ends a preview of the numbers too.
        hint = note or (HINT + MORE if workspace.state.shows_upload else HINT)
        canvas.offer_preview(controls.PREVIEW, _frame)
        summary = readouts.summary(outcome)
        options = {"preview": controls.PREVIEW, "isUnfolded": look.display.unfolded}
        options["hasModel"] = isinstance(outcome, Fit)
        canvas.show(KEY, figure, summary, HEIGHT, hint=hint, **options)


def _display(workspace: Workspace) -> DisplaySettings:
    """Without the Playground's layers."""
    display = workspace.settings.display
    return DisplaySettings(pair=display.pair, unfolded=display.unfolded)


def _frame(trial: Trial) -> Frame:
    workspace = trial.workspace
    if workspace.base is None:
        return Frame()
    outcome, view = training.previewed(trial)
    look = Look(_display(workspace), is_preview=True, is_moving=not trial.is_still)
    figure, _ = unfolding.picture_or_flat(trial.original, workspace, outcome, view, look)
    texts = readouts.texts(workspace, outcome) | trust.texts(workspace, outcome, view)
    return Frame({KEY: figure}, texts)
