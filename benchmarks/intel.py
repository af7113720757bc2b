"""Fitting and predicting beside Intel's `scikit-learn-intelex`, on one thread and on two."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import problems
from benchmarks.measuring import heading, in_own_process, milliseconds, row
from benchmarks.problems import REAL, Case
from svm_core import SVC
from svm_core.kernels import RBF
from svm_core.warm_up import warm_up

TURNS, QUICK_TURNS = 2, 5
QUICK = 1.5  # More turns are taken if the rival's fit takes fewer seconds.
PREDICTED = 4000  # of the training rows


def main() -> None:
    warm_up()
    columns = "fit, ms", "its ms", "ratio", "predict, ms", "its ms", "ratio"
    for threads in (1, 2):
        heading("One thread" if threads == 1 else "Two threads", *columns)
        for case in cases():
            turns = [_turn(case, threads)]
            while len(turns) < (QUICK_TURNS if turns[0][1, 0] < QUICK else TURNS):
                turns.append(_turn(case, threads))
            cells = (
                (milliseconds(ours), milliseconds(its), f"{its / ours:.1f}")
                for ours, its in np.min(turns, axis=0).T
            )
            row(case.title, *(cell for three in cells for cell in three))
    heading("One thread", "fit, ms", "the whole kernel matrix, ms", "passes")
    for case in (problems.clusters(10_000, 300, C=C) for C in (1, 10)):
        fit, whole = np.min([_fit_and_pass(case) for _ in range(3)], axis=0)
        row(case.title, milliseconds(fit), milliseconds(whole), f"{fit / whole:.1f}")


def cases() -> Iterator[Case]:
    yield problems.moons(15_000, C=1)
    yield problems.clusters(5000, 10, C=100)
    yield problems.digits(C=1)
    for n, features, C in ((4000, 60, 1), (20_000, 30, 1), (10_000, 300, 1), (10_000, 300, 10)):
        yield problems.clusters(n, features, C=C)
    yield problems.clusters(8000, 784, classes=10, C=1)
    if REAL.is_dir():
        table = pd.read_csv(REAL / "analysts" / "mnist_5k.csv.gz", header=None).to_numpy()
        X, y = np.ascontiguousarray(table[:, :-1] / 255), table[:, -1]
        yield Case("MNIST", X, y, {"kernel": "rbf", "C": 10})
        yield Case("MNIST, odd or even", X, y % 2, {"kernel": "rbf", "C": 10})


def _turn(case: Case, threads: int) -> Any:
    return np.array([in_own_process(_measure, make, case, threads) for make in (_ours, _intel)])


def _measure(make: Callable[[int], Any], case: Case, threads: int) -> tuple[float, float]:
    """Return the seconds on the clock for a fit and for a prediction, after a small first use."""
    with threadpool_limits(threads):
        model = make(threads).set_params(**case.parameters)
        model.fit(case.X[::10], case.y[::10]).predict(case.X[:10])
        fit = _seconds(lambda: model.fit(case.X, case.y))
        assert isinstance(model, SVC) or hasattr(model, "_onedal_estimator"), "It used LIBSVM."
        return fit, _seconds(lambda: model.predict(case.X[:PREDICTED]))


def _fit_and_pass(case: Case) -> tuple[float, float]:
    X, model = case.X, SVC(**case.parameters)
    whole = _seconds(lambda: RBF(1 / X.shape[1]).weighted_sum(np.ones(len(X)), X, X))
    return _seconds(lambda: model.fit(X, case.y)), whole


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _ours(threads: int) -> SVC:
    return SVC()  # It follows the limit on BLAS.


def _intel(threads: int) -> Any:
    from sklearnex.svm import SVC as IntelSVC

    return IntelSVC(n_jobs=threads)
