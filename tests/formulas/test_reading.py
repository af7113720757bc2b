"""Typed formulas against Python's own arithmetic, and what is said of their mistakes."""

import math
import random
import re

import numpy as np
import pytest

from svm_playground import feature_map, kernel_function
from svm_playground.formulas.reading import read_features, read_kernel
from svm_playground.formulas.tree import FormulaError
from svm_playground.formulas.typeset import label, latex
from svm_playground.formulas.values import Pairs

A, B = np.random.default_rng(0).normal(size=(2, 5, 2))
norm = np.linalg.norm


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("(1 + x·z)^2", lambda x, z: (1 + x @ z) ** 2),
        ("(1+X.Z)**2", lambda x, z: (1 + x @ z) ** 2),
        ("2xz", lambda x, z: 2 * x @ z),
        ("exp(-|x - z|^2)", lambda x, z: math.exp(-(norm(x - z) ** 2))),
        ("e^(−‖x − z‖²/2)", lambda x, z: math.exp(-(norm(x - z) ** 2) / 2)),
        ("exp(-0.5||x-z||)", lambda x, z: math.exp(-norm(x - z) / 2)),
        ("min(x1, z1) + x2 z2", lambda x, z: min(x[0], z[0]) + x[1] * z[1]),
        ("max(x₁, z_1, x_{2})", lambda x, z: max(x[0], z[0], x[1])),
        ("x.z / (|x| |z|)", lambda x, z: x @ z / norm(x) / norm(z)),
        ("(x/|x| - z/|z|).(x + 2z)", lambda x, z: (x / norm(x) - z / norm(z)) @ (x + 2 * z)),
        ("|x1 x - z2 z|", lambda x, z: norm(x[0] * x - z[1] * z)),
        ("-x1^2 - -2^-z1", lambda x, z: -(x[0] ** 2) + 2 ** -z[0]),
        ("1/2x1 - 2^3^0.5 - 3 - 1", lambda x, z: x[0] / 2 - 2**3**0.5 - 4),
        ("sin x1 cos(pi z1)^2", lambda x, z: math.sin(x[0]) * math.cos(math.pi * z[0]) ** 2),
        (
            "√2x1 + ln(abs(z2)) tanh(1e-1)",
            lambda x, z: 2**0.5 * x[0] + np.log(abs(z[1])) * 0.099668,
        ),
        ("|x1 - |z1|| + |2(|x2|)|", lambda x, z: abs(x[0] - abs(z[0])) + 2 * abs(x[1])),
    ],
)
def test_a_kernel_means_what_it_says(text, meaning):
    expected = [[meaning(x, z) for z in B] for x in A]
    np.testing.assert_allclose(kernel_function(text)(A, B), expected, rtol=1e-5)


def test_a_distance_keeps_its_digits_far_from_the_origin():
    K = kernel_function("|x - z|")(A + 1e8, A + 1e8)
    np.testing.assert_allclose(K, norm(A[:, None] - A, axis=2), atol=1e-7)


def test_commas_part_features_but_not_a_functions_values():
    x1, x2 = A.T
    found = feature_map("x1, x1 x2, |x1 - x2|, min(x1, x2), |x|^2, 1,")(A)
    expected = [x1, x1 * x2, abs(x1 - x2), A.min(axis=1), x1**2 + x2**2, x1**0]
    np.testing.assert_allclose(found.T, expected)
    assert [label(node) for node in read_features("x1^2, x1*x2, sin x_2")] == [
        "x₁²",
        "x₁x₂",
        "sin x₂",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("(1+x.z)^2", r"(1 + x \cdot z)^{2}"),
        ("exp(-||x-z||^2)", r"\exp(-{\lVert x - z\rVert}^{2})"),
        ("1/2x1", r"\frac{1}{2}\,x_{1}"),
        ("sin 2x1", r"\sin(2)\,x_{1}"),
        ("2*3*-|z1|", r"2 \cdot 3\,(-{\lvert z_{1}\rvert})"),
        ("1e-3^x1", r"(1{\times}10^{-3})^{x_{1}}"),
    ],
)
def test_it_is_typeset_as_it_was_understood(text, written):
    assert latex(read_kernel(text)) == written


