"""Training one row of the grid on one fold."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from svm_core import path
from svm_core.arrays import Floats
from svm_core.solver.solution import Status
from svm_playground.model.fit import Answers, Failure
from svm_playground.model.kernel import tested_kernel
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.model.training import train
from svm_playground.server.fit_scheduler import TIME_LIMIT, TooSlowError
from svm_playground.settings import ModelSettings

UNCONVERGED = "The solver did not converge here, or at a smaller C. Scaling may help."
TOO_SLOW = f"Predicting the rows took over {TIME_LIMIT:.0f} s here. Use fewer rows."


@dataclass
class Clock:
    """Tells the solver when to give up."""

    is_stopped: Callable[[], bool]
    start: float = field(default_factory=time.thread_time)

    def restart(self) -> None:
        self.start = time.thread_time()

    def __call__(self, progress: object) -> bool:
        return self.is_stopped() or time.thread_time() - self.start > TIME_LIMIT

    def each(self, Cs: Sequence[float]) -> Iterator[float]:
        """Give every C the full time."""
        for C in Cs:
            self.restart()
            yield C


class Trial(NamedTuple):
    answers: Answers  # for each row, and then for any decoys
    support: int


def trials(
    split: Split, models: Sequence[ModelSettings], clock: Clock, seed: int
) -> Sequence[Trial | str]:
    """Each model's trial, or why there is none.

    Warm starts need a convex problem: any other could end elsewhere than the Playground's.
    """
    first = models[0]
    try:
        is_convex = tested_kernel(split, first).is_positive_semidefinite
        if not (is_convex and "C" in task_of(split.data).knobs(first)):
            return [_alone(split, model, clock, seed) for model in models if not clock.is_stopped()]
        found = _along_C(split, first, [model.C for model in models], clock)
    except ValueError as error:
        return [str(error)] * len(models)
    except TooSlowError:
        return [TOO_SLOW] * len(models)
    return [*found, *[UNCONVERGED] * (len(models) - len(found))]


def _alone(split: Split, model: ModelSettings, clock: Clock, seed: int) -> Trial | str:
    clock.restart()
    fit, task = train(split, model, clock), task_of(split.data)
    if isinstance(fit, Failure):
        return fit.message
    if fit.status is not Status.OPTIMAL:
        return "The solver did not converge here. Scaling may help."
    if len(decoys := task.decoys(split, seed)):
        return Trial(np.r_[fit.answers, task.answers_of(fit.model, decoys)], len(fit.support))
    return Trial(fit.answers, len(fit.support))


def _along_C(split: Split, model: ModelSettings, Cs: list[float], clock: Clock) -> list[Trial]:
    """The estimator's own problems, and the task's own vote. One machine is in memory at a time."""
    task, X, held = task_of(split.data), split.Z[split.train], split.is_test.nonzero()[0]
    estimator, solved = task.estimator(split, replace(model, C=1.0)), len(Cs)
    is_support = np.zeros((len(Cs), len(X)), dtype=bool)

    def decisions() -> Iterator[Floats]:
        nonlocal solved
        for y in task.targets(split, model):
            for unit in path.subproblems(estimator, X, y):
                f, used = path.decisions_along_C(
                    unit, split.Z[held], clock.each(Cs[:solved]), clock
                )
                solved = len(f)
                is_support[:solved] |= used
                in_order = np.zeros((len(Cs), len(split.data)))
                in_order[:solved, np.r_[split.train, held]] = f
                yield in_order

    classes = split.trained_classes
    answers = task.answers(task.combine(decisions(), len(classes), model.strategy), len(classes))
    answers = classes[answers] if task.has_classes else answers
    return [Trial(answers[k], int(is_support[k].sum())) for k in range(solved)]
