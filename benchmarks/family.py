"""The other estimators' `fit` beside scikit-learn's, with how far their answers differ."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn import datasets, svm
from sklearn.preprocessing import scale

import svm_core
from benchmarks.measuring import best_time, heading, milliseconds, row
from benchmarks.problems import Case, clusters, moons
from svm_core.warm_up import warm_up


def main() -> None:
    warm_up()
    heading("Estimator", "problem", "ours, ms", "LIBSVM, ms", "ratio", "largest difference in f")
    ratios = []
    for name, case in cases():
        models = [getattr(home, name)(**case.parameters) for home in (svm_core, svm)]
        ours, rival = (best_time(partial(model.fit, case.X, case.y)) for model in models)
        f, g = (getattr(m, "decision_function", m.predict)(case.X[:500]) for m in models)
        ratios.append(rival / ours)
        times = milliseconds(ours), milliseconds(rival), f"{ratios[-1]:.1f}"
        row(name, case.title, *times, f"{np.abs(f - g).max():.1g}")
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x, worst {min(ratios):.1f}x.")


def cases() -> Iterator[tuple[str, Case]]:
    for name, nu in (("NuSVC", 0.3), ("OneClassSVM", 0.1)):
        yield name, moons(5000, nu=nu)
        yield name, clusters(5000, 20, nu=nu)
    tables = {
        "diabetes": datasets.load_diabetes(return_X_y=True),
        "Friedman": datasets.make_friedman1(5000, noise=1, random_state=0),
    }
    for name in ("SVR", "NuSVR"):
        for title, (X, y) in tables.items():
            yield name, Case(title, scale(X), scale(y), {"kernel": "rbf", "C": 1})
