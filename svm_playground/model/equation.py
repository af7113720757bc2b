"""With the linear kernel, f is a plain weighted sum of the features."""

from typing import NamedTuple

from svm_core.arrays import Floats
from svm_playground.formulas.kernels import FeatureMap
from svm_playground.formulas.reading import plain_features
from svm_playground.model.fits.fit import Fit


class Equation(NamedTuple):
    """The equation is f(x) = w.phi(x) + b, for x as the model sees it."""

    phi: FeatureMap
    w: Floats
    b: float


def equation(fit: Fit, machine: int) -> Equation | None:
    """Return a linear machine's equation.

    There is none for another kernel, or unless the model has one or two numeric columns.
    """
    data, chosen = fit.split.data, fit.machines[machine]
    if fit.settings.kernel != "linear" or not len(data.numeric) == len(data.features) <= 2:
        return None
    phi = FeatureMap(fit.settings.features or plain_features(len(data.features)))
    return Equation(phi, chosen.beta @ phi(chosen.vectors), chosen.b)
