"""Exact solutions, against the worked examples and against scipy and scikit-learn."""

import json
import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from svm_playground.features.by_hand import (
    exact_dual,
    notation,
    solution_text,
    solver,
    worked_steps,
)
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.examples import EXAMPLES
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.problem_form import BLANK, read_problem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.solver import Unsolved, solve

CASES = json.loads((Path(__file__).parents[2] / "cases" / "worked_examples.json").read_bytes())


def solved(points, **form):
    return solve(read_problem(BLANK | form | {"pts": points.replace(",", "\n")}))


def crowded(seed, kernels):
    """Points on a small grid, where twins, ties and points in a line are common."""
    random = np.random.default_rng(seed)
    X = random.integers(-2, 3, (random.integers(3, 10), random.integers(1, 4)))
    y = np.where(X[:, 0] + random.normal(0, random.choice([0.1, 2]), len(X)) > 0.5, 1, -1)
    y[:2] = (1, -1) if len(set(y)) == 1 else y[:2]
    points = "\n".join(" ".join(map(str, row)) for row in np.c_[X, y])
    form = {"k": random.choice(kernels), "cost": random.choice(["inf", "1/10", "1", "5"])}
    problem = read_problem(BLANK | form | {"pts": points, "c0": random.choice(["0", "1"])})
    settings = {"gamma": 1, "degree": 2, "coef0": float(problem.coef0)}
    return problem, pairwise_kernels(X, metric=problem.kernel, filter_params=True, **settings), y


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_preset_gives_the_worked_answer(case):
    form, also_in = EXAMPLES[case["name"]]
    solution = solve(problem := read_problem(form))
    assert (np.array(problem.X).tolist(), list(problem.labels)) == (case["X"], case["y"])
    assert (also_in, problem.kernel, problem.C) == (case["also_in"], case["kernel"], case["C"])
    assert solution.is_exact and solution.b == Fraction(case["b_exact"])
    assert solution.margins.astype(float) == pytest.approx(case["y_times_f"])
    assert float(solution.dual) == pytest.approx(case["dual_objective"])
    assert (solution.other_alpha is None) == case["alpha_unique"]
    if case["alpha_unique"]:
        assert list(map(str, solution.alpha)) == case["alpha_exact"]
    if case["w_exact"]:
        assert list(map(str, solution.w)) == case["w_exact"]


def test_degenerate_problems_agree_with_the_oracles():
    seen = Counter()
    for seed in range(150):
        problem, K, y = crowded(seed, ["linear", "linear", "poly", "rbf", "laplacian"])
        solution, n = solve(problem), len(y)
        if problem.C is None:
            rows = -y[:, None] * np.c_[K, np.ones(n)]
            separable = linprog(np.zeros(n + 1), rows, -np.ones(n), bounds=(None, None)).success
            assert separable == isinstance(solution, HandSolution), seed
            if not separable:  # The points that are blamed are inseparable on their own.
                rows = rows[list(solution.at_fault)]
                assert not linprog(
                    np.zeros(n + 1), rows, -np.ones(len(rows)), bounds=(None, None)
                ).success
                seen["not separable"] += 1
                continue
        assert solution.is_exact == problem.is_named_polynomial, seed
        rival = SVC(C=float(problem.C or 1e6), kernel="precomputed", tol=1e-9).fit(K, y)
        sums = rival.decision_function(K) - rival.intercept_
        assert solution.sums.astype(float) == pytest.approx(sums, abs=1e-3), seed
        f = solution.f_on(np.array(problem.X, dtype=float))
        assert f * y == pytest.approx(solution.margins.astype(float), abs=1e-6), seed

        # All optimal alphas have the same sum and the same w. Look for a move that keeps both.
        alpha, same = solution.alpha.astype(float), np.r_[K * y, [y], [np.ones(n)]]
        aim, box = (
            np.random.default_rng(seed).normal(size=n),
            np.c_[-alpha, float(problem.C or np.inf) - alpha],
        )
        ends = [linprog(s * aim, A_eq=same, b_eq=np.zeros(n + 2), bounds=box).x for s in (1, -1)]
        assert (abs(ends[0] - ends[1]).max() > 1e-5) == (solution.other_alpha is not None), seed
        if solution.other_alpha is not None:
            other = HandSolution(problem, solution.other_alpha * problem.y, solution.is_exact)
            assert all(c.holds for c in conditions(other)) and any(other.alpha != solution.alpha)
            seen["alpha not unique"] += 1

        if problem.C:  # The hinge loss is level between the ends of b's range, and rises beyond.
            least, most = map(float, solution.b_range)
            bs = np.array([[least - 0.01], [least], [most], [most + 0.01]])
            loss = np.maximum(1 - y * (K @ (alpha * y) + bs), 0).sum(axis=1)
            assert loss[1] == pytest.approx(loss[2], abs=1e-5), seed
            assert min(loss[0], loss[3]) > loss[1] + 1e-6, seed
            seen["b not unique"] += least < most
        seen["idle on the margin"] += "on the margin, but α = 0" in solution.roles
        seen["no boundary"] += not solution.has_boundary
    assert len(seen) == 5 and min(seen.values()) >= 3, seen


