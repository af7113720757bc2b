"""Polynomials, and how a parsed formula is multiplied out to one. A number is a polynomial too."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from svm_playground.data.dataset import DataError
from svm_playground.data.wording import quoted
from svm_playground.features.by_hand import operation_limit
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import square_root
from svm_playground.features.by_hand.surds import Exact, exact_root
from svm_playground.formulas.parser import parse
from svm_playground.formulas.tree import Node

Term = tuple[int, ...]  # the axes that are multiplied: (0, 0, 1) is x1² x2, and () is the constant
Polynomial = dict[Term, Interval]
Vector = Sequence[Polynomial]

MOST_DEGREE, MOST_DIGITS = 8, 20
AXES = {"x": 0, "y": 1, "z": 2, "x1": 0, "x2": 1, "x3": 2}
ONE: Polynomial = {(): Interval(Fraction(1))}
MINUS: Polynomial = {(): Interval(Fraction(-1))}


def axes(count: int, first: int = 0) -> list[Polynomial]:
    return [{(first + axis,): ONE[()]} for axis in range(count)]


def constant(value: Exact) -> Polynomial:
    return {(): Interval(value)}


def add(p: Polynomial, q: Polynomial) -> Polynomial:
    return p | {term: p.get(term, Interval()) + value for term, value in q.items()}


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if max(map(len, p)) + max(map(len, q)) > MOST_DEGREE:
        raise DataError(operation_limit.TOO_LARGE)
    operation_limit.spend(3 * len(p) * len(q))
    total: Polynomial = {}
    for first, a in p.items():
        for second, b in q.items():
            term = tuple(sorted(first + second))
            total[term] = total[term] + a * b if term in total else a * b
    return total


def inverse(p: Polynomial) -> Polynomial:
    if set(p) != {()} or abs(p[()].value) <= p[()].error:
        raise DataError("Divide only by a number that is not zero.")
    size, error = abs(p[()].value), p[()].error
    return {(): Interval(1 / p[()].value, error / size / (size - error))}


def root(p: Polynomial) -> Polynomial:
    if set(p) != {()} or p[()].value < 0:
        raise DataError("Take a root only of a number that is not negative.")
    value = exact_root(p[()].value) or square_root(p[()].value)
    return {(): Interval(value, (p[()].error + abs(value**2 - p[()].value)) / (value or 1))}


def dot(u: Vector, v: Vector) -> Polynomial:
    return reduce(add, map(multiply, u, v))


def power(p: Polynomial, exponent: int) -> Polynomial:
    return reduce(multiply, [p] * exponent, ONE)


def answer(text: str, dimensions: int, is_rounded: bool = True) -> Polynomial:
    """Read a typed answer as a polynomial. With `is_rounded`, its decimals need not be exact."""
    names = {name: axes(3)[axis] for name, axis in AXES.items() if axis < dimensions}
    with operation_limit.limited():
        return _Reader(names, {}, is_rounded).number(parse(text))


def formula(node: Node, x: Vector = (), z: Vector = ()) -> Polynomial:
    """Multiply out a feature or a kernel. Raise DataError unless it is exactly a polynomial."""
    points = {"x": x, "z": z}
    names = {f"{name}{k}": part for name in points for k, part in enumerate(points[name], 1)}
    found = _Reader(names, points, is_rounded=False).number(node)
    if any(value.error for value in found.values()):
        raise DataError(f"{quoted(node.span.text)} has no exact value here. Use a simpler root.")
    return found


def value(node: Node, x: Sequence[Exact] = (), z: Sequence[Exact] = ()) -> Exact:
    return formula(node, [*map(constant, x)], [*map(constant, z)])[()].value


@dataclass(frozen=True)
class _Reader:
    names: Mapping[str, Polynomial]
    points: Mapping[str, Vector]  # names that stand for whole points
    is_rounded: bool

    def number(self, node: Node) -> Polynomial:
        if self.points and any(part.is_point for part in node.parts):
            u, v = self.vector(node.parts[0]), self.vector(node.parts[-1])
            return root(dot(u, u)) if node.kind == "|" else dot(u, v)
        parts = (self.number(part) for part in node.parts)
        match node.kind:
            case "number":
                return {(): self.decimal(node.word)}
            case "name" if node.word in self.names:
                return self.names[node.word]
            case "sqrt":
                return root(*parts)
            case "^":
                return self.power(node.parts[0].bare, node.parts[1].bare.word)
            case "|" | "min" | "max" if not self.is_rounded:
                return _of_numbers(node, list(parts))
            case "(" | "negative" | "+" | "-" | "*" | "/":
                return _combined(node.kind, *parts)
        names = {0: "", 2: " and x", 4: ", x1 and x2"}.get(len(self.names), ", x1, x2 and x3")
        raise DataError(
            f"{quoted(node.span.text)} cannot be read here. Use numbers like -0.5 or 3/4{names}."
        )

    def decimal(self, word: str) -> Interval:
        if len(re.sub(r"e.*|\D", "", word)) > MOST_DIGITS:
            raise DataError(f"{quoted(word)} has more than {MOST_DIGITS} digits. Round it.")
        if not (self.is_rounded and "." in word[:-1]):
            return Interval(Fraction(word))
        last_place = Fraction(10) ** int(Decimal(word).as_tuple().exponent)
        return Interval(Fraction(word), last_place / 2)

    def power(self, base: Node, exponent: str) -> Polynomial:
        if exponent not in map(str, range(MOST_DEGREE + 1)):
            raise DataError(f"A power must be a whole number from 0 to {MOST_DEGREE}, like x1^2.")
        return power(self.number(base), int(exponent))

    def vector(self, node: Node) -> Vector:
        if node.kind == "name":
            return self.points[node.word]
        size = len(self.points["x"])
        parts = (self.vector(p) if p.is_point else [self.number(p)] * size for p in node.parts)
        return [_combined(node.kind, *coordinates) for coordinates in zip(*parts, strict=True)]


def _combined(kind: str, p: Polynomial, q: Polynomial = ONE) -> Polynomial:
    match kind:
        case "negative":
            return multiply(MINUS, p)
        case "+" | "-":
            return add(p, q if kind == "+" else multiply(MINUS, q))
        case "*" | "/":
            return multiply(p, q if kind == "*" else inverse(q))
    return p


def _of_numbers(node: Node, parts: list[Polynomial]) -> Polynomial:
    if any(set(part) != {()} or part[()].error for part in parts):
        raise DataError(
            f"{quoted(node.span.text)} is no polynomial. Use sums, products and powers."
        )
    values = [part[()].value for part in parts]
    return constant(
        abs(values[0]) if node.kind == "|" else (min if node.kind == "min" else max)(values)
    )
