"""A typed formula, multiplied out to a polynomial. A number is a polynomial too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import effort
from svm_playground.features.by_hand.interval import (
    MINUS,
    MOST_DEGREE,
    ONE,
    Interval,
    Polynomial,
    add,
    constant,
    inverse,
    multiply,
    root,
)
from svm_playground.features.by_hand.surds import Exact
from svm_playground.features.by_hand.typed import decimal, quoted
from svm_playground.formulas.parser import parse
from svm_playground.formulas.tree import Node

AXES = {"x": 0, "y": 1, "z": 2, "x1": 0, "x2": 1, "x3": 2}

Vector = Sequence[Polynomial]


def axes(count: int, first: int = 0) -> list[Polynomial]:
    return [{(first + axis,): ONE[()]} for axis in range(count)]


def answer(text: str, dimensions: int) -> Polynomial:
    """Of an answer, whose decimals may have been rounded."""
    names = {name: axes(3)[axis] for name, axis in AXES.items() if axis < dimensions}
    with effort.limited():
        return _Reader(names, {}, is_rounded=True).number(parse(text))


def formula(node: Node, x: Vector = (), z: Vector = ()) -> Polynomial:
    """Of a feature or a kernel. Raises DataError unless it is exactly a polynomial."""
    points = {"x": x, "z": z}
    names = {f"{name}{k}": part for name in points for k, part in enumerate(points[name], 1)}
    found = _Reader(names, points, is_rounded=False).number(node)
    if any(value.error for value in found.values()):
        raise DataError(f"{quoted(node.span.text)} has no exact value here. Use a simpler root.")
    return found


def value(node: Node, x: Sequence[Exact] = (), z: Sequence[Exact] = ()) -> Exact:
    return formula(node, [*map(constant, x)], [*map(constant, z)])[()].value


def dot(u: Vector, v: Vector) -> Polynomial:
    return reduce(add, map(multiply, u, v))


def power(p: Polynomial, exponent: int) -> Polynomial:
    return reduce(multiply, [p] * exponent, ONE)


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
                place = Fraction(10) ** int(Decimal(node.word).as_tuple().exponent)
                is_rounded = self.is_rounded and "." in node.word[:-1]
                return {(): Interval(decimal(node.word), place / 2 * is_rounded)}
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
        raise DataError(f"{quoted(node.span.text)} is no polynomial.")
    values = [part[()].value for part in parts]
    return constant(
        abs(values[0]) if node.kind == "|" else (min if node.kind == "min" else max)(values)
    )
