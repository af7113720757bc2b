"""The model that predicts new rows, and that is handed over."""

from typing import NamedTuple

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data.spreadsheet import Convention
from svm_playground.features.your_data import cross_validation
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.split import Split
from svm_playground.ui import choices, text, training
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import REFIT, Workspace

REFIT_HELP = (
    "Once the settings are final, train on the test rows too. More rows usually give a slightly "
    "better model, but none are left to test it. The scores stay those of the model before."
)


class Final(NamedTuple):
    fit: Fit
    saved: SavedModel


FINAL, EVERY_ROW, MOVED_REFIT = Slot[Final](), Slot[Split](), Slot[Fit]()


def choose(workspace: Workspace, tested: Fit) -> Final:
    """Draw the switch that refits the model, and return the model to use.

    With two classes it has probabilities.
    """
    remember, label = workspace.cache.remember, f"Refit on all {len(tested.split.data):,} rows"
    fit = tested
    if tested.split.is_test.any() and choices.toggle(label, REFIT, help=REFIT_HELP):
        fit = _refitted(workspace, tested)
    held = None
    if fit.ranking is not None and fit.status is Status.OPTIMAL:
        held = cross_validation.cross_validated(workspace, fit, "Add probabilities")
    decimal = Convention.of(workspace.state.table).decimal
    return remember(
        FINAL,
        (fit, held),
        lambda: Final(fit, SavedModel.of(fit, decimal, held.calibration if held else None)),
    )


def _refitted(workspace: Workspace, tested: Fit) -> Fit:
    remember = workspace.cache.remember
    split = remember(EVERY_ROW, tested.split, tested.split.with_all_rows_training)
    fit = training.fitted(workspace, "refit", split, tested.settings, st.empty())
    if isinstance(fit, Failure):
        st.warning(f"The refit failed, so the tested model is used. {text.literal(fit.message)}")
        return tested
    if fit.status is not Status.OPTIMAL:
        st.warning(f"**The refit has not converged.** {diagnosis(fit)}")
    return remember(MOVED_REFIT, (fit, tested), lambda: fit.at_threshold(tested.threshold))
