"""Training a series of models on one fold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core import rising_c
from svm_core.arrays import Floats, Ints
from svm_core.progress import Relay
from svm_core.solver.solution import Status
from svm_playground.model.chosen_kernel import tested_kernel
from svm_playground.model.fits.fit import Answers, Failure, Fit
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.model.training import FitTimer, cause_of, train
from svm_playground.settings import ModelSettings

UNCONVERGED = "The solver did not converge here, or at a smaller C."
NO_F = np.empty(0)


class Trial(NamedTuple):
    answers: Answers  # for each row, and then for any decoys
    support: int
    f: Floats = NO_F  # for each row, if there are two classes


def trials(
    split: Split,
    models: Sequence[ModelSettings],
    seed: int,
    limit: float = math.inf,
    most_steps: float = math.inf,
) -> Sequence[Trial | str]:
    """Return each model's trial, or why there is none.

    Warm starts need a convex problem: any other could end elsewhere than the Playground's.
    """
    first = models[0]
    try:
        is_convex = tested_kernel(split, first).is_positive_semidefinite
        if not (is_convex and "C" in task_of(split.data).knobs(first)):
            return [alone(split, train(split, model, limit, most_steps), seed) for model in models]
        found = _along_C(split, first, [model.C for model in models], FitTimer(limit, most_steps))
    except ValueError as error:
        return [cause_of(error)] * len(models)
    return [*found, *[UNCONVERGED] * (len(models) - len(found))]


def alone(split: Split, fit: Fit | Failure, seed: int) -> Trial | str:
    task = task_of(split.data)
    if isinstance(fit, Failure):
        return fit.message
    if fit.status is not Status.OPTIMAL:
        return "The solver did not converge here."
    if (decoys := scorer_of(split.data).decoys(split, seed)).shape[0]:
        return Trial(np.r_[fit.answers, task.answers_of(fit.model, decoys)], len(fit.support))
    return Trial(fit.answers, len(fit.support), NO_F if fit.ranking is None else fit.ranking)


def _along_C(split: Split, model: ModelSettings, Cs: list[float], timer: FitTimer) -> list[Trial]:
    """The estimator's own problems, and the task's own vote. One machine is in memory at a time."""
    task, X, held = task_of(split.data), split.Z[split.train], split.is_test.nonzero()[0]
    estimator, solved = task.estimator(split, replace(model, C=1.0)), len(Cs)
    is_support = np.zeros((len(Cs), len(split.train)), dtype=bool)

    def decisions() -> Iterator[Floats]:
        nonlocal solved
        for y in task.targets(split, model):
            for unit in rising_c.subproblems(estimator, X, y):
                f, used = rising_c.decisions_along_C(
                    unit, split.Z[held], timer.each(Cs[:solved]), Relay(timer).watcher()
                )
                solved = len(f)
                is_support[:solved] |= used
                in_order = np.zeros((len(Cs), len(split.data)))
                in_order[:solved, np.r_[split.train, held]] = f
                yield in_order

    combined = task.combine(decisions(), len(split.trained_classes), model.strategy)
    answers, f = task.fold_answers(split, combined)
    return [Trial(answers[k], int(is_support[k].sum()), f[k]) for k in range(solved)]


def scores_of(split: Split, found: Sequence[Trial | str], rows: Ints) -> Floats:
    """Return the task's tuning scores on some rows, shaped (models, scores).

    A failure's are NaN.
    """
    scorer = scorer_of(split.data)
    scores = np.full((len(found), len(scorer.tuning_scores)), np.nan)
    if fits := {k: trial for k, trial in enumerate(found) if isinstance(trial, Trial)}:
        answers, _, f = (np.array(part) for part in zip(*fits.values(), strict=True))
        scores[list(fits)] = scorer.fold_scores(split, rows, answers, f)
    return scores
