"""What gives a model where there is none, or an unconverged one."""

from collections.abc import Mapping
from typing import Any

from svm_playground.model.advice import Remedy
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.tasks import task_of


def remedies(outcome: Fit | Failure) -> list[Remedy]:
    """Any one of them is enough."""
    task = task_of(outcome.split.data)
    offers = (task.remedy(outcome.split, outcome.settings, wanted) for wanted in _ways(outcome))
    return [offer for offer in offers if offer]


def _ways(outcome: Fit | Failure) -> list[Mapping[str, Any]]:
    model, split, task = outcome.settings, outcome.split, task_of(outcome.split.data)
    if isinstance(outcome, Fit):
        return [task.finding(outcome).wanted]
    if outcome.wanted:
        return [outcome.wanted]
    mild = task.mild_settings(split, model)
    if "C" in task.knobs(model):
        return [mild]
    if model.nu > (most := task.largest_nu(split, model)):
        return [{"nu": most}, {"balanced": True}]
    return [{"by_nu": False} | mild]
