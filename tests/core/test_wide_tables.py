"""Wide tables: the head start in float32, large pairs in blocks, and several cores."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn import svm
from sklearn.datasets import make_classification
from threadpoolctl import threadpool_info, threadpool_limits

from svm_core import SVC, SVR, NuSVC, kernel_values
from svm_core.kernels import RBF
from svm_core.solver import rough, small_pairs

from .support import plain_kernel


def wide(n=1500, features=130, classes=2):
    shape = {"n_informative": 40, "n_classes": classes, "random_state": 0}
    return make_classification(n, features, **shape)


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


@pytest.fixture
def rough_starts(monkeypatch):
    problems, in_float32 = [], rough.in_float32
    monkeypatch.setattr(rough, "in_float32", lambda p: problems.append(p) or in_float32(p))
    return problems


@pytest.mark.parametrize("unit", [1, 1e30, 1e-30])
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
def test_after_float32_the_optimum_holds_in_float64(kernel, unit, rough_starts):
    X, y = wide()
    gamma, sides = 1 / (130 * X.var()), 2.0 * y - 1
    model = SVC(kernel=kernel, gamma=gamma / unit**2, coef0=0.5, degree=2, cache_size=4)
    model.fit(unit * X, y)
    assert len(rough_starts) == 1
    assert model.converged_
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_[0]
    residual = sides - plain_kernel(X, X, kernel, gamma, 0.5, 2) @ beta
    can_rise, can_fall = beta < np.maximum(sides, 0), beta > np.minimum(sides, 0)
    assert residual[can_rise].max() - residual[can_fall].min() <= 1e-3
    assert abs(beta.sum()) < 1e-10


@pytest.mark.parametrize("family", [NuSVC, SVR])
def test_the_other_machines_agree_with_libsvm_after_float32(family, rough_starts):
    X, y = wide()
    ours, theirs = family(cache_size=4).fit(X, y), getattr(svm, family.__name__)().fit(X, y)
    f = "predict" if family is SVR else "decision_function"
    assert rough_starts
    np.testing.assert_allclose(getattr(ours, f)(X), getattr(theirs, f)(X), atol=5e-3)


@pytest.mark.parametrize("settings", [{"C": 1e5}, {"C": np.inf}, {"tol": 1e-8}])
def test_float32_is_not_used_where_its_errors_would_matter(settings, rough_starts):
    assert SVC(cache_size=4, **settings).fit(*wide(900)).converged_
    assert not rough_starts


def test_a_step_limit_holds_through_float32():
    with pytest.warns(match="max_iter|steps") as caught:
        assert SVC(cache_size=4, max_iter=700).fit(*wide()).n_iter_ == [700]
    assert caught[0].filename == __file__


def test_large_pairs_share_blocks_only_if_they_have_many_support_vectors(monkeypatch):
    (X, y), computed, matrix = wide(2600, 60, classes=5), [], kernel_values.kernel_matrix
    monkeypatch.setattr(
        kernel_values,
        "kernel_matrix",
        lambda *given: computed.append(given[-1].size) or matrix(*given),
    )
    assert 2 * np.bincount(y).min() > small_pairs.LARGEST_IN_BLOCKS
    model = SVC().fit(X, y)
    assert sum(computed) < 0.8 * len(X) ** 2  # Pair by pair it would be about 1.5.
    theirs = svm.SVC(decision_function_shape="ovo").fit(X, y).decision_function(X[:200])
    model.set_params(decision_function_shape="ovo")
    np.testing.assert_allclose(model.decision_function(X[:200]), theirs, atol=5e-3)
    computed.clear()
    SVC().fit(X + 100 * y[:, None], y)
    assert sum(computed) < 0.4 * len(X) ** 2  # The blocks would be 0.6.


def test_half_of_a_symmetric_matrix_gives_the_same_sums():
    X, weights = wide(900)[0], np.random.default_rng(0).normal(size=900)
    expected = weights @ plain_kernel(X, X, "rbf", 0.001)
    np.testing.assert_allclose(RBF(0.001).sum_at_own_points(weights, X), expected, atol=1e-11)
    np.testing.assert_allclose(RBF(0.001).weighted_sum(weights, X, X), expected, atol=1e-11)


@pytest.mark.parametrize(
    ("classes", "settings"), [(2, {"cache_size": 8}), (3, {}), (2, {"kernel": "linear"})]
)
def test_any_number_of_cores_gives_the_same_bits(classes, settings, monkeypatch):
    (X, y), found, finish = wide(2500, classes=classes), [], kernel_values._finish
    used = set()
    monkeypatch.setattr(
        kernel_values, "_finish", lambda *given: used.add(threading.get_ident()) or finish(*given)
    )
    for threads in (1, 2, 5):
        with threadpool_limits(threads):
            model = SVC(C=0.5, **settings).fit(X, y)
            found.append((model.dual_coef_.tobytes(), model.decision_function(X).tobytes()))
            assert blas_threads() == {threads}
        assert (len(used) > 1) == (threads > 1) or "kernel" in settings
    assert len(set(found)) == 1


def test_blas_gets_its_threads_back_after_fits_that_overlap_or_fail():
    X, y = wide(600)
    with threadpool_limits(2):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda C: SVC(C=C).fit(X, y).predict(X), range(1, 13)))
        with pytest.raises(ValueError, match="C must be"):
            SVC(C=-1).fit(X, y)
        assert blas_threads() == {2}


def test_a_kernel_function_is_called_on_the_callers_thread_only():
    (X, y), used = wide(700), set()
    with threadpool_limits(2):
        model = SVC(kernel=lambda A, B: used.add(threading.get_ident()) or A @ B.T / 1000)
        model.fit(X, y).predict(X)
    assert used == {threading.get_ident()}
