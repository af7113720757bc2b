"""A `Fit` from any fitted estimator with support vectors, ours or scikit-learn's."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier, is_regressor

from svm_core import multiclass
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelEstimator
from svm_core.kernels import KERNELS, Custom, Kernel
from svm_core.machine import Machine
from svm_core.machines import Machines
from svm_core.points import dense
from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError, Dataset, Feature
from svm_playground.kernels import OWN
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.fit import Fit
from svm_playground.model.fits.outliers import Outliers
from svm_playground.model.fits.regression import Regression
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

LIBSVM_ROUNDING = 2e-6  # It keeps kernel values in single precision.


@dataclass(frozen=True, eq=False)
class CopiedModel:
    """This is the function f of another estimator.

    Its classes are the numbers 0, 1, 2 and so on.
    """

    machines_: Machines
    classes_: Ints
    epsilon_: float  # the half-width of a regression's tube

    def decision_function(self, Z: Floats) -> Floats:
        """Return the f of the first machine."""
        return self.machines_[0].decision(Z)

    def predict(self, Z: Floats) -> Floats | Ints:
        if not len(self.classes_):
            return self.decision_function(Z)
        batches = self.machines_.decisions(Z)
        return np.concatenate([multiclass.winners(f, len(self.classes_)) for f in batches])


def fit_of(estimator: Any, X: ArrayLike, y: ArrayLike | None = None) -> Fit:
    """`X` and `y` are what the estimator was trained on. It is never trained again."""
    if not hasattr(estimator, "support_") or estimator.kernel == "precomputed":
        raise DataError(
            "This needs a fitted SVC, NuSVC, SVR, NuSVR or OneClassSVM, whose kernel is a name or "
            "a function."
        )
    data, fit_class = _training_data(estimator, _dense(X), y)
    split = Split.of(data, np.zeros(len(data), dtype=bool), standardise=False)
    classes = np.arange(len(getattr(estimator, "classes_", ())))
    if isinstance(estimator, KernelEstimator):
        model = CopiedModel(estimator.machines_, classes, getattr(estimator, "epsilon_", 0.0))
    else:
        model = _from_libsvm(estimator, data, classes)
    return fit_class.of(split, _settings(estimator, model.machines_.kernel), model, seconds=0.0)


def libsvm_coefficients(estimator: Any, rows: int) -> list[tuple[Floats, float]]:
    """Return each machine's beta for every training row, and its b, in our order and signs."""
    table = np.zeros((estimator.dual_coef_.shape[0], rows))
    table[:, estimator.support_] = _dense(estimator.dual_coef_)
    betas, bs = list(table), estimator.intercept_
    if len(table) > 1:  # A column holds a row's coefficients against each of the other classes.
        label = np.zeros(rows, dtype=np.intp)
        label[estimator.support_] = np.repeat(np.arange(len(table) + 1), estimator.n_support_)
        pairs = multiclass.pairs(len(table) + 1)
        betas, bs = [-table[j - 1] * (label == i) - table[i] * (label == j) for i, j in pairs], -bs
    return list(zip(betas, bs.tolist(), strict=True))


def _training_data(estimator: Any, X: Floats, y: Any) -> tuple[Dataset, type[Fit]]:
    vectors, rows = _dense(estimator.support_vectors_), estimator.support_
    # With a function for its kernel, scikit-learn keeps no support vectors to compare.
    if rows.max(initial=0) >= len(X) or (vectors.size and not np.array_equal(X[rows], vectors)):
        raise DataError("These are not the rows that the model was trained on. Give those.")
    names = getattr(estimator, "feature_names_in_", [f"x{k + 1}" for k in range(X.shape[1])])
    features, numbers = tuple(map(Feature, names)), np.arange(1, len(X) + 1)
    data = Dataset(X, np.zeros(len(X), np.intp), features, (), numbers, label="y")
    if not (is_classifier(estimator) or is_regressor(estimator)):
        return data.unlabelled(), Outliers
    if np.shape(y) != (len(X),):
        raise DataError("Give y too, with one value for each row of X.")
    if is_regressor(estimator):
        return data.regressing(np.asarray(y, dtype=float)), Regression
    if not np.isin(y, classes := estimator.classes_).all():
        raise DataError("y has classes that the model does not know. Give its training labels.")
    return replace(
        data, y=classes.searchsorted(y), classes=tuple(map(str, classes))
    ), Classification


def _from_libsvm(estimator: Any, data: Dataset, classes: Ints) -> CopiedModel:
    """scikit-learn does not say which alphas have reached C. Those are the points with slack."""
    name, gamma = estimator.kernel, estimator._gamma  # `gamma` itself may be the word "scale".
    kernel = (
        Custom(name) if callable(name) else KERNELS[name](gamma, estimator.coef0, estimator.degree)
    )
    status = Status.OUT_OF_STEPS if estimator.fit_status_ else Status.OPTIMAL
    machines, epsilon = [], 0.0
    for beta, b in libsvm_coefficients(estimator, len(data)):
        rows = beta.nonzero()[0]
        beta, vectors = beta[rows], data.X[rows]
        sums = kernel.weighted_sum(beta, vectors, vectors)
        # For a classifier this is 1 - y f. For a regression it is the size of the error.
        slack = np.sign(beta) * ((np.sign(beta) if len(classes) else data.values[rows]) - sums - b)
        if is_regressor(estimator):  # NuSVR does not report its tube. No support vector is inside.
            epsilon = max(slack.min(), 0.0) if estimator.nu else estimator.epsilon
        function = kernel, np.zeros(data.X.shape[1]), data.X, rows, beta, b
        bounded = rows[slack > epsilon + 2 * max(estimator.tol, LIBSVM_ROUNDING)]
        machines.append(Machine(*function, rows, bounded, float(beta @ sums), status=status))
    return CopiedModel(Machines.of(machines, len(classes)), classes, epsilon)


def _settings(estimator: Any, kernel: Kernel) -> ModelSettings:
    """Return the settings that a picture reads: the kernel's name and its parameters."""
    if callable(estimator.kernel):
        return ModelSettings(OWN)
    return ModelSettings(estimator.kernel, **vars(kernel))


def _dense(table: Any) -> Floats:
    return np.asarray(dense(table), dtype=float)
