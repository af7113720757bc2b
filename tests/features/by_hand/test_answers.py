"""Typed problems and answers, and the page."""

import random
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from svm_core.pauses import at_each_pause
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import operation_limit, solution_text
from svm_playground.features.by_hand.checking.alphas import check_alphas
from svm_playground.features.by_hand.checking.boundary import check_equation, check_weights
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.examples import EXAMPLES
from svm_playground.features.by_hand.level_surface import level_surface
from svm_playground.features.by_hand.picture_box import box_around
from svm_playground.features.by_hand.practice.new_problems import new_problem
from svm_playground.features.by_hand.problem_form import BLANK, read_problem
from svm_playground.features.by_hand.solver import solve
from svm_playground.features.by_hand.typed_points import read_points
from svm_playground.settings import SPECS
from svm_playground.workspace.actions import OpenLink
from tests.support import frame, mail, move, open_app, run, send, traces, words

FORMS = {
    "three": EXAMPLES["Three points"].form,
    "seven": EXAMPLES["Seven points, alpha not unique"].form,
    "line": EXAMPLES["Five points on a line"].form,
    "xor": EXAMPLES["XOR with a quadratic kernel"].form,
    "eight": EXAMPLES["Eight points"].form,  # f = x1 - 2
    "gap": BLANK | {"pts": "1 -\n2 -\n5 +"},
    "four": BLANK | {"pts": "2 2 +\n3 3 +\n0 0 -\n1 0 -"},  # The boundary is x1 + 2 x2 = 3.5.
    "map": EXAMPLES["XOR with a feature map"].form,
    "roots": EXAMPLES["0 and √2, lifted"].form,
    "far": BLANK | {"pts": "1000 -\n1003 +"},
    "soft": BLANK | {"pts": "0 -\n1 +", "cost": "1"},
    "twins": BLANK | {"pts": "0 -\n1 +\n1 +", "k": "rbf"},  # alpha = 1 / (1 - 1/e) for each class
}


def check(name, kind, text):
    solution = solve(read_problem(FORMS[name]))
    if kind == "w":
        return check_weights(solution, *text.split("|"))
    return {"f": check_equation, "alpha": check_alphas}[kind](solution, text)


@pytest.mark.parametrize(
    "text",
    [
        "1/2, -3, +\n2, 0, -",
        "(0.5, −3): +1\r\n\r\n(2, 0): -1",
        "x1\tx2\ty\n0,5\t-3\t1\n2\t0\t0",
        "+ 1 / 2 -3\n- 2e0 0",
        "+1 (½, -3)\n-1 (2, 0)",
        "1. (0.5, -3) -> +\n2. (2, 0) -> -",
        "x1 = (1/2, -3), y1 = +1\nB(2, 0) class -1",
        "((1/2, -3), 1), ((2, 0), -1)",
        "x (cm), y (cm), class\n0.5,-3+\n(2,0,-)",
    ],
)
def test_points_are_read_however_they_are_written(text):
    assert read_points(text)[:2] == (((Fraction(1, 2), -3), (2, 0)), (1, -1))


def test_one_label_serves_a_line_of_points():
    assert read_points("+: (1, 1), (2, 1)\n(0, 0) (0, 1) -")[1] == (1, 1, -1, -1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pts": ""}, "no points"),
        ({"pts": "1 +\n2 +"}, "one class"),
        ({"pts": "\n1 +\n2 3 -"}, "Line 3: Give as many"),
        ({"pts": "1 +\n2 3"}, "Line 2: “3” is not a label"),
        ({"pts": "1 1\n2 0\n3 -1"}, "three classes"),
        ({"pts": "1 2 3 4 +"}, "one to three"),
        ({"pts": "1/0 +"}, "divides by zero"),
        ({"pts": "1e999999999 +"}, "not a number"),
        ({"pts": "1e99 +"}, "out of range"),
        ({"pts": "1" * 30 + " +"}, "digits"),
        ({"pts": "1 +\n" * 25}, "over 24"),
        ({"pts": " " * 3000}, "too long"),
        ({"pts": "1 a\n2 b\n3 c"}, "over two classes"),
        ({"pts": "1 Red\n2 Red"}, "only one class"),
        ({"pts": "sqrt(-1) +\n0 -"}, "not negative"),
        ({"pts": "√2 √3 +\n√5 √7 -"}, "too many different roots"),
        ({"phi": "x1, x3"}, "no x3 here"),
        ({"phi": "1/x2"}, "not a finite number"),
        ({"phi": "x1 y"}, "called x1 and x2"),
        ({"k": "custom", "own": "x1 z2"}, "not a kernel"),
        ({"cost": "0"}, "above 0"),
        ({"k": "poly", "deg": "2.5"}, "whole number"),
    ],
)
def test_a_bad_problem_names_its_fault(change, message):
    with pytest.raises(DataError, match=message):
        read_problem(FORMS["three"] | change)


