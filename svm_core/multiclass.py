"""One-vs-one: a machine for each pair of classes, and a vote among them."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from svm_core.arrays import Floats, Ints


def pairs(classes: int) -> list[tuple[int, int]]:
    """(0, 1), (0, 2), ..., (1, 2), ... A pair's f is positive for its second class."""
    return list(combinations(range(classes), 2))


def tally(decisions: Iterable[Floats], classes: int) -> tuple[Floats, Floats]:
    """Each class's votes, and its sum of f over its pairs. Classes are on the last axis."""
    votes = confidence = np.empty(0)
    for (first, second), f in zip(pairs(classes), decisions, strict=True):
        if votes.ndim == 1:
            votes, confidence = np.zeros((2, classes, *f.shape))
        votes[first] += f <= 0
        votes[second] += f > 0
        confidence[first] -= f
        confidence[second] += f
    return np.moveaxis(votes, 0, -1), np.moveaxis(confidence, 0, -1)


def winners(decisions: Iterable[Floats], classes: int) -> Ints:
    """The class with the most votes. A tie goes to the first class, as in LIBSVM."""
    return tally(decisions, classes)[0].argmax(axis=-1)


def class_scores(decisions: Iterable[Floats], classes: int) -> Floats:
    """scikit-learn's score: the votes, plus the confidence squeezed into (-1/3, 1/3).

    Tied classes are capped at the winner's score, so that argmax agrees with `winners`.
    """
    votes, confidence = tally(decisions, classes)
    scores = votes + confidence / (3 * (np.abs(confidence) + 1))
    top = np.take_along_axis(scores, votes.argmax(axis=-1)[..., None], axis=-1)
    return np.minimum(scores, top)
