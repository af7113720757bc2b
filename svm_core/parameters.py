"""What each parameter of an estimator may be."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from svm_core.kernels import KERNELS


def number(value: Any, low: float = -math.inf) -> bool:
    try:
        return isinstance(value, float | int | Real) and low < float(value) < math.inf
    except OverflowError:  # an integer beyond the largest float
        return False


def among(value: Any, *names: str) -> bool:
    return isinstance(value, str) and value in names


def soft_or_hard(C: Any) -> bool:
    return number(C, 0) or (isinstance(C, Real) and math.inf == C)


def weighs(weights: Any) -> bool:
    return isinstance(weights, dict) and all(number(w) and w >= 0 for w in weights.values())


def is_flag(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "C": (soft_or_hard, "above 0, or inf for a hard margin"),
    "nu": (lambda nu: number(nu, 0) and nu <= 1, "above 0 and at most 1"),
    "epsilon": (lambda epsilon: number(epsilon) and epsilon >= 0, "a number from 0 up"),
    "kernel": (
        lambda kernel: callable(kernel) or among(kernel, *KERNELS, "precomputed"),
        f"one of {', '.join(KERNELS)}, precomputed, or a function",
    ),
    "gamma": (
        lambda gamma: among(gamma, "scale", "auto") or (number(gamma) and gamma >= 0),
        "'scale', 'auto' or a number from 0 up",
    ),
    "degree": (
        lambda degree: number(degree) and degree in range(64),
        "a whole number from 0 to 63",
    ),
    "coef0": (number, "a finite number"),
    "tol": (lambda tol: number(tol, 0), "a number above 0"),
    "cache_size": (lambda size: number(size, 0), "a number of megabytes above 0"),
    "class_weight": (
        lambda weights: weights is None or among(weights, "balanced") or weighs(weights),
        "None, 'balanced' or a dict of weights from 0 up",
    ),
    "max_iter": (
        lambda steps: isinstance(steps, Integral) and int(steps) >= -1,
        "a whole number, or -1 for no limit of your own",
    ),
    "decision_function_shape": (lambda shape: among(shape, "ovr", "ovo"), "'ovr' or 'ovo'"),
    "break_ties": (is_flag, "True or False"),
    "probability": (lambda flag: is_flag(flag) or among(flag, "deprecated"), "True or False"),
    "shrinking": (is_flag, "True or False"),
    "verbose": (lambda level: is_flag(level) or isinstance(level, Integral), "a whole number"),
    "random_state": (
        lambda seed: seed is None or isinstance(seed, Integral | np.random.RandomState),
        "None, a whole number or a numpy RandomState",
    ),
    "solver": (lambda solver: among(solver, "smo", "slsqp"), "'smo' or 'slsqp'"),
}
# Where nu sets the number of errors, their price has to be finite.
RULES_WITH_NU = RULES | {"C": (lambda C: number(C, 0), "a finite number above 0")}


def check_parameters(model: Any) -> None:
    rules = RULES_WITH_NU if hasattr(model, "nu") else RULES
    for name, value in vars(model).items():
        if name in rules and not rules[name][0](value):
            raise ValueError(f"{name} must be {rules[name][1]}. Got {value!r}.")
