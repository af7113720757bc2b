"""All that follows from a problem's alphas."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import operation_limit
from svm_playground.features.by_hand.feature_space import (
    FeatureSpace,
    feature_space,
    kernel_weights,
    monomials,
)
from svm_playground.features.by_hand.polynomial import Term
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.surds import Exact, ExactArray
from svm_playground.features.by_hand.typed_points import Point

TOLERANCE = Fraction(1, 10**6)  # in f, for a solution in decimals


@dataclass(frozen=True, eq=False)
class HandSolution:
    problem: HandProblem
    beta: ExactArray  # y alpha
    is_exact: bool  # If not, the fractions only hold the solver's floats.
    other_alpha: ExactArray | None = None  # one that is just as good

    @property
    def tolerance(self) -> Fraction:
        return Fraction(0) if self.is_exact else TOLERANCE

    @cached_property
    def alpha(self) -> ExactArray:
        return self.beta * self.problem.y

    @cached_property
    def sums(self) -> ExactArray:
        """Return f - b at each point."""
        return self.problem.K @ self.beta

    @cached_property
    def b_range(self) -> tuple[Exact, Exact]:
        """Return the least and the most b that the KKT conditions allow. A free alpha fixes b."""
        residual, (lower, upper) = self.problem.y - self.sums, self.problem.bounds
        least = max(residual[self.beta < upper], default=min(residual))
        most = min(residual[self.beta > lower], default=max(residual))
        middle = self._snapped_to_whole((least + most) / 2)
        return (least, most) if most - least > self.tolerance else (middle, middle)

    @cached_property
    def b(self) -> Exact:
        return self._snapped_to_whole(sum(self.b_range, Fraction(0)) / 2)

    @cached_property
    def margins(self) -> ExactArray:
        """Return y f at each point."""
        return np.array(
            [self._snapped_to_whole(value) for value in self.problem.y * (self.sums + self.b)]
        )

    @property
    def slack(self) -> ExactArray:
        return np.array([max(1 - margin, Fraction(0)) for margin in self.margins])

    @property
    def free(self) -> Ints:
        """Return the support vectors whose alpha lies below C. They are on the margin."""
        return ((self.alpha > 0) & ~self.at_C).nonzero()[0]

    @property
    def at_C(self) -> Bools:
        return np.array([alpha == self.problem.C for alpha in self.alpha])

    @cached_property
    def squared_norm(self) -> Exact:
        return self.beta @ self.sums

    @property
    def has_boundary(self) -> bool:
        """Return whether there is a boundary. There is none if w is zero, and so f is constant."""
        return bool(max(self.sums) - min(self.sums) > self.tolerance / 10**6)

    @property
    def dual(self) -> Exact:
        return self.alpha.sum() - self.squared_norm / 2

    @property
    def primal(self) -> Exact:
        return self.squared_norm / 2 + (self.problem.C or 0) * self.slack.sum()

    @property
    def roles(self) -> list[str]:
        return [
            _role(alpha, margin) for alpha, margin in zip(self.alpha, self.margins, strict=True)
        ]

    @cached_property
    def polynomial(self) -> dict[Term, Exact] | None:
        """Return f multiplied out, highest powers first, or None if it is no polynomial."""
        problem, terms = self.problem, defaultdict[Term, Exact](Fraction)
        if problem.is_named_polynomial and not problem.features:
            for term, weight in kernel_weights(problem, problem.dimensions).items():
                terms[term] = weight * (self.beta @ problem.inputs[:, list(term)].prod(axis=1))
            return {**terms, (): self.b}
        if not problem.is_exact:
            return None
        try:
            with operation_limit.limited():
                for row in self.beta.nonzero()[0].tolist():
                    for term, c in problem.kernel_at(row).items():
                        terms[term] += self.beta[row] * c.value
        except DataError:
            return None
        terms[()] += self.b
        return dict(sorted(terms.items(), key=lambda item: (-len(item[0]), item[0])))

    @cached_property
    def space(self) -> FeatureSpace | None:
        return feature_space(self.problem)

    @cached_property
    def w(self) -> list[Exact]:
        """Return w in feature space. The list is empty if that space cannot be written out."""
        return list(self.beta @ self.space.points) if self.space else []

    def f(self, point: Point) -> Exact:
        return self._snapped_to_whole(
            self.beta @ self.problem.kernel_values([point])[:, 0] + self.b
        )

    def f_on(self, points: Floats) -> Floats:
        """Return f in floats, for a picture. Multiplying it out first avoids rounding errors."""
        if terms := self.polynomial:
            return monomials(points, list(terms)) @ [*map(float, terms.values())]
        problem, beta = self.problem, self.beta.astype(float)
        inputs = problem.inputs_on(points)
        has_value = np.asarray(np.isfinite(inputs).all(axis=1))
        sums = problem.float_kernel.weighted_sum(
            beta, problem.inputs.astype(float), np.where(has_value[:, None], inputs, 0)
        )
        return np.where(has_value, sums + float(self.b), np.nan)

    def _snapped_to_whole(self, value: Exact) -> Exact:
        """Return the nearest whole number if only rounding errors part the value from it."""
        return Fraction(round(value)) if abs(value - round(value)) <= self.tolerance else value


def _role(alpha: Exact, margin: Exact) -> str:
    if not alpha:
        return "on the margin, but α = 0" if margin == 1 else "outside the margin"
    if margin <= 0:
        return "support vector, " + ("misclassified" if margin else "on the boundary")
    return "support vector, " + ("on the margin" if margin == 1 else "inside the margin")
