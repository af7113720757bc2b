"""Directions in feature space, each as a function that gives any point's coordinate along it.

With g(x) = w.phi(x), the coordinate along w is g / |w|. Taking that direction out leaves the kernel
K(x, z) - g(x) g(z) / |w|^2, whose principal components are all at right angles to w.
"""

from dataclasses import replace

import numpy as np
from scipy.linalg import eigh

from svm_core.arrays import Floats
from svm_core.machine import Machine

MOST_ROWS = 400  # that the components are fitted on
ROUNDING = 1e-10  # relative to the largest kernel value


def along_boundary(machine: Machine, X: Floats, count: int = 1) -> list[Machine]:
    """Return up to `count` directions along the boundary, in which the points X spread most.

    The machine must have a margin width. Each direction is a sum of kernel values, like f itself.
    """
    X = X[np.linspace(0, len(X) - 1, min(len(X), MOST_ROWS)).astype(np.intp)]
    g, centred = machine.decision(X) - machine.offset, X - machine.centre
    K = machine.kernel.matrix(centred, centred)
    rest = K - np.outer(g, g) / machine.squared_norm
    means = rest.mean(axis=0)
    rest += means.mean() - means - means[:, None]
    values, vectors = eigh(rest, subset_by_index=(max(len(X) - count, 0), len(X) - 1))
    pool = np.vstack([X, machine.pool[machine.places]])
    found = []
    for value, vector in zip(values[::-1], vectors.T[::-1], strict=True):
        if value > ROUNDING * len(X) * np.abs(K).max():
            a = vector / np.sqrt(value)
            beta = np.r_[a, -(a @ g) / machine.squared_norm * machine.beta]
            places, offset = np.arange(len(pool)), -float(a @ means)
            found.append(replace(machine, pool=pool, places=places, beta=beta, offset=offset))
    return found
