"""Directions in feature space, each as a function that gives any point's coordinate along it.

With g(x) = w.phi(x), the coordinate along w is g / |w|. Taking that direction out leaves the kernel
K(x, z) - g(x) g(z) / |w|^2, whose principal components are all at right angles to w.
"""

from dataclasses import replace

import numpy as np
from scipy.linalg import eigh

from svm_core.machine import Machine
from svm_core.points import Points, shifted, stacked

MOST_ROWS = 400  # that the components are fitted on
ROUNDING = 1e-10  # relative to the largest kernel value


def along_boundary(machine: Machine, X: Points, count: int = 1) -> list[Machine]:
    """Return up to `count` directions along the boundary, in which the points X spread most.

    The machine must have a margin width. Each direction is a sum of kernel values, like f itself.
    """
    n = min(X.shape[0], MOST_ROWS)
    X = X[np.linspace(0, X.shape[0] - 1, n).astype(np.intp)]
    g, centred = machine.decision(X) - machine.offset, shifted(X, machine.centre)
    K = machine.kernel.matrix(centred, centred)
    rest = K - np.outer(g, g) / machine.squared_norm
    means = rest.mean(axis=0)
    rest += means.mean() - means - means[:, None]
    values, vectors = eigh(rest, subset_by_index=(max(n - count, 0), n - 1))
    pool = stacked(machine.pool[machine.places], X)
    found = []
    for value, vector in zip(values[::-1], vectors.T[::-1], strict=True):
        if value > ROUNDING * n * np.abs(K).max():
            a = vector / np.sqrt(value)
            beta = np.r_[-(a @ g) / machine.squared_norm * machine.beta, a]
            places, offset = np.arange(len(beta)), -float(a @ means)
            found.append(replace(machine, pool=pool, places=places, beta=beta, offset=offset))
    return found
