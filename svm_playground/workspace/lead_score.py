"""The one score that leads a table's results. The page and `inspect --model` both take it here."""

from contextlib import suppress
from typing import NamedTuple

from svm_playground.data.dataset import DataError
from svm_playground.data.grouping import RANDOM
from svm_playground.model.fits.fit import Fit
from svm_playground.model.ranges import UNKNOWN, Estimate
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.model.validation.folds import Folds, dealings, repeats
from svm_playground.model.validation.held_out import HeldOut, by_svm, fold_fit, held_out
from svm_playground.workspace.actions import Action
from svm_playground.workspace.workspace import SEARCHED, Workspace


class Lead(NamedTuple):
    fit: Fit
    score: Estimate


def is_cross_validated(workspace: Workspace, split: Split) -> bool:
    """Tell whether cross-validation leads.

    On a small table it is surer than the test rows, unless a search has used the folds.
    """
    table, data = workspace.state.table, split.data
    is_picked = workspace.choices[SEARCHED] or (table is not None and table.is_trimmed)
    is_small = repeats(split) > 1 and data.split_kind == RANDOM
    return bool(scorer_of(data).deciding_score) and is_small and not is_picked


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
    if is_cross_validated(workspace, split):
        with suppress(DataError):  # The page then leads with the test rows too.
            return Lead(fit, cross_validated(workspace, fit).estimate())
    return Lead(fit, scorer_of(split.data).test_estimate(fit))


def lead_after(workspace: Workspace, action: Action) -> Estimate:
    """Return the score that a click would give. The workspace stays as it is."""
    copied = workspace.copy()
    copied.cache.take_from(workspace.cache)
    copied.apply(action)
    return UNKNOWN if copied.prepared is None else lead(copied).score