@pytest.mark.parametrize(
    ("read", "text", "fault", "message"),
    [
        (read_kernel, "exp(-gamma |x - z|^2)", "gamma", "not known"),
        (read_kernel, "x.y", "y", "not known"),
        (read_kernel, "x0 z0", "x0", "not known"),
        (read_kernel, "__import__('os')", "_", "out of place"),
        (read_kernel, "(1 + x.z", "(", "not closed"),
        (read_kernel, "|x - z", "|", "not closed"),
        (read_kernel, "1 + x.z)", ")", "out of place"),
        (read_kernel, "x1 2", "2", "sign before"),
        (read_kernel, "1 +", "", "ends too soon"),
        (read_kernel, "", "", "ends too soon"),
        (read_kernel, "exp(-(x - z)^2)", "(x - z)", r"\|x - z\|"),
        (read_kernel, "x + z", "x + z", "whole point"),
        (read_kernel, "1 + x", "x", "whole point"),
        (read_kernel, "x1 / z", "z", "whole point"),
        (read_kernel, "min(x1)", "min(x1)", "two or more"),
        (read_kernel, "sin(x1, z1)", "sin(x1, z1)", "one value"),
        (read_kernel, "9^9^9", "9^9", "too large"),
        (read_kernel, "(" * 13 + "1" + ")" * 13, "(", "too deeply"),
        (read_kernel, "2^" * 13 + "1", "^", "too deeply"),
        (read_kernel, "1+" * 10**6, "", "Shorten"),
        (read_features, "x1, z1", "z1", "not known"),
        (read_features, "x1, x3", "x3", "not known"),
        (read_features, "x1,, x2", ",", "out of place"),
        (read_features, "x1," * 12 + "x2", "x2", "over 12"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_pointed_at(read, text, fault, message):
    with pytest.raises(FormulaError, match=message) as caught:
        read(text)
    assert caught.value.span.text == fault


@pytest.mark.parametrize(
    ("text", "fault", "message"),
    [
        ("1 + log(x1) z2", "log(x1)", "at x1 = −2"),
        ("2 / |x - z|", "2 / |x - z|", r"x = \(1, 3\) and z = \(1, 3\)"),
        ("x1 + 1/0", "1/0", r"finite number\. "),
        ("x3 z3", "x3", "last coordinate is x2"),
    ],
)
def test_a_value_that_is_missing_on_the_data_is_pointed_at(text, fault, message):
    X = np.array([[1.0, 3], [-2, 0]])
    with pytest.raises(FormulaError, match=message) as caught:
        kernel_function(text)(X, X)
    assert caught.value.span.text == fault


def random_formula(rng, depth):
    """As it is typed, and as Python code."""
    if not depth:
        return rng.choice([("x1", "x[0]"), ("z2", "z[1]"), ("1.5", "1.5"), ("(x.z)", "(x @ z)")])
    (a, p), (b, q) = (random_formula(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [
            (f"{a} + {b}", f"{p} + {q}"),
            (f"{a} - {b}", f"{p} - {q}"),
            (f"{a} * {b}", f"{p} * {q}"),
            (f"{a} / {b}", f"{p} / {q}"),
            (f"{a}({b})", f"{p} * ({q})"),
            (f"-{a}", f"-{p}"),
            (f"({a})^2", f"({p}) ** 2"),
            (f"(|{a}|)", f"abs({p})"),
            (f"tanh({a})", f"np.tanh({p})"),
            (f"min({a}, {b})", f"min({p}, {q})"),
        ]
    )


def test_random_formulas_follow_pythons_rules_of_precedence():
    rng, compared = random.Random(0), 0
    for _ in range(1500):
        text, code = random_formula(rng, 4)
        found = Pairs(A[:1], B[:1]).table(read_kernel(text)).item()
        if abs(found) < 1e6:
            compared += 1
            assert found == pytest.approx(eval(code, {"x": A[0], "z": B[0], "np": np})), text
    assert compared > 1400


PIECES = [
    *"xz0129+-*/^()|.,· ²√e_{}$\\<٣\n\0İ",
    "x1",
    "z2",
    "x99",
    "1e99",
    "min(",
    "exp",
    "pi",
    "log ",
]


@pytest.mark.filterwarnings("error")
def test_any_text_gives_numbers_or_a_message_and_harmless_latex():
    rng, accepted = random.Random(1), 0
    for _ in range(20_000):
        text = "".join(rng.choices(PIECES, k=rng.choice([1, 2, 3, 4, 5, 6, 9, 140])))
        for read, make in ((read_kernel, kernel_function), (read_features, feature_map)):
            try:
                values = make(text)(*[A, B][: 1 + (read is read_kernel)]) if read(text) else A
            except FormulaError as error:
                whole, first, last = error.span
                assert whole in text and 0 <= first <= last <= len(whole)
                continue
            accepted += 1
            assert np.isfinite(values).all()
            written = "".join(map(latex, np.ravel([read(text)])))
            assert re.fullmatch(r"[ -~]*", written) and not set(written) & set("$<%&#")
            assert written.count("{") == written.count("}") and written == written.strip()
    assert accepted > 1000


@pytest.mark.parametrize(
    ("read", "typed", "advice"),
    [
        (read_kernel, "K(x, z) = x.z", "only what follows"),
        (read_kernel, "<x1, z>", "x·z"),
        (read_kernel, "<x, z", "x·z"),
        (read_kernel, "x1^T z1", "out of place"),
        (read_kernel, "exp(-gamma |x-z|^2)", "its value"),
        (read_features, "x, y, xy", "x1 and x2"),
    ],
)
def test_the_notation_of_books_is_answered_with_what_to_type(read, typed, advice):
    with pytest.raises(FormulaError, match=advice):
        read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "x^T z",
        "x^Tz",
        "xᵀz",
        "x'z",
        "x.T @ z",
        r"x^\top z",
        "x^{T} z",
        "<x, z>",
        "⟨x,z⟩",
        "<2x, z/2>",
    ],
)
def test_a_dot_product_is_read_as_books_write_it(typed):
    X, Z = np.random.default_rng(0).normal(size=(2, 4, 3))
    kernel = kernel_function(f"(1 + 2 {typed})^2 + (x - z)^T (x - z) - <x - z, x - z>")
    assert kernel(X, Z) == pytest.approx((1 + 2 * X @ Z.T) ** 2)