@pytest.mark.parametrize(
    ("name", "kind", "text", "verdict", "why"),
    [
        ("three", "w", "w = (2/5, 0.8)|b = −11/5", "Right", "the optimal"),
        ("three", "w", "1 2|-5.5", "Rescaled", "2.5"),
        ("three", "w", "1/sqrt(5), 2/√5|-11/(2√5)", "Rescaled", r"\sqrt{5}}{2}"),
        ("three", "w", "-2/5, -4/5|11/5", "Sign-flipped", "swapped"),
        ("three", "w", "2/5, 4/5|11/5", "Sign-flipped", "Only $b$"),
        ("three", "w", "1, 2|-5", "Wrong", r"would be $-\frac{11}{2}$"),
        ("three", "w", "0, 1|-2", "Wrong", "margin is only"),
        ("three", "w", "1, 0|-3/2", "Wrong", "fails on point 2"),
        ("three", "w", "0, 0|0", "Wrong", "constant"),
        ("three", "f", "y = -x/2 + 11/4", "Right", "optimal boundary"),
        ("three", "f", "h(x) = x_{1} + 2x_{2} - 11/2", "Rescaled", r"\frac{5}{2}"),
        ("three", "f", "h(x) = sign(x_{1} + 2x_{2} - 11/2)", "Right", "classifier"),
        ("four", "f", "y(x) = 0.4x1 + 0.8x2 - 1.4", "Right", "optimal $f$"),
        ("four", "f", "y = 0.4x1 + 0.8x2 - 1.4", "Right", "optimal $f$"),
        ("four", "f", "sign(0.4x1 + 0.8x2 - 1.4)", "Right", ""),
        ("four", "f", "y = sgn(0,4x1 + 0,8x2 - 1,4)", "Right", ""),
        ("four", "f", "sign(1.4 - 0.4x1 - 0.8x2)", "Sign-flipped", ""),
        ("four", "f", "f(z) = 0.4z1 + 0.8z2 - 1.4", "Right", ""),
        ("four", "f", "y = 1.75 - 0.5x", "Right", "boundary"),
        ("four", "f", "0.3x1 + 0.7x2 = 1.1", "Close", "more digits"),
        ("four", "f", "x1 + 2x2 >= 3.5", "Right", "classifier"),
        ("four", "f", "0.4x1 + 0.8x2 - 1.4 = 1", "Wrong", "the margin $f = +1$"),
        ("four", "f", "y = -x/2 + 2", "Wrong", r"in place of $-2$, it would be $-\frac{7}{4}$"),
        ("line", "f", "0.6x^2 - 5x + 9", "Wrong", "no multiple"),
        ("line", "f", "5/2 (2z+1)^2 - 22/3 (5z+1)^2 + 29/6 (6z+1)^2 + 9", "Right", ""),
        ("four", "f", "3x1 + 7x2 = 11", "Wrong", ""),
        ("four", "f", "0.447x1 + 0.894x2 = 1.565", "Right", ""),
        ("four", "w", "0,4; 0,8|-1,4", "Right", ""),
        ("four", "w", "0,4 0,8|b = -1,4", "Right", ""),
        ("four", "alpha", "0.5, 0, 0, 0.6", "Wrong", "must be 0"),
        ("four", "alpha", "0.4, 0, 0, 0.4", "Right", ""),
        ("far", "w", "0.667|-667.7", "Close", "more digits"),
        ("far", "w", "0.666667|-667.667", "Right", ""),
        ("line", "f", "0.666x^2 - 5.33x + 9", "Right", "near enough"),
        ("line", "f", "f(z) = 0.6667z^2 - 5.333z + 9", "Right", ""),
        ("line", "f", "y = 2/3 x^2 - 16/3 x + 9", "Right", "optimal $f$"),
        ("line", "f", "0.7x^2 - 5.3x + 9", "Close", ""),
        ("line", "f", "x = 2.42, x = 5.58", "Right", "near enough"),
        ("line", "f", "x1 = 5,58 or x2 = 2,42", "Right", ""),
        ("line", "f", "x = 4 ± sqrt(5/2)", "Right", ""),
        ("line", "f", "x = 2.5, x = 5.5", "Nearly", ""),
        ("line", "f", "2.42, 5.58", "Right", ""),
        ("line", "f", "4 ± sqrt(5/2)", "Right", ""),
        ("line", "f", "x = 2.42", "Wrong", "part of the boundary"),
        ("line", "f", "x = 2.42, x = 2.42", "Wrong", "part of the boundary"),
        ("line", "f", "x = 3, x = 5.58", "Wrong", "is not 0 there"),
        ("line", "alpha", "0, 2.5, 0, 7.3, 4.8", "Right", ""),
        ("line", "w", "0, -8sqrt(2)/3, 2/3|9", "Right", ""),
        ("map", "w", "0, -1|0", "Right", ""),
        ("map", "w", "0, 2|0", "Sign-flipped", ""),
        ("map", "f", "-x1 x2", "Right", ""),
        ("roots", "w", "0, 1/2, 1/2|-1", "Right", ""),
        ("roots", "w", "0, 1, 0|-1", "Wrong", "margin is only"),
        ("roots", "f", "x^2/2 + x/sqrt(2) - 1", "Right", ""),
        ("roots", "alpha", "1/4 1/4", "Right", ""),
        ("three", "w", r"[0.4 0.8]^T|-\frac{11}{5}", "Right", ""),
        ("three", "w", "(1/5)(2, 4)|- 2.2", "Right", ""),
        ("three", "w", "<2, 4>/5|-2.", "Wrong", "constant is off"),
        ("three", "w", "(2/5), (4/5)|(-11)/5", "Right", ""),
        ("three", "w", "0.1, 0.1|-0.4", "Wrong", ""),
        ("three", "alpha", "α1 = α3 = 2/5, α2 = 0", "Right", ""),
        ("three", "f", "2/5 x1 + 4/5 x2 + 11/5 = 0", "Wrong", "constant is off"),
        ("line", "f", "f(x) = 0.67x² - 5.33x + 9", "Right", "near enough"),
        ("line", "f", "0.65x^2 - 5.33x + 9", "Nearly", "no rounding"),
        ("line", "f", "0.62x^2 - 5.33x + 9", "Wrong", ""),
        ("line", "f", "2(x - 4)^2 - 5", "Rescaled", "$3$ times"),
        ("xor", "f", "-x1x2", "Right", ""),
        ("xor", "f", "x_1 * x_2", "Sign-flipped", ""),
        ("xor", "f", "x1^2/2 - x1 x2", "Wrong", "x_1^{2}"),
        ("soft", "w", "1|-1/5", "Right", "an optimal"),
        ("soft", "w", "1|-2", "Wrong", "$-1$ to $0$"),
        ("line", "alpha", "0, 2.5, 0, 7.33, 4.83", "Right", "near enough"),
        ("line", "alpha", "0, 2.5, 0, 7.30, 4.80", "Right", ""),
        ("line", "alpha", "0, 2.5, 0, 7.335, 4.835", "Right", ""),
        ("line", "alpha", "0, 2.5, 0, 7.4, 4.9", "Nearly", ""),
        ("three", "w", "0.4, 0.8|-2.18", "Nearly", ""),
        ("three", "w", "0.8, 1.6|-2.2", "Wrong", "constant is right"),
        ("three", "f", "y = -0.5x + 3", "Wrong", "x_2 - 3 = 0$: in place of $-3$"),
        ("three", "alpha", "0.45 0 0.4", "Wrong", "off by more than rounding"),
        ("xor", "f", "x1 = 0 or x2 = 0", "Right", ""),
        ("three", "w", "0.4, 0.8|-2.5", "Wrong", "constant is off"),
        ("three", "w", "0.4, 0.8|-1.9", "Wrong", "constant is off"),
        ("three", "w", "0.4, 0.8|-2.3", "Wrong", "constant is off"),
        ("three", "w", "0.45, 0.89|-2.46", "Rescaled", "1.12"),
        ("three", "f", "0.4x1 + 0.8x2 - 2.5 = 0", "Wrong", "constant is off"),
        ("three", "f", "f(x) = 0.4x1 + 0.8x2 - 1.9", "Wrong", "constant is off"),
        ("three", "f", "(0.4, 0.8)·x - 2.2", "Right", "optimal $f$"),
        ("three", "f", "f(x) = [2/5 4/5]^T x - 11/5", "Right", "optimal $f$"),
        ("three", "f", "<(1,2), x> = 5,5", "Right", "boundary"),
        ("three", "f", "x^T (0,4; 0,8) - 2,2", "Right", "optimal $f$"),
        ("three", "f", "sign((1, 2).(x1, x2) - 5.5)", "Right", "classifier"),
        ("three", "f", "(0,4) x + (0,8) y = 2,2", "Right", ""),
        ("three", "f", "0.4x^(1) + 0.8x^(2) - 2.2", "Right", "optimal $f$"),
        ("three", "f", "x^{(1)} + 2x⁽²⁾ = 11/2", "Right", "boundary"),
        ("three", "f", "x[1] + 2x[2] = 11/2", "Right", "boundary"),
        ("line", "f", "2/3 x^(2) - 16/3 x + 9", "Right", "optimal $f$"),
        ("eight", "f", "y = x1 - 2", "Right", "optimal $f$"),
        ("eight", "f", "y = 2x - 6", "Wrong", "fails on point 1."),
        ("gap", "f", "3.5", "Right", "boundary"),
        ("gap", "f", "3,5", "Right", "boundary"),
        ("gap", "f", "7/2", "Right", "boundary"),
        ("gap", "f", "3.6", "Nearly", ""),
        ("soft", "f", "0.3", "Right", "an optimal"),
        ("three", "alpha", "1 0 1", "Rescaled", r"\frac{5}{2}"),
        ("three", "alpha", "-0.4 0 0.4", "Sign-flipped", "labels"),
        ("three", "alpha", "1 0 2", "Wrong", "must be 0, and yours is $1$"),
        ("three", "alpha", "1 1 2", "Wrong", "not at point 2"),
        ("soft", "alpha", "1 2", "Wrong", "exceed"),
        ("seven", "alpha", "0 5/2 3/2 0 3/2 5/2 0", "Right", "Other alphas"),
        ("seven", "alpha", "0 2.3 1.67 0 1.33 2.667 0", "Right", "near enough"),
        ("seven", "alpha", "0 5 3 0 3 5 0", "Rescaled", "$2$ times"),
        ("seven", "alpha", "0 2 2 0 2 2 0", "Wrong", "dual only"),
        ("twins", "alpha", "1.582, 1, 0.582", "Right", "near enough"),
        ("twins", "alpha", "1.582, 1.582, 1.582", "Wrong", "must be 0"),
    ],
)
def test_an_answer_is_judged(name, kind, text, verdict, why):
    found = check(name, kind, text)
    assert (found.kind, why in found.why) == (verdict, True), found


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9",
        "((((9^8)^8)^8)^8)^8",
        "(" * 200,
        "(" * 9 + "0.0" + ")^8" * 9,
        "(x1^8)^8",
        "1/x1",
        "x3",
        "abs(1)",
        "1=2=3",
    ],
)
def test_an_unreadable_or_huge_answer_is_refused(text):
    with pytest.raises(DataError):
        check("three", "f", text)


