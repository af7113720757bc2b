"""The other estimators' `fit` beside scikit-learn's, with how far their answers differ."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn import datasets, svm
from sklearn.preprocessing import scale

import svm_core
from benchmarks.measuring import best_times, heading, milliseconds, row
from benchmarks.problems import Case, clusters, friedman, moons
from svm_core.warm_up import warm_up


def main() -> None:
    warm_up()
    heading("Estimator", "problem", "ours, ms", "LIBSVM, ms", "ratio", "largest difference in f")
    ratios = []
    for name, case in cases():
        models = [getattr(home, name)(**case.parameters) for home in (svm_core, svm)]
        ours, rival = best_times(*(partial(model.fit, case.X, case.y) for model in models))
        f, g = (getattr(m, "decision_function", m.predict)(case.X[:500]) for m in models)
        ratios.append(rival / ours)
        times = milliseconds(ours), milliseconds(rival), f"{ratios[-1]:.1f}"
        row(name, case.title, *times, f"{np.abs(f - g).max():.1g}")
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x, worst {min(ratios):.1f}x.")


def cases() -> Iterator[tuple[str, Case]]:
    for name, nu in (("NuSVC", 0.3), ("OneClassSVM", 0.1)):
        yield name, moons(5000, nu=nu)
        yield name, clusters(5000, 20, nu=nu)
    X, y = datasets.load_diabetes(return_X_y=True)
    diabetes = Case("diabetes", scale(X), scale(y), {"kernel": "rbf", "C": 1})
    for name in ("SVR", "NuSVR"):
        for case in (
            diabetes,
            friedman(5000, C=1),
            friedman(2000, C=10),
            friedman(2000, kernel="linear"),
        ):
            yield name, case
