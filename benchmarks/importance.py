"""What matters on wide tables, against shuffling every column of scikit-learn's SVC."""

import time

import numpy as np
from sklearn.inspection import permutation_importance
from sklearn.svm import SVC

from benchmarks.measuring import heading, row
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.features.your_data.matters.importance import importance
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.validation.folds import deal
from svm_playground.settings import DataSettings, ModelSettings

TABLES = (63, 2308), (200, 5000), (1000, 500)
TELLING = 3  # The first columns, which alone differ between the classes.


def table(rows: int, columns: int) -> Split:
    y, X = np.arange(rows) % 2, np.random.default_rng(0).normal(size=(rows, columns))
    X[:, :TELLING] += 2 * y[:, None]
    features = tuple(Feature(f"x{k}") for k in range(columns))
    return split(Dataset(X, y, features, ("a", "b"), np.arange(rows)), DataSettings())


def ours(parts: Split) -> list[int]:
    model, tried = ModelSettings(kernel="linear"), len(parts.data.features)
    return importance(deal(parts, 0), parts, model, tried).columns.tolist()


def rival(parts: Split) -> list[int]:
    """One fit and one shuffle, on the test rows."""
    Z, y, held = parts.Z, parts.data.y, parts.is_test
    model = SVC(kernel="linear").fit(Z[~held], y[~held])
    found = permutation_importance(model, Z[held], y[held], n_repeats=1, random_state=0)
    shuffled = np.random.default_rng(0).permutation(Z.shape[1])  # so that ties favour no column
    return shuffled[np.argsort(-found.importances_mean[shuffled], kind="stable")].tolist()


def main() -> None:
    ours(table(20, 10))  # Compiling and importing are not timed.
    heading("table", "ours, s", "rival, s", "times as fast", "ours finds", "rival finds")
    for rows, columns in TABLES:
        parts, seconds, found = table(rows, columns), [], []
        for work in (ours, rival):
            start = time.process_time()
            found.append(f"{sum(k < TELLING for k in work(parts)[:TELLING])} of {TELLING}")
            seconds.append(time.process_time() - start)
        times = (f"{each:.2f}" for each in seconds)
        row(f"{rows:,} × {columns:,}", *times, f"{seconds[1] / seconds[0]:.0f}", *found)
