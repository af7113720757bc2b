"""Whatever the numbers, a fit ends with the right answer, a warning or a clear error."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning

from svm_core import SVC

from .support import KERNEL_NAMES, Audit, assert_right_or_honest, blobs, toy

X, y = toy(n=40)
each_solver = pytest.mark.parametrize("solver", ["smo", "slsqp"])
each_kernel = pytest.mark.parametrize("kernel", KERNEL_NAMES)


@each_solver
@each_kernel
@pytest.mark.parametrize(
    "unit", [1e-300, 1e-60, 1e-8, 1e8, 1e30, 1e99, 1e300, (1e-9, 1e9)], ids=str
)
def test_features_of_any_size(unit, kernel, solver):
    for C in (1, math.inf):
        assert_right_or_honest(SVC(kernel=kernel, C=C, gamma=1, solver=solver), X * unit, y)


@each_solver
@each_kernel
@pytest.mark.parametrize(
    "parameters",
    [
        *[{"C": C} for C in (5e-324, 1e-300, 1e12, 1e18, 1e99, 1e308)],
        *[{"gamma": gamma} for gamma in (0, 1e-300, 1e12, 1e308)],
        *[{"coef0": coef0} for coef0 in (-1e30, -1, 1e300)],
        *[{"degree": degree} for degree in (0, 63)],
        *[{"tol": tol} for tol in (1e-20, 1e300)],
        {"cache_size": 1e308},
        {"max_iter": 10**30},
        {"max_iter": 10**30, "tol": 1e-20, "C": 1e18},
        {"C": math.inf, "gamma": 0},
        {"C": math.inf, "degree": 0},
        {"C": math.inf, "tol": 5},
    ],
    ids=str,
)
def test_extreme_parameters(parameters, kernel, solver):
    model = SVC(kernel=kernel, gamma=1, solver=solver).set_params(**parameters)
    assert_right_or_honest(model, X, y)


@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_gamma_scale_undoes_the_units(unit):
    found = SVC().fit(X * unit, y).decision_function(X * unit)
    assert_allclose(found, SVC().fit(X, y).decision_function(X), atol=1e-3)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_features_that_cannot_be_squared_are_refused(unit):
    with pytest.raises(ValueError, match="Scaling"):
        SVC().fit(X * unit, y)


@each_solver
@pytest.mark.parametrize("max_iter", [0, 1, 3])
def test_max_iter_is_kept(max_iter, solver):
    with pytest.warns(ConvergenceWarning, match="raise max_iter"):
        model = SVC(gamma=1, max_iter=max_iter, solver=solver).fit(X, y)
    assert model.n_iter_[0] == max_iter
    assert not model.converged_
    assert np.isfinite(model.decision_grid([0, 1], [0, 1])).all()
    Audit(model, X, y).assert_feasible()


def test_a_tolerance_below_rounding_warns_and_keeps_the_best_answer():
    with pytest.warns(ConvergenceWarning, match="tol"):
        model = SVC(tol=1e-20).fit(X, y)
    assert model.duality_gap_ < 1e-9


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("C", value) for value in (0, -1, math.nan, -math.inf, "1", None, np.ones(2), 10**400)],
        *[("gamma", value) for value in (-1, math.nan, math.inf, "big")],
        *[("degree", value) for value in (-1, 2.5, 64)],
        *[("class_weight", value) for value in ("even", {0: -1}, {0: math.nan}, [1, 2])],
        ("kernel", "cubic"),
        *[(name, "yes") for name in ("break_ties", "probability", "shrinking", "verbose")],
        ("random_state", 0.5),
        ("coef0", math.inf),
        ("tol", 0),
        ("cache_size", 0),
        ("max_iter", -2),
        ("decision_function_shape", None),
        ("solver", "newton"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        SVC(**{name: value}).fit(X, y)


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_missing_and_infinite_values(value):
    spoilt = np.vstack([X[1:], [0, value]])
    with pytest.raises(ValueError, match=r"NaN|infinity"):
        SVC().fit(spoilt, y)
    with pytest.raises(ValueError, match=r"NaN|infinity"):
        SVC().fit(X, y).predict(spoilt)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (-y, "from 0 up"),
        (y * np.nan, "finite"),
        (0 * y, "Every sample weight is zero"),
        (y, "one class"),
        (y[1:], "one value for each"),
        (1e308 * (y + 0.5), "too large"),
        (np.full(40, 1e308), "too large"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        SVC(C=10).fit(X, y, weights)


def test_weights_that_round_C_to_zero():
    with pytest.raises(ValueError, match="too small"):
        SVC(C=1e-200).fit(X, y, 1e-200)


def test_a_class_of_zero_weight():
    with pytest.raises(ValueError, match="weight zero"):
        SVC(class_weight={0: 0}).fit(X, y)


def test_class_weights_may_name_a_class_whose_rows_have_no_weight():
    X, y = blobs(classes=3)
    model = SVC(class_weight={0: 2, 2: 5}).fit(X, y, y < 2)
    assert list(model.class_weight_) == [2, 1]


def test_labels_of_mixed_types():
    with pytest.raises(ValueError, match="mix types"):
        SVC().fit(X, np.array(["a", 1], object)[y])


@pytest.mark.parametrize("kernel", [lambda A, B: A, lambda A, B: A @ B.T * np.nan])
def test_a_kernel_function_that_returns_nonsense(kernel):
    with pytest.raises(ValueError, match="kernel function must return"):
        SVC(kernel=kernel).fit(X, y)


@pytest.mark.parametrize(
    "kernel", [lambda A, B: -A @ B.T, lambda A, B: 0 * A @ B.T, lambda A, B: np.tanh(A @ B.T)]
)
@pytest.mark.parametrize("C", [1, math.inf])
def test_a_function_that_is_no_kernel_still_ends(kernel, C):
    if math.isinf(C):
        with pytest.raises(ValueError, match="soft margin"):
            SVC(kernel=kernel, C=C).fit(X, y)
    else:
        assert np.isfinite(SVC(kernel=kernel, C=C).fit(X, y).decision_function(X)).all()


@pytest.mark.parametrize(("kernel", "far"), [("poly", 1e90), *[(k, 1e308) for k in KERNEL_NAMES]])
def test_points_too_far_out_are_refused(kernel, far):
    model = SVC(kernel=kernel, degree=8).fit(X, y)
    with pytest.raises(ValueError, match="too large"):
        model.predict([[far, -far]])
    with pytest.raises(ValueError, match="too large"):
        model.decision_grid([0, far], [-far, 0])


def test_any_array_layout_gives_the_same_fit():
    whole = np.round(X * 8)
    frozen = whole.copy()
    frozen.flags.writeable = False
    expected = SVC().fit(whole, y).decision_function(whole)
    layouts = [np.asfortranarray(whole), whole.repeat(2, axis=1)[:, ::2], whole.tolist(), frozen]
    for points in [*layouts, *(whole.astype(kind) for kind in ("f4", "i1", ">f8", object))]:
        assert_array_equal(SVC().fit(points, y).decision_function(points), expected)


def test_the_model_shares_no_memory_with_its_input():
    points = X.copy()
    model = SVC(kernel="poly").fit(points, y)
    assert_array_equal(points, X)
    before = model.decision_function(X)
    points[:] = 0
    assert_array_equal(model.decision_function(X), before)
