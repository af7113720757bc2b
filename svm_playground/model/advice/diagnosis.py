"""The one thing that most needs saying of a model, and the settings that would improve it."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from svm_core.solver.solution import Status
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.model.advice import classify, outliers, regress
from svm_playground.model.advice.finding import Finding, Remedy, worded_remedy
from svm_playground.model.advice.safe_settings import mild
from svm_playground.model.advice.shared_rules import NOT_CONVEX, UNCONVERGED, giveaway
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.settings import ModelSettings, Settings, Wanted


class TaskRules(NamedTuple):
    # From the most pressing to a plain observation. They are asked only of a converged fit.
    findings: Callable[[Any], Iterable[Finding | None]]
    guessing: Callable[[Any], str] = lambda fit: ""
    mild_settings: Callable[[Split, ModelSettings], Wanted] = mild  # for a solver in trouble


RULES = {
    CLASSIFY: TaskRules(classify.findings, classify.guessing),
    REGRESS: TaskRules(regress.findings, regress.guessing),
    OUTLIERS: TaskRules(outliers.findings, mild_settings=outliers.mild_settings),
}


def diagnosis(fit: Fit) -> str:
    """Return the finding in words, with its remedy. What makes the score hollow comes first."""
    found, is_optimal = finding(fit), fit.status is Status.OPTIMAL
    words = " ".join(filter(None, [doubts(fit) if is_optimal else "", found.words]))
    return _joined(words, remedy(fit.split, fit.settings, found.wanted))


def doubts(fit: Fit) -> str:
    """Return the words on what makes a converged model's score hollow, or none."""
    return " ".join(filter(None, [giveaway(fit.split.data), guessing(fit)]))


def guessing(fit: Fit) -> str:
    """Return words for a model that does not clearly beat guessing on its test rows, or none."""
    return RULES[fit.split.data.task].guessing(fit)


def finding(fit: Fit) -> Finding:
    """A finding whose wanted values already hold has blamed the wrong thing, and is passed over."""
    split, model = fit.split, fit.settings
    if fit.status is not Status.OPTIMAL:
        return Finding(UNCONVERGED[fit.status], _mild_settings(split, model), "not converged")
    found = next(
        each
        for each in filter(None, RULES[split.data.task].findings(fit))
        if not each.wanted or remedy(split, model, each.wanted)
    )
    if fit.machines[0].kernel.is_positive_semidefinite:
        return found
    return Finding(NOT_CONVEX, found.wanted and {**found.wanted, "kernel": "rbf"}, found.kind)


def remedy(split: Split, model: ModelSettings, wanted: Mapping[str, Any]) -> Remedy | None:
    """Return the wanted settings that differ from the present ones, and that have an effect."""
    task, present = task_of(split.data), Settings(model=model).but(standardise=split.standardised)
    after = present.but(**wanted).model
    values = {name: value for name, value in wanted.items() if name in task.controls(after)}
    if "nu" in values:  # It keeps to the feasible stops of its slider.
        most = math.floor(round(100 * task.largest_nu(split, after), 6)) / 100
        values["nu"] = min(values["nu"], most) or model.nu
    return worded_remedy(present.values(), task.controls(model), values)


def remedies(outcome: Fit | Failure) -> list[Remedy]:
    """Return the ways from a failure or an unconverged fit to a model. Any one is enough."""
    offers = (remedy(outcome.split, outcome.settings, wanted) for wanted in _ways(outcome))
    return [offer for offer in offers if offer]


def with_mild_remedy(split: Split, model: ModelSettings, trouble: str) -> str:
    """Return a solver's trouble, followed by the way to mild settings if they are not in use."""
    return _joined(trouble, remedy(split, model, _mild_settings(split, model)))


def _ways(outcome: Fit | Failure) -> list[Mapping[str, Any]]:
    model, split, task = outcome.settings, outcome.split, task_of(outcome.split.data)
    if isinstance(outcome, Fit):
        return [finding(outcome).wanted]
    if outcome.wanted:
        return [outcome.wanted]
    if "C" in task.knobs(model):
        return [_mild_settings(split, model)]
    if model.nu > (most := task.largest_nu(split, model)):
        return [{"nu": most}, {"balanced": True}]
    return [{"by_nu": False} | _mild_settings(split, model)]


def _mild_settings(split: Split, model: ModelSettings) -> Wanted:
    return RULES[split.data.task].mild_settings(split, model)


def _joined(words: str, offer: Remedy | None) -> str:
    return f"{words} {offer.sentence}" if offer else words
