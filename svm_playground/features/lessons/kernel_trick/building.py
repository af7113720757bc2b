"""Kernels that are built from two others, and the feature maps that the rules give them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels import Custom
from svm_playground.formulas.mercer import CounterExample, MercerTest
from svm_playground.formulas.reading import read_combination, read_kernel
from svm_playground.formulas.tree import FormulaError, Node
from svm_playground.formulas.values import Pairs

MOST_DEGREE, LONGEST_NUMBER = 8, 10**6  # The second bounds numerators and denominators.
MOST_LISTED, MOST_FACTORS = 9, 3  # Beyond these, equal features are merged.
# Points for Mercer's test. The first grid gives the smallest numbers.
GRIDS = (-1, 0, 1), (-2, -1, 0, 1, 2), (-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2)


class Monomial(NamedTuple):
    """This is √square x1^a x2^b. With a negative square, it is no real feature."""

    square: Fraction
    a: int = 0
    b: int = 0
    is_merged: bool = False  # whether it stands for several features

    def at(self, x: Floats) -> float:
        return float(self.square**0.5 * x[0] ** self.a * x[1] ** self.b)


Factors = tuple[Monomial, ...]  # of one feature


class BaseKernel(NamedTuple):
    formula: str
    features: list[Factors]


ONE, TWO = Fraction(1), Fraction(2)
BASE_KERNELS = {
    "Constant": BaseKernel("1", [(Monomial(ONE),)]),
    "Linear": BaseKernel("x·z", [(Monomial(ONE, 1, 0),), (Monomial(ONE, 0, 1),)]),
    "Quadratic": BaseKernel(
        "(x·z)^2", [(Monomial(ONE, 2, 0),), (Monomial(TWO, 1, 1),), (Monomial(ONE, 0, 2),)]
    ),
    "Cross": BaseKernel("x1 x2 z1 z2", [(Monomial(ONE, 1, 1),)]),
}


@dataclass(frozen=True)
class Combination:
    """The kernel's values come from `formula` alone, so they are a check on the features."""

    typed: Node  # of K1 and K2
    formula: Node  # of x and z
    features: list[Factors]

    @property
    def is_kernel(self) -> bool:
        """Return the exact answer. The lesson's derivation says why the signs decide it."""
        return all(multiplied(factors).square >= 0 for factors in self.features)

    def phi(self, x: Floats) -> Floats:
        return np.array([multiplied(factors).at(x) for factors in self.features])

    def matrix(self, A: Floats, B: Floats) -> Floats:
        return Pairs(A, B).table(self.formula)

    @cached_property
    def example(self) -> CounterExample | None:
        """Return a few points and weights that disprove it, if Mercer's test finds any."""
        for ticks in () if self.is_kernel else GRIDS:
            grid = np.array(list(product(ticks[::-1], repeat=2)), dtype=float)
            if found := MercerTest(Custom(self.matrix), grid).example:
                used = found.weights != 0
                points = found.points[used]
                K = self.matrix(points, points)
                return CounterExample(found.rows[used], points, K, found.weights[used])
        return None


@lru_cache(maxsize=64)
def combination(text: str, first: str, second: str) -> Combination:
    """Combine two base kernels, given by their names, as the text says. Raise FormulaError."""
    typed, bases = read_combination(text), {"k1": BASE_KERNELS[first], "k2": BASE_KERNELS[second]}
    return Combination(typed, _written_out(typed, bases), _features(typed, bases))


def multiplied(factors: Factors) -> Monomial:
    squares, a, b, _ = zip(*factors, strict=True)
    return Monomial(prod(squares, start=ONE), sum(a), sum(b))


def _written_out(node: Node, bases: dict[str, BaseKernel]) -> Node:
    if node.kind == "name":
        return read_kernel(bases[node.word].formula)
    return replace(node, parts=tuple(_written_out(part, bases) for part in node.parts))


def _features(node: Node, bases: dict[str, BaseKernel]) -> list[Factors]:
    """Apply the rules: a sum joins two lists, and a product multiplies every pair of features.

    A number is a constant kernel, so a multiple is a product too.
    """
    parts = [_features(part, bases) for part in node.parts]
    match node.kind:
        case "name":
            found = bases[node.word].features
        case "number":
            found = _constant(Fraction(node.word))
        case "(":
            found = parts[0]
        case "+":
            found = parts[0] + parts[1]
        case "*":
            found = _times(*parts)
        case "negative":
            found = _times(_constant(-ONE), parts[0])
        case "-":
            found = parts[0] + _times(_constant(-ONE), parts[1])
        case "/":
            found = _times(_constant(1 / _divisor(node.parts[1], parts[1])), parts[0])
        case _:
            copies = [parts[0]] * _exponent(node.parts[1].bare)
            found = reduce(lambda p, q: _tidy(_times(p, q), node), copies or [_constant(ONE)])
    return _tidy(found, node)


def _constant(value: Fraction) -> list[Factors]:
    return [(Monomial(value),)]


def _times(first: list[Factors], second: list[Factors]) -> list[Factors]:
    return [u + v for u in first for v in second]


def _divisor(node: Node, features: list[Factors]) -> Fraction:
    value = sum((multiplied(factors).square for factors in features), Fraction(0))
    if not value or any(part.kind == "name" for part in node.walk()):
        raise FormulaError("Divide only by a number that is not zero.", node.span)
    return value


def _exponent(node: Node) -> int:
    if node.word not in map(str, range(MOST_DEGREE + 1)):
        raise FormulaError(f"A power must be a whole number from 0 to {MOST_DEGREE}.", node.span)
    return int(node.word)


def _tidy(features: list[Factors], node: Node) -> list[Factors]:
    """Merge the features if they are hard to read or may cancel, and check their size."""
    is_plain = all(len(f) <= MOST_FACTORS and min(m.square for m in f) > 0 for f in features)
    features = features if is_plain and len(features) <= MOST_LISTED else _merged(features)
    for square, a, b, _ in map(multiplied, features):
        if a + b > MOST_DEGREE:
            advice = "Use fewer factors, or lower powers."
            raise FormulaError(
                f"This has features of degree over {MOST_DEGREE}. {advice}", node.span
            )
        if max(abs(square.numerator), square.denominator) > LONGEST_NUMBER:
            raise FormulaError("This makes a number too long. Use fewer digits.", node.span)
    return features


def _merged(features: list[Factors]) -> list[Factors]:
    """The features √p m and √q m add as much to a dot product as the one feature √(p + q) m."""
    squares: dict[tuple[int, int], list[Fraction]] = defaultdict(list)
    for square, a, b, _ in map(multiplied, features):
        squares[a, b].append(square)
    was_merged = any(monomial.is_merged for factors in features for monomial in factors)
    is_merged = was_merged or len(squares) < len(features)
    totals = (Monomial(Fraction(sum(each)), *powers, is_merged) for powers, each in squares.items())
    return [(total,) for total in totals if total.square] or _constant(Fraction(0))
