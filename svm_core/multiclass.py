"""One-vs-one: a machine for each pair of classes, and a vote among them."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.compiled import compiled


def pairs(classes: int) -> list[tuple[int, int]]:
    """List the pairs (0, 1), (0, 2), ..., (1, 2), ... A pair's f is positive for its second."""
    return list(combinations(range(classes), 2))


@cache
def sides(classes: int) -> tuple[Ints, ...]:
    """Return the first class of every pair of classes, and the second class of every pair."""
    return np.triu_indices(classes, 1)


def tally(decisions: Iterable[Floats], classes: int) -> tuple[Floats, Floats]:
    """Return each class's votes, and its sum of f over its pairs. Classes are on the last axis.

    `decisions` is an array with the pairs on its first axis, or gives one pair's f after another.
    """
    first, second = sides(classes)
    batches = [decisions] if isinstance(decisions, np.ndarray) else (f[None] for f in decisions)
    done = 0
    for batch in batches:
        if not done:
            totals = np.zeros((2, classes, *batch.shape[1:]))
        f = np.ascontiguousarray(batch).reshape(len(batch), -1)
        _count(f, first[done:], second[done:], totals.reshape(2, classes, -1))
        done += len(batch)
    votes, confidence = np.moveaxis(totals, 1, -1)
    return votes, confidence


@compiled
def _count(decisions: Floats, first: Ints, second: Ints, totals: Floats) -> None:
    for pair, f in enumerate(decisions):
        for side, sign in ((first[pair], -1.0), (second[pair], 1.0)):
            votes, confidence = totals[0, side], totals[1, side]
            for k in range(len(f)):
                votes[k] += (f[k] > 0) == (sign > 0)
                confidence[k] += sign * f[k]


def winners(decisions: Iterable[Floats], classes: int) -> Ints:
    """Return the class with the most votes. A tie goes to the first class, as in LIBSVM."""
    return tally(decisions, classes)[0].argmax(axis=-1)


def leads(decisions: Floats, classes: int) -> Floats:
    """Return each class's f in its closest contest, shaped (points, classes).

    A class whose value is above 0 wins all its contests.
    """
    (first, second), table = sides(classes), np.full((classes, classes, decisions.shape[1]), np.inf)
    table[first, second], table[second, first] = -decisions, decisions
    return table.min(axis=1).T


def class_scores(decisions: Iterable[Floats], classes: int, break_ties: bool = False) -> Floats:
    """Return scikit-learn's score: the votes, plus the confidence squeezed into (-1/3, 1/3).

    Unless it may break ties, tied classes are capped so that argmax agrees with `winners`.
    """
    votes, confidence = tally(decisions, classes)
    scores = votes + confidence / (3 * (np.abs(confidence) + 1))
    if break_ties:
        return scores
    top = np.take_along_axis(scores, votes.argmax(axis=-1)[..., None], axis=-1)
    return np.minimum(scores, top)
