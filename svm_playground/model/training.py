"""Train one model on one split, for any task."""

import math
import re
import time
import warnings
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.multiclass import OneVsRestClassifier

from svm_core import SVC, SVR, NotSeparableError, NuSVC, NuSVR, OneClassSVM
from svm_core.base import Monitor
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.model import nu
from svm_playground.model.fit import Classification, Failure, Fit, Outliers, Regression
from svm_playground.model.split import Split
from svm_playground.settings import KERNEL_USES, ModelSettings, is_c_svc, knobs

# Each task's estimator, without nu and with it.
ESTIMATORS = {CLASSIFY: (SVC, NuSVC), REGRESS: (SVR, NuSVR), OUTLIERS: (OneClassSVM, OneClassSVM)}
NO_BOUNDARY = (
    "There is no boundary: this kernel can only part the points from the origin, and the origin "
    "lies among them, so f is 0 everywhere. Use RBF, which can surround them."
)

# The pages report a fit's status themselves. A filter for one call would not be thread-safe.
warnings.filterwarnings(
    "ignore", category=ConvergenceWarning, module="svm_playground|sklearn.multiclass"
)


def parameters(settings: ModelSettings, task: str = CLASSIFY) -> dict[str, Any]:
    """The estimator's arguments, leaving out those that the kernel and the task ignore."""
    names = ("kernel", *knobs(settings, task), *KERNEL_USES[settings.kernel])
    arguments = {name: getattr(settings, name) for name in names}
    if task == CLASSIFY and settings.balanced:
        arguments["class_weight"] = "balanced"
    if is_c_svc(settings, task):
        arguments |= {"C": math.inf} if settings.hard_margin else {}
        arguments |= {"solver": settings.solver} if settings.solver != "smo" else {}
    return arguments


def estimator(settings: ModelSettings, task: str = CLASSIFY) -> Any:
    return ESTIMATORS[task][settings.by_nu](**parameters(settings, task))


def train(split: Split, settings: ModelSettings, monitor: Monitor | None = None) -> Fit | Failure:
    if lack := _too_little(split):
        return Failure(split, settings, lack, hint=True)
    try:
        fit = _fit(split, settings, monitor)
    except NotSeparableError as error:
        at_fault = tuple(split.train[error.rows].tolist())
        return Failure(split, settings, _why_no_margin(split, at_fault), at_fault)
    except ValueError as error:  # The estimator's own words, with the sidebar's symbol.
        return Failure(split, settings, re.sub(r"\bnu\b", "ν", str(error)))
    is_flat = isinstance(fit, Outliers) and fit.is_flat
    return Failure(split, settings, NO_BOUNDARY) if is_flat else fit


def _fit(split: Split, settings: ModelSettings, monitor: Monitor | None) -> Fit:
    task, X = split.data.task, split.Z[split.train]
    y = (split.targets if task == REGRESS else split.data.y)[split.train]
    model, start = estimator(settings, task), time.perf_counter()
    if task == CLASSIFY and settings.strategy == "ovr" and len(np.unique(y)) > 2:
        nu.check(split, settings)  # for all the machines, before the first has its turn
        with config_context(enable_metadata_routing=True):  # so that `monitor` is passed on
            model = OneVsRestClassifier(model.set_fit_request(monitor=True))
            model.fit(X, y, monitor=monitor)
    else:
        model.fit(X, y, monitor=monitor)
    trained = split, settings, model, time.perf_counter() - start
    if task == OUTLIERS:
        return Outliers(*trained, model.decision_function(split.Z))
    return (Regression if task == REGRESS else Classification)(*trained, model.predict(split.Z))


def _too_little(split: Split) -> str | None:
    """What a drawing still lacks, if anything."""
    X, y = split.Z[split.train], split.data.y[split.train]
    is_one_spot = (X[:1] == X).all()
    if split.data.task != CLASSIFY:
        return "Too little to learn from. Add more points." if is_one_spot else None
    if not len(y):
        return "Nothing to learn from yet. Add points of two classes."
    if (y == y[0]).all():
        return "One class so far. Add a point of another class."
    if is_one_spot:
        return "All the points lie on one spot: the features do not vary. Move or add a point."
    return None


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