@pytest.mark.parametrize(
    ("name", "kind", "text", "reading"),
    [
        ("four", "f", "y = 0.4x1 + 0.8x2 - 1.4", "f(x) = 0.4 x_1 + 0.8 x_2 - 1.4"),
        ("four", "f", "y = 3 - x", "x_1 + x_2 - 3 = 0"),
        ("four", "f", "sign(x1)", r"\mathrm{sign}(x_1)"),
        (
            "four",
            "w",
            "(2, 4)/5|-1,4",
            r"w = (\frac{2}{5},\allowbreak\ \frac{4}{5}), \quad b = -1.4",
        ),
        ("eight", "f", "y = x1 - 2", "f(x) = x_1 - 2"),
        ("gap", "f", "3.5", "x - 3.5 = 0"),
        ("line", "f", "x = 2,42; 5,58", r"x = 2.42, \quad x = 5.58"),
    ],
)
def test_it_says_how_an_answer_was_read(name, kind, text, reading):
    assert check(name, kind, text).reading == reading


RANKS = {"Right": 2, "Close": 1, "Nearly": 1}


def numbers_and_judges(solution):
    f = [*solution.w, solution.b]
    yield solution.alpha, lambda *typed: check_alphas(solution, ", ".join(typed))
    yield f, lambda *typed: check_weights(solution, ", ".join(typed[:-1]), typed[-1])
    if solution.problem.is_linear and solution.problem.dimensions == 2:
        yield f, lambda *typed: check_equation(solution, "{} x1 + {} x2 + {} = 0".format(*typed))


