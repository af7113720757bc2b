"""The picture on the page Your data: the table as it was read, without edits."""

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import (
    columns_tab,
    cross_validation,
    model_line,
    score_cautions,
)
from svm_playground.model.advice.shared_rules import giveaway
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.look import Look
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.server.previews import Frame, Gesture
from svm_playground.settings import DisplaySettings
from svm_playground.ui import (
    canvas,
    controls,
    plane_warning,
    readouts,
    session,
    training,
    unfold_button,
    uploading,
)
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

KEY, LEAD, HONESTY, GIVEAWAYS = "table_picture", "lead_score", "honesty", "giveaways"
HINT = "Point at a mark for its row."
MORE = " The Playground can zoom in on this picture, and probe it."
HEIGHT = "min(clamp(400px, 100vh - 18.5rem, 900px), 100vw + 80px)"
FIGURE = Slot[tuple[Figure, str]]()


def take_in(workspace: Workspace) -> None:
    """Carry out what was done on the picture."""
    if canvas.receive(KEY, unfold_button.action_for):
        session.publish()


def figure_of(workspace: Workspace, outcome: Fit | Failure, view: View) -> tuple[Figure, str]:
    """Return the picture, with a note if it is unfolded."""
    look = Look(_display(workspace))
    return workspace.cache.remember(
        FIGURE,
        (outcome, view, look),
        lambda: unfold_button.picture_or_flat(workspace, workspace, outcome, view, look),
    )


def show(workspace: Workspace, upload: Upload, outcome: Fit | Failure, view: View) -> None:
    figure, note = figure_of(workspace, outcome, view)
    left, right = st.columns([9, 4], gap="medium")
    above = right.container(gap="xsmall")  # These come and go. The readouts must keep their place.
    with above:
        first = st.empty()
        uploading.other_labels(workspace, upload)
    with model_line.beside_picture(workspace, above):
        with above:
            plane_warning.show(workspace, outcome, view)
            _lead(workspace, outcome)
        with right:
            places = readouts.show(workspace, outcome, compact=True)
            columns_tab.report(upload, most=6)
        with left:  # Last, because the picture's arrival ends a preview of the numbers too.
            _draw(workspace, outcome, figure, note)
        if places and isinstance(outcome, Fit) and outcome.status is Status.OPTIMAL:
            if giveaway(outcome.split.data):
                with first.container(key=GIVEAWAYS, gap="xsmall", border=True):
                    score_cautions.show_giveaways(workspace, outcome)
            with places.after_sentence.container(key=HONESTY, gap="xsmall"):
                score_cautions.show_other_split(workspace, outcome)


def _draw(workspace: Workspace, outcome: Fit | Failure, figure: Figure, note: str) -> None:
    hint = note or (HINT + MORE if workspace.state.shows_upload else HINT)
    canvas.offer_preview(controls.PREVIEW, _frame)
    message = CanvasMessage(
        KEY,
        figure,
        readouts.summary(outcome),
        HEIGHT,
        hint=hint,
        preview=controls.PREVIEW,
        is_unfolded=workspace.settings.display.unfolded,
        has_model=isinstance(outcome, Fit),
    )
    canvas.show(message)


def _lead(workspace: Workspace, outcome: Fit | Failure) -> None:
    if isinstance(outcome, Failure) or outcome.status is not Status.OPTIMAL:
        return
    if cross_validation.leads(workspace, outcome):
        with st.container(key=LEAD):
            if held := cross_validation.cross_validated(workspace, outcome):
                readouts.metric(cross_validation.lead(held, outcome.threshold))


def _display(workspace: Workspace) -> DisplaySettings:
    """Return the display settings without the Playground's layers."""
    display = workspace.settings.display
    return DisplaySettings(pair=display.pair, unfolded=display.unfolded)


def _frame(gesture: Gesture) -> Frame:
    workspace = gesture.workspace
    if workspace.prepared is None:
        return Frame()
    outcome, view = training.previewed(gesture)
    look = Look(_display(workspace), is_preview=True, is_moving=not gesture.is_still)
    figure, _ = unfold_button.picture_or_flat(gesture.original, workspace, outcome, view, look)
    texts = readouts.texts(workspace, outcome) | plane_warning.texts(workspace, outcome, view)
    return Frame({KEY: figure}, texts | {LEAD: [], HONESTY: [], GIVEAWAYS: []})
