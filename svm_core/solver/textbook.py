"""Sequential minimal optimisation (SMO), with no tricks. It is slow, and a good place to start.

maximise    sum(alpha) - 1/2 sum_ij alpha_i alpha_j y_i y_j K_ij
subject to  0 <= alpha <= C  and  sum(alpha * y) = 0
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def smo(K: Floats, y: Floats, C: float, tol: float = 1e-3) -> Iterator[tuple[Floats, float]]:
    """Yield alpha and b at the start, and after each step. The last are optimal to within tol.

    K is the kernel matrix, and each y is -1 or +1.
    """
    alpha = np.zeros(len(y))
    while True:
        E = K @ (alpha * y) - y  # each error f(x) - y, without b
        room_up = np.where(y > 0, C - alpha, alpha)  # for alpha * y
        room_down = np.where(y > 0, alpha, C - alpha)
        i = np.argmin(np.where(room_up > 0, E, np.inf))
        gap = np.where(room_down > 0, E - E[i], -np.inf)
        b = -(E[i] + gap.max() / 2)  # At the optimum, each free point has E = -b.
        yield alpha.copy(), b
        if gap.max() <= tol:
            return
        curvature = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
        j = np.argmax(np.where(gap > 0, gap**2 / curvature, 0))
        move = min(gap[j] / curvature[j], room_up[i], room_down[j])
        alpha[i] += y[i] * move
        alpha[j] -= y[j] * move
