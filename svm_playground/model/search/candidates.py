"""The models that the search tries, from the simplest on."""

from collections.abc import Collection
from dataclasses import replace

from svm_playground.model.model_width import unit_gamma
from svm_playground.model.split import Split
from svm_playground.settings import SPECS, ModelSettings

Series = list[ModelSettings]  # models that differ only in C, which rises

STRAIGHT_CS = (0.03, 0.3, 3.0, 30.0)
TEXT_CS = (0.3, 1.0, 3.0, 10.0)  # Among thousands of words, a straight boundary is enough.
# Each γ is a multiple of `unit_gamma`, and comes with its values of C. A wide bump needs a high C.
CURVED_CS = {0.06: (10.0, 100.0), 0.25: (1.0, 10.0, 100.0), 1.0: (1.0, 10.0), 3.0: (3.0,)}
PROBES = {0.0: 0.3, 0.5: 3.0}  # γ and C of two models that stand for all. With 0, it is linear.


def rounded_gamma(gamma: float) -> float:
    return min(max(float(f"{gamma:.2g}"), SPECS["gamma"].low), SPECS["gamma"].high)


def candidates(split: Split, model: ModelSettings, own: Collection[str]) -> list[Series]:
    """The settings named in `own` stay as `model` has them."""
    is_all_text = len(split.data.text_columns) == len(split.data.features) and "kernel" not in own
    if is_all_text:
        return _series(split, model, own, {0.0: TEXT_CS})
    return _series(split, model, own, {0.0: STRAIGHT_CS} | CURVED_CS)


def probes(split: Split, model: ModelSettings, own: Collection[str]) -> list[Series]:
    return _series(split, model, own, {factor: (C,) for factor, C in PROBES.items()})


def _series(
    split: Split, model: ModelSettings, own: Collection[str], grid: dict[float, tuple[float, ...]]
) -> list[Series]:
    model, unit = replace(model, hard_margin=False, solver="smo"), unit_gamma(split)
    found: dict[ModelSettings, set[float]] = {}
    for factor, Cs in grid.items():
        one = model if "kernel" in own else replace(model, kernel="rbf" if factor else "linear")
        if bool(factor) == ("gamma" in one.kernel_record.uses):
            gamma = model.gamma if "gamma" in own else rounded_gamma((factor or 1) * unit)
            found.setdefault(replace(one, gamma=gamma), set()).update(
                [model.C] if "C" in own else Cs
            )
    return [[replace(one, C=C) for C in sorted(Cs)] for one, Cs in found.items()]
