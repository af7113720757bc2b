"""Which rows of a second table a model has met in training. Only the others can test it."""

import numpy as np
import pandas as pd

from svm_core.arrays import Bools, Floats
from svm_playground.data.dataset import Dataset
from svm_playground.data.texts import Texts
from svm_playground.model.structure.copies import are_equal_by_chance, codes, messages

NEARLY_ALL, MOST_COLUMNS = 0.9, 200
FEW_ANSWERS = 3  # for each training row, among all that the columns' values can form


def are_known(X: Floats, texts: Texts, training: Dataset) -> Bools:
    """Tell whether each row, or its message, has trained."""
    both, rows = {**training.texts, **texts}, np.vstack([training.X, X])
    own, others = np.split(messages(rows, both, training), [len(training)])
    return np.isin(others, own) | _are_training_rows(X, training.X)


def _are_training_rows(X: Floats, training: Floats) -> Bools:
    """Tell whether each row is a training row again.

    Where different people give equal answers, an equal row proves nothing. Then rows count only if
    the whole training table is among them, and each training row accounts for one.
    """
    own, others = np.split(codes(np.vstack([training, X])), [len(training)])
    sizes = np.bincount(own, minlength=others.max(initial=0) + 1)
    has_repeats = np.count_nonzero(sizes) < 0.98 * len(own)
    kinds = pd.DataFrame(training[:, :MOST_COLUMNS]).nunique(dropna=False)
    has_few_answers = np.log(kinds).sum() < np.log(FEW_ANSWERS * len(own))
    if not (has_few_answers or (has_repeats and are_equal_by_chance(training, own))):
        return sizes[others] > 0
    is_known = pd.Series(others).groupby(others).cumcount().to_numpy() < sizes[others]
    return is_known & (is_known.sum() >= NEARLY_ALL * len(own))