def test_the_exact_step_reaches_the_optimum_from_any_start():
    for seed in range(40):
        problem = crowded(seed, ["linear", "poly"])[0]
        if isinstance(solution := solve(problem), HandSolution):
            beta = exact_dual.maximise(
                problem.K, problem.y, *problem.bounds, exact_dual.zeros(len(problem.X))
            )
            assert HandSolution(problem, beta, True).dual == solution.dual


def test_a_margin_too_thin_for_floats_is_found():
    solution = solved("0 -, 1 -, 1.000000000001 +, 2 +")
    assert solution.is_exact and solution.w == [2 * 10**12]


@pytest.mark.parametrize("form", [{"k": "sigmoid"}, {"k": "poly", "c0": "-1"}])
def test_a_false_kernel_has_no_margin(form):
    points = "0 0 -, 1 1 -, 0 1 +, 2 0 +"
    assert "not positive semi-definite" in solved(points, **form).reason
    solution = solved(points, cost="2", **form)
    assert "need not be the best" in solution_text.remarks(solution)[0]
    assert "Margin" not in dict(solution_text.results(solution))


def test_a_wrong_alpha_fails_the_conditions():
    problem = HandProblem(((Fraction(0),), (Fraction(2),)), (-1, 1))
    for alpha, failed in (("1/2 1/2", []), ("1 1", [3, 4]), ("1/2 1", [1, 3, 4])):
        solution = HandSolution(problem, problem.y * list(map(Fraction, alpha.split())), True)
        assert [k for k, c in enumerate(conditions(solution)) if not c.holds] == failed


def test_long_fractions_give_way_to_decimals_and_failure_is_admitted(monkeypatch):
    monkeypatch.setattr(solver, "MOST_BITS", 0)
    solution = solved("1 1 -, 2 0 -, 2 3 +")
    assert not solution.is_exact
    assert (
        dict(solution_text.results(solution))["Function"] == r"f(x) \approx 0.4 x_1 + 0.8 x_2 - 2.2"
    )
    assert isinstance(solved("1e6 -, 999999 +, 1 -", k="poly", deg="8", g="1e6"), Unsolved)


def test_the_write_up():
    results = dict(solution_text.results(solved("1 1 -, 2 0 -, 2 3 +")))
    assert results["Boundary"] == "2 x_1 + 4 x_2 - 11 = 0"
    assert results["Margin"].endswith(r"= \frac{\sqrt{5}}{2} \approx 1.11803")
    line = solve(read_problem(EXAMPLES["Five points on a line"].form))
    assert r"f(x) = \frac{2}{3} x^{2} - \frac{16}{3} x + 9" in worked_steps.latex(line)
    assert notation.number(Fraction(10**9, 3**20)) == r"0.286797\ldots"
    assert [row[1] for row in solution_text.table(solved("0.35 -, 2 +"))[1:]] == ["$0.35$", "$2$"]
    assert "1/9 & 2/3" in solution_text.gram(solved("1/3 -, 2 +").problem)
    soft = solved("0 -, 1 +", cost="1")
    assert "from $-1$ to $0$" in solution_text.remarks(soft)[0]
    assert "Another optimal $b$" in solution_text.classified(soft, (Fraction(3, 4),))


