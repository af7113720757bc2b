"""The one score that leads a table's results. The page and `inspect --model` both take it here."""

from typing import NamedTuple

from svm_playground.model.fits.fit import Fit
from svm_playground.model.ranges import UNKNOWN, Estimate
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.model.validation.folds import Folds, dealings
from svm_playground.model.validation.held_out import HeldOut, by_svm, fold_fit, held_out
from svm_playground.workspace import searching
from svm_playground.workspace.actions import Action, EndSearch
from svm_playground.workspace.workspace import Workspace


class Lead(NamedTuple):
    fit: Fit
    score: Estimate


def folds_for(workspace: Workspace, split: Split) -> list[Folds]:
    """Where the app has chosen the two columns, each fold chooses its own."""
    prepared, settings = workspace.prepared, workspace.state.asked.data
    if prepared is None or prepared.kind != "pair" or not settings.is_table or workspace.drawing:
        return dealings(split, settings.seed, keeps_scaling=bool(workspace.drawing))
    whole = prepared.whole if split.is_test.any() else prepared.whole.with_all_rows_training()
    return workspace.preparer.pair_folds(whole, settings)


def cross_validated(workspace: Workspace, fit: Fit) -> HeldOut:
    return held_out(folds_for(workspace, fit.split), by_svm(fit.settings))


def lead(workspace: Workspace) -> Lead:
    """Train the workspace's model, and score it. Raises DataError unless it converges."""
    assert workspace.prepared is not None
    split = workspace.prepared.split
    fit = fold_fit(split, workspace.state.asked.model)
    return Lead(fit, lead_of(fit))


def lead_of(fit: Fit) -> Estimate:
    """The test rows lead, since they alone have had no say in the settings or the columns."""
    return scorer_of(fit.split.data).aimed_at(fit.settings).test_estimate(fit)


def finish_search(workspace: Workspace) -> None:
    """Run a large table's search now, which a page would run after its first picture."""
    if (state := workspace.state).is_search_due and state.search:
        workspace.apply(EndSearch(state.search.subject, searching.run(state, workspace.preparer)))


def lead_after(workspace: Workspace, action: Action) -> Estimate:
    """Return the score that a click would give. The workspace stays as it is."""
    copied = workspace.copy()
    copied.cache.take_from(workspace.cache)
    copied.apply(action)
    finish_search(copied)
    return UNKNOWN if copied.prepared is None else lead(copied).score
