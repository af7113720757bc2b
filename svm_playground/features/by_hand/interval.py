"""Numbers that know how far they may have been rounded, and polynomials of them."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.notation import square_root
from svm_playground.features.by_hand.solution import Term

MOST_DEGREE, MOST_BITS = 8, 2000
TOO_MUCH = "This is too large to check. Use fewer terms and digits, and powers up to 8."


@dataclass(frozen=True)
class Interval:
    """A number, give or take `error`. A decimal may be off by half of its last place."""

    value: Fraction = Fraction(0)
    error: Fraction = Fraction(0)

    def __post_init__(self) -> None:
        parts = *self.value.as_integer_ratio(), *self.error.as_integer_ratio()
        if max(part.bit_length() for part in parts) > MOST_BITS:
            raise DataError(TOO_MUCH)

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.value + other.value, self.error + other.error)

    def __mul__(self, other: "Interval") -> "Interval":
        error = abs(self.value) * other.error + self.error * (abs(other.value) + other.error)
        return Interval(self.value * other.value, error)


Polynomial = dict[Term, Interval]
ONE: Polynomial = {(): Interval(Fraction(1))}
MINUS: Polynomial = {(): Interval(Fraction(-1))}


def shape_on(p: Polynomial, X: Floats) -> Floats:
    """A positive multiple of p at each row, between -1 and 1, however large the coefficients."""
    largest = max(abs(rough.value) for rough in p.values()) or 1
    terms = [float(r.value / largest) * X[:, list(term)].prod(axis=1) for term, r in p.items()]
    values = np.sum(terms, axis=0)
    return values / (np.abs(values).max() or 1)


def add(p: Polynomial, q: Polynomial) -> Polynomial:
    return p | {term: p.get(term, Interval()) + value for term, value in q.items()}


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if max(map(len, p)) + max(map(len, q)) > MOST_DEGREE:
        raise DataError(TOO_MUCH)
    total: Polynomial = {}
    for first, a in p.items():
        total = add(total, {tuple(sorted(first + second)): a * b for second, b in q.items()})
    return total


def inverse(p: Polynomial) -> Polynomial:
    if set(p) != {()} or abs(p[()].value) <= p[()].error:
        raise DataError("Divide only by a number that is not zero.")
    size, error = abs(p[()].value), p[()].error
    return {(): Interval(1 / p[()].value, error / size / (size - error))}


def root(p: Polynomial) -> Polynomial:
    if set(p) != {()} or p[()].value <= 0:
        raise DataError("Take a root only of a number above zero.")
    value = square_root(p[()].value)
    return {(): Interval(value, (p[()].error + abs(value**2 - p[()].value)) / value)}
