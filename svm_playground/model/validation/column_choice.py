"""Do two columns predict as well as all of them? Both models have the settings to start from."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from svm_core.pauses import paced
from svm_playground.data.dataset import DataError
from svm_playground.model.column_pairs import chosen_columns, has_many_pairs, rank_pairs
from svm_playground.model.model_width import usual_gamma
from svm_playground.model.ranges import Estimate
from svm_playground.model.split import Split, sample_of
from svm_playground.model.validation.folds import Folds, dealings, repeats
from svm_playground.model.validation.held_out import Prediction, by_svm, held_out, splits
from svm_playground.settings import BEST, ModelSettings

MOST_ROWS, MOST_VALUES = 6000, 6_000_000  # A larger table is sampled.
RANKED_VALUES = 300_000  # that each fold chooses its two columns by
QUICK_VALUES = 400_000  # With more, the scores are too slow to wait for before the first picture.
FIT_SECONDS = 5.0
AS_WELL, AS_WELL_ROWS = 0.005, 2  # A score counts as equal if it is lower by either, or less.


class ColumnScore(NamedTuple):
    score: Estimate
    area: float  # under the ROC curve, or 0 unless there are two classes
    rows: int


def is_quick(whole: Split) -> bool:
    return min(len(whole.train), MOST_ROWS) * whole.data.width * repeats(whole) <= QUICK_VALUES


def with_own_pairs(whole: Split, seed: int, axes: tuple[int, int]) -> list[Folds]:
    """Return folds that each choose the two columns from their own training rows, unless both are
    given.

    Some pair looks good by luck. Chosen on all the rows, it would look as good in every fold.
    """
    if BEST not in axes or len(whole.data.numeric) <= 2:
        return dealings(whole.select(chosen_columns(whole, rank_pairs(whole), *axes)), seed)

    def pair(fold: Split) -> tuple[int, ...]:
        return chosen_columns(fold, rank_pairs(sample_of(fold, MOST_ROWS, RANKED_VALUES)), *axes)

    dealt = dealings(whole, seed)[: 1 if has_many_pairs(whole) else None]
    return [replace(folds, columns=tuple(map(pair, splits(folds)))) for folds in paced(dealt)]


def scored_sample(whole: Split) -> Split:
    """Return the rows that the two models are compared on."""
    sample = sample_of(whole, MOST_ROWS, MOST_VALUES)
    return whole if len(sample.data) == len(whole.train) else sample


def score_of(dealt: Callable[[], list[Folds]]) -> ColumnScore | None:
    """Cross-validate a model with the starting settings.

    Return None if there is too little to tell.
    """

    def predict(split: Split) -> Prediction:
        model = ModelSettings(gamma=usual_gamma(len(split.data.features)))
        return by_svm(model, FIT_SECONDS)(split)

    try:
        held = held_out(folds := dealt(), predict)
    except DataError:
        return None
    area = 0.0 if held.f is None else held.roc.area.value
    return ColumnScore(held.estimate(), area, len(folds[0].fold))


def does_as_well(pair: ColumnScore | None, every: ColumnScore | None) -> bool:
    """With a rare class any two columns reach the same accuracy, so they must also rank as well."""
    return bool(pair and every and all(keeps_up(pair, every)))


def keeps_up(pair: ColumnScore, every: ColumnScore) -> tuple[bool, bool]:
    """Tell whether the pair is as good in its score, and in its AUC."""
    spare = max(AS_WELL, AS_WELL_ROWS / every.rows)
    return pair.score.value >= every.score.value - spare, pair.area >= every.area - spare
