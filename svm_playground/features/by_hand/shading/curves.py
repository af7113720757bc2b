"""A typed line or curve as a polynomial f, which is its left side minus its right side."""

import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.data.wording import quoted
from svm_playground.features.by_hand import operation_limit
from svm_playground.features.by_hand.checking.typed_equations import TypedEquation, readings
from svm_playground.features.by_hand.feature_space import monomials
from svm_playground.features.by_hand.polynomial import Polynomial, Term
from svm_playground.features.by_hand.surds import Exact, bits, primes_in
from svm_playground.features.by_hand.typed_numbers import plain
from svm_playground.features.by_hand.typed_points import MOST_PRIMES, Point, read_point

Coefficients = tuple[tuple[Term, Exact], ...]

MOST_POINTS = 8
MOST_BITS = 150  # of a coefficient
ROUNDING = 4e-15  # of the sizes of f's terms, when they are added as decimals
COMPARISONS = {
    "=": operator.eq, ">": operator.gt, "<": operator.lt, "≥": operator.ge, "≤": operator.le,
}  # fmt: skip
# The start of a point in brackets, which may have a name, up to the end of its first coordinate.
POINT_START = r"(?:[a-z]\d? ?=? ?)?[(\[](?:[^(),; ]|\([^()]*\))*[,; ]"
BETWEEN_POINTS = rf"\n|(?<=[)\]])[ ,;]*(?:and *)?(?={POINT_START})"


@dataclass(frozen=True)
class TypedCurve:
    terms: Coefficients  # of f, with the highest powers first
    relation: str  # a key of COMPARISONS
    right: Coefficients

    @property
    def degree(self) -> int:
        return len(self.terms[0][0])

    def f(self, point: Point) -> Exact:
        return _value(self.terms, point)

    def sides(self, point: Point) -> tuple[Exact, Exact]:
        """Return the values of the left and the right side, as they were typed."""
        right = _value(self.right, point)
        return self.f(point) + right, right

    def holds(self, f: Exact | int) -> bool:
        """Tell whether the typed relation is true where f has this value."""
        return bool(COMPARISONS[self.relation](f, 0))

    def f_on(self, spots: Floats) -> Floats:
        """Return f as decimals. A value that is mere rounding error has no sign, and becomes 0."""
        terms, coefficients = zip(*self.terms, strict=True)
        parts = monomials(spots, list(terms)) * np.array(coefficients, dtype=float)
        f = parts.sum(axis=1)
        return np.where(np.abs(f) > ROUNDING * np.abs(parts).sum(axis=1), f, 0)


@lru_cache(maxsize=64)
def read_curve(text: str) -> TypedCurve:
    """Read an equation, an inequality or a function of the plane. Raise DataError."""
    equation = readings(text, dimensions=2, is_straight=False, is_rounded=False)[0]
    assert isinstance(equation, TypedEquation)
    if any(value.error for value in equation.terms.values()):
        raise DataError("A root in this has no exact value here. Round it to a decimal.")
    curve = TypedCurve(_in_order(equation.terms), equation.relation, _in_order(equation.right))
    if not curve.terms or not curve.degree:
        raise DataError("This does not depend on x1 or x2. Write a line like x1 + 2 x2 = 3.")
    numbers = [value for _, value in curve.terms + curve.right]
    if max(map(bits, numbers)) > MOST_BITS or len(primes_in(numbers)) > MOST_PRIMES:
        raise DataError("Its numbers are too long. Use fewer digits and roots.")
    return curve


def read_spots(text: str) -> list[Point]:
    """Read points without labels. Points in brackets may share a line."""
    cells = [cell.strip().rstrip(",;.?") for cell in re.split(BETWEEN_POINTS, plain(text))]
    if len(cells := [cell for cell in cells if cell]) > MOST_POINTS:
        raise DataError(f"There are over {MOST_POINTS} points. Remove some.")
    points = []
    for cell in cells:
        try:
            points.append(read_point(cell, dimensions=2))
        except DataError as error:
            raise DataError(f"{quoted(cell)}: {error}") from None
    return points


def _in_order(polynomial: Polynomial) -> Coefficients:
    terms = sorted(polynomial, key=lambda term: (-len(term), term))
    return tuple((term, polynomial[term].value) for term in terms if polynomial[term].value)


def _value(terms: Coefficients, point: Point) -> Exact:
    with operation_limit.limited():
        return sum((c * prod(point[axis] for axis in term) for term, c in terms), Fraction(0))
