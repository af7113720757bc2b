"""What each parameter of an estimator may be."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

from svm_core.kernels import KERNELS


def check_parameters(model: Any) -> None:
    def number(value: Any, low: float = -math.inf) -> bool:
        try:
            return isinstance(value, Real) and low < float(value) < math.inf
        except OverflowError:  # an integer beyond the largest float
            return False

    def among(value: Any, *names: str) -> bool:
        return isinstance(value, str) and value in names

    def soft_or_hard(C: Any) -> bool:
        return number(C, 0) or (isinstance(C, Real) and math.inf == C)

    def weighs(weights: Any) -> bool:
        return isinstance(weights, dict) and all(number(w) and w >= 0 for w in weights.values())

    rules: dict[str, tuple[Callable[[Any], bool], str]] = {
        "C": (soft_or_hard, "above 0, or inf for a hard margin")
        if hasattr(model, "class_weight")
        else (lambda C: number(C, 0), "a finite number above 0"),
        "nu": (lambda nu: number(nu, 0) and nu <= 1, "above 0 and at most 1"),
        "epsilon": (lambda epsilon: number(epsilon) and epsilon >= 0, "a number from 0 up"),
        "kernel": (
            lambda kernel: callable(kernel) or among(kernel, *KERNELS),
            f"one of {', '.join(KERNELS)}, or a function",
        ),
        "gamma": (
            lambda gamma: among(gamma, "scale", "auto") or (number(gamma) and gamma >= 0),
            "'scale', 'auto' or a number from 0 up",
        ),
        "degree": (
            lambda degree: isinstance(degree, Integral) and 0 <= int(degree) < 64,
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
        "solver": (lambda solver: among(solver, "smo", "slsqp"), "'smo' or 'slsqp'"),
    }
    for name, value in vars(model).items():
        if name in rules and not rules[name][0](value):
            raise ValueError(f"{name} must be {rules[name][1]}. Got {value!r}.")
