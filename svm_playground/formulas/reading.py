"""What a typed kernel, a combination of kernels or a list of features may say."""

import re
from functools import lru_cache

import numpy as np

from svm_playground.data.wording import quoted
from svm_playground.formulas.parser import parse, parse_list
from svm_playground.formulas.tree import FormulaError, Node, Span
from svm_playground.formulas.values import CONSTANTS, Pairs

MOST_CHARACTERS, MOST_FEATURES, LARGEST_POWER = 300, 12, 30
KERNEL_NAMES = "[xz]([1-9][0-9]{0,3})?", "the points x and z, their coordinates x1, z1, x2, …"
FEATURE_NAMES = {2: ("x[12]?", "x1 and x2"), 3: ("x[123]?", "x1, x2 and x3")}
# What books write, and what to type instead.
KERNEL_HABITS = {
    r"^\s*[kK]\s*\(.*?\)\s*=": "Type only what follows the “=”.",
    r"gamma|sigma|γ|σ": "Type its value in its place, such as 0.5.",
}
FEATURE_HABITS = {r"\bx?y\b": "The two coordinates are called x1 and x2."}
COMBINATION_KINDS = "number", "(", "negative", "+", "-", "*", "/", "^"
COMBINATION_TRIMMINGS = r"^\s*[kK]\s*(\([^()]*\))?\s*=|\(\s*x\s*,\s*(z|y|x['′])\s*\)"
_NO_POINTS = Pairs(np.zeros((1, 1)), np.zeros((1, 1)))


@lru_cache(maxsize=256)
def read_kernel(text: str) -> Node:
    """Read a formula for K(x, z), or raise FormulaError."""
    _check_habits(_short(text), KERNEL_HABITS)
    return _checked(parse(text), *KERNEL_NAMES)


@lru_cache(maxsize=256)
def read_combination(text: str) -> Node:
    """Read a formula of the two kernels K1 and K2, or raise FormulaError.

    It may be written as in books, such as "K(x, z) = K1(x, z) + K2(x, z)".
    """
    formula = parse(re.sub(COMBINATION_TRIMMINGS, " ", _short(text)).strip())
    for node in formula.walk():
        if node.kind not in COMBINATION_KINDS and node.word not in ("k1", "k2"):
            raise FormulaError(
                f"{quoted(node.span.text)} is not known here. Use K1, K2 and numbers, in sums, "
                "differences, products and whole powers.",
                node.span,
            )
    return formula


@lru_cache(maxsize=256)
def read_features(text: str, columns: int = 2) -> tuple[Node, ...]:
    """Read formulas of x1 and x2 that have commas between them, or raise FormulaError."""
    _check_habits(_short(text), FEATURE_HABITS)
    nodes = parse_list(text) if text.strip() else ()
    if len(nodes) > MOST_FEATURES:
        extra = nodes[MOST_FEATURES].span.through(nodes[-1].span)
        raise FormulaError(f"These are over {MOST_FEATURES} features. Remove some.", extra)
    return tuple(_checked(node, *FEATURE_NAMES[columns]) for node in nodes)


def plain_features(columns: int) -> str:
    """Return the plain columns as a list of features, such as "x1, x2"."""
    return ", ".join(["x1", "x2"][:columns])


def features_text(text: str) -> str:
    """Check typed features, and return the text for their setting: "" for the plain columns."""
    return "" if [node.word for node in read_features(text)] == ["x1", "x2"] else text.strip()


def kernel_text(text: str) -> str:
    """Check a typed kernel, and return the text for its setting."""
    read_kernel(text)
    return text.strip()


def columns_in(features: str) -> int:
    """Count the columns that a list of features needs."""
    return 2 if any(n.word == "x2" for node in read_features(features) for n in node.walk()) else 1


def _short(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise FormulaError(
            f"This is over {MOST_CHARACTERS} characters. Shorten it.", Span("", 0, 0)
        )
    return text


def _check_habits(text: str, habits: dict[str, str]) -> None:
    for habit, advice in habits.items():
        if found := re.search(habit, text):
            span = Span(text, *found.span())
            raise FormulaError(f"{quoted(span.text)} is not known here. {advice}", span)


def _checked(formula: Node, names: str, described: str) -> Node:
    for node in formula.walk():
        if (
            node.kind == "name"
            and node.word not in CONSTANTS
            and not re.fullmatch(names, node.word)
        ):
            raise FormulaError(
                f"{quoted(node.span.text)} is not known here. Use numbers, {described}, and pi, "
                "sqrt, exp, log, sin, cos, tanh, min or max.",
                node.span,
            )
        if misused := _misused_point(node):
            raise _needs_a_number(misused)
        if node.kind == "^" and _size_if_constant(node.parts[1]) > LARGEST_POWER:
            advice = f"Keep it between −{LARGEST_POWER} and {LARGEST_POWER}."
            raise FormulaError(f"This power is too large. {advice}", node.parts[1].span)
    if formula.is_point:
        raise _needs_a_number(formula)
    return formula


def _misused_point(node: Node) -> Node | None:
    """Return a part that is a whole point where a number is needed, if there is one.

    Points can only be added to each other, scaled, multiplied and measured.
    """
    points = [part for part in node.parts if part.is_point]
    if node.kind in ("(", "negative", "|", "*") or (node.kind in "+-" and len(points) == 2):
        return None
    if node.kind == "/":
        return node.parts[1] if node.parts[1].is_point else None
    return next(iter(points), None)


def _needs_a_number(point: Node) -> FormulaError:
    text = point.bare.span.text
    return FormulaError(
        f"{quoted(text)} is a whole point, and one number is needed here. Use its length, "
        f"|{text}|, a dot product, or one coordinate, such as x1.",
        point.span,
    )


def _size_if_constant(node: Node) -> float:
    if any(part.kind == "name" and part.word not in CONSTANTS for part in node.walk()):
        return 0.0
    return abs(_NO_POINTS.table(node).item())
