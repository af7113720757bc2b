"""What the lesson on the kernel trick claims and draws."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from svm_core import SVC, NotSeparableError
from svm_playground.features.lessons.kernel_trick import building_text, cost, gram, rbf
from svm_playground.features.lessons.kernel_trick.building import combination
from svm_playground.features.lessons.kernel_trick.figures.lifted_space import RIM, lifted_space
from svm_playground.features.lessons.kernel_trick.lifts import (
    EXAMPLES,
    SHIFTS,
    lifted,
    on_sheet,
    pair,
)
from svm_playground.formulas.tree import FormulaError
from svm_playground.settings import sigma_of
from svm_playground.ui.live_text import marked, numbers_in
from tests.support import button, metrics, open_app, run, send, words

PLAIN_KERNELS = {
    "Constant": lambda x, z: 1,
    "Linear": lambda x, z: x[0] * z[0] + x[1] * z[1],
    "Quadratic": lambda x, z: (x[0] * z[0] + x[1] * z[1]) ** 2,
    "Cross": lambda x, z: x[0] * x[1] * z[0] * z[1],
}
COMBINATIONS = {
    "K1 + K2": lambda a, b: a + b,
    "k_1k_2": lambda a, b: a * b,
    "3K₁": lambda a, b: 3 * a,
    "K(x, z) = 2 K1(x, z) + K1(x, z)·K2(x, z)": lambda a, b: 2 * a + a * b,
    "(1 + K1/2 + K2)^3": lambda a, b: (1 + Fraction(a) / 2 + b) ** 3,
    "2 K1 - K1": lambda a, b: a,
    "(-K1)(-K2)": lambda a, b: a * b,
    "K1 − K2": lambda a, b: a - b,
    "K1² - K2": lambda a, b: a * a - b,
    "K1 - 0.01 K2": lambda a, b: a - Fraction(b) / 100,
    "(K1 - K2)^2": lambda a, b: (a - b) ** 2,
}


@pytest.mark.parametrize("shift", [0.0, SHIFTS[-1]])
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_line_fails_and_both_routes_give_one_model(name, shift):
    model = lifted(name, shift)
    with pytest.raises(NotSeparableError):
        SVC(kernel="linear", C=math.inf).fit(model.X, model.example.y)
    assert np.isfinite(model.boundary(model.flat)).any()
    assert model.flat.converged_ and model.explicit.converged_ and model.implicit.converged_
    assert model.disagreement < 1e-6
    assert pair(model, [0, 7]).dot == pytest.approx(pair(model, [0, 7]).kernel)
    assert model.is_split == (name != "cone" or shift == 0) != model.wrong(model.explicit).any()


@pytest.mark.parametrize("name", ["bowl", "cone", "saddle"])
def test_the_film_draws_the_fitted_plane_and_its_cut(name):
    model = lifted(name, 0.1)
    drawn = {trace["name"]: trace for trace in lifted_space(model)["data"]}
    levels = {"f = 0": 0, "f = +1": 1, "f = −1": -1, "Cut": 0}
    for trace, level in levels.items():
        columns = (drawn[trace][axis] for axis in "xyz")
        xyz = np.column_stack(
            [np.ravel(c["keys"][-1] if isinstance(c, dict) else c) for c in columns]
        )
        f = model.explicit.decision_function(xyz[np.isfinite(xyz[:, 0])])
        assert f == pytest.approx(level, abs=0.01)


def test_the_trimmed_sheet_still_holds_every_point():
    assert (
        max(np.linalg.norm(lifted(name, SHIFTS[-1]).X, axis=1).max() for name in ("bowl", "saddle"))
        <= RIM
    )


def test_the_boundaries_are_the_curves_that_the_captions_name():
    for shift in SHIFTS:
        w = lifted("cone", shift).explicit.coef_[0]
        assert 2 * w[0] * w[2] > w[1] ** 2  # an ellipse
    bowl = lifted("bowl", SHIFTS[-1])
    w, line = bowl.explicit.coef_[0], bowl.fields[bowl.implicit].boundary
    assert np.nanstd(np.linalg.norm(line + w[:2] / (2 * w[2]), axis=1)) < 1e-3


def test_costs_are_counted_and_the_timed_routes_agree():
    assert cost.count(2, 2) == (6, 3)
    assert cost.time_gram(5, 3).difference < 1e-12


def test_only_the_sigmoid_fails_mercers_test():
    grams = {name: gram.gram(formula) for name, formula in gram.KERNELS.items()}
    assert [name for name, each in grams.items() if each.negative] == ["Sigmoid"]
    assert (grams["Linear"].positive, grams["Quadratic"].positive) == (2, 3)
    assert (np.diff(grams["RBF"].y) >= 0).all()


def test_bumps_add_up_to_f_and_a_projection_only_shortens():
    bumps, shadow = rbf.bumps(3), rbf.shadow(3)
    assert bumps.each.sum(axis=0) + bumps.b == pytest.approx(bumps.f)
    assert rbf.bumps(0.1).mistakes > bumps.mistakes == 0
    assert rbf.series(3, 60).error < 1e-9 < rbf.series(3, 5).error
    assert ((shadow.xyz[:, 2] > 0) == shadow.y).all()
    assert sigma_of(2) == 0.5
    X = EXAMPLES["bowl"].X
    true = 2 - 2 * np.exp(-3 * ((X - X[0]) ** 2).sum(axis=1))
    assert (((shadow.xyz - shadow.xyz[0]) ** 2).sum(axis=1) <= true + 1e-9).all()


def test_the_page_follows_its_controls():
    app = open_app("kernel_trick")
    weight = marked(f"{lifted('bowl').explicit.coef_[0, 2]:+.2f}")
    assert weight + r"\,\boxed{x_1^2 + x_2^2}" in words(app)
    run(app.to_step(2).widget("lift_shift").set_value(SHIFTS[-1]))
    assert metrics(app)["Mistakes, lifted"] == "0 of 60"
    assert metrics(run(app.widget("lift").set_value("cone")))["Mistakes, lifted"] != "0 of 60"
    send(app.to_step(3), {"op": "pick", "row": 1}, key="two_points")
    assert "z = ({:g},\\ {:g})".format(*lifted("cone", SHIFTS[-1]).X[0]) in words(app)
    app.to_step(4).widget("cost_degree").set_value(2)
    assert "by the kernel" in words(run(button(app, "Time both now").click()))
    assert "0 mistakes" not in words(run(app.to_step(5).widget("rbf_gamma").set_value(0.1)))
    run(app.to_step(6).widget("rbf_view").set_value("See a projection"))
    assert "only a **projection**" in words(app)
    assert "Not a kernel" in words(run(app.to_step(7).widget("gram_kernel").set_value("Sigmoid")))


def test_mercers_test_takes_a_typed_kernel():
    app = run(open_app("kernel_trick", step=7).widget("gram_kernel").set_value("Own"))
    assert "not positive semi-definite" in words(app)
    run(app.widget("gram_formula").set_value("(1 + x.z)^2"))
    assert "span **6 dimensions**. That proves nothing" in words(app)
    assert "span **at least" in words(run(app.widget("gram_formula").set_value("exp(x.z / 9)")))
    run(app.widget("gram_formula").set_value("(1 + x.z)^2"))
    run(app.widget("gram_formula").set_value("log(x.z)"))
    assert "not a finite number" in words(app) and "6 dimensions" in words(app)
    assert "not symmetric" in words(run(app.widget("gram_formula").set_value("x1")))


@pytest.mark.parametrize("name", EXAMPLES)
def test_points_can_be_dragged_anywhere(name):
    rng = np.random.default_rng(0)
    for _ in range(15):
        moves = tuple(
            (k, on_sheet(name, 0.3, rng.normal(size=2))) for k in rng.integers(12, size=2)
        )
        model = lifted(name, 0.3, moves)
        assert np.linalg.norm(model.X, axis=1).max() <= RIM + 0.01
        assert model.explicit.converged_ and model.implicit.converged_
        assert (model.wrong(model.explicit) == model.wrong(model.implicit)).all()


@pytest.mark.parametrize("text", COMBINATIONS)
def test_a_combination_has_a_true_feature_map_or_a_true_counter_example(text):
    X = np.random.default_rng(0).integers(-20, 21, size=(5, 2)) / 8
    for first, second in product(PLAIN_KERNELS, repeat=2):
        built = combination(text, first, second)

        def exact_gram(points, kernels=(PLAIN_KERNELS[first], PLAIN_KERNELS[second])):
            exact = [[*map(Fraction, point)] for point in points]
            return np.array(
                [[COMBINATIONS[text](*(K(x, z) for K in kernels)) for z in exact] for x in exact]
            )

        if built.is_kernel:
            phi = np.array([built.phi(x) for x in X])
            assert phi @ phi.T == pytest.approx(exact_gram(X).astype(float))
            assert built.matrix(X, X) == pytest.approx(phi @ phi.T)
        else:
            _, points, shown, c = built.example
            K = exact_gram(points)
            assert c @ K @ c < 0 and shown == pytest.approx(K.astype(float))


def test_some_differences_are_kernels():
    assert combination("K1 - K2", "Quadratic", "Cross").is_kernel
    assert combination("K1 - 2 K2", "Quadratic", "Cross").is_kernel
    assert not combination("K1 - 2.001 K2", "Quadratic", "Cross").is_kernel


def test_finding_no_counter_example_does_not_make_a_kernel():
    built = combination("(1 + K1)^4 - 12.1 K2", "Linear", "Cross")
    X = np.random.default_rng(0).normal(size=(40, 2))
    K = (1 + X @ X.T) ** 4 - 12.1 * np.outer(X.prod(axis=1), X.prod(axis=1))
    assert built.example is None and not built.is_kernel and np.linalg.eigvalsh(K)[0] < -0.01


def test_the_written_features_follow_the_rules():
    def written(text):
        table = building_text.feature_table(combination(text, "Linear", "Cross"), *np.eye(2))
        return [row.split(" & ")[0].strip() for row in table.split(r"\hline")[1].split(r"\\")[:-1]]

    assert written("K1 + K2") == ["x_1", "x_2", "x_1x_2"]
    assert written("K1 K2") == [r"x_1 \cdot x_1x_2", r"x_2 \cdot x_1x_2"]
    assert written("3 K2 + 4/9") == [r"\sqrt{3} \cdot x_1x_2", r"\tfrac{1}{3} \cdot 2"]
    assert written("K1^2 - K2") == ["x_1^2", "x_1x_2", "x_2^2"]


@pytest.mark.parametrize(
    ("text", "fault", "advice"),
    [
        ("K1 + K3", "K3", "Use K1, K2"),
        ("exp(K1)", "exp(K1)", "Use K1, K2"),
        ("K1 / K2", "K2", "Divide only"),
        ("K1 / (2 - 2)", "(2 - 2)", "Divide only"),
        ("K1^0.5", "0.5", "whole number"),
        ("1 + (K2^8)^8", "K2^8", "degree over 8"),
        ("1e99 K1", "1e99", "fewer digits"),
    ],
)
def test_a_mistake_in_a_combination_is_marked(text, fault, advice):
    with pytest.raises(FormulaError, match=advice) as raised:
        combination(text, "Linear", "Quadratic")
    assert raised.value.span.text == fault


def test_the_last_step_builds_kernels():
    app = open_app("kernel_trick", step=8)
    drag = {"op": "move", "row": 0, "at": [0.52, -1.0]}  # x·z = 0.5, and 0.5 + 0.5² = 0.75
    table = send(app, drag, key="built_kernel").latex[0].value
    assert numbers_in(table)[-2:] == ["0.75", "0.75"]
    run(app.widget("usual_combination").set_value("K1 - K2"))
    assert "Not a kernel" in words(app) and "< 0" in app.latex[1].value
    assert "A kernel" in words(run(app.widget("second_kernel").set_value("Linear")))
    run(app.widget("combination").set_value("K1 + K3"))
    assert "not known" in words(app) and app.widget("combination").value == "K1 + K3"
    run(app.widget("combination").set_value("K2^8"))
    assert "degree over 8" in words(run(app.widget("second_kernel").set_value("Cross")))
