"""A typed formula, multiplied out to a polynomial."""

from decimal import Decimal
from fractions import Fraction
from functools import reduce

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.interval import (
    MINUS,
    MOST_DEGREE,
    ONE,
    Interval,
    Polynomial,
    add,
    inverse,
    multiply,
    root,
)
from svm_playground.features.by_hand.typed import decimal, quoted
from svm_playground.formulas.parser import parse
from svm_playground.formulas.tree import Node

AXES = {"x": 0, "y": 1, "z": 2, "x1": 0, "x2": 1, "x3": 2}


def polynomial(text: str, dimensions: int) -> Polynomial:
    return _expanded(parse(text), dimensions)


def _expanded(node: Node, dimensions: int) -> Polynomial:
    parts = (_expanded(part, dimensions) for part in node.parts)
    match node.kind:
        case "number":
            place = Fraction(10) ** int(Decimal(node.word).as_tuple().exponent)
            error = place / 2 if "." in node.word[:-1] else Fraction(0)
            return {(): Interval(decimal(node.word), error)}
        case "name" if AXES.get(node.word, 3) < dimensions:
            return {(AXES[node.word],): ONE[()]}
        case "(":
            return next(parts)
        case "negative":
            return multiply(MINUS, *parts)
        case "+":
            return add(*parts)
        case "-":
            return add(next(parts), multiply(MINUS, next(parts)))
        case "*":
            return multiply(*parts)
        case "/":
            return multiply(next(parts), inverse(next(parts)))
        case "sqrt":
            return root(*parts)
        case "^":
            if (power := node.parts[1].bare.word) not in map(str, range(MOST_DEGREE + 1)):
                raise DataError(
                    f"A power must be a whole number from 0 to {MOST_DEGREE}, like x1^2."
                )
            return reduce(multiply, [next(parts)] * int(power), ONE)
    names = ("", " and x", ", x1 and x2", ", x1, x2 and x3")[dimensions]
    raise DataError(
        f"{quoted(node.span.text)} cannot be read here. Use numbers like -0.5 or 3/4{names}."
    )
