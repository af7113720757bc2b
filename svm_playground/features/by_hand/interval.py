"""Numbers that know how far they may have been rounded, and polynomials of them."""

from dataclasses import dataclass
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.effort import TOO_MUCH, spend
from svm_playground.features.by_hand.notation import square_root
from svm_playground.features.by_hand.surds import (
    Exact,
    bits,
    exact_root,
    terms_of,
)

Term = tuple[int, ...]  # the axes that are multiplied: (0, 0, 1) is x1² x2, and () is the constant

MOST_DEGREE, MOST_BITS, MOST_ROOTS = 8, 2000, 8


@dataclass(frozen=True)
class Interval:
    """A number, give or take `error`."""

    value: Exact = Fraction(0)
    error: Exact = Fraction(0)

    def __post_init__(self) -> None:
        parts = self.value, self.error
        if any(bits(part) > MOST_BITS or len(terms_of(part)) > MOST_ROOTS for part in parts):
            raise DataError(TOO_MUCH)

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.value + other.value, self.error + other.error)

    def __mul__(self, other: "Interval") -> "Interval":
        if not (self.error or other.error):
            return Interval(self.value * other.value)
        error = abs(self.value) * other.error + self.error * (abs(other.value) + other.error)
        return Interval(self.value * other.value, error)

    def __neg__(self) -> "Interval":
        return Interval(-self.value, self.error)


Polynomial = dict[Term, Interval]
ONE: Polynomial = {(): Interval(Fraction(1))}
MINUS: Polynomial = {(): Interval(Fraction(-1))}


def constant(value: Exact) -> Polynomial:
    return {(): Interval(value)}


def add(p: Polynomial, q: Polynomial) -> Polynomial:
    return p | {term: p.get(term, Interval()) + value for term, value in q.items()}


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if max(map(len, p)) + max(map(len, q)) > MOST_DEGREE:
        raise DataError(TOO_MUCH)
    spend(3 * len(p) * len(q))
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
