"""The models that are shown side by side."""

from dataclasses import replace
from typing import Any

from svm_playground.kernels import KERNELS
from svm_playground.model.columns import usual_gamma
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.settings import ModelSettings

LEVELS = {"C": (0.01, 1.0, 100.0), "nu": (0.5, 0.2, 0.05)}  # each from lenient to strict


def kernels(model: ModelSettings) -> list[ModelSettings]:
    """The named ones, and a typed one if it is in use."""
    return [replace(model, kernel=name) for name in dict.fromkeys([*KERNELS, model.kernel])]


def sheet(model: ModelSettings, split: Split) -> list[ModelSettings]:
    """Row by row: C, or nu where that steers, runs down, and gamma across.

    The levels do not depend on the present values, so choosing a model leaves the sheet still.
    """
    knob = task_of(split.data).knobs(model)[0]
    middle = max(usual_gamma(len(split.data.features)), 1e-4)
    gammas = [float(f"{middle * factor:.2g}") for factor in (0.1, 1, 10)]
    columns = gammas if "gamma" in model.kernel_record.uses else [model.gamma]
    changes: list[dict[str, Any]] = [
        {knob: level, "gamma": gamma} for level in LEVELS[knob] for gamma in columns
    ]
    return [replace(model, hard_margin=False, **change) for change in changes]