@pytest.mark.parametrize("level", ["hard", "line", "quadratic"])
def test_a_nearer_answer_never_fares_worse_and_close_is_a_true_rounding(level):
    """From a rounding or a miss, each answer goes part of the way to the optimum."""
    rng, kinds = np.random.default_rng(0), Counter()
    for seed in range(1, 9):
        for number, (true, judge) in enumerate(numbers_and_judges(new_problem(level, seed)[1])):
            true = np.array(true, dtype=float)
            for noise, digits in ((0, 1), (0, 2), (0.02, 1), (0.02, 2), (0.1, 1)):
                far = (true * rng.normal(1, noise, len(true))).round(digits)
                found = [judge(*(f"{value:.{digits}f}" for value in far)).kind]
                for share in (0.9, 0.3, 0.03):
                    found.append(judge(*(f"{x:.9f}" for x in true + share * (far - true))).kind)
                ranks = [RANKS.get(kind, 0) for kind in found]
                assert ranks == sorted(ranks), (seed, far, found)
                if found[0] == "Close" and number < 2:  # An equation may round a multiple.
                    assert np.abs(far - true).max() <= 0.500001 / 10**digits
                kinds.update(found)
    assert min(kinds[kind] for kind in ("Right", "Close", "Nearly", "Wrong")) > 3, kinds


