"""The kernels, the compiled primitives under them, and their shortcuts for pictures."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_core import SVC, compiled
from svm_core.kernels import KERNELS
from svm_core.plane import Plane

from .support import KERNEL_NAMES, blobs, plain_kernel, toy

XS, YS = np.linspace(-3, 2, 7), np.linspace(-1, 4, 5)


def grid_points(xs, ys):
    return np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)


def test_decay_is_exp():
    xs = -np.concatenate([[0], np.geomspace(1e-20, 299, 3000)])
    assert_allclose([compiled.decay(x) for x in xs], np.exp(xs), rtol=7e-16)
    assert compiled.decay(0.0) == 1
    assert [compiled.decay(x) for x in (-300.0, -800.0, -1e300, -np.inf)] == [0] * 4


@pytest.mark.parametrize("x", [0.0, -1.0, 0.3, -7.5, 1e4])
def test_power(x):
    assert_allclose([compiled.power(x, n) for n in range(64)], x ** np.arange(64), rtol=1e-14)


def test_power_ignores_the_overflow_of_unused_squares():
    assert compiled.power(1e150, 2) == 1e150 * 1e150


def test_ranks_sort_as_their_values_and_keep_their_index():
    values = [-np.inf, -1e300, -1.0000001, -1.0, -1e-300, 0.0, 1e-300, 1.0, 1.0000001, np.inf]
    indices = [compiled.INDEX_MASK, *range(8, -1, -1)]
    ranks = [compiled.ranked(value, index) for value, index in zip(values, indices, strict=True)]
    assert ranks == sorted(ranks)
    assert ranks[0] > compiled.NOBODY
    assert [compiled.index_of(rank) for rank in ranks] == indices


def test_ranked_ratios_sort_to_within_13_percent():
    pairs = np.random.default_rng(0).lognormal(size=(2000, 2))
    ranks = [compiled.ranked_ratio(top, bottom, k) for k, (top, bottom) in enumerate(pairs)]
    ratios = (pairs[:, 0] / pairs[:, 1])[[compiled.index_of(rank) for rank in sorted(ranks)]]
    assert (np.maximum.accumulate(ratios) / ratios).max() < 1.13


@pytest.mark.parametrize("features", [1, 2, 3, 5, 12])
@pytest.mark.parametrize("name", KERNEL_NAMES)
def test_each_formula(name, features):
    rng = np.random.default_rng(0)
    A, B = rng.normal(size=(90, features)), rng.normal(size=(900, features))
    kernel, K = KERNELS[name](0.3, -0.5, 4), plain_kernel(A, B, name, 0.3, -0.5, 4)
    assert_allclose(kernel.matrix(A, B), K, rtol=1e-12, atol=1e-13)
    assert_allclose(kernel.diagonal(A), plain_kernel(A, A, name, 0.3, -0.5, 4).diagonal())
    assert_allclose(kernel.weighted_sum(A[:, 0], A, B), A[:, 0] @ K, atol=1e-10)


def test_rbf_keeps_its_digits_far_from_the_origin():
    A = 1e7 + np.random.default_rng(0).normal(size=(20, 8))
    assert_allclose(KERNELS["rbf"](1.0, 0.0, 1).matrix(A, A), plain_kernel(A, A, "rbf"), rtol=1e-13)


@pytest.mark.parametrize(("classes", "shape"), [(2, "ovr"), (4, "ovr"), (4, "ovo")])
@pytest.mark.parametrize("kernel", [*KERNEL_NAMES, lambda A, B: (A @ B.T + 1) ** 2])
def test_the_grid_equals_the_decision_function(kernel, classes, shape):
    model = SVC(kernel=kernel, coef0=0.5, decision_function_shape=shape)
    f = model.fit(*blobs(60, 2, classes)).decision_function(grid_points(XS, YS))
    assert_allclose(model.decision_grid(XS, YS), f.reshape(5, 7, *f.shape[1:]), atol=1e-10)


@pytest.mark.parametrize("kernel", KERNEL_NAMES)
def test_a_grid_of_one_point(kernel):
    model = SVC(kernel=kernel).fit(*toy())
    assert_allclose(model.decision_grid([0.5], [2])[0], model.decision_function([[0.5, 2]]))


@pytest.mark.parametrize("degree", [0, 1, 8])
def test_the_grid_at_any_degree(degree):
    model = SVC(kernel="poly", degree=degree, coef0=1).fit(*toy())
    f = model.decision_function(grid_points(XS, YS))
    assert_allclose(model.decision_grid(XS, YS).ravel(), f, rtol=1e-8, atol=1e-8)


@pytest.mark.parametrize(
    ("kernel", "unit", "shift"),
    [
        *[(kernel, 1, 1.7e9) for kernel in ("linear", "rbf", "laplacian")],
        *[(kernel, unit, 0) for kernel in ("poly", "rbf") for unit in (1e-45, 1e45)],
    ],
)
def test_the_grid_in_any_units(kernel, unit, shift):
    X, y = toy()
    model = SVC(kernel=kernel, gamma=0.5 / unit**2, degree=8, coef0=1).fit(X * unit + shift, y)
    xs, ys = XS * unit + shift, YS * unit + shift
    f = model.decision_function(grid_points(xs, ys))
    assert_allclose(model.decision_grid(xs, ys).ravel(), f, rtol=1e-6, atol=1e-5)


@pytest.mark.parametrize("axes", ["oblique", "orthogonal", "two features", "no height", "no width"])
@pytest.mark.parametrize("features", [2, 6])
@pytest.mark.parametrize("name", KERNEL_NAMES)
def test_sums_on_any_plane(name, features, axes):
    rng = np.random.default_rng(0)
    A, weights = rng.normal(size=(20, features)), rng.normal(size=20)
    origin, u, v = rng.normal(size=(3, features))
    across, up = {
        "oblique": (u, v),
        "orthogonal": (u, v - u * (u @ v) / (u @ u)),
        "two features": np.diag(u)[[1, 0]],
        "no height": (u, 0 * v),
        "no width": (0 * u, v),
    }[axes]
    points = origin + grid_points(XS, YS) @ [across, up]
    plane = Plane(origin, across, up, XS, YS)
    found = KERNELS[name](0.2, 1.0, 3).sum_on_plane(weights, A, plane, b=7.0)
    assert_allclose(
        found.ravel() - 7, weights @ plain_kernel(A, points, name, 0.2, 1, 3), atol=1e-10
    )


@pytest.mark.parametrize("kernel", KERNEL_NAMES)
def test_the_support_vectors_terms_add_up_to_f(kernel):
    X, y = toy()
    machine = SVC(kernel=kernel).fit(X + 2, y).machines_[0]
    assert machine.terms(X[0]).sum() + machine.b == pytest.approx(machine.decision(X[:1])[0])


@pytest.mark.parametrize("xs", [[], [[1, 2]], [np.nan], 1.0], ids=str)
def test_a_grid_needs_flat_finite_ticks(xs):
    with pytest.raises(ValueError, match="flat, non-empty"):
        SVC().fit(*toy()).decision_grid(xs, YS)


def test_a_grid_needs_two_features():
    with pytest.raises(ValueError, match="this model has 3"):
        SVC().fit(*blobs(features=3)).decision_grid(XS, YS)
