"""Exact arithmetic with square roots, such as 1/2 + 3√2."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import isqrt, prod
from typing import Any, Self

from svm_playground.features.by_hand.effort import spend

Primes = frozenset[int]  # stands for the square root of their product
RATIONAL = Primes()
LONGEST = 10**7  # A larger number is not taken apart into its primes.


class Surd(Fraction):
    """A sum of fractions times roots. Sums, products and quotients stay exact.

    As a `Fraction` it is a very close approximation, which serves to compare it and to draw it.
    """

    terms: dict[Primes, Fraction]

    def __new__(cls, terms: dict[Primes, Fraction]) -> Self:
        spend(3 * len(terms))
        scale = 2 ** (128 + 2 * max(map(bits, terms.values())))
        roots = (c * isqrt(prod(primes) * scale**2) for primes, c in terms.items())
        self = super().__new__(cls, round(sum(roots)), scale)
        self.terms = terms
        return self

    def __add__(self, other: Any) -> Any:
        if isinstance(other, float):  # such as an infinite bound
            return float(self) + other
        return _sum([*self.terms.items(), *terms_of(other).items()])

    def __mul__(self, other: Any) -> Any:
        spend(len(self.terms) * len(terms_of(other)))
        pairs = ((a, b) for a in self.terms.items() for b in terms_of(other).items())
        return _sum((p ^ q, c * d * prod(p & q)) for (p, c), (q, d) in pairs)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Fraction:
        return self * -1

    def __abs__(self) -> Fraction:
        return -self if self < 0 else self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        """(a + b√p)(a - b√p) has no √p, so each prime in turn leaves the denominator."""
        prime = max(primes_in([self]))
        conjugate = _sum((p, -c if prime in p else c) for p, c in self.terms.items())
        return conjugate * other / (self * conjugate)

    def __pow__(self, power: Any) -> Any:
        return prod([self] * power)

    def __str__(self) -> str:
        """Such as "1/2+3√2/4", which can be typed again."""
        text = ""
        for primes, c in in_order(self):
            root = f"√{prod(primes)}" * bool(primes)
            above = "" if abs(c.numerator) == 1 and root else abs(c.numerator)
            text += f"{'+' if c > 0 else '-'}{above}{root}" + f"/{c.denominator}" * (c % 1 != 0)
        return text.removeprefix("+")


def terms_of(value: Fraction) -> Mapping[Primes, Fraction]:
    return value.terms if isinstance(value, Surd) else {RATIONAL: Fraction(value)}


def in_order(value: Fraction) -> list[tuple[Primes, Fraction]]:
    return sorted(terms_of(value).items(), key=lambda term: prod(term[0]))


def primes_in(values: Iterable[Fraction]) -> Primes:
    """Those under any root."""
    return RATIONAL.union(*(primes for value in values for primes in terms_of(value)))


def bits(value: Fraction) -> int:
    """About how long it is to write."""
    return sum(max(map(int.bit_length, c.as_integer_ratio())) for c in terms_of(value).values())


def exact_root(value: Fraction) -> Fraction | None:
    """None for a negative number, a long one, or one that has a root in it already."""
    if isinstance(value, Surd) or value < 0 or max(value.as_integer_ratio()) >= LONGEST:
        return None
    above, below = (_root_of_whole(part) for part in value.as_integer_ratio())
    return above / below


def _root_of_whole(number: int) -> Fraction:
    outside, inside = 1, set[int]()
    for factor in range(2, isqrt(number) + 1):
        while number % factor == 0:
            number, outside = number // factor, outside * (factor if factor in inside else 1)
            inside ^= {factor}
    return _sum([(Primes(inside | {number}) - {0, 1}, Fraction(outside if number else 0))])


def _sum(terms: Iterable[tuple[Primes, Fraction]]) -> Fraction:
    """A plain fraction if no root is left."""
    total: dict[Primes, Fraction] = {}
    for primes, c in terms:
        total[primes] = total.get(primes, 0) + c
    total = {primes: c for primes, c in total.items() if c}
    return Surd(total) if any(total) else total.get(RATIONAL, Fraction(0))
