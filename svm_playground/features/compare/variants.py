"""The models that are shown side by side, and the one score that each gets."""

from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from svm_core.arrays import Bools
from svm_playground.data.dataset import CLASSIFY, REGRESS
from svm_playground.model.fit import Classification, Fit, Outliers, Regression, explained
from svm_playground.model.split import Split
from svm_playground.model.training import parameters
from svm_playground.picture.projection import usual_gamma
from svm_playground.settings import KERNEL_USES, KERNELS, ModelSettings, knobs

LEVELS = {"C": (0.01, 1.0, 100.0), "nu": (0.5, 0.2, 0.05)}  # each from lenient to strict


def kernels(model: ModelSettings) -> list[ModelSettings]:
    return [replace(model, kernel=name) for name in KERNELS]


def sheet(model: ModelSettings, split: Split) -> list[ModelSettings]:
    """Row by row: C, or nu where that steers, runs down, and gamma across.

    The levels do not depend on the present values, so choosing a model leaves the sheet still.
    """
    knob = knobs(model, split.data.task)[0]
    middle = max(usual_gamma(len(split.data.features)), 0.01)
    gammas = [float(f"{middle * factor:.2g}") for factor in (0.1, 1, 10)]
    columns = gammas if "gamma" in KERNEL_USES[model.kernel] else [model.gamma]
    changes: list[dict[str, Any]] = [
        {knob: level, "gamma": gamma} for level in LEVELS[knob] for gamma in columns
    ]
    return [replace(model, hard_margin=False, **change) for change in changes]


def is_same(one: ModelSettings, other: ModelSettings, task: str) -> bool:
    return parameters(one, task) == parameters(other, task)


def predictions(fit: Fit) -> NDArray[Any]:
    """For every point: its class, its target as the model sees it, or whether it is an outlier."""
    if isinstance(fit, Classification):
        return fit.predicted
    assert isinstance(fit, Regression | Outliers)
    return fit.f if isinstance(fit, Regression) else fit.flagged


def score(split: Split, predicted: NDArray[Any], rows: Bools) -> float | None:
    """Accuracy, R², or the share of outliers. None if these rows cannot give one."""
    if not rows.any():
        return None
    if split.data.task == REGRESS:
        return explained(split.targets[rows], predicted[rows])
    counted = predicted == split.data.y if split.data.task == CLASSIFY else predicted
    return float(counted[rows].mean())
