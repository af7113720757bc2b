"""Generated data sets. Links rebuild their points from the seed, so the recipes must not change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState  # Unlike numpy's Generator, its stream is frozen.
from sklearn.datasets import make_circles, make_moons

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, Dataset, plain_points

CLASS_NAMES = "ABCDEFGH"
Points = tuple[Floats, Any]  # with their classes, or their values


class Toy(NamedTuple):
    title: str
    make: Callable[[int, float, RandomState, int], Points]  # from size, noise, rng and classes
    task: str = CLASSIFY


def _moons(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    return make_moons(n, noise=noise, random_state=rng)


def _circles(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    return make_circles(n, noise=noise, factor=0.3, random_state=rng)


def _around(centres: Floats, y: Ints, noise: float, rng: RandomState) -> Points:
    return centres[y] + (0.2 + 2 * noise) * rng.normal(size=(len(y), 2)), y


def _blobs(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    return _around(np.array([[-1, -0.7], [1, 0.7]]), np.arange(n) % 2, noise, rng)


def _imbalanced(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    rare = (np.arange(n) % 10 == 0).astype(np.intp)
    return _around(np.array([[-0.4, -0.3], [1, 0.7]]), rare, noise, rng)


def _many_blobs(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    angles = np.pi / 2 + 2 * np.pi * np.arange(classes) / classes
    centres = 1.2 / np.sin(np.pi / classes) * np.column_stack([np.cos(angles), np.sin(angles)])
    return _around(centres, np.arange(n) % classes, noise, rng)


def _squares(n: int, noise: float, rng: RandomState, side: int) -> Points:
    """Make a board of side x side squares on [-2, 2]^2, with the colours taking turns."""
    y, row = np.arange(n) % 2, rng.randint(side, size=n)
    column = 2 * rng.randint(side // 2, size=n) + (row + y) % 2
    X = np.column_stack([column, row]) + rng.uniform(0.08, 0.92, (n, 2))
    return 4 / side * (X + noise / 2 * rng.normal(size=(n, 2))) - 2, y


def _xor(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    return _squares(n, noise, rng, side=2)


def _checkerboard(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    return _squares(n, noise, rng, side=4)


def _spirals(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    y, radius = np.arange(n) % 2, np.sqrt(np.linspace(0.02, 1, n))
    angle = 3 * np.pi * radius + np.pi * y
    X = 2.4 * radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return X + noise / 2 * rng.normal(size=(n, 2)), y


def _wave(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    x = rng.uniform(-3, 3, n)
    return x[:, None], np.sin(2 * x) + x / 3 + noise * rng.normal(size=n)


def _slope(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    """Make a line, with one point in twenty far above it."""
    x, is_stray = rng.uniform(-3, 3, n), np.arange(n) % 20 == 7
    return x[:, None], x / 2 + noise * rng.normal(size=n) + is_stray * rng.uniform(1, 3, n)


def _hills(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    X = rng.uniform(-3, 3, (n, 2))
    hill, hollow = (np.exp(-((X - top) ** 2).sum(axis=1) / 3) for top in ([1.2, 1], [-1.2, -1]))
    return X, 2 * (hill - hollow) + noise * rng.normal(size=n)


def _with_strays(X: Floats, rng: RandomState) -> Points:
    is_stray = np.arange(len(X)) % 14 == 5
    return np.where(is_stray[:, None], rng.uniform(-3.5, 3.5, X.shape), X), is_stray


def _clouds(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    centres = np.array([[-1.5, -1.2], [1.5, 1.2]])
    return _with_strays(_around(centres, np.arange(n) % 2, 0.7 * noise, rng)[0], rng)


def _ring(n: int, noise: float, rng: RandomState, classes: int) -> Points:
    angle = rng.uniform(0, 2 * np.pi, n)
    X = 2 * np.column_stack([np.cos(angle), np.sin(angle)])
    return _with_strays(X + noise * rng.normal(size=(n, 2)), rng)


TOYS = {
    "moons": Toy("Moons", _moons),
    "circles": Toy("Circles", _circles),
    "blobs": Toy("Blobs", _blobs),
    "xor": Toy("XOR", _xor),
    "spirals": Toy("Spirals", _spirals),
    "checkerboard": Toy("Checkerboard", _checkerboard),
    "multiclass": Toy("Many blobs", _many_blobs),
    "imbalanced": Toy("Imbalanced, 9 to 1", _imbalanced),
    "wave": Toy("Wave", _wave, REGRESS),
    "slope": Toy("Line with strays", _slope, REGRESS),
    "hills": Toy("Hill and hollow", _hills, REGRESS),
    "clouds": Toy("Clouds with strays", _clouds, OUTLIERS),
    "ring": Toy("Ring with strays", _ring, OUTLIERS),
}


def _with_classes(X: Floats, y: Ints) -> Dataset:
    return plain_points(X, y, CLASS_NAMES[: y.max() + 1])


def _with_target(X: Floats, target: Floats) -> Dataset:
    return _without_label(X, target).regressing(target)


def _without_label(X: Floats, unused: object) -> Dataset:
    return replace(plain_points(X, np.zeros(len(X), dtype=np.intp)), label="y").unlabelled()


_DATASETS: dict[str, Callable[[Floats, Any], Dataset]] = {
    CLASSIFY: _with_classes,
    REGRESS: _with_target,
    OUTLIERS: _without_label,
}


def make_toy(name: str, points: int, noise: float, seed: int, classes: int = 3) -> Dataset:
    toy = TOYS[name]
    return _DATASETS[toy.task](*toy.make(points, noise, RandomState(seed), classes))
