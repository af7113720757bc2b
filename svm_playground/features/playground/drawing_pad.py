"""For a model of images, a pad to draw on takes the picture's place."""

from functools import partial

import streamlit as st

from svm_playground.model.case_values import usual_case
from svm_playground.model.explanation import deciding_machine
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.ui import own_case, session
from svm_playground.workspace.actions import Change, OfferPair
from svm_playground.workspace.workspace import Workspace


def is_open(workspace: Workspace, outcome: Fit | Failure) -> bool:
    return workspace.settings.display.draw and _is_offered(outcome)


def switch(workspace: Workspace, outcome: Fit | Failure) -> None:
    """Draw the button that leads from the picture to the pad, or back."""
    if not (isinstance(outcome, Fit) and _is_offered(outcome)):
        return
    if is_open(workspace, outcome):
        unfold = partial(_unfold, outcome)
        st.button(
            "See the margin", icon=":material/scatter_plot:", width="stretch", on_click=unfold
        )
    else:
        title, draw = own_case.drawing_title(outcome.classes), Change({"draw": True})
        st.button(title, icon=":material/draw:", width="stretch", **session.on_click(draw))


def show(fit: Fit) -> None:
    own_case.pad(usual_case(own_case.model_of(fit)))


def _unfold(fit: Fit) -> None:
    """Show the machine that decides the drawing."""
    session.receive()  # The last stroke may come with the click.
    number = deciding_machine(own_case.as_drawn(usual_case(own_case.model_of(fit)))).number
    pair = [OfferPair(number)] if len(fit.machines) > 1 else []
    session.act(Change({"draw": False, "unfolded": True}), *pair)


def _is_offered(outcome: Fit | Failure) -> bool:
    return isinstance(outcome, Fit) and bool(outcome.split.data.pixels)
