import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import make_circles, make_moons
from sklearn.preprocessing import scale

from svm_core import SVC, NotSeparableError

from .support import Audit, blobs, toy


def hard(kernel="linear", **parameters):
    return SVC(C=math.inf, kernel=kernel, **parameters)


def a_plane_separates(X, y):
    sides = (2 * y - 1)[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog(np.zeros(sides.shape[1]), -sides, -np.ones(len(X)), bounds=(None, None)).success


def separable(n=60, features=2):
    X, _ = blobs(n, features)
    y = (X.sum(axis=1) > 0).astype(int)
    return X + 0.05 * y[:, None], y


@pytest.mark.parametrize("solver", ["smo", "slsqp"])
def test_separability_agrees_with_linear_programming(solver):
    answers = []
    for seed in range(100):
        X, y = blobs(8 + seed % 23, 1 + seed % 5, seed=seed)
        answers.append(a_plane_separates(X, y))
        if answers[-1]:
            Audit(hard(solver=solver).fit(X, y), X, y).assert_optimal()
        else:
            with pytest.raises(NotSeparableError) as caught:
                hard(solver=solver).fit(X, y)
            assert not a_plane_separates(X[caught.value.rows], y[caught.value.rows]), seed
    assert 20 < sum(answers) < 80


@pytest.mark.parametrize("solver", ["smo", "slsqp"])
@pytest.mark.parametrize("unit", [1e-90, 1e-9, 1e9, 1e45])
def test_units_do_not_matter(unit, solver):
    X, y = separable()
    plain, scaled = hard().fit(X, y), hard(solver=solver).fit(X * unit, y)
    assert scaled.converged_
    assert list(scaled.support_) == list(plain.support_)
    assert_allclose(scaled.decision_function(X * unit), plain.decision_function(X), atol=1e-2)
    assert scaled.machines_[0].margin_width / unit == pytest.approx(
        2 / np.linalg.norm(plain.coef_), rel=1e-3
    )
    X, y = toy(n=40)
    with pytest.raises(NotSeparableError):
        hard(solver=solver).fit(X * unit, y)


@pytest.mark.parametrize(
    ("data", "sigma"),
    [
        (make_moons(100, noise=0.1, random_state=42), 1.5),
        (make_circles(100, noise=0.1, factor=0.5, random_state=42), 0.5),
        (toy(n=300), 0.1),
    ],
)
def test_rbf_leaves_no_point_inside_the_margin(data, sigma):
    X, y = scale(data[0]), data[1]
    model = hard("rbf", gamma=1 / (2 * sigma**2)).fit(X, y)
    Audit(model, X, y).assert_optimal()
    assert 0 <= model.duality_gap_ <= 5e-3 * model.machines_[0].dual_value
    assert not len(model.machines_[0].bounded)


@pytest.mark.parametrize(("n", "features"), [(3000, 2), (1000, 40)])
def test_large_problems(n, features):
    X, y = separable(n, features)
    Audit(hard().fit(X, y), X, y).assert_optimal()
    with pytest.raises(NotSeparableError):
        hard().fit(X, np.arange(n) % 2)


@pytest.mark.parametrize("gamma", [0, 1e-3, 0.1])
def test_a_margin_too_thin_for_float64_is_no_margin(gamma):
    with pytest.raises(NotSeparableError, match="soft margin"):
        hard("rbf", gamma=gamma).fit(*toy(n=300))


def test_twins_are_named_by_the_callers_row_numbers():
    X = [[9, 9], [0, 0], [5, 5], [1, 0.0], [2, 2], [1, -0.0]]
    with pytest.raises(NotSeparableError, match="rows 3 and 5") as caught:
        hard("rbf").fit(X, [0, 0, 1, 2, 2, 1], sample_weight=[0, 1, 1, 1, 1, 1])
    assert sorted(pickle.loads(pickle.dumps(caught.value)).rows) == [3, 5]


def test_twins_with_one_label_do_no_harm():
    X, y = separable()
    assert_allclose(hard().fit(X.repeat(3, axis=0), y.repeat(3)).coef_, hard().fit(X, y).coef_)


def test_running_out_of_steps_proves_nothing():
    with pytest.warns(match="ran out of steps"):
        assert not hard(max_iter=1).fit(*toy()).converged_


def test_the_sigmoid_has_no_hard_margin():
    with pytest.raises(ValueError, match="not positive semi-definite"):
        hard("sigmoid").fit(*separable())
