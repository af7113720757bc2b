"""Our whole `fit` beside scikit-learn's LIBSVM: one thread each, at the same tolerance."""

import warnings
from collections.abc import Callable, Iterable
from functools import partial
from importlib.util import find_spec
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning

from benchmarks import intel, problems
from benchmarks.measuring import (
    best_time,
    heading,
    in_own_process,
    milliseconds,
    peak_megabytes,
    row,
)
from benchmarks.problems import Case
from svm_core import SVC, multiclass
from svm_core.kernels import KERNELS
from svm_core.warm_up import warm_up

ROUNDS = 5  # On a quick problem the contestants take turns, as a machine's speed wanders.
STEP_CAP = 5_000_000  # LIBSVM may never end on a difficult problem. The cap only flatters it.


class Run(NamedTuple):
    seconds: float
    megabytes: float
    dual_value: float
    converged: bool


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    in_own_process(warm_up)  # After compiling, a process holds 100 MB more.
    warm_up()
    compare("200 points", problems.small())
    compare("Ordinary", problems.ordinary())
    compare("Easy", problems.easy())
    compare("Large C, unscaled", problems.difficult())
    heading("Textbook solver", "SMO, ms", "SLSQP, ms", "ratio", "dual, SMO", "dual, SLSQP")
    case = problems.moons(100, C=10)
    smo, slsqp = (measure(partial(SVC, solver=name), case) for name in ("smo", "slsqp"))
    times = (milliseconds(run.seconds) for run in (smo, slsqp))
    ratio = f"{slsqp.seconds / smo.seconds:.0f}"
    row(case.title, *times, ratio, f"{smo.dual_value:.7g}", f"{slsqp.dual_value:.7g}")
    if find_spec("sklearnex"):
        intel.main()


def compare(title: str, cases: Iterable[Case]) -> None:
    columns = ["ours, ms", "LIBSVM, ms", "ratio", "our dual", "its dual", "our MB", "its MB"]
    heading(title, *columns)
    ratios = []
    for case in cases:
        both = SVC, partial(svm.SVC, max_iter=STEP_CAP)
        rounds = [[in_own_process(measure, make, case) for make in both]]
        while len(rounds) < ROUNDS and rounds[0][1].seconds < 0.5:
            rounds.append([in_own_process(measure, make, case) for make in both])
        ours, libsvm = best = [min(runs) for runs in zip(*rounds, strict=True)]
        ratios.append(libsvm.seconds / ours.seconds)
        row(
            case.title,
            *(milliseconds(run.seconds) + ("" if run.converged else " †") for run in best),
            f"{ratios[-1]:,.1f}",
            *(f"{run.dual_value:.7g}" for run in best),
            *(f"{run.megabytes:.0f}" for run in best),
        )
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x, worst {min(ratios):.1f}x.")


def measure(make: Callable[..., Any], case: Case) -> Run:
    model = make(**case.parameters)
    seconds = best_time(lambda: model.fit(case.X, case.y), budget=0.3)
    converged = getattr(model, "converged_", not getattr(model, "fit_status_", 0))
    return Run(seconds, peak_megabytes(), dual_value(model, case), converged)


def dual_value(model: Any, case: Case) -> float:
    """Computed alike for every contestant, from its coefficients, and summed over class pairs."""
    gamma = 1 / (case.X.shape[1] * case.X.var()) if model.gamma == "scale" else model.gamma
    kernel = KERNELS[model.kernel](float(gamma), float(model.coef0), model.degree)
    X, labels = case.X[model.support_], np.searchsorted(model.classes_, case.y[model.support_])
    total = 0.0
    for first, second in multiclass.pairs(len(model.classes_)):
        at = np.isin(labels, (first, second)).nonzero()[0]
        beta = model.dual_coef_[np.where(labels[at] == first, second - 1, first), at]
        total += np.abs(beta).sum() - beta @ kernel.weighted_sum(beta, X[at], X[at]) / 2
    return total
