"""Mercer's test, and its counter-examples checked as a student would."""

import numpy as np
import pytest

from svm_playground.formulas.kernels import OwnKernel
from svm_playground.formulas.mercer import MercerTest


def points(seed, count=150, width=2):
    return np.random.default_rng(seed).normal(size=(count, width))


@pytest.mark.parametrize("count", [1, 150, 1500])
@pytest.mark.parametrize(
    "formula",
    [
        "x.z",
        "(1 + x·z)^8",
        "exp(-|x - z|^2)",
        "exp(-|x - z|)",
        "cos(x1 - z1)",
        "1",
        "0",
        "exp(x.z)",
    ],
)
def test_a_true_kernel_passes(formula, count):
    test = MercerTest(OwnKernel(formula), points(0, count))
    assert test.has_passed and test.example is None


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("formula", "most"),
    [
        ("min(x1, z1) + x2 z2", 1),
        ("-x.z", 1),
        ("|x - z|", 2),
        ("tanh(x.z)", 2),
        ("exp(-|x - z|^4)", 3),
        ("max(0, 1 - |x - z|^2)", 3),
        ("1000000(x.z - 1)^2", 3),
    ],
)
def test_a_counter_example_holds_with_the_digits_that_are_shown(formula, most, seed):
    X, kernel = points(seed), OwnKernel(formula)
    rows, shown, K, c = example = MercerTest(kernel, X).example
    assert len(rows) <= most and np.abs(c).max() < 10
    np.testing.assert_allclose(shown, X[rows], atol=0.05)
    np.testing.assert_allclose(K, kernel(shown, shown), atol=0.006 * np.abs(K).max())
    assert example.total == pytest.approx(sum(c[i] * c[j] * k for (i, j), k in np.ndenumerate(K)))
    assert example.total < 0 and c @ kernel(shown, shown) @ c < 0


def test_passing_depends_on_the_points():
    assert MercerTest(OwnKernel("min(x1, z1) + x2 z2"), np.abs(points(0))).has_passed


@pytest.mark.parametrize("formula", ["x1 z2", "x.z + 0.0001 x1"])
def test_a_lack_of_symmetry_is_shown_by_two_points(formula):
    test = MercerTest(OwnKernel(formula), points(0))
    assert not test.is_symmetric and not test.has_passed
    assert test.example.K[0, 1] != test.example.K[1, 0] and not len(test.example.weights)