@pytest.mark.parametrize("name", ["three", "eight", "soft plane", "xor"])
def test_an_equation_and_its_negative_get_one_verdict_and_one_reason(name):
    solution = solve(read_problem(FORMS.get(name) or FORMS["seven"] | {"cost": "1/2"}))
    for a, b, c in np.random.default_rng(0).integers(-4, 5, (40, 3)).tolist():
        one, other = (
            check_equation(solution, f"{k * a} x1 + {k * b} x2 = {k * c}") for k in (1, -1)
        )
        assert (one.kind, one.why) == (other.kind, other.why)


def test_an_equation_has_no_scale_so_its_cost_is_that_of_the_best():
    solution = solve(read_problem(FORMS["seven"] | {"cost": "1/2"}))
    X, y = np.array(solution.problem.X, dtype=float), np.array(solution.problem.labels)
    k = np.linspace(0, 2, 200_001)[:, None]
    costs = 5 * k[:, 0] ** 2 + np.maximum(1 - k * y * (X @ [-1, 3] - 4), 0).sum(axis=1) / 2
    for text in ("3x2 - x1 = 4", "30x2 - 10x1 = 40"):
        said = re.search(r"is \$([\d.]+)\$, and", check_equation(solution, text).why)[1]
        assert float(said) == pytest.approx(costs.min(), abs=1e-4)


