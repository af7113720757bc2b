"""The small inputs in tests/cases, each with a known right answer."""

import json
import math
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.preprocessing import scale

from svm_core import SVC, NotSeparableError

from .support import KERNEL_NAMES, Audit, assert_right_or_honest

CASES = Path(__file__).parents[1] / "cases"
EXAMPLES = json.loads((CASES / "worked_examples.json").read_text())


def case(name):
    table = pd.read_csv(CASES / f"{name}.csv", keep_default_na=False)
    return table.drop(columns="label").to_numpy(float), table["label"].to_numpy()


def exact(fractions):
    return [float(Fraction(text)) for text in fractions]


@pytest.mark.parametrize(("solver", "error"), [("smo", 1e-9), ("slsqp", 1e-4)])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_example(example, solver, error):
    X, y = np.array(example["X"]), np.array(example["y"])
    given = {key: example[key] for key in ("kernel", "gamma", "coef0", "degree") if example[key]}
    model = SVC(C=example["C"] or math.inf, solver=solver, **given).fit(X, y)
    assert model.converged_
    assert_allclose(y * model.decision_function(X), example["y_times_f"], atol=error)
    assert_allclose(model.intercept_, exact([example["b_exact"]]), atol=error)
    assert_allclose(model.machines_[0].dual_value, example["dual_objective"], atol=error)
    if example["w_exact"]:
        assert_allclose(model.coef_[0], exact(example["w_exact"]), atol=error)
    if example["alpha_unique"]:
        alpha = np.array(exact(example["alpha_exact"]))
        assert sorted(model.support_) == list(alpha.nonzero()[0])
        assert_allclose(model.dual_coef_[0], (y * alpha)[model.support_], atol=error)


def test_unscaled_columns_with_a_line():
    X, y = case("poly_unscaled")
    model = SVC(kernel="linear", gamma=1).fit(X, y)
    assert model.converged_
    assert_allclose(model.coef_[0], [0.128205, 8.547e-5], rtol=1e-4)
    assert model.intercept_[0] == pytest.approx(-12.0128, abs=1e-3)
    assert Audit(model, X, y).primal == pytest.approx(12.4441, abs=1e-3)


@pytest.mark.parametrize("degree", [2, 8])
def test_unscaled_columns_with_a_polynomial(degree):
    model = SVC(kernel="poly", degree=degree, gamma=0.5, coef0=1)
    assert_right_or_honest(model, *case("poly_unscaled"))


def test_overlap_at_a_huge_C():
    X, y = case("overlap_huge_C")
    model = SVC(kernel="linear", C=1e10).fit(X, y)
    assert model.converged_
    # This close to float64's limit, the digits beyond tol differ from one processor to another.
    assert_allclose([*model.coef_[0], *model.intercept_], [1.0255, 1.2892, -1.7430], atol=1e-3)
    assert model.score(X, y) == 0.875


def test_a_timestamp_costs_no_digits():
    X, y = case("timestamp_offset")
    model = SVC(gamma=0.1).fit(X, y)
    assert model.score(X, y) == 0.825
    assert model.machines_[0].dual_value == pytest.approx(16.57799, abs=1e-5)
    assert SVC(kernel="linear").fit(X, y).score(X, y) == 0.875


def test_the_second_class_is_positive_in_any_row_order():
    X, y = case("sign_order")
    for order in map(list, permutations(range(4))):
        model = SVC(kernel="linear", C=10).fit(X[order], y[order])
        assert list(model.classes_) == ["no", "yes"]
        assert_allclose([*model.coef_[0], *model.intercept_], [1, 0, -2], atol=1e-9)


def test_twins_with_opposite_labels():
    X, y = case("duplicates_opposite")
    model = SVC(kernel="linear").fit(X, y)
    assert_allclose([*model.coef_[0], *model.intercept_], [0.3, 0.1, -0.4], atol=1e-9)
    assert list(model.machines_[0].bounded) == [0, 1]
    with pytest.raises(NotSeparableError, match="rows 0 and 1 are twins") as caught:
        SVC(kernel="linear", C=math.inf).fit(X, y)
    assert caught.value.rows == [0, 1]


def test_without_a_free_support_vector_b_is_the_middle_of_its_range():
    model = SVC(kernel="linear", C=0.01).fit(*case("no_free_sv"))
    assert_allclose([*model.coef_[0], *model.intercept_], [0.09, 0, -0.315], atol=1e-12)


def test_a_sigmoid_off_centre():
    X, y = case("sigmoid_offcentre")
    model = SVC(kernel="sigmoid", gamma=0.1).fit(X, y)
    Audit(model, X, y).assert_optimal()
    assert not model.machines_[0].kernel.is_positive_semidefinite
    assert model.machines_[0].margin_width is None
    assert model.fit(scale(X), y).score(scale(X), y) == 1


@pytest.mark.parametrize("kernel", KERNEL_NAMES)
def test_constant_features(kernel):
    with pytest.raises(ValueError, match="features do not vary"):
        SVC(kernel=kernel).fit(*case("all_constant"))


def test_one_tie_rule_for_the_map_the_scores_and_predict():
    X, y = case("ovo_tie")
    model = SVC(kernel="linear", C=100).fit(X, y)
    ticks = np.linspace(-1.003, 7.001, 200)
    points = np.dstack(np.meshgrid(ticks, ticks)).reshape(-1, 2)
    predicted = model.predict(points)
    rival = svm.SVC(kernel="linear", C=100, tol=1e-9).fit(X, y)
    tied = (rival.decision_function(points).round() == 1).all(axis=1)
    assert set(predicted[tied]) == {"a"}
    assert_array_equal(predicted, rival.predict(points))
    assert_array_equal(predicted, model.classes_[model.decision_function(points).argmax(axis=1)])
    assert_array_equal(predicted, model.classes_[model.decision_grid(ticks, ticks).argmax(2).flat])


def test_rows_of_zero_weight_are_absent_but_keep_their_numbers():
    table, y = case("zero_weight_rows")
    X, weight = table[:, :2], table[:, 2]
    model = SVC(kernel="linear").fit(X, y, weight)
    without = SVC(kernel="linear").fit(X[2:], y[2:])
    assert list(model.support_) == [3, 4]
    assert_array_equal(model.support_vectors_, X[[3, 4]])
    assert_array_equal(model.decision_function(X), without.decision_function(X))


def test_a_single_class():
    with pytest.raises(ValueError, match="second class"):
        SVC().fit(*case("single_class"))


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("float_labels", [0.25, 0.75]),
        ("labels_gappy", [-1, 7, 200]),
        ("labels_text", ["Mild", "None", "Severe"]),
    ],
)
def test_classes_keep_their_names(name, classes):
    X, y = case(name)
    model = SVC(C=math.inf).fit(X, y)
    assert list(model.classes_) == classes
    assert_array_equal(model.predict(X), y)


def test_a_class_of_one_row():
    X, y = case("singleton_class")
    assert_array_equal(SVC(C=math.inf).fit(X, y).predict(X), y)


@pytest.mark.parametrize("C", [0.003, 0.01, 0.02, 0.03])
@pytest.mark.parametrize("rare", [7, 13, 23])
def test_with_every_alpha_at_its_weighted_bound_b_is_the_middle_of_its_range(rare, C):
    X, y = np.random.default_rng(rare).normal(size=(70, 2)), np.arange(70) < rare
    model = SVC(C=C, class_weight="balanced").fit(X, y)
    f = model.decision_function(X)
    assert len(model.support_) == 70
    assert f[y].max() + f[~y].min() == pytest.approx(0, abs=1e-9)
