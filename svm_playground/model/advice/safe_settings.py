"""Settings that suit most data. Advice leads to them, and leaves alone what is near enough."""

import math

from svm_playground.model.model_width import lowest_useful_gamma, unit_gamma, usual_gamma
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings, Wanted


def kept_within(value: float, low: float, high: float, otherwise: float) -> float:
    return value if low <= value <= high else otherwise


def suited_gamma(split: Split) -> float:
    """Return the γ that suits the spread of the points, as the model sees them."""
    return 2 * unit_gamma(split)


def round_gamma(split: Split, gamma: float) -> float:
    """Return a round stop of the slider near this γ."""
    gamma = max(gamma, lowest_useful_gamma(split.data.parts))
    stops = (float(f"{digit}e{math.floor(math.log10(gamma))}") for digit in (1, 2, 3, 5, 10))
    return min(stops, key=lambda stop: abs(math.log(stop / gamma)))


def curved(split: Split, model: ModelSettings) -> Wanted:
    """Ask for a kernel of bumps on the plain columns."""
    gamma = round_gamma(split, suited_gamma(split))
    return {
        "features": "",
        "kernel": model.kernel if model.kernel_record.is_local else "rbf",
        "gamma": kept_within(model.gamma, gamma / 2, gamma * 5, gamma),
    }


def strict_enough(model: ModelSettings) -> Wanted:
    """Ask for a price of slack that is high enough to follow a pattern."""
    return {"hard_margin": False, "C": kept_within(model.C, 1, 100, 10.0)}


def more_flexible(split: Split, model: ModelSettings) -> Wanted:
    """Ask for settings that cure underfitting. Where γ is all that can be at fault, it rises."""
    wanted, suited = curved(split, model) | strict_enough(model), suited_gamma(split)
    if model.kernel_record.is_local and not model.features and model.C >= 1:
        wanted["gamma"] = round_gamma(split, min(max(3 * model.gamma, 2 * suited), 10 * suited))
    return wanted


def smoother(split: Split, model: ModelSettings) -> Wanted:
    """Ask for settings that cure overfitting."""
    wanted, suited = curved(split, model), suited_gamma(split)
    if model.kernel_record.is_local:
        wanted["gamma"] = kept_within(model.gamma, 0, 4 * suited, round_gamma(split, 2 * suited))
    return wanted | {"hard_margin": False, "C": kept_within(model.C, 1, 10, 3.0)}


def standardised(split: Split, model: ModelSettings) -> Wanted:
    """Ask for standardising. That changes what γ, C and ε mean, so they may have to follow."""
    usual = _standard_gamma(split)
    return {
        "standardise": True,
        "hard_margin": False,
        "gamma": kept_within(model.gamma, usual / 10, usual * 2, usual),
        "C": kept_within(model.C, 0.3, 3, 1.0),
        "epsilon": kept_within(model.epsilon, 0, 0.45, 0.2),
    }


def mild(split: Split, model: ModelSettings) -> Wanted:
    """Ask for settings that a solver has no trouble with."""
    usual = _standard_gamma(split)
    return {
        "standardise": True,
        "solver": "smo",
        "hard_margin": False,
        "C": kept_within(model.C, 0, 10, 1.0),
        "gamma": min(model.gamma, usual) if model.kernel_record.is_polynomial else model.gamma,
        "degree": min(model.degree, 3),
    }


def _standard_gamma(split: Split) -> float:
    """Return the γ that suits these features once they are standardised."""
    return round_gamma(split, usual_gamma(split.data.parts))
