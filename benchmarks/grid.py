"""f on a 500 x 500 grid: `decision_grid` beside scikit-learn's `decision_function`."""

from functools import partial

import numpy as np
from sklearn import svm

from benchmarks.measuring import best_time, heading, milliseconds, row
from benchmarks.problems import moons
from svm_core import SVC


def main() -> None:
    heading("500 × 500 grid", "support vectors", "ours, ms", "scikit-learn, ms", "ratio")
    ticks = np.linspace(-3, 3, 500)
    cells = np.dstack(np.meshgrid(ticks, ticks)).reshape(-1, 2)
    for case in (moons(n, kernel=name, C=10) for name in ("rbf", "poly") for n in (100, 1000)):
        ours, rival = (make(**case.parameters).fit(case.X, case.y) for make in (SVC, svm.SVC))
        fast = best_time(partial(ours.decision_grid, ticks, ticks))
        slow = best_time(partial(rival.decision_function, cells))
        times = map(milliseconds, (fast, slow))
        row(case.title, len(ours.support_), *times, f"{slow / fast:,.0f}")
