"""Training one row of the grid on one fold."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from svm_core import checks, multiclass, problems
from svm_core.arrays import Bools, Floats, Ints
from svm_core.base import centre_of
from svm_core.kernels import KERNELS, Kernel, tiles
from svm_core.path import along_C
from svm_core.problems import Problem
from svm_core.solver.solution import Status
from svm_playground.data.dataset import CLASSIFY
from svm_playground.features.tune.scoring import decoys
from svm_playground.model.fit import Classification, Failure, Outliers, Regression, is_outlier
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.server.fit_scheduler import TIME_LIMIT
from svm_playground.settings import ModelSettings, knobs

UNCONVERGED = "The solver did not converge here, or at a smaller C. Scaling may help."


@dataclass
class Clock:
    """Tells the solver when to give up."""

    is_stopped: Callable[[], bool]
    start: float = field(default_factory=time.thread_time)

    def restart(self) -> None:
        self.start = time.thread_time()

    def __call__(self, progress: object) -> bool:
        return self.is_stopped() or time.thread_time() - self.start > TIME_LIMIT


Trial = tuple[Floats, int] | str  # the answer for each row and the support vectors, or why not


def trials(split: Split, models: Sequence[ModelSettings], clock: Clock, seed: int) -> list[Trial]:
    """Warm starts need a convex problem: any other could end elsewhere than the Playground's."""
    first, task = models[0], split.data.task
    kernel = KERNELS[first.kernel](first.gamma, first.coef0, first.degree)
    if not ("C" in knobs(first, task) and kernel.is_positive_semidefinite):
        return [_alone(split, model, clock, seed) for model in models if not clock.is_stopped()]
    try:
        checks.check_features(split.Z[split.train])
        together = _classify if task == CLASSIFY else _regress
        found = together(split, first, kernel, [model.C for model in models], clock)
    except ValueError as error:
        return [str(error)] * len(models)
    return [*found, *[UNCONVERGED] * (len(models) - len(found))]


def _alone(split: Split, model: ModelSettings, clock: Clock, seed: int) -> Trial:
    clock.restart()
    fit = train(split, model, clock)
    if isinstance(fit, Failure):
        return fit.message
    if fit.status is not Status.OPTIMAL:
        return "The solver did not converge here. Scaling may help."
    if isinstance(fit, Outliers):
        f = np.r_[fit.f, fit.machines[0].decision(decoys(split, seed))]
        return is_outlier(f).astype(float), len(fit.support)
    assert isinstance(fit, Classification | Regression)
    return fit.predicted.astype(float) if isinstance(fit, Classification) else fit.f, len(
        fit.support
    )


def _regress(
    split: Split, model: ModelSettings, kernel: Kernel, Cs: list[float], clock: Clock
) -> list[Trial]:
    rows, z = split.train, checks.checked_targets(split.targets[split.train])
    Z, level = split.Z - centre_of(split.Z[rows], kernel), np.median(z)
    build = problems.nu_regression if model.by_nu else problems.regression
    slack = model.nu if model.by_nu else model.epsilon
    unit = build(kernel, Z[rows], z - level, np.ones(len(z)), slack)
    found = _path(unit, Z, rows, Cs, clock)
    return [(f + level, int(used.sum())) for f, used in zip(*found, strict=True)]


def _classify(
    split: Split, model: ModelSettings, kernel: Kernel, Cs: list[float], clock: Clock
) -> list[Trial]:
    """One machine at a time, so that only the tally of the classes is kept."""
    Z, y = split.Z - centre_of(split.Z[split.train], kernel), split.data.y
    classes = np.unique(y[split.train])
    tally = np.zeros((len(Cs), len(classes), len(y)))
    is_support = np.zeros((len(Cs), len(y)), dtype=bool)
    for first, second, rows, weights in _machines(y, split.train, classes, model):
        signs = np.where(y[rows] == classes[second], 1.0, -1.0)
        unit = problems.classification(kernel, Z[rows], signs, weights)
        f, used = _path(unit, Z, rows, Cs, clock)
        if not (Cs := Cs[: len(f)]):
            break
        is_support[: len(f), rows] |= used
        tally[: len(f), second] += f if first is None else f > 0
        if first is not None:
            tally[: len(f), first] += f <= 0
    return [(classes[tally[k].argmax(axis=0)], int(is_support[k].sum())) for k in range(len(Cs))]


def _machines(
    y: Ints, train: Ints, classes: Ints, model: ModelSettings
) -> Iterator[tuple[int | None, int, Ints, Floats]]:
    """Each machine's two places in `classes` (None is the rest), its rows and their weights."""

    def weights(labels: Ints) -> Floats:
        return compute_sample_weight("balanced", labels) if model.balanced else np.ones(len(labels))

    if model.strategy == "ovr" and len(classes) > 2:
        for place, label in enumerate(classes):
            yield None, place, train, weights((y[train] == label).astype(np.intp))
        return
    overall = weights(y[train])
    for first, second in multiclass.pairs(len(classes)):
        among = np.isin(y[train], classes[[first, second]])
        yield first, second, train[among], overall[among]


def _path(
    unit: Problem, Z: Floats, rows: Ints, Cs: list[float], clock: Clock
) -> tuple[Floats, Bools]:
    """f at all of Z, and which of `rows` support it, for each C before the first that fails."""
    checks.check_problem(unit)
    f, beta, n = np.zeros((len(Cs), len(Z))), np.zeros((len(Cs), len(rows))), len(rows)
    solved = 0
    clock.restart()
    for solution in along_C(unit, Cs, watch=clock):
        if solution.status is not Status.OPTIMAL:
            break
        beta[solved] = solution.beta.reshape(-1, n).sum(axis=0)  # Regression has each row twice.
        f[solved, rows] = (unit.target - solution.residual)[:n]
        f[solved] += solution.b
        solved += 1
        clock.restart()
    used, others = beta.any(axis=0), np.delete(np.arange(len(Z)), rows)
    weights, vectors = beta[:, used], Z[rows[used]]
    for tile in tiles(len(vectors), len(others)) if len(vectors) else ():
        f[:, others[tile]] += weights @ unit.kernel.matrix(vectors, Z[others[tile]])
    checks.check_reach(f)
    return f[:solved], beta[:solved] != 0
