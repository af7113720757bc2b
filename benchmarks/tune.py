"""Tune's whole map beside `GridSearchCV` over scikit-learn's `SVC`, on the same folds."""

import resource
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from joblib import parallel_config
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.measuring import heading, row
from benchmarks.problems import clusters, moons
from svm_core.arrays import Floats
from svm_core.warm_up import warm_up
from svm_playground.data.dataset import CLASSIFY, Dataset, Feature
from svm_playground.features.tune.grid import Grid
from svm_playground.features.tune.score_map import Map
from svm_playground.features.tune.search import Search
from svm_playground.features.tune.workers import on_threads
from svm_playground.model.split import Split
from svm_playground.model.validation.folds import Folds, deal
from svm_playground.settings import ModelSettings

GRID = Grid.around(ModelSettings(), CLASSIFY)


def main() -> None:
    warm_up()
    times = ("ours, s", "GridSearchCV, s", "ratio")
    heading("Problem", "workers", "clock", *times, "equal cells", "largest difference")
    for case in (moons(1000), clusters(1000, 20)):
        features = tuple(Feature(str(k)) for k in range(case.X.shape[1]))
        data = Dataset(case.X, case.y, features, ("A", "B"), np.arange(len(case.y)))
        folds = deal(Split.of(data, np.zeros(len(data), dtype=bool), standardise=True), seed=0)
        for workers in (1, 2):
            (mine, a), (theirs, b) = (timed(partial(f, folds, workers)) for f in (ours, rival))
            gaps = np.abs(a - b)
            agreement = f"{np.count_nonzero(gaps < 1e-9)} of {gaps.size}", f"{gaps.max():.3f}"
            for clock, x, y in zip(("wall", "processor"), mine, theirs, strict=True):
                title = f"{case.name} {len(data):,} × {len(features)}"
                row(title, workers, clock, f"{x:.2f}", f"{y:.1f}", f"{y / x:.1f}", *agreement)


def ours(folds: Folds, workers: int) -> Floats:
    rows = on_threads(folds, GRID, Search(folds, GRID).pieces, lambda: False, workers)
    return Map.of(folds, GRID, {done.piece: done for done in rows}, "accuracy").mean


def rival(folds: Folds, workers: int) -> Floats:
    """Its workers are forked, so they import nothing, and their processor time can be read."""
    model, data = make_pipeline(StandardScaler(), SVC()), folds.training.data
    grid = {"svc__C": GRID.across.values, "svc__gamma": GRID.up.values}
    search = GridSearchCV(model, grid, cv=PredefinedSplit(folds.fold), n_jobs=workers, refit=False)
    with parallel_config("multiprocessing"):
        search.fit(data.X, data.y)
    return search.cv_results_["mean_test_score"].reshape(GRID.shape[::-1]).T


def timed(work: Callable[[], Floats]) -> tuple[Floats, Floats]:
    """The seconds on the wall and on the processors, and the answer."""

    def clocks() -> Floats:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        busy = time.process_time() + children.ru_utime + children.ru_stime
        return np.array([time.perf_counter(), busy])

    start, answer = clocks(), work()
    return clocks() - start, answer
