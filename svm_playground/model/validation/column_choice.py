"""Folds for a model of two columns that the app has chosen."""

from dataclasses import replace

from svm_core.pauses import paced
from svm_playground.model.column_pairs import chosen_columns, has_many_pairs, rank_pairs
from svm_playground.model.split import Split, sample_of
from svm_playground.model.validation.folds import Folds, dealings
from svm_playground.model.validation.held_out import splits
from svm_playground.settings import BEST

MOST_ROWS, RANKED_VALUES = 6000, 300_000  # that each fold chooses its two columns by


def with_own_pairs(whole: Split, seed: int, axes: tuple[int, int]) -> list[Folds]:
    """Return folds that each choose the two columns from their own training rows, unless both are
    given.

    Some pair looks good by luck. Chosen on all the rows, it would look as good in every fold.
    """
    if BEST not in axes or len(whole.data.numeric) <= 2:
        return dealings(whole.select(chosen_columns(whole, rank_pairs(whole), *axes)), seed)
    dealt = dealings(whole, seed)[: 1 if has_many_pairs(whole) else None]
    return [choosing_pairs(folds, axes) for folds in paced(dealt)]


def choosing_pairs(folds: Folds, axes: tuple[int, int], rows: int = MOST_ROWS) -> Folds:
    return replace(folds, columns=tuple(best_pair(fold, axes, rows) for fold in splits(folds)))


def best_pair(split: Split, axes: tuple[int, int], rows: int) -> tuple[int, ...]:
    """Complete the axes with the best columns, judged on at most so many training rows."""
    return chosen_columns(split, rank_pairs(sample_of(split, rows, RANKED_VALUES)), *axes)
