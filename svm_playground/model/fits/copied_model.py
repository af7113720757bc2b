"""The function f of a fitted SVM, ours or scikit-learn's, as machines that a picture can draw."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.base import is_regressor

from svm_core import multiclass
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelEstimator
from svm_core.kernels import KERNELS, Custom, tiles
from svm_core.machine import Machine
from svm_core.plane import Plane
from svm_core.points import Points, dense
from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError, Dataset

LIBSVM_ROUNDING = 2e-6  # It keeps kernel values in single precision.
SAME_ROW = 1e-6  # A pipeline may have worked in single precision, too.
MOST_VALUES = 2**22  # of the model's features, that are made at a time


@dataclass(frozen=True, eq=False)
class CopiedModel:
    """Its classes are the numbers 0, 1, 2 and so on.

    A machine's `rows` are positions among the given rows, and -1 where those lack a support vector.
    """

    machines_: list[Machine]
    classes_: Ints
    epsilon_: float  # the half-width of a regression's tube
    support_count: int
    absent_count: int  # of the support vectors that the given rows lack

    def decision_function(self, Z: Points) -> Floats:
        """Return the f of the first machine."""
        return self.machines_[0].decision(Z)

    def predict(self, Z: Points) -> Floats | Ints:
        if not len(self.classes_):
            return self.decision_function(Z)
        return multiclass.winners((m.decision(Z) for m in self.machines_), len(self.classes_))

    def behind(self, prepare: Callable[[Floats], Points]) -> "CopiedModel":
        """Return the same f, as a function of the rows that `prepare` takes."""
        machines = [PipelineMachine(**vars(m), prepare=prepare) for m in self.machines_]
        return replace(self, machines_=list(machines))


@dataclass(frozen=True, kw_only=True)
class PipelineMachine(Machine):
    """A pipeline may bend a plane in any way, so every spot of a picture goes through it."""

    prepare: Callable[[Floats], Points]

    def decision(self, X: Points) -> Floats:
        return super().decision(self.prepare(X))

    def decision_on_plane(self, plane: Plane) -> Floats:
        xy = np.dstack(np.meshgrid(plane.xs, plane.ys)).reshape(-1, 2)
        parts = tiles(len(self.centre) + len(plane.origin), len(xy), MOST_VALUES)
        spots = (plane.origin + xy[part] @ [plane.across, plane.up] for part in parts)
        return np.concatenate([*map(self.decision, spots)]).reshape(plane.shape)


def support_vectors(svm: Any) -> Points:
    """Return them in the order of `support_`."""
    if isinstance(svm, KernelEstimator):
        return svm.machines_.points
    # With a function for its kernel, scikit-learn keeps only the training rows.
    vectors = svm._BaseLibSVM__Xfit[svm.support_] if callable(svm.kernel) else svm.support_vectors_
    return csr_array(vectors) if issparse(vectors) else np.asarray(vectors, dtype=float)


def copied(svm: Any, data: Dataset, Z: Points) -> CopiedModel:
    """`Z` holds the rows of `data` as the SVM sees them. They need not be its training rows."""
    vectors, classes = support_vectors(svm), np.arange(len(getattr(svm, "classes_", ())))
    labels = np.repeat(classes, svm.n_support_) if len(classes) else np.zeros(vectors.shape[0])
    found = _positions(vectors, labels, svm.support_, Z, data.y * bool(len(classes)))
    place = np.full(svm.support_.max(initial=0) + 1, -1)  # of each training row
    place[svm.support_] = found
    if isinstance(svm, KernelEstimator):
        epsilon, machines = getattr(svm, "epsilon_", 0.0), []
        for machine in svm.machines_:
            bounded = place[machine.bounded]
            machines.append(
                replace(machine, rows=place[machine.rows], bounded=bounded[bounded >= 0])
            )
    else:
        machines, epsilon = _from_libsvm(svm, vectors, found, data)
    return CopiedModel(machines, classes, epsilon, len(found), int((found < 0).sum()))


def libsvm_coefficients(estimator: Any, rows: int) -> list[tuple[Floats, float]]:
    """Return each machine's beta for every training row, and its b, in our order and signs."""
    table = np.zeros((estimator.dual_coef_.shape[0], rows))
    table[:, estimator.support_] = dense(estimator.dual_coef_)
    betas, bs = list(table), estimator.intercept_
    if len(table) > 1:  # A column holds a row's coefficients against each of the other classes.
        label = np.zeros(rows, dtype=np.intp)
        label[estimator.support_] = np.repeat(np.arange(len(table) + 1), estimator.n_support_)
        pairs = multiclass.pairs(len(table) + 1)
        betas, bs = [-table[j - 1] * (label == i) - table[i] * (label == j) for i, j in pairs], -bs
    return list(zip(betas, bs.tolist(), strict=True))


def _positions(vectors: Points, labels: Any, trained: Ints, Z: Points, y: Ints) -> Ints:
    """Find each support vector among the rows Z: at its place in training, or else anywhere.

    Each point is summed up in one number, so that the search is a sort.
    """
    weights = np.random.default_rng(0).uniform(1, 2, Z.shape[1])
    keys, wanted = Z @ weights + np.pi * y, vectors @ weights + np.pi * labels
    order = keys.argsort()
    nearest = order[((keys[order][1:] + keys[order][:-1]) / 2).searchsorted(wanted)]
    found, room = np.full(len(wanted), -1), SAME_ROW * (abs(vectors) @ weights)
    for rows in (nearest, trained.clip(max=len(keys) - 1)):
        is_same = (abs(Z[rows] - vectors) @ weights <= room) & (y[rows] == labels)
        found[is_same] = rows[is_same]
    return found


def _from_libsvm(
    svm: Any, vectors: Points, found: Ints, data: Dataset
) -> tuple[list[Machine], float]:
    """scikit-learn does not say which alphas have reached C. Those are the points with slack."""
    name, gamma = svm.kernel, svm._gamma  # `gamma` itself may be the word "scale".
    kernel = Custom(name) if callable(name) else KERNELS[name](gamma, svm.coef0, svm.degree)
    status = Status.OUT_OF_STEPS if svm.fit_status_ else Status.OPTIMAL
    machines, epsilon = [], svm.epsilon
    for of_every_row, b in libsvm_coefficients(svm, svm.support_.max(initial=0) + 1):
        places = of_every_row[svm.support_].nonzero()[0]
        beta, rows = of_every_row[svm.support_[places]], found[places]
        sums = kernel.weighted_sum(beta, vectors[places], vectors[places])
        # For a classifier this is 1 - y f. For a regression it is the size of the error.
        aims = np.sign(beta) if hasattr(svm, "classes_") else data.values[rows]
        slack = np.sign(beta) * (aims - sums - b)
        if is_regressor(svm) and svm.nu:  # No support vector lies inside the tube.
            if (rows < 0).any():
                raise DataError(
                    "scikit-learn's NuSVR does not report its tube, so that has to be found from "
                    "the training rows. Give those as X and y."
                )
            epsilon = max(slack.min(), 0.0)
        bounded = rows[(slack > epsilon + 2 * max(svm.tol, LIBSVM_ROUNDING)) & (rows >= 0)]
        function = kernel, np.zeros(vectors.shape[1]), vectors, places, beta, b
        machines.append(
            Machine(*function, rows, np.sort(bounded), float(beta @ sums), status=status)
        )
    return machines, epsilon
