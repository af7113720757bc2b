"""NuSVC, SVR, NuSVR and OneClassSVM."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets, svm
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

import svm_core
from svm_core import SVC, SVR, NotSeparableError, NuSVC, NuSVR, OneClassSVM

KERNELS = [{"kernel": "rbf"}, {"kernel": "linear"}, {"kernel": "poly", "degree": 2, "coef0": 1}]


def table(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return scale(X)[:300], (scale(y) if name == "diabetes" else y)[:300]


def f(model, X):
    return getattr(model, "decision_function", model.predict)(X)


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    ("name", "options", "data"),
    [
        ("NuSVC", {"nu": 0.2}, "breast_cancer"),
        ("NuSVC", {"nu": 0.3, "decision_function_shape": "ovo"}, "wine"),
        ("SVR", {"C": 2, "epsilon": 0.3}, "diabetes"),
        ("NuSVR", {"C": 2, "nu": 0.4}, "diabetes"),
        ("OneClassSVM", {"nu": 0.15}, "wine"),
    ],
)
def test_each_agrees_with_scikit_learn_on_a_real_table(name, options, data, kernel, is_weighted):
    X, y = table(data)
    X = X + (name == "OneClassSVM")  # Round the origin, a linear one-class machine has w = 0.
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y)) if is_weighted else None
    ours, rival = (
        getattr(home, name)(**options, **kernel, tol=1e-6).fit(X, y, weights)
        for home in (svm_core, svm)
    )
    assert ours.converged_
    assert_allclose(f(ours, X), f(rival, X), atol=2e-3)
    assert ours.support_.tolist() == rival.support_.tolist()
    assert_allclose(ours.intercept_, rival.intercept_, atol=2e-3)
    for attribute in ("dual_coef_", "n_support_", "n_iter_", "support_vectors_"):
        assert np.shape(getattr(ours, attribute)) == np.shape(getattr(rival, attribute))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("family", [NuSVC, NuSVR, OneClassSVM])
def test_nu_lies_between_its_two_shares(family, seed):
    X, y = datasets.make_moons(60 + 20 * seed, noise=0.15, random_state=seed)
    nu = np.random.default_rng(seed).uniform(0.1, 0.95)
    model = family(nu=nu).fit(X, y)
    (machine,) = model.machines_
    assert len(machine.bounded) <= nu * len(y) <= len(machine.rows)
    assert 0 <= model.duality_gap_ < 1e-2


def test_each_nu_machine_equals_the_plain_one_at_its_own_C_or_epsilon():
    X, y = table("breast_cancer")
    by_nu = NuSVC(nu=0.2).fit(X, y)
    assert_allclose(f(SVC(C=np.abs(by_nu.dual_coef_).max()).fit(X, y), X), f(by_nu, X), atol=3e-3)
    X, y = table("diabetes")
    by_nu = NuSVR(nu=0.4).fit(X, y)
    assert_allclose(f(SVR(epsilon=by_nu.epsilon_).fit(X, y), X), f(by_nu, X), atol=3e-3)


def test_an_infeasible_nu_is_told_its_range_whose_end_works():
    X, y = np.arange(40.0)[:, None], np.arange(40) < 5
    with pytest.raises(ValueError, match=r"above 0 and at most 0\.25\."):
        NuSVC(nu=0.3).fit(X, y)
    assert np.isfinite(f(NuSVC(nu=0.25).fit(X, y), X)).all()
    assert NuSVC(nu=0.9, class_weight="balanced").fit(X, y).converged_


def test_a_nu_that_leaves_no_margin_says_so():
    with pytest.raises(ValueError, match="Raise nu"):
        NuSVC(nu=0.05, kernel="linear").fit(*datasets.make_moons(200, noise=0.3, random_state=0))


def test_a_huge_offset_of_the_target_costs_no_digits():
    X, y = table("diabetes")
    assert_allclose(SVR().fit(X, y + 1e9).predict(X) - 1e9, SVR().fit(X, y).predict(X), atol=2e-3)


@pytest.mark.parametrize("unit", [1, 1e-8])
def test_a_hard_tube_holds_every_point(unit):
    X = np.linspace(-2, 2, 30)[:, None]
    y = unit * (np.sin(2 * X[:, 0]) + np.random.default_rng(0).normal(0, 0.1, 30))
    model = SVR(C=np.inf, epsilon=0.15 * unit, gamma=2).fit(X, y)
    assert model.converged_
    assert np.abs(model.predict(X) - y).max() == pytest.approx(0.15 * unit, rel=1e-5)
    rival = svm.SVR(C=1e6, epsilon=0.15, gamma=2, tol=1e-8).fit(X, y / unit)
    assert_allclose(model.predict(X) / unit, rival.predict(X), atol=1e-3)
    assert 0 <= model.duality_gap_ < 1e-5 * unit**2


def test_a_hard_tube_that_cannot_exist_names_its_rows():
    X, y = np.arange(5.0)[:, None], [0, 0, 3, 0, 0]
    with pytest.raises(NotSeparableError, match="larger epsilon") as caught:
        SVR(C=np.inf, kernel="linear", epsilon=1).fit(X, y)
    assert caught.value.rows[0] == 2
    assert SVR(C=np.inf, kernel="linear", epsilon=1.51).fit(X, y).converged_


@pytest.mark.parametrize(("nu", "weight"), [(1e-6, 1), (1e-14, 1), (0.2, 1e-9)])
def test_a_tiny_sum_of_alphas_is_still_solved(nu, weight):
    X = [[0.5, 0.7], [0.6, 0.5], [0.4, 0.6]]
    model, usual = OneClassSVM(nu=nu).fit(X, sample_weight=weight), OneClassSVM(nu=1 / 3).fit(X)
    assert model.converged_
    assert list(model.predict(X)) == [1, 1, 1]
    assert_allclose(model.dual_coef_ / (3 * nu * weight), usual.dual_coef_, rtol=1e-6)


@pytest.mark.parametrize("nu", [1e-6, 0.01, 0.3])
def test_at_most_a_share_nu_are_outliers_even_with_many_points_on_the_boundary(nu):
    X = np.random.default_rng(0).normal(size=(800, 8))
    assert (OneClassSVM(nu=nu, gamma=0.5).fit(X).predict(X) == -1).mean() <= nu


def test_tiny_targets_give_the_same_curve():
    X, y = table("diabetes")
    tiny = NuSVR(C=1e-9).fit(X, 1e-9 * y)
    assert_allclose(1e9 * tiny.predict(X), NuSVR().fit(X, y).predict(X), atol=5e-3)


def test_a_tube_that_holds_every_point_gives_a_constant():
    model = SVR(epsilon=5).fit([[0.0], [1], [2]], [1, 2, 5])
    assert len(model.support_) == 0
    assert_allclose(model.predict([[7.0]]), 3)


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (SVR(epsilon=-1), [0, 1], "epsilon must"),
        (NuSVR(C=np.inf), [0, 1], "C must be a finite"),
        (NuSVR(nu=0), [0, 1], "nu must"),
        (OneClassSVM(nu=1.5), None, "nu must"),
        (SVR(), ["a", "b"], "needs numbers"),
    ],
)
def test_bad_input_is_named(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[0.0], [1.0]], y)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [NuSVC(), SVR(), NuSVR(), OneClassSVM()])
def test_scikit_learns_own_checks(model):
    """As in scikit-learn, gamma="scale" ignores weights, and extreme weights make nu infeasible."""
    failed = [r for r in check_estimator(model, on_fail=None) if r["status"] == "failed"]
    unexplained = [r for r in failed if "infeasible" not in str(r["exception"])]
    assert [r["check_name"] for r in unexplained if "equivalence" not in r["check_name"]] == []