def test_an_equation_with_a_root_costs_as_much_as_its_decimals():
    solution = solve(read_problem(FORMS["seven"] | {"cost": "1/2"}))
    exact, rounded = (check_equation(solution, f"3x2 - x1 = {c}") for c in ("3√2", 18**0.5))
    assert "best scale" in exact.why and exact.why == rounded.why


def test_no_line_that_is_visibly_off_is_ever_right():
    """Multiples of the optimum, nudged and then written with few digits."""
    rng, kinds = np.random.default_rng(0), Counter()
    for seed in range(30):
        solution = new_problem("hard", seed)[1]
        w, b = np.array(solution.w, dtype=float), float(solution.b)
        box = box_around(solution.problem.X)
        spots = np.dstack(np.meshgrid(*np.linspace(*box.T, 300).T)).reshape(-1, 2)
        for _ in range(12):
            factor = rng.choice([1, 1, rng.uniform(0.1, 3)])
            typed = (factor * np.r_[w, b] * rng.normal(1, rng.choice([0, 0.03]), 3)).round(
                rng.integers(1, 4)
            )
            wrong = spots[(spots @ typed[:2] + typed[2] > 0) != (spots @ w + b > 0)]
            off = np.abs(wrong @ w + b).max(initial=0) / np.linalg.norm(w) / np.ptp(box[0])
            for found in (
                check_equation(solution, "{} x1 + {} x2 + {} = 0".format(*typed)),
                check_weights(solution, "{}, {}".format(*typed), str(typed[2])),
            ):
                assert found.kind not in ("Right", "Rescaled") or off < 0.012, (seed, typed)
                kinds[found.kind] += 1
    assert min(kinds[kind] for kind in ("Right", "Close", "Rescaled", "Wrong")) > 20, kinds


@pytest.mark.parametrize(
    ("text", "X", "labels", "names"),
    [
        ("X1 X2 Y\n3 4 Red\n2 1 Blue\n4 4 red", ["3 4", "2 1", "4 4"], (1, -1, 1), ("Blue", "red")),
        ("No: (1, 2), (0, 0)\nYes: (3, 3)", ["1 2", "0 0", "3 3"], (-1, -1, 1), ("No", "Yes")),
        ("A 1\nB 2", ["1", "2"], (1, -1), ("B", "A")),
        (
            "sqrt(2), -2*sqrt(1/2), +\n((1+√5)/2, \\sqrt{9}) -",
            ["√2 -√2", "1/2+√5/2 3"],
            (1, -1),
            ("-", "+"),
        ),
    ],
)
def test_words_are_labels_and_roots_are_coordinates(text, X, labels, names):
    found = read_points(text)
    assert ([" ".join(map(str, x)) for x in found.X], *found[1:]) == (X, labels, names)
    assert read_points(found.text) == found


def test_any_typing_gets_a_verdict_or_a_message():
    pick, kinds = random.Random(0), set()
    pieces = [*"0123+-*/^()=,. √", "x1", "y", "0.5", "1e99", "1e-99", "²", "٣", "1, ", "0, "]
    solution = solve(read_problem(FORMS["three"]))
    for _ in range(1500):
        text = "".join(pick.choices(pieces, k=pick.randint(1, 6)))
        for judge in (check_equation, check_alphas):
            with suppress(DataError):
                kinds.add(judge(solution, text).kind)
    assert "Wrong" in kinds and "Right" not in kinds


def test_the_links_names_are_its_own():
    assert not BLANK.keys() & {*SPECS, "v", "scene"}


def test_work_survives_a_bad_edit_and_another_page():
    app = open_app("by_hand")
    assert "Step 1 of 6" in words(app) and not app.query_params
    assert "2 x_1 + 4 x_2 - 11 = 0" in words(run(app.widget("hand_mode").set_value("Solution")))
    run(app.widget("hand_pts").set_value("0 -\n1/2 +"))
    run(app.widget("hand_w").set_value("4"))
    run(app.widget("hand_b").set_value("-1"))
    run(app.widget("hand_pts").set_value("0 -\n*1/2* +"))
    for _ in range(2):
        assert "Line 2: “*1/2*” is not a number" in words(app) and "**Right.**" in words(app)
        assert app.widget("hand_pts").value == "0 -\n*1/2* +"
        assert "1/2 +" in str(app.query_params["pts"])
        app.go("your_data")
        app.go("by_hand")


