"""Long tables: a linear kernel beside `LinearSVC`, and sparse tables beside LIBSVM."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import svm

from benchmarks.measuring import (
    best_time,
    best_times,
    heading,
    in_own_process,
    milliseconds,
    peak_megabytes,
    row,
)
from benchmarks.problems import Case, clusters, words
from svm_core import SVC
from svm_core.warm_up import warm_up

ROWS, FEATURES = 200_000, 20


def main() -> None:
    in_own_process(warm_up)  # After compiling, a process holds 100 MB more.
    warm_up()
    heading("Sparse", "ours, ms", "LIBSVM, ms", "ratio", "our MB", "its MB", "same answers")
    for kernel in ("linear", "rbf"):
        case = words(20_000, 50_000, kernel=kernel)
        ours, rival = (in_own_process(measure, make, case) for make in (SVC, svm.SVC))
        times = milliseconds(ours[0]), milliseconds(rival[0]), f"{rival[0] / ours[0]:.1f}"
        row(
            case.title,
            *times,
            f"{ours[1]:.0f}",
            f"{rival[1]:.0f}",
            f"{(ours[2] == rival[2]).mean():.1%}",
        )

    heading(
        f"{ROWS:,} × {FEATURES}", "ours, ms", "LinearSVC, ms", "ratio", "optimal", "duality gap"
    )
    for name, X, y in tables():
        model = SVC(kernel="linear")
        first, second = best_times(partial(model.fit, X, y), partial(svm.LinearSVC().fit, X, y))
        proof = "yes" if model.converged_ else "no", f"{model.duality_gap_:.1g}"
        row(name, milliseconds(first), milliseconds(second), f"{second / first:.1f}", *proof)


def measure(make: Any, case: Case) -> tuple[float, float, Any]:
    """The seconds, the peak memory, and the answers for the first rows."""
    model = make(**case.parameters)
    seconds = best_time(partial(model.fit, case.X, case.y))
    return seconds, peak_megabytes(), model.predict(case.X[:1000])


def tables() -> Iterator[tuple[str, Any, Any]]:
    yield "clusters", *clusters(ROWS, FEATURES)[1:3]
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(ROWS, FEATURES)), rng.normal(size=ROWS)
    score = X[:, :5].sum(axis=1)
    yield "overlapping", X, score > noise
    yield "separable", X, score > 0
    yield "a class of 1%", X, score > noise + 5.7
    yield "yes-or-no columns", 1.0 * (X > 0), score > 0
    yield "units from 1 to 1,000", X * np.geomspace(1, 1000, FEATURES), score > noise
    yield "no signal, a class of 20%", X, noise > 0.84
