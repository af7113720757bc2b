"""Agreement with scikit-learn's SVC, and a place among its tools."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.exceptions import NotFittedError
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from svm_core import SVC

from .support import KERNEL_NAMES, blobs, toy


def assert_agree(X, y, weights=None, **parameters):
    ours, theirs = (kind(tol=1e-9, **parameters).fit(X, y, weights) for kind in (SVC, svm.SVC))
    for name in ("classes_", "support_", "support_vectors_", "n_support_", "class_weight_"):
        assert_array_equal(getattr(ours, name), getattr(theirs, name), name, strict=True)
    for name in ("dual_coef_", "intercept_", "coef_"):
        assert hasattr(ours, name) == hasattr(theirs, name)
        if hasattr(ours, name):
            assert_allclose(getattr(ours, name), getattr(theirs, name), atol=2e-3, strict=True)
    assert ours.n_iter_.shape == theirs.n_iter_.shape
    assert ours.converged_ is True
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3, strict=True)
    assert_array_equal(ours.predict(X), theirs.predict(X), strict=True)


def test_the_defaults_are_the_same():
    ours = SVC().get_params()
    assert ours.pop("solver") == "smo"
    assert ours.pop("probability") is False  # Theirs is "deprecated", which means the same.
    assert ours.items() <= svm.SVC().get_params().items()


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"gamma": "auto", "C": 10},
        {"kernel": "linear"},
        {"kernel": "poly", "coef0": 1},
        {"kernel": "sigmoid", "gamma": 0.02},
        {"class_weight": "balanced"},
        {"class_weight": {1: 5}},
    ],
    ids=str,
)
def test_attributes_and_pairwise_decisions(parameters, classes):
    X, y = blobs(91, 3, classes)
    assert_agree(X + 0.5, y, decision_function_shape="ovo", **parameters)


def test_class_scores_where_no_votes_tie():
    X, y = blobs(90, 3, 4)
    ours, theirs = (kind(tol=1e-9).fit(X, y).decision_function(X) for kind in (SVC, svm.SVC))
    votes = np.sort(theirs.round())
    clear = votes[:, -1] > votes[:, -2]
    assert clear.mean() > 0.9
    assert_allclose(ours[clear], theirs[clear], atol=1e-4, strict=True)


@pytest.mark.parametrize("class_weight", [None, "balanced", {0: 3}], ids=str)
def test_sample_weights(class_weight):
    weights = np.random.default_rng(0).uniform(0.1, 4, 91)
    X, y = blobs(91, 3, 3)
    assert_agree(X, y, weights, class_weight=class_weight, decision_function_shape="ovo")


def test_a_weight_is_a_repeated_row():
    X, y = blobs(60, 2, 3)
    counts = np.arange(60) % 4
    weighted = SVC(gamma=1, tol=1e-9).fit(X, y, counts)
    repeated = SVC(gamma=1, tol=1e-9).fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-7)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_callable_kernel(classes):
    X, y = blobs(90, 2, classes)
    theirs = svm.SVC(kernel=laplacian_kernel, tol=1e-9, decision_function_shape="ovo").fit(X, y)
    for kernel in (laplacian_kernel, "laplacian"):
        ours = SVC(kernel=kernel, gamma="auto", tol=1e-9, decision_function_shape="ovo").fit(X, y)
        assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-5)


@pytest.mark.parametrize(
    "names",
    [["b", "a"], [True, False], [7, -1], [2.0, 1.0], np.array(["b", "a"], object)],
    ids=str,
)
def test_any_label_type(names):
    X, y = toy()
    assert_agree(X, np.asarray(names)[y])


def test_a_table_with_named_columns():
    X, y = toy()
    table, labels = pd.DataFrame(X, columns=["u", "v"]), pd.Series(y).map(str).astype("category")
    model = SVC().fit(table, labels)
    assert list(model.feature_names_in_) == ["u", "v"]
    assert_array_equal(model.predict(table), svm.SVC().fit(table, labels).predict(table))


def expected_failures(model):
    reason = "gamma='scale' takes the variance of the rows as given, without their weights"
    checks = [f"check_sample_weight_equivalence_on_{kind}_data" for kind in ("dense", "sparse")]
    return dict.fromkeys(checks, reason) if model.gamma == "scale" else {}


@parametrize_with_checks([SVC(), SVC(gamma=0.5)], expected_failed_checks=expected_failures)
def test_estimator_check(estimator, check):
    check(estimator)


def test_a_grid_search_over_a_pipeline():
    X, y = toy()
    grid = {"svc__C": [0.1, 10], "svc__kernel": ["linear", "rbf"]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), kind(tol=1e-6)), grid).fit(X * [1, 1e3], y)
        for kind in (SVC, svm.SVC)
    )
    assert ours.best_params_ == theirs.best_params_
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])


@pytest.mark.parametrize("kernel", [*KERNEL_NAMES, laplacian_kernel])
def test_pickle(kernel):
    X, y = blobs(classes=3)
    model = SVC(kernel=kernel).fit(X, y, monitor=lambda progress: False)
    copy = pickle.loads(pickle.dumps(model))
    assert_array_equal(copy.decision_function(X), model.decision_function(X))


@pytest.mark.parametrize("fitted_before", [False, True])
def test_a_failed_fit_leaves_no_model(fitted_before):
    X, y = toy()
    model = SVC().fit(*blobs(features=3)) if fitted_before else SVC()
    with pytest.raises(ValueError, match="one class"):
        model.fit(X, 0 * y)
    with pytest.raises(NotFittedError):
        model.predict(X)
