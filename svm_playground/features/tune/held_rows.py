"""The rows that Tune scores its models on: a given validation set, or else folds."""

from dataclasses import replace

import numpy as np

from svm_playground.data.dataset import DataError
from svm_playground.data.grouping import COPIES, GROUPS, RANDOM, RUNS, TIME
from svm_playground.data.reading.parts import TEST, VALIDATION
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, quoted
from svm_playground.model.new_rows import are_known
from svm_playground.model.split import Split
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.random_folds import NEVER
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.lead_score import folds_for
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.workspace import Workspace

FOLDS = Slot[list[Folds]]()
SPLIT_NOTES = {
    COPIES: "Copies of a row stay in one fold.",
    GROUPS: "All the rows of a subject stay in one fold.",
    RUNS: "A run of alike rows stays in one fold.",
    TIME: "The folds are periods of the later half, and each is predicted from the rows before it.",
}


def validation_set(workspace: Workspace) -> Upload | None:
    """Edited points have no columns for the other table to match, so they get folds."""
    table = workspace.state.table
    return table.others.get(VALIDATION) if table and not workspace.drawing else None


def key_of(workspace: Workspace, split: Split) -> tuple[object, ...]:
    """Return all that the folds depend on."""
    data = workspace.state.asked.data
    return split.fingerprint, data.seed, data.x, data.y, validation_set(workspace)


def dealings(workspace: Workspace, split: Split) -> list[Folds]:
    """Return one or more ways to hold rows out. Raises DataError if there is none."""

    def deal() -> list[Folds]:
        given = validation_set(workspace)
        return [_one_fold(workspace, split, given)] if given else folds_for(workspace, split)

    return workspace.cache.remember(FOLDS, key_of(workspace, split), deal)


def name(folds: Folds) -> str:
    return "validation" if len(folds) == 1 else "held-out"


def method(workspace: Workspace, folds: Folds) -> str:
    """Say how the rows are held out."""
    if given := validation_set(workspace):
        trained, scored = (folds.fold == NEVER).sum(), (folds.fold != NEVER).sum()
        return (
            f"Each model trains on {trained:,} rows, and is scored on {count(scored, 'row')} of "
            f"{quoted(given.name)}."
        )
    lines = [
        f"The {len(folds.fold):,} training rows are dealt into {len(folds)} folds, and each is "
        "held out in turn.",
        SPLIT_NOTES.get(folds.training.data.split_kind),
        "Each fold chooses its own two columns." if folds.columns else None,
    ]
    return " ".join(filter(None, lines))


def _one_fold(workspace: Workspace, split: Split, given: Upload) -> Folds:
    """The validation rows are read beneath the table, just as the rows of a test file are.

    They belong together as the table's rows do, or else as copies, so that no row counts twice.
    """
    table, grouping = workspace.state.table, split.data.grouping
    assert table is not None
    related = grouping.choice if grouping and grouping.kind != RANDOM else COPIES
    settings = replace(workspace.state.asked.data, test_on=related)
    both, preparer = table.with_other(TEST, given), Preparer()
    if (data := preparer.source(settings, both)) is None:
        raise DataError(preparer.problem(settings, both))
    is_trained = np.isin(data.rows, split.data.rows[split.train])
    is_new = data.is_from_test_file.copy()
    is_new[is_new] = ~are_known(data.X[is_new], data.texts, data.take(np.flatnonzero(~is_new)))
    if not is_new.any():
        raise DataError(
            f"Every row of {quoted(given.name)} is in the first table. Open other rows."
        )
    copies = data.is_from_test_file.sum() - is_new.sum()
    notes = (
        [f"Left out {count(copies, 'validation row')} found in the first table."] if copies else []
    )

    rows, used = np.flatnonzero(is_trained | is_new), {f.name for f in split.data.features}
    data = data.take(rows).without(lambda feature: feature.name not in used)
    logarithms = split.data.log_columns, split.data.log_label
    whole = Split.of(data, np.zeros(len(rows), bool), split.standardised)
    return Folds(
        whole.with_logarithms(*logarithms), np.where(is_new[rows], 0, NEVER), False, (*notes,)
    )
