"""Sparse tables, precomputed kernels and objects give what the same dense points give."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.model_selection import cross_val_score

from svm_core import SVC, SVR, NotSeparableError, NuSVC, NuSVR, OneClassSVM, inputs

from .support import KERNEL_NAMES, blobs, plain_kernel

each_family = pytest.mark.parametrize("family", [SVC, NuSVC, SVR, NuSVR, OneClassSVM])


def f(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def thin(n=90, classes=3):
    X, y = blobs(n, 12, classes)
    return np.where(np.abs(X) > 1, X, 0), y


@pytest.fixture
def kept_sparse(monkeypatch):
    monkeypatch.setattr(inputs, "CELLS_FOR_EACH_VALUE", 0)
    monkeypatch.setattr(inputs, "TINY", 0)


@each_family
@pytest.mark.parametrize("kernel", KERNEL_NAMES)
def test_sparse_equals_dense(family, kernel, kept_sparse):
    X, y = thin()
    options = {"kernel": kernel, "coef0": 0.1, "tol": 1e-6}
    options |= {"gamma": 0.01} if kernel == "sigmoid" else {}
    options |= {"decision_function_shape": "ovo"} if family in (SVC, NuSVC) else {}
    dense, model = (family(**options).fit(table, y) for table in (X, sparse.csr_array(X)))
    assert sparse.issparse(model.machines_.points)
    for fitted, table in ((model, X), (model, sparse.coo_matrix(X)), (dense, sparse.csc_array(X))):
        assert_allclose(f(fitted, table), f(dense, X), atol=1e-4)
    assert_array_equal(model.support_vectors_.toarray(), X[model.support_])
    assert_allclose(model.intercept_, dense.intercept_, atol=1e-4)
    if kernel == "linear":
        assert_allclose(model.coef_.toarray(), dense.coef_, atol=1e-4)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_long_sparse_problem(kernel, kept_sparse):
    X, y = thin(1500, 2)
    dense, model = (SVC(kernel=kernel).fit(table, y) for table in (X, sparse.csr_array(X)))
    assert model.converged_
    assert_allclose(f(model, X), f(dense, X), atol=0.01)


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csr_array])
def test_the_attributes_are_of_the_kind_that_was_given(kind):
    X, y = thin()
    model = pickle.loads(pickle.dumps(SVC(kernel="linear").fit(kind(X), y)))
    assert {type(a) for a in (model.support_vectors_, model.dual_coef_, model.coef_)} == {kind}
    assert type(model.fit(X, y).dual_coef_) is np.ndarray


def test_repeated_entries_add_up_and_the_callers_table_is_left_alone(kept_sparse):
    X, y = thin()
    whole = sparse.csr_array(X)
    indices, starts = whole.indices.repeat(2).astype(np.int64), 2 * whole.indptr.astype(np.int64)
    halves = sparse.csr_array((whole.data.repeat(2) / 2, indices, starts), X.shape)
    assert_allclose(f(SVC().fit(halves, y), halves), f(SVC().fit(whole, y), whole))
    assert halves.nnz == 2 * whole.nnz


@pytest.mark.parametrize("model", [SVC(kernel="linear"), SVC(), SVR()], ids=str)
def test_memory_follows_the_non_zeros_and_the_cache(model):
    X = sparse.random_array((1500, 200_000), density=1e-4, format="csr", rng=0)  # 2.4 GB if dense
    y = np.arange(1500) % 2
    model.set_params(cache_size=8).fit(X[:200], y[:200])
    tracemalloc.start()
    predicted = model.fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6
    assert (predicted.round() == y).mean() > 0.98


def test_sparse_faults_have_the_dense_messages(kept_sparse):
    with pytest.raises(ValueError, match="do not vary"):
        SVC().fit(sparse.csr_array(np.ones((4, 3))), [0, 1, 0, 1])
    with pytest.raises(NotSeparableError):
        SVC(C=np.inf).fit(sparse.csr_array(np.eye(2)[[0, 0, 1]]), [0, 1, 1])


@each_family
@pytest.mark.parametrize("n", [90, 1600])
def test_a_precomputed_kernel(family, n):
    (X, y), new = blobs(n, 3, 3 if n < 100 else 2), blobs(7, 3, seed=1)[0]
    weights = np.arange(n) % 5
    options = {"tol": 1e-5} | ({"nu": 0.8} if family is NuSVC else {})
    model = family(kernel="precomputed", **options).fit(plain_kernel(X, X, "rbf"), y, weights)
    named = family(gamma=1, **options).fit(X, y, weights)
    assert_allclose(f(model, plain_kernel(new, X, "rbf")), f(named, new), atol=1e-3)
    assert len(pickle.dumps(model)) < 3000 + 100 * n


def test_cross_validation_cuts_a_precomputed_kernel_both_ways():
    X, y = blobs(classes=3)
    found = cross_val_score(SVC(kernel="precomputed"), X @ X.T, y)
    assert_array_equal(found, cross_val_score(SVC(kernel="linear"), X, y))


def test_a_precomputed_kernel_of_the_wrong_form():
    X, y = blobs()
    with pytest.raises(ValueError, match="square matrix, and this one is 90 by 2"):
        SVC(kernel="precomputed").fit(X, y)
    with pytest.raises(ValueError, match="expecting 90"):
        SVC(kernel="precomputed").fit(X @ X.T, y).predict(X)
    with pytest.raises(TypeError, match="toarray"):
        SVC(kernel="precomputed").fit(sparse.csr_array(X @ X.T), y)


def letter_counts(words):
    return np.array([[list(word).count(letter) for letter in "abc"] for word in words], float)


def shared_letters(A, B):
    return letter_counts(A) @ letter_counts(B).T


@each_family
@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        pd.Series,
        lambda words: [*map(list, words)],
        lambda words: [*map(set, words)],
    ],
    ids=["list", "array", "series", "lists", "sets"],
)
def test_a_kernel_function_on_objects(family, form):
    rng = np.random.default_rng(0)
    words = form(["".join(rng.choice([*"abc"], rng.integers(1, 9))) for _ in range(60)])
    counts = letter_counts(words)
    y = (counts[:, 0] > counts[:, 1]).astype(int)
    options = {"tol": 1e-6} | ({"nu": 0.2} if family is NuSVC else {})
    model = family(kernel=shared_letters, **options).fit(words, y)
    plain = family(kernel="linear", **options).fit(counts, y)
    assert_allclose(f(model, words), f(plain, counts), atol=1e-4)
    assert_allclose(f(model, words[:1]), f(plain, counts[:1]), atol=1e-4)


def test_a_kernel_function_may_take_and_give_sparse_tables():
    X, y = thin()
    model = SVC(kernel=lambda A, B: A @ B.T).fit(sparse.csr_matrix(X), y)
    assert_array_equal(
        model.predict(sparse.lil_matrix(X)), SVC(kernel="linear").fit(X, y).predict(X)
    )


@pytest.mark.parametrize("kernel", ["rbf", "laplacian", "linear"])
@pytest.mark.parametrize("share_of_zeros", [0, 0.2])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_sparse_column_of_timestamps_is_right_or_not_claimed(kernel, share_of_zeros, kept_sparse):
    rng = np.random.default_rng(0)
    X, seconds = sparse.random_array((150, 40), density=0.1, rng=0).toarray(), rng.normal(size=150)
    X[:, 0], y = (1.7e9 + 3 * seconds) * (rng.random(150) >= share_of_zeros), seconds > 0
    model = SVC(kernel=kernel, gamma=0.1).fit(sparse.csr_array(X), y)
    assert model.converged_ == (kernel != "linear")
    if model.converged_:
        expected = SVC(kernel=kernel, gamma=0.1).fit(X, y).decision_function(X)
        for rows in (X, sparse.csr_array(X)):
            assert_allclose(model.decision_function(rows), expected, atol=5e-3)