def test_the_points_0_and_root_2_have_the_margin_root_2():
    for form in (
        {"phi": "φ(x) = (1, √2·x, x²)"},
        {"k": "poly"},
        {"k": "custom", "own": "K(x, z) = (1 + xz)^2"},
    ):
        solution = solved("0 -, sqrt(2) +", **form)
        assert solution.is_exact and solution.space.points.tolist() == [[1, 0, 0], [1, 2, 2]]
        assert (list(map(str, solution.w)), solution.b) == (["0", "1/2", "1/2"], -1)
        assert r"= \sqrt{2} \approx" in dict(solution_text.results(solution))["Margin"]


@pytest.mark.parametrize(
    ("form", "is_exact", "features"),
    [
        ({"phi": "x1, x1 x2"}, True, 2),
        ({"phi": "|x1 - x2|, 1/(9 + x1)"}, True, 2),
        ({"phi": "sin(x1), x2"}, False, 2),
        ({"k": "poly", "g": "1/2", "c0": "3"}, True, 6),
        ({"k": "poly", "deg": "3", "c0": "0", "phi": "x1, x2^2"}, True, 4),
        ({"k": "poly", "deg": "4"}, True, 0),
        ({"k": "custom", "own": "2 x1 z1 + (x.z)^2"}, True, 4),
        ({"k": "custom", "own": "min(x1 + 3, z1 + 3) + x2 z2"}, True, 0),
        ({"k": "custom", "own": "exp(-|x - z|^2 / 2)"}, False, 0),
        ({"k": "rbf", "phi": "x1 x2"}, False, 0),
    ],
)
def test_typed_maps_and_kernels_agree_with_scikit_learn(form, is_exact, features):
    solution = solved("0 1 -, √2 0 +, 1 1 +, -1 2 -, 2 -1 -, 1/2 √2 +", cost="3", **form)
    problem, X = solution.problem, np.array(solution.problem.X, dtype=float)
    K = problem.float_kernel.matrix(problem.inputs_on(X), problem.inputs_on(X))
    rival = SVC(C=3, kernel="precomputed", tol=1e-9).fit(K, problem.labels)
    assert (solution.is_exact, len(solution.w)) == (is_exact, features)
    sums = rival.decision_function(K) - rival.intercept_
    assert solution.f_on(X) - float(solution.b) == pytest.approx(sums, abs=1e-4)
    if features:
        lifted = solution.space.points.astype(float)
        assert lifted @ lifted.T == pytest.approx(K) and solution.space.on(X) == pytest.approx(
            lifted
        )
        assert lifted @ np.array(solution.w, dtype=float) == pytest.approx(sums, abs=1e-4)


def test_the_worked_system_has_the_solution_as_its_only_one():
    for seed in range(60):
        solution = solve(crowded(seed, ["linear", "poly"])[0])
        if isinstance(solution, HandSolution) and len(solution.free):
            rows, sides = map(np.array, zip(*worked_steps.system(solution), strict=True))
            assert (rows @ [*solution.alpha[solution.free], solution.b] == sides).all()
            assert np.linalg.matrix_rank(rows.astype(float)) == len(rows)
    text = worked_steps.latex(solved("1 1 -, 2 0 -, 2 3 +"))
    assert (
        r"- 2 \alpha_{1} + 5 \alpha_{3} + b &= -1" in text
        and r"- \alpha_{1} + \alpha_{3} = 0" in text
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH")
def test_the_latex_compiles(tmp_path):
    forms = [example.form for example in EXAMPLES.values()]
    forms += [
        forms[3] | {"k": "rbf"},
        forms[0] | {"cost": "1/10"},
        forms[0] | {"phi": "sin(x1), x2/pi"},
    ]
    forms.append(BLANK | {"pts": "1+√2 0 Rot\n0 √3 Grün", "k": "custom"})
    body = "\n\\newpage\n".join(worked_steps.latex(solve(read_problem(form))) for form in forms)
    document = (
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}"
    )
    (tmp_path / "all.tex").write_text(document, "ascii")
    subprocess.run(["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, check=True)
