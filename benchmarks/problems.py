"""The problems that `fit` is timed on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn import datasets
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import scale

from svm_core.arrays import Floats, Ints

REAL = Path(__file__).resolve().parents[2] / "shared" / "data" / "real"  # optional


class Case(NamedTuple):
    name: str
    X: Floats
    y: Ints
    parameters: dict[str, Any]

    @property
    def title(self) -> str:
        words = (v if k == "kernel" else f"{k} {v:g}" for k, v in self.parameters.items())
        return f"{self.name} {len(self.y):,} × {self.X.shape[1]:,}, {', '.join(words)}"


def _case(name: str, X: Any, y: Any, kernel: str = "rbf", **parameters: float) -> Case:
    extra = {"coef0": 1.0} if kernel == "poly" else {}
    return Case(name, scale(X), y, {"kernel": kernel} | extra | parameters)


def moons(n: int, **parameters: Any) -> Case:
    return _case("moons", *datasets.make_moons(n, noise=0.25, random_state=0), **parameters)


def clusters(n: int, features: int, classes: int = 2, **parameters: Any) -> Case:
    X, y = datasets.make_classification(
        n, features, n_informative=features // 2, n_classes=classes, flip_y=0.03, random_state=0
    )
    return _case("clusters" if classes == 2 else f"{classes} classes", X, y, **parameters)


def many(n: int, features: int, classes: int, **parameters: Any) -> Case:
    """One cluster for each class."""
    shape = {"n_informative": min(features, 20), "n_redundant": 0, "n_clusters_per_class": 1}
    X, y = datasets.make_classification(
        n, features, n_classes=classes, class_sep=2, random_state=0, **shape
    )
    return _case(f"{classes} classes", X, y, **parameters)


def blobs(n: int, features: int, classes: int = 2, **parameters: Any) -> Case:
    X, y = datasets.make_blobs(n, features, centers=classes, random_state=1)
    return _case(f"{classes} blobs", X, y, **parameters)


def digits(**parameters: Any) -> Case:
    return _case("digits", *datasets.load_digits(return_X_y=True), **parameters)


def friedman(n: int, **parameters: Any) -> Case:
    X, y = datasets.make_friedman1(n, noise=1, random_state=0)
    return _case("Friedman", X, scale(y), **parameters)


def words(n: int, columns: int, **parameters: Any) -> Case:
    """Sparse, as texts are: 50 words in each, some far commoner than others, and two topics."""
    rng = np.random.default_rng(0)
    chosen = (columns ** rng.random(50 * n)).astype(np.int32) - 1
    rows = np.arange(n, dtype=np.int32).repeat(50)
    X = TfidfTransformer().fit_transform(csr_array((np.ones(50 * n), (rows, chosen)), (n, columns)))
    score = X @ rng.normal(size=columns)
    return Case("sparse", X, (score > np.median(score)).astype(int), parameters)


def easy() -> Iterator[Case]:
    """Classes far apart, which LIBSVM solves in about a hundred steps."""
    for n, features in ((2000, 10), (20_000, 10), (5000, 100)):
        yield blobs(n, features, C=1)
        yield blobs(n, features, kernel="linear", C=1)


def small() -> Iterator[Case]:
    yield moons(200, C=1)
    yield moons(200, kernel="linear", C=1)
    yield moons(200, kernel="poly", C=10)
    yield clusters(200, 20, C=1)
    yield clusters(200, 10, classes=4, C=1)
    yield _case("iris", *datasets.load_iris(return_X_y=True), C=1)


def ordinary() -> Iterator[Case]:
    for n, C in ((1000, 1), (1000, 10), (5000, 0.1), (5000, 10), (5000, 100), (20_000, 1)):
        yield moons(n, C=C)
    yield moons(50_000, C=1)
    for n in (1000, 10_000):
        yield moons(n, kernel="linear", C=1)
        yield moons(n, kernel="poly", C=1)
    for n, features, C in ((1000, 20, 1), (5000, 10, 100), (5000, 20, 1), (10_000, 20, 10)):
        yield clusters(n, features, C=C)
    yield clusters(1000, 100, C=1)
    yield clusters(5000, 100, C=10)
    yield clusters(50_000, 10, C=1)
    yield clusters(3000, 20, kernel="poly", C=1)
    yield clusters(3000, 20, kernel="linear", C=1)
    yield clusters(2000, 100, kernel="linear", C=0.1)
    yield clusters(1000, 10, classes=3, C=1)
    yield clusters(5000, 20, classes=5, C=10)
    yield digits(C=1)
    yield digits(C=10)._replace(name="digits, odd or even", y=digits().y % 2)
    if REAL.is_dir():
        X, y = datasets.load_svmlight_file(REAL / "svmguide1")
        yield _case("svmguide1", X.toarray(), y.astype(int), C=2)
        table = np.loadtxt(REAL / "banknote_authentication.csv", delimiter=",")
        yield _case("banknotes", table[:, :-1], table[:, -1].astype(int), C=1)
        table = np.loadtxt(REAL / "winequality-red.csv", delimiter=";", skiprows=1)
        yield _case("red wines", table[:, :-1], table[:, -1].astype(int), C=10)


def difficult() -> Iterator[Case]:
    for n in (300, 2000):
        yield moons(n, kernel="linear", C=1e5)
        yield moons(n, kernel="poly", degree=5, gamma=1, C=1000)
        yield moons(n, gamma=1, C=1e6)
        case = moons(n, kernel="linear", C=1)
        yield case._replace(name="unscaled moons", X=case.X * [1, 30_000])
