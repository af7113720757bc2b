"""The words and the LaTeX for a kernel that is built from two others."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons.kernel_trick.building import (
    MOST_LISTED,
    BaseKernel,
    Combination,
    Factors,
    Monomial,
    multiplied,
)
from svm_playground.formulas.mercer import CounterExample
from svm_playground.formulas.reading import read_kernel
from svm_playground.formulas.typeset import latex
from svm_playground.ui.live_text import marked, numbers_in

POINT_NAMES = "pqrstu"
SUM = "A sum joins the two lists of features."
PRODUCT = "A product multiplies each feature of one kernel by each feature of the other."
MULTIPLE = "A multiple $a K$ multiplies each feature by $\\sqrt a$."
DIFFERENCE = "No rule covers a minus sign, but here no negative term is left."
MERGED = "Equal features are merged."


def base(kernel: BaseKernel, index: int) -> str:
    features = r",\ ".join(map(_feature, kernel.features))
    return (
        rf"$K_{index} = {latex(read_kernel(kernel.formula))}$, $\ \varphi_{index} = ({features})$"
    )


def heading(built: Combination) -> str:
    return f"$K = {latex(built.typed).replace('k_', 'K_')}$"


def rule(built: Combination) -> str:
    """Name the rule that was used last."""
    last = built.typed.bare
    kernels = [part for part in last.parts if any(node.kind == "name" for node in part.walk())]
    rules = {"+": SUM, "*": PRODUCT if len(kernels) == 2 else MULTIPLE, "/": MULTIPLE, "^": PRODUCT}
    has_minus = any(node.kind in ("-", "negative") for node in last.walk())
    is_merged = any(monomial.is_merged for factors in built.features for monomial in factors)
    words = DIFFERENCE if has_minus else rules.get(last.kind, "")
    return f"{words} {MERGED}" if is_merged else words


def feature_table(built: Combination, x: Floats, z: Floats) -> str:
    """Write each feature at both points, their dot product, and the kernel's own value."""
    rows = _feature_rows(built, x, z)
    heads = r"\text{feature} & \varphi(x) & \varphi(z) & \text{product}"
    return _array("lrrr", heads, _rows(rows[:-2]), _rows(rows[-2:]))


def slots(built: Combination, x: Floats, z: Floats) -> list[str]:
    """Return the numbers that follow a drag. The browser holds a table column by column."""
    columns = zip(*_feature_rows(built, x, z), strict=True)
    return numbers_in(points(x, z) + "".join(map("".join, columns)))


def _feature_rows(built: Combination, x: Floats, z: Floats) -> list[list[str]]:
    u, v, size = built.phi(x), built.phi(z), len(built.features)
    products, shown = u * v, size if size <= MOST_LISTED else MOST_LISTED - 1
    rows = [
        [_feature(factors), *(marked(_number(value, 4)) for value in (p, q)), _slot(p * q)]
        for factors, p, q in zip(built.features[:shown], u, v, strict=False)
    ]
    totals = {
        r"\varphi(x) \cdot \varphi(z)": products.sum(),
        "K(x, z)": built.matrix(x[None], z[None]).item(),
    }
    if shown < size:
        totals = {rf"\text{{{size - shown} more features}}": products[shown:].sum()} | totals
    return rows + [[name, "", "", _slot(total)] for name, total in totals.items()]


def points(x: Floats, z: Floats) -> str:
    x_text, z_text = (_tuple(marked(_number(value)) for value in point) for point in (x, z))
    return f"Take $x = {x_text}$ and $z = {z_text}$."


def negative_term(built: Combination) -> str:
    square, a, b, _ = min(map(multiplied, built.features))
    variables = _powers("x", a, b) + _powers("z", a, b)
    size = "" if square == -1 and variables else _fraction(-square)
    return f"Multiplied out, it keeps the negative term $-{size}{variables}$."


def counter_example(example: CounterExample) -> str:
    """Write the points, their weights and their Gram matrix, and the sum that is negative."""
    names = POINT_NAMES[: len(example.points)]
    rows = [
        [f"{name} = {_tuple(map(_number, point))}", str(weight), *map(_number, values)]
        for name, point, weight, values in zip(
            names, example.points, example.weights, example.K, strict=True
        )
    ]
    heads = " & ".join([r"\text{point}", "c", *(rf"K(\cdot, {name})" for name in names)])
    return _array("lr|" + "r" * len(names), heads, _rows(rows))


def quadratic_form(example: CounterExample) -> str:
    return rf"\sum_{{ij}} c_i c_j K_{{ij}} = \mathbf{{{_number(example.total)}}} < 0"


def _feature(factors: Factors) -> str:
    return r" \cdot ".join(map(_monomial, factors))


def _monomial(monomial: Monomial) -> str:
    square, variables = monomial.square, _powers("x", monomial.a, monomial.b)
    if square == 1:
        return variables or "1"
    root = Fraction(*np.sqrt(square.as_integer_ratio()).astype(int).tolist())
    size = _fraction(root) if root**2 == square else rf"\sqrt{{{square}}}"
    return rf"{size}\,{variables}" if variables else size


def _powers(letter: str, *powers: int) -> str:
    used = ((axis, power) for axis, power in enumerate(powers, 1) if power)
    return "".join(f"{letter}_{axis}" + (f"^{power}" if power > 1 else "") for axis, power in used)


def _fraction(value: Fraction) -> str:
    above, below = value.as_integer_ratio()
    return str(above) if below == 1 else rf"\tfrac{{{above}}}{{{below}}}"


def _number(value: float, digits: int = 8) -> str:
    """Write significant digits with no exponent, since a slot holds only plain text."""
    rounded = round(float(value), 12) + 0.0
    return np.format_float_positional(rounded, digits, fractional=False, trim="-")


def _slot(value: float) -> str:
    return marked(_number(value))


def _tuple(values: Iterable[str]) -> str:
    return "(" + r",\ ".join(values) + ")"


def _rows(rows: list[list[str]]) -> str:
    return r" \\ ".join(" & ".join(row) for row in rows)


def _array(alignments: str, *parts: str) -> str:
    """Write a table with a rule between its parts."""
    body = r" \\ \hline ".join(parts)
    return rf"\def\arraystretch{{1.2}}\begin{{array}}{{{alignments}}} {body} \end{{array}}"
