"""Compile the solver ahead of its first use, or load it from numba's cache on disk."""

from pathlib import Path

import numpy as np

from svm_core.estimators import SVC
from svm_core.solver import rows
from svm_core.solver.smo import take_steps


def is_compiled() -> bool:
    """Whether the cache holds the pair loop, in which case `warm_up` takes about a second."""
    folder = getattr(take_steps, "stats").cache_path  # noqa: B009 (numba adds it)
    return folder is not None and any(Path(folder).glob("smo.take_steps-*.nbc"))


def warm_up() -> None:
    """Fit three problems and draw one, which between them reach every compiled function."""
    rng = np.random.default_rng(0)
    for shape in ((500, 2), (500, rows.BATCH_SIZE // 500)):
        X = rng.normal(size=shape)
        SVC().fit(X, X[:, 0] + rng.normal(size=len(X)) > 0).decision_function(X)
    SVC(kernel="poly").fit([[0, 0], [1, 1]], [0, 1]).decision_grid([0, 1], [0, 1])
