"""Each feature map's dot product is its kernel."""

import numpy as np
import pytest

from svm_core import features
from svm_core.kernels import RBF, Polynomial

A, B = np.random.RandomState(0).normal(size=(2, 7, 4))


@pytest.mark.parametrize("lift", [features.BOWL, features.CONE, features.SADDLE])
def test_a_lift_has_its_own_kernel(lift):
    X, Z = A[:, :2], B[:5, :2]
    assert lift.features(X) @ lift.features(Z).T == pytest.approx(lift.kernel(X, Z))


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_polynomial_features_give_the_kernel_and_are_counted_right(degree):
    first, second = (features.polynomial_features(X, degree) for X in (A, B))
    assert first @ second.T == pytest.approx(Polynomial(1.0, 1.0, degree).matrix(A, B))
    assert first.shape[1] == features.polynomial_count(4, degree)


def test_rbf_features_reach_the_kernel_only_in_the_limit():
    def error(count):
        phi = features.rbf_features(A[:, 0], 0.7, count)
        return np.abs(phi @ phi.T - RBF(0.7).matrix(A[:, :1], A[:, :1])).max()

    assert error(2) > error(5) > error(10) > 1e-6 > 1e-12 > error(60)
