"""The rows of a second table that are not new to a model, and the words for them."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import issparse

from svm_core.arrays import Bools, Floats, Ints
from svm_core.points import Points
from svm_playground.data.dataset import PERIODS, DataError, Dataset
from svm_playground.data.grouping import COPIES, GROUPS, RUNS, TIME
from svm_playground.data.matching import column_named, features_like
from svm_playground.data.reading.arrow_helpers import mask
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, quoted
from svm_playground.model.fits.fit import Fit
from svm_playground.model.new_rows import are_known
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.scorers import SCORERS
from svm_playground.model.structure.copies import codes
from svm_playground.model.structure.subjects import names_in
from svm_playground.workspace.workspace import Workspace

FEW = 0.02  # a share of the rows that may equal a support vector by chance


class Known(NamedTuple):
    rows: Bools
    words: str = ""
    draws: Ints | None = None  # of every row, if some belong together


def known_rows(workspace: Workspace, model: SavedModel, fit: Fit | None, table: Upload) -> Known:
    """`fit` is the page's model. A saved one may be that same model."""
    if not SCORERS[model.task.name].deciding_score or column_named(table, model.label) is None:
        return Known(np.zeros(len(table), dtype=bool))
    if fit is None or not np.array_equal(_marks(model.vectors), _marks(fit.split.Z[fit.support])):
        return _among_support_vectors(model, table)
    assert workspace.prepared is not None
    training, whole = fit.split.data.take(fit.split.train), workspace.prepared.whole.data
    try:  # More columns tell rows apart better, if the table has them.
        X, texts, _ = features_like(table, whole.features)
        training = whole.take(whole.rows.searchsorted(training.rows))
    except DataError:
        X, texts, _ = features_like(table, training.features)
    is_copy, subjects = are_known(X, texts, training), _subjects(training, table)
    is_met = ~is_copy & (subjects is not None and _have_trained(subjects, training))
    parts = [f"{count(is_copy.sum(), 'row')} that trained the model"] if is_copy.any() else []
    if is_copy.sum() > len(training):
        parts[0] += " or equal one that did"
    if is_met.any() and training.grouping:
        column = quoted(training.grouping.column)
        parts.append(f"{count(is_met.sum(), 'row')} whose {column} it has met (see “Test on”)")
    words = f"Not scored: {', and '.join(parts)}." if parts else ""
    return Known(is_copy | is_met, words, _draws(training, subjects, X, ~(is_copy | is_met)))


def _subjects(training: Dataset, table: Upload) -> pa.Array | None:
    """Return each row's subject, if the model is tested on subjects and the table names them."""
    if training.grouping is None or training.split_kind != GROUPS:
        return None
    column = column_named(table, training.grouping.column)
    return None if column is None else names_in(column, training.grouping.dropped_parts)


def _have_trained(subjects: pa.Array, training: Dataset) -> Bools:
    grouping = training.grouping
    assert grouping is not None
    names = grouping.values[grouping.rows.searchsorted(training.rows)]
    return mask(pc.is_in(subjects, pa.array(np.setdiff1d(names, [""]), pa.string())))


def _draws(training: Dataset, subjects: pa.Array | None, X: Floats, is_new: Bools) -> Ints | None:
    """The second table's rows belong together in the same way as the first's."""
    if subjects is not None:
        return pd.factorize(subjects.to_numpy(False))[0]
    if training.split_kind in (RUNS, TIME):
        return is_new.cumsum() * PERIODS // (is_new.sum() + 1)
    return codes(X) if training.split_kind == COPIES else None


def _among_support_vectors(model: SavedModel, table: Upload) -> Known:
    """Look for the support vectors, which are the only training rows that a file keeps.

    Leaving out just them would flatter.
    """
    X, texts, _ = features_like(table, model.features)
    Z = model.preparation.for_texts(texts).apply(X)
    vectors, rows = np.split(
        codes(np.vstack([_marks(model.vectors), _marks(Z)])), [model.vectors.shape[0]]
    )
    are_distinct = len(np.unique(vectors)) > 0.8 * len(vectors)
    has_all = np.isin(vectors, rows).all()
    if not (has_all or (are_distinct and np.isin(rows, vectors).mean() > FEW)):
        return Known(np.zeros(len(table), dtype=bool))
    words = (
        "There is no score, because this file holds rows that trained the model, and a saved "
        "model cannot tell all of them from new ones. Open a file of new rows."
    )
    return Known(np.ones(len(table), dtype=bool), words)


def _marks(Z: Points) -> Floats:
    """Return rows of numbers that are equal where the points are. Sparse points get short ones."""
    return Z @ np.random.default_rng(0).random((Z.shape[1], 2)) if issparse(Z) else Z
