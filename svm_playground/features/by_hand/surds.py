"""Exact arithmetic with square roots, such as 1/2 + 3√2."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor, isfinite, isqrt, prod

import numpy as np
from numpy.typing import NDArray

from svm_playground.features.by_hand.operation_limit import spend

Primes = frozenset[int]  # stands for the square root of their product
Terms = Mapping[Primes, Fraction]  # the factor of each root

RATIONAL = Primes()
LONGEST = 10**7  # A larger number is not taken apart into its primes.


@dataclass(frozen=True)
class Surd:
    """A surd is an irrational sum of fractions times roots. A rational result is a `Fraction`.

    Every operation is exact, or else raises TypeError. To get an approximation, ask for one with
    `float` or `approximate`.
    """

    terms: Terms  # None of the factors is 0, so equal numbers have equal terms.

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: Exact | int) -> Exact:
        if not isinstance(other, Surd | Fraction | int):
            return NotImplemented
        return _sum([*self.terms.items(), *terms_of(other).items()])

    def __mul__(self, other: Exact | int) -> Exact:
        if not isinstance(other, Surd | Fraction | int):
            return NotImplemented
        spend(len(self.terms) * len(terms_of(other)))
        pairs = ((a, b) for a in self.terms.items() for b in terms_of(other).items())
        return _sum((p ^ q, c * d * prod(p & q)) for (p, c), (q, d) in pairs)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Exact:
        return self * -1

    def __abs__(self) -> Exact:
        return -self if self < 0 else self

    def __sub__(self, other: Exact | int) -> Exact:
        return self + -other

    def __rsub__(self, other: Exact | int) -> Exact:
        return -self + other

    def __truediv__(self, other: Exact | int) -> Exact:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Exact | int) -> Exact:
        """(a + b√p)(a - b√p) has no √p, so each prime in turn leaves the denominator."""
        prime = max(primes_in([self]))
        conjugate = _sum((p, -c if prime in p else c) for p, c in self.terms.items())
        return conjugate * other / (self * conjugate)

    def __pow__(self, power: int) -> Exact:
        if not isinstance(power, int):
            return NotImplemented
        result: Exact = Fraction(1)
        for _ in range(abs(power)):
            result *= self
        return result if power >= 0 else 1 / result

    def __lt__(self, other: Exact | float) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: Exact | float) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: Exact | float) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: Exact | float) -> bool:
        return self._compare(operator.ge, other)

    def _compare(self, holds: Callable[..., bool], other: Exact | float) -> bool:
        """The sign of the difference decides, and its approximation always has the right sign."""
        if not isinstance(other, Surd | Fraction | int | float):
            return NotImplemented
        if isinstance(other, float) and not isfinite(other):
            return holds(0, other)
        negated = ((primes, -c) for primes, c in terms_of(other).items())
        difference = _collected([*self.terms.items(), *negated])
        return holds(_approximate_sum(difference) if difference else 0, 0)

    def __floor__(self) -> int:
        nearest = round(approximate(self))
        return nearest if nearest < self else nearest - 1

    def __ceil__(self) -> int:
        return floor(self) + 1

    def __trunc__(self) -> int:
        return floor(self) if self > 0 else floor(self) + 1

    def __round__(self) -> int:
        return floor(self + Fraction(1, 2))

    def __float__(self) -> float:
        return float(approximate(self))

    def __str__(self) -> str:
        """Write it so that it can be typed again, such as "1/2+3√2/4"."""
        text = ""
        for primes, c in in_order(self):
            root = f"√{prod(primes)}" if primes else ""
            above = "" if abs(c.numerator) == 1 and root else abs(c.numerator)
            below = "" if c.denominator == 1 else f"/{c.denominator}"
            text += f"{'+' if c > 0 else '-'}{above}{root}{below}"
        return text.removeprefix("+")


Exact = Fraction | Surd
ExactArray = NDArray[np.object_]


def approximate(value: Exact) -> Fraction:
    """Return a fraction that is right to over 30 digits. A fraction is returned as it is."""
    return _approximate_sum(value.terms) if isinstance(value, Surd) else value


def as_fractions(values: Iterable[Exact]) -> list[Fraction] | None:
    """Return the values as a list of fractions, or None if any of them has a root."""
    values = list(values)
    fractions = [value for value in values if not isinstance(value, Surd)]
    return fractions if len(fractions) == len(values) else None


def terms_of(value: Exact | float) -> Terms:
    return value.terms if isinstance(value, Surd) else {RATIONAL: Fraction(value)}


def in_order(value: Exact) -> list[tuple[Primes, Fraction]]:
    return sorted(terms_of(value).items(), key=lambda term: prod(term[0]))


def primes_in(values: Iterable[Exact]) -> Primes:
    """Return the primes that stand under a root in any of the values."""
    return RATIONAL.union(*(primes for value in values for primes in terms_of(value)))


def bits(value: Exact) -> int:
    """Estimate how many bits it takes to write the number."""
    return sum(max(map(int.bit_length, c.as_integer_ratio())) for c in terms_of(value).values())


def exact_root(value: Exact) -> Exact | None:
    """Return the square root, or None if the number is negative, long, or has a root in it."""
    if isinstance(value, Surd) or value < 0 or max(value.as_integer_ratio()) >= LONGEST:
        return None
    above, below = (_root_of_whole(part) for part in value.as_integer_ratio())
    return above / below


def _root_of_whole(number: int) -> Exact:
    outside, inside = 1, set[int]()
    for factor in range(2, isqrt(number) + 1):
        while number % factor == 0:
            number, outside = number // factor, outside * (factor if factor in inside else 1)
            inside ^= {factor}
    return _sum([(Primes(inside | {number}) - {0, 1}, Fraction(outside if number else 0))])


def _sum(terms: Iterable[tuple[Primes, Fraction]]) -> Exact:
    total = _collected(terms)
    if total.keys() <= {RATIONAL}:
        return total.get(RATIONAL, Fraction(0))
    spend(3 * len(total))
    return Surd(total)


def _collected(terms: Iterable[tuple[Primes, Fraction]]) -> Terms:
    """Add up the factors of each root, and drop the roots that cancel."""
    total: dict[Primes, Fraction] = {}
    for primes, c in terms:
        total[primes] = total.get(primes, 0) + c
    return {primes: c for primes, c in total.items() if c}


def _approximate_sum(terms: Terms) -> Fraction:
    """Work with more and more digits, until the sum is far larger than its rounding errors.

    This ends, because different roots never cancel each other.
    """
    scale = 2**256
    while True:
        total = sum(  # Each term is off by less than 2.
            isqrt(prod(primes) * (c.numerator * scale) ** 2) // c.denominator * (1 if c > 0 else -1)
            for primes, c in terms.items()
        )
        if abs(total) > 2**128 * len(terms):
            return Fraction(total, scale)
        scale *= scale
