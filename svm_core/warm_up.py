"""Compile the solver ahead of its first use, or load it from numba's cache on disk."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numba.core import event

from svm_core.compiled import DIGEST
from svm_core.estimators import SVC
from svm_core.plane import manhattan_along_line
from svm_core.regression import SVR
from svm_core.solver import primal, rough, row_cache
from svm_core.solver.active_set import SMALL


class _OnCompile(event.Listener):
    def __init__(self, callback: Callable[[], object]) -> None:
        self.callback = callback

    def on_start(self, started: object) -> None:
        self.callback()

    def on_end(self, ended: object) -> None:
        pass


def is_cache_empty() -> bool:
    """Tell whether numba has a folder for its cache, which `warm_up` has not yet filled."""
    last: Any = manhattan_along_line
    files = f"*{last.__name__}_{DIGEST}*.py{sys.version_info.major}{sys.version_info.minor}*"
    return bool(folder := last.stats.cache_path) and not any(Path(folder).glob(files))


def warm_up(on_compile: Callable[[], object] = lambda: None) -> None:
    """Fit a few problems and draw one, which between them reach every compiled function.

    `on_compile` is called whenever the cache lacks one. If it has them all, this takes a second.
    """
    rng = np.random.default_rng(0)
    with event.install_listener("numba:compile", _OnCompile(on_compile)):
        X = rng.normal(
            size=(primal.FEWEST_VARIABLES, row_cache.BATCH_SIZE // primal.FEWEST_VARIABLES)
        )
        for kernel in ("rbf", "linear"):
            SVR(kernel=kernel, epsilon=1).fit(X, rng.normal(size=len(X))).predict(X[:1])
        wide = rng.normal(size=(2 * SMALL, rough.FEWEST_FEATURES))
        wide[:, 0] *= 8  # With few support vectors and a tiny cache, the active set shrinks.
        SVC(cache_size=0.1).fit(wide, wide[:, 0] > 0)
        model = SVC(kernel="poly").fit([[0, 0], [1, 1], [1, 0]], [0, 1, 2])
        model.predict([[0, 0]]), model.decision_grid([0, 1], [0, 1])
        manhattan_along_line(np.ones((1, 1)), np.ones(1), np.ones(1))


if __name__ == "__main__":
    warm_up()
