"""scikit-learn's LIBSVM on the problem of one of our fits. The only user of `sklearn.svm`.

A running LIBSVM cannot be stopped, so its work is bounded beforehand, twice: the rows bound the
kernel values, which then all fit into its cache, and the step cap bounds the rest.
"""

import math
import time
import warnings
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_sample_weight

from svm_core.arrays import Ints
from svm_playground.features.compare.grading import Answer, Contest
from svm_playground.model.fits.copied_model import libsvm_coefficients
from svm_playground.model.fits.fit import Answers, Fit
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split, stratified_sample
from svm_playground.model.tasks import task_of
from svm_playground.settings import ModelSettings

ALMOST_HARD = 1e10  # the C that stands in for a hard margin
MOST_ROWS, MOST_ROWS_BY_CALLABLE = 3000, 2000  # A callable's whole matrix is built at once.
KERNEL_WORK = 1e9  # kernel values times their cost, which is 80 + the number of features
MOST_STEPS, STEP_WORK = 1_000_000, 2.5e8  # The work is steps times variables.

# The page reports the cap itself. A filter for one call would not be thread-safe.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.svm")


@dataclass(frozen=True, eq=False)
class Rival:
    answers: list[Answer]  # one for each of our machines
    predicted: Answers  # by scikit-learn itself
    seconds: float
    step_cap: int  # for each machine


def affordable(split: Split, model: ModelSettings) -> tuple[Split, Ints]:
    """Return the split, or a stratified sample if it is too much for LIBSVM, and the positions
    kept.
    """
    shares = np.bincount(split.data.y[split.train]) / max(len(split.train), 1)
    needed = scorer_of(split.data).needed_classes(split.training_only().data)
    classes, purity = len(needed), float(shares @ shares)
    matrices = 1.0  # of the full size, that the machines' own add up to
    if classes > 2:
        matrices = classes if model.strategy == "ovr" else 1 + (classes - 2) * purity
    most = MOST_ROWS_BY_CALLABLE if model.needs_function else MOST_ROWS
    most = min(most, int(math.sqrt(KERNEL_WORK / matrices / (80 + split.Z.shape[1]))))
    rng, sides = np.random.RandomState(0), (split.train, split.is_test.nonzero()[0])
    parts = [rows[stratified_sample(split.data.y[rows], most, rng)] for rows in sides]
    kept = np.sort(np.concatenate(parts))
    if len(kept) == len(split.data):
        return split, kept
    return replace(split, data=split.data.take(kept), is_test=split.is_test[kept]), kept


def step_cap(contests: list[Contest]) -> int:
    variables = sum(len(contest.stated.centred()[0].target) for contest in contests)
    return min(MOST_STEPS, int(float(f"{STEP_WORK / variables:.1g}")))


def train(fit: Fit, contests: list[Contest]) -> Rival:
    """Raises ValueError where scikit-learn does."""
    split, task, cap = fit.split, task_of(fit.split.data), step_cap(contests)
    X, balance = split.Z[split.train], task.parameters(fit.settings).get("class_weight")
    jobs = [
        (y, compute_sample_weight(balance, y) if balance else np.ones(len(y)))
        for y in task.targets(split, fit.settings)
    ]
    start = time.perf_counter()
    # Balancing goes in as the rows' weights, because its NuSVC ignores those of the classes.
    models = [_estimator(fit, cap).fit(X, y, sample_weight=weights) for y, weights in jobs]
    seconds = time.perf_counter() - start
    found = [
        machine for model in models for machine in libsvm_coefficients(model, len(split.train))
    ]
    all_steps = [steps for model in models for steps in np.ravel(model.n_iter_).tolist()]
    answers = [
        Answer(beta[contest.rows], b, steps, finished=steps < cap)
        for contest, (beta, b), steps in zip(contests, found, all_steps, strict=True)
    ]
    return Rival(answers, _predictions(fit, models), seconds, cap)


def _estimator(fit: Fit, cap: int) -> Any:
    task, settings = task_of(fit.split.data), fit.settings
    arguments = task.parameters(replace(settings, balanced=False, solver="smo"))
    if settings.is_typed:
        arguments["kernel"] = fit.machines[0].kernel
    elif twin := settings.kernel_record.twin:
        arguments["kernel"] = partial(
            twin, **{k: arguments.pop(k) for k in settings.kernel_record.uses}
        )
    if arguments.get("C") == math.inf:
        arguments["C"] = ALMOST_HARD
    return getattr(svm, task.estimators[settings.by_nu].__name__)(**arguments, max_iter=cap)


def _predictions(fit: Fit, models: list[Any]) -> Answers:
    Z = fit.split.Z
    if fit.is_one_vs_rest:
        return fit.model.classes_[np.argmax([m.decision_function(Z) for m in models], axis=0)]
    return task_of(fit.split.data).answers_of(models[0], Z)
