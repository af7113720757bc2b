"""Many classes: pairs solved in bulk, and support vectors that are kept once."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm

from svm_core import SVC, NuSVC, machines, multiclass, pickles
from svm_core.solver import small_pairs

from .support import blobs

FIGURES = ("b", "squared_norm", "dual_value")


def uneven(features):
    X, y = blobs(400, features, 9)
    return 2 * X + 5, np.minimum(y, 6)


@pytest.mark.parametrize("features", [3, 40])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize(("family", "options"), [(SVC, {"C": 0.5}), (NuSVC, {"nu": 0.4})])
def test_pairs_in_bulk_equal_pairs_alone_and_libsvm(family, options, kernel, features):
    X, y = uneven(features)
    X = X + 8 * np.eye(features)[y % features] * (1 + y[:, None] // features)
    weights = np.random.default_rng(0).uniform(0.8, 1.2, len(y))
    options = options | {"kernel": kernel, "tol": 1e-5, "decision_function_shape": "ovo"}
    bulk, alone = (family(**options, max_iter=most).fit(X, y, weights) for most in (-1, 10**9))
    assert bulk.converged_ and alone.converged_
    for ours, other in zip(bulk.machines_, alone.machines_, strict=True):
        assert_array_equal(ours.bounded, other.bounded)
        for name in FIGURES:
            assert getattr(ours, name) == pytest.approx(getattr(other, name), rel=1e-3, abs=1e-3)
        assert 0 <= ours.duality_gap < 1e-2
    rival = getattr(svm, family.__name__)(**options).fit(X, y, weights)
    assert_allclose(bulk.decision_function(X), rival.decision_function(X), atol=0.03, rtol=0.01)


@pytest.mark.parametrize("features", [3, 40])
@pytest.mark.parametrize(
    "limits", [{"WORK": 3000}, {"LARGEST": 100, "LARGEST_IN_BLOCKS": 100}, {"CHUNK": 4000}], ids=str
)
def test_pairs_that_the_bulk_leaves_are_finished_alone(limits, features, monkeypatch):
    X, y = uneven(features)
    model = SVC(C=10, tol=1e-6, decision_function_shape="ovo")
    expected = model.fit(X, y).decision_function(X)
    for name, value in limits.items():
        monkeypatch.setattr(small_pairs, name, value)
    assert model.fit(X, y).converged_
    assert_allclose(model.decision_function(X), expected, atol=1e-4)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_far_class_costs_the_near_ones_no_digits(kernel):
    X, y = blobs(90, 2, 3)
    far = X + 1e7 * (y[:, None] == 2)
    model = SVC(kernel=kernel, gamma=1, decision_function_shape="ovo").fit(far, y)
    near = SVC(kernel=kernel, gamma=1).fit(X[y < 2], y[y < 2])
    assert_allclose(-model.decision_function(X)[:, 0], near.decision_function(X), atol=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "laplacian"])
def test_shared_kernel_values_give_each_machines_own_f(kernel, monkeypatch):
    monkeypatch.setattr(machines, "BATCH", 1)
    X, y = uneven(6)
    model = SVC(kernel=kernel, decision_function_shape="ovo").fit(X, y)
    own = [machine.decision(X) for machine in model.machines_]
    assert_allclose(-model.decision_function(X).T, own, atol=1e-9)
    assert_array_equal(model.predict(X), multiclass.winners(own, 7))


@pytest.mark.parametrize("features", [2, 100])
def test_a_used_model_pickles_to_about_the_size_of_libsvms(features):
    X, y = blobs(600, features, 30)
    ours, rival = (kind().fit(X, y) for kind in (SVC, svm.SVC))
    assert ours.dual_coef_.shape[1] == len(ours.support_vectors_)
    assert len(pickle.dumps(ours)) < 1.5 * len(pickle.dumps(rival))


def test_writing_into_the_attributes_does_not_change_the_model():
    X, y = blobs(classes=3)
    model = SVC().fit(X, y)
    before = model.decision_function(X)
    model.support_vectors_[:], model.dual_coef_[:], model.intercept_[:] = 0, 0, 0
    assert_array_equal(model.decision_function(X), before)
    assert model.fit(X, y).dual_coef_.any()


def test_a_pickle_from_a_later_release_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pickles, "VERSION", pickles.VERSION + 1)
        stored = pickle.dumps(SVC())
    with pytest.raises(ValueError, match="later release"):
        pickle.loads(stored)
