"""Gradient descent on the primal, |w|^2 / 2 + C sum(hinge loss), with w = sum(beta phi(x))."""

from collections.abc import Iterator

import numpy as np

from svm_core.arrays import Floats


def descend(
    K: Floats, y: Floats, C: float, rate: float, shrinks: bool = True
) -> Iterator[tuple[Floats, float, float]]:
    """Yield beta, b and the cost at the start, and after each step, without end.

    The hinge has no slope at its bend, where the support vectors lie, so the steps must shrink.
    With a fixed rate they keep crossing that bend.
    """
    beta, b = np.zeros(len(y)), 0.0
    while True:
        score = K @ beta
        short = 1 - y * (score + b)
        is_short = short > 0
        yield beta, b, float(beta @ score / 2 + C * (short @ is_short))
        pull = C * y * is_short
        beta, b = beta + rate * (pull - beta), b + rate * pull.sum()
        if shrinks:
            rate /= 1 + rate  # After t steps it is 1 / (t + 1 / the first rate).
