"""For a model of images, a pad to draw on takes the picture's place."""

import streamlit as st

from svm_playground.model.case_values import usual_case
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.ui import own_case, session
from svm_playground.workspace.actions import Change
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

MODEL = Slot[SavedModel]()


def is_open(workspace: Workspace, outcome: Fit | Failure) -> bool:
    return workspace.settings.display.draw and _is_offered(outcome)


def switch(workspace: Workspace, outcome: Fit | Failure) -> None:
    """Draw the button that leads from the picture to the pad, or back."""
    if is_open(workspace, outcome):
        back = Change({"draw": False, "unfolded": True})
        st.button(
            "See the margin",
            icon=":material/scatter_plot:",
            width="stretch",
            **session.on_click(back),
        )
    elif isinstance(outcome, Fit) and _is_offered(outcome):
        title, draw = own_case.drawing_title(outcome.classes), Change({"draw": True})
        st.button(title, icon=":material/draw:", width="stretch", **session.on_click(draw))


def show(workspace: Workspace, fit: Fit) -> None:
    own_case.pad(usual_case(workspace.cache.remember(MODEL, fit, lambda: SavedModel.of(fit))))


def _is_offered(outcome: Fit | Failure) -> bool:
    return isinstance(outcome, Fit) and bool(outcome.split.data.pixels)