def test_a_wrong_boundary_is_drawn_and_a_right_one_is_not():
    app = run(open_app("by_hand", exercise=0).widget("hand_w").set_value("1, 1"))
    line = traces(run(app.widget("hand_b").set_value("-7/2")))["Your boundary"]
    sums = (line["x"] + line["y"])[np.isfinite(line["x"])]
    assert len(sums) > 1 and sums == pytest.approx(3.5, abs=1e-4)
    run(app.widget("hand_w").set_value("2, 4"))
    assert "Your boundary" not in traces(run(app.widget("hand_b").set_value("-11")))


def test_a_level_surface_has_the_area_of_its_sphere():
    spots = np.stack(np.meshgrid(*[np.linspace(-1.3, 1.3, 24)] * 3, indexing="ij"), axis=-1)
    quads = level_surface(spots, (spots**2).sum(axis=-1) - 1).reshape(-1, 3, 2, 3)
    (a, b), (c, d) = quads[:, :2].transpose(1, 2, 0, 3)
    area = sum(np.linalg.norm(np.cross(b - end, c - end), axis=1).sum() / 2 for end in (a, d))
    assert area == pytest.approx(4 * np.pi, rel=0.01)


def test_links():
    app = open_app("by_hand", pts="0 0 0 -\n2 0 0 +", cost="1/4")
    assert r"f(x) = \frac{1}{2} x_1 - \frac{1}{2}" in words(app)
    assert np.nanmax(np.abs(traces(app)["f = 0"]["x"] - 1)) < 1e-6
    app = open_app("by_hand", pts="0 +\n1 -\n2 +")
    assert "Not separable" in words(app) and traces(app)["At fault"]["x"].tolist() == [0, 1, 2]
    app = open_app("by_hand", pts="0 +\n1 -", k="cubic")
    assert "damaged" in words(app) and app.widget("hand_example").value == "Three points"


def test_an_example_starts_with_no_answer_and_back_restores_the_visitors_own():
    app = open_app("by_hand", pts="0 -\n2 +")
    address = app.address
    run(app.widget("hand_w").set_value("1"))
    assert "Right" in words(run(app.widget("hand_b").set_value("-1")))
    run(app.widget("hand_example").set_value("Five points"))
    assert app.widget("hand_w").value == "" and "set aside" in words(app)
    app.workspace.apply(OpenLink("by_hand", address, is_revisit=True))
    assert "Right" in words(run(app)) and app.widget("hand_pts").value == "0 -\n2 +"


def test_a_dragged_point_snaps_to_the_grid_and_keeps_its_label():
    app, key = open_app("by_hand", pts="1 1 Red\n2 0 Red\n2 3 Blue"), "hand_picture"
    drag = move(2, 2.6, 2.1)
    held = frame(app, key, mail=mail(app, drag, key=key))["figures"][key]["data"]
    assert next(t for t in held if t["name"] == "Blue (−1)")["x"].tolist() == [2.5]
    assert send(app, drag, key=key).address["pts"] == "1, 1, Red\n2, 0, Red\n5/2, 2, Blue"
    assert "5/2" in send(app, move(2, 3, 3) | {"subject": "earlier"}, key=key).address["pts"]


def test_a_problem_too_long_for_fractions_pauses_often_and_gets_decimals(cases):
    link = (cases / "slow_by_hand_link.txt").read_text().strip()
    problem, pauses = read_problem(BLANK | dict(parse_qsl(urlsplit(link).query))), []
    with at_each_pause(pauses.append):
        solution = solve(problem)
    assert not problem.is_exact and all(each.holds for each in conditions(solution))
    assert 100 < len(pauses) < operation_limit.MOST_OPERATIONS


def test_a_curved_boundary_on_a_line_names_its_places():
    found = solution_text.boundary(solve(read_problem(FORMS["line"])))
    assert re.findall(r"approx ([\d.]+)", found) == [f"{4 + s * 2.5**0.5:.3f}" for s in (-1, 1)]
