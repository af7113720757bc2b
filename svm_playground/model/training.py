"""Train one model on one split, for any task."""

import re
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from svm_core import NotSeparableError
from svm_core.progress import Monitor
from svm_playground.data.dataset import DataError
from svm_playground.kernels import OWN
from svm_playground.model.fit import Failure, Fit, Remedy
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.settings import ModelSettings

# The pages report a fit's status themselves. A filter for one call would not be thread-safe.
warnings.filterwarnings(
    "ignore", category=ConvergenceWarning, module="svm_playground|sklearn.multiclass"
)


def train(split: Split, settings: ModelSettings, monitor: Monitor | None = None) -> Fit | Failure:
    task = task_of(split.data)
    if lack := task.lacks(split):
        return Failure(split, settings, lack, hint=True)
    try:
        return task.train(split, settings, monitor)
    except NotSeparableError as error:
        at_fault = tuple(split.train[error.rows].tolist())
        return Failure(split, settings, _why_no_margin(split, at_fault), at_fault)
    except DataError as error:  # A typed formula cannot serve.
        return Failure(split, settings, str(error), remedy=_without_formulas(settings))
    except ValueError as error:  # The estimator's own words, with the sidebar's symbol.
        return Failure(split, settings, re.sub(r"\bnu\b", "ν", str(error)))


def _without_formulas(settings: ModelSettings) -> Remedy:
    if settings.kernel == OWN:
        return Remedy("Use RBF", {"kernel": "rbf"})
    return Remedy("Use the plain columns", {"features": ""})


def _why_no_margin(split: Split, at_fault: tuple[int, ...]) -> str:
    first, second = at_fault[:2]
    if np.array_equal(split.Z[first], split.Z[second]):
        one, other = sorted(split.data.rows[[first, second]])
        return (
            f"No hard margin exists: rows {one} and {other} are twins, the same point with "
            "different labels. Move one, or use a soft margin."
        )
    return (
        "No hard margin exists: with this kernel, the marked points cannot all be kept on their "
        "own sides. Use a soft margin, or a more flexible kernel."
    )
