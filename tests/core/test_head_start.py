"""Long problems with few explicit features: the primal's head start changes only the time."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning

from svm_core import SVC, SVR, NuSVC, NuSVR, OneClassSVM
from svm_core.kernels import Polynomial
from svm_core.solver import primal
from svm_core.solver.driver import solve
from svm_core.solver.solution import Status

from .support import Audit, assert_right_or_honest, blobs, plain_kernel, toy


@pytest.mark.parametrize("degree", [0, 1, 3])
@pytest.mark.parametrize("coef0", [0.0, 2.5])
def test_a_polynomial_equals_the_product_of_its_features(coef0, degree):
    X, kernel = blobs(20, 3)[0], Polynomial(0.7, coef0, degree)
    F = kernel.features(X)
    assert F.shape == (20, kernel.feature_count(3))
    assert_allclose(F @ F.T, plain_kernel(X, X, "poly", 0.7, coef0, degree), atol=1e-12)


@pytest.mark.parametrize("kernel", ["linear", "poly"])
@pytest.mark.parametrize(
    "model", [SVC(), NuSVC(nu=0.8), SVR(), NuSVR(), OneClassSVM()], ids=lambda m: type(m).__name__
)
def test_every_formulation_ends_where_it_would_without_it(model, kernel):
    X, y = toy(n=2400)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    (stated,) = model.set_params(kernel=kernel, degree=2, coef0=1)._subproblems(X + 1, y, weights)
    problem = stated.centred()[0]
    helped, alone = solve(problem), solve(problem, start=problem.start)
    assert helped.status is alone.status is Status.OPTIMAL
    assert helped.steps < alone.steps
    assert helped.dual_value == pytest.approx(alone.dual_value, rel=1e-5)
    assert_allclose(
        *(np.bincount(problem.group, b) for b in (helped.beta, problem.start)), atol=1e-8
    )
    assert_allclose(helped.residual, problem.residual(helped.beta), atol=1e-6)


def awkward_tables():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(6000, 8))
    score, noise = X[:, :3].sum(axis=1), rng.normal(size=len(X))
    return {
        "overlapping": (X, score > noise),
        "separable": (X, score > 0),
        "a rare class": (X, score + noise > 4.5),
        "no signal, so that w is 0": (X, noise > 0.8),
        "yes-or-no columns": (1.0 * (X > 0), score > 0),
        "unscaled": (X * np.geomspace(1, 1000, 8), score > noise),
        "twin and constant columns": (np.c_[X, X, np.ones(len(X))], score > noise),
    }


@pytest.mark.parametrize("name", awkward_tables())
def test_it_leaves_few_steps_to_take(name):
    X, y = awkward_tables()[name]
    model = SVC(kernel="linear").fit(X, y)
    assert model.converged_
    assert model.n_iter_[0] < 1500
    Audit(model, X, y).assert_optimal(rounding=1e-5)


@pytest.mark.parametrize("features", [5, 300])
def test_an_easy_problem_needs_none(monkeypatch, features):
    monkeypatch.setattr(primal, "head_start", lambda *arguments: pytest.fail("It was taken."))
    X, y = blobs(5000, features)
    X = X + 20 * y[:, None]
    Audit(SVC(kernel="linear").fit(X, y), X, y).assert_optimal()


def test_a_monitor_can_stop_it():
    X, y = blobs(5000, 5)
    seen = []
    with pytest.warns(ConvergenceWarning, match="stopped"):
        model = SVC(kernel="linear").fit(X, y, monitor=lambda p: seen.append(p) or len(seen) == 3)
    assert [progress.steps for progress in seen] == [0, 0, 0]
    Audit(model, X, y).assert_feasible()


@pytest.mark.parametrize("C", [1e-30, 1e-6, 1e6, 1e30])
@pytest.mark.parametrize("unit", [1e-60, 1e-4, 1e8, 1e40])
def test_extreme_numbers_with_twin_columns(unit, C):
    X, y = toy(n=1100)
    assert_right_or_honest(SVC(kernel="linear", C=C, max_iter=3000), unit * np.c_[X, X], y)
