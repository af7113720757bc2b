"""All that follows from a problem's alphas."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.features.by_hand.problem import Fractions, Problem
from svm_playground.features.by_hand.typed import Point

Term = tuple[int, ...]  # the axes that are multiplied: (0, 0, 1) is x1² x2, and () is the constant
TOLERANCE = Fraction(1, 10**6)  # in f, for a solution in decimals


@dataclass(frozen=True, eq=False)
class Solution:
    problem: Problem
    beta: Fractions  # y alpha
    is_exact: bool  # If not, the fractions only hold the solver's floats.
    other_alpha: Fractions | None = None  # one that is just as good

    @property
    def tolerance(self) -> Fraction:
        return Fraction(0) if self.is_exact else TOLERANCE

    @cached_property
    def alpha(self) -> Fractions:
        return self.beta * self.problem.y

    @cached_property
    def sums(self) -> Fractions:
        """f - b at each point."""
        return self.problem.K @ self.beta

    @cached_property
    def b_range(self) -> tuple[Fraction, Fraction]:
        """The least and the most b that the KKT conditions allow. A free alpha makes them meet."""
        residual, (lower, upper) = self.problem.y - self.sums, self.problem.bounds
        least = max(residual[self.beta < upper], default=min(residual))
        most = min(residual[self.beta > lower], default=max(residual))
        middle = self._tidied((least + most) / 2)
        return (least, most) if most - least > self.tolerance else (middle, middle)

    @cached_property
    def b(self) -> Fraction:
        return self._tidied(sum(self.b_range, Fraction(0)) / 2)

    @cached_property
    def margins(self) -> Fractions:
        """y f at each point."""
        return np.array([self._tidied(value) for value in self.problem.y * (self.sums + self.b)])

    @property
    def slack(self) -> Fractions:
        return np.array([max(1 - margin, Fraction(0)) for margin in self.margins])

    @property
    def at_C(self) -> Bools:
        return np.array([alpha == self.problem.C for alpha in self.alpha])

    @cached_property
    def squared_norm(self) -> Fraction:
        return self.beta @ self.sums

    @property
    def has_boundary(self) -> bool:
        """False if w is zero, and so f is constant."""
        return bool(max(self.sums) - min(self.sums) > self.tolerance / 10**6)

    @property
    def dual(self) -> Fraction:
        return self.alpha.sum() - self.squared_norm / 2

    @property
    def primal(self) -> Fraction:
        return self.squared_norm / 2 + (self.problem.C or 0) * self.slack.sum()

    @property
    def roles(self) -> list[str]:
        return [
            _role(alpha, margin) for alpha, margin in zip(self.alpha, self.margins, strict=True)
        ]

    @cached_property
    def polynomial(self) -> dict[Term, Fraction]:
        """f multiplied out, highest powers first. Only for a rational kernel."""
        problem, terms = self.problem, {}
        X, degree = np.array(problem.X), problem.degree
        for power in range(degree, 0, -1):
            factor = problem.gamma**power * problem.coef0 ** (degree - power)
            for term in combinations_with_replacement(range(problem.dimensions), power):
                repeats = [degree - power, *Counter(term).values()]
                ways = factorial(degree) // prod(map(factorial, repeats))
                terms[term] = ways * factor * (self.beta @ X[:, list(term)].prod(axis=1))
        return terms | {(): self.b}  # The kernel's own constant cancels, as sum(beta) = 0.

    @property
    def w(self) -> list[Fraction]:
        """Only for the linear kernel."""
        return [self.polynomial[axis,] for axis in range(self.problem.dimensions)]

    def f(self, point: Point) -> Fraction:
        return self._tidied(self.beta @ self.problem.kernel_values([point])[:, 0] + self.b)

    def f_on(self, points: Floats) -> Floats:
        """f in floats, for a picture. It is multiplied out first, which avoids rounding errors."""
        if self.problem.is_rational:
            terms = self.polynomial.items()
            return np.sum([float(c) * points[:, list(term)].prod(axis=1) for term, c in terms], 0)
        X, beta = np.array(self.problem.X, dtype=float), self.beta.astype(float)
        return self.problem.float_kernel.weighted_sum(beta, X, points) + float(self.b)

    def _tidied(self, value: Fraction) -> Fraction:
        """Without the rounding errors that would hide a whole number."""
        return Fraction(round(value)) if abs(value - round(value)) <= self.tolerance else value


def _role(alpha: Fraction, margin: Fraction) -> str:
    if not alpha:
        return "on the margin, but α = 0" if margin == 1 else "outside the margin"
    if margin <= 0:
        return "support vector, " + ("misclassified" if margin else "on the boundary")
    return "support vector, " + ("on the margin" if margin == 1 else "inside the margin")
