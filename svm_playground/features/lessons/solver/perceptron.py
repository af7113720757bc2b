"""The perceptron, which corrects its line for one mistake at a time."""

from collections.abc import Iterator

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.features.lessons.linear_svm import Line


def corrections(X: Floats, y: Floats, order: Ints) -> Iterator[tuple[int, Line]]:
    """Visit the points in this order, round and round. Yield each mistake and the corrected line.

    It starts at w = 0 and b = 0, and ends as soon as every point is on its own side.
    """
    line = Line(np.zeros(2), 0.0)
    while (y * line.f(X) <= 0).any():
        for i in order.tolist():
            if (y * line.f(X))[i] <= 0:
                line = Line(line.w + y[i] * X[i], line.b + y[i])
                yield i, line
