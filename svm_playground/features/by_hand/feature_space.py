"""A problem's feature map φ, where it has few enough features to be written out."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import notation, operation_limit, polynomial
from svm_playground.features.by_hand.polynomial import Term
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.surds import Exact, ExactArray, exact_root
from svm_playground.formulas.reading import MOST_FEATURES, read_kernel
from svm_playground.formulas.typeset import latex
from svm_playground.kernels import OWN


@dataclass(frozen=True)
class FeatureSpace:
    """Each feature is a factor times a product of the kernel's inputs."""

    problem: HandProblem
    factors: dict[Term, Exact]

    @property
    def points(self) -> ExactArray:
        """Return a row of features for each point."""
        inputs, terms = self.problem.inputs, self.factors.items()
        return np.array([[c * prod(x[k] for k in term) for term, c in terms] for x in inputs])

    def on(self, points: Floats) -> Floats:
        return monomials(self.problem.inputs_on(points), list(self.factors)) * [
            *map(float, self.factors.values())
        ]

    @property
    def names(self) -> list[str]:
        """Return the features' names in LaTeX."""
        return [notation.total([(c, self._product(term))]) for term, c in self.factors.items()]

    def _product(self, term: Term) -> str:
        problem = self.problem
        if not problem.features:
            return notation.monomial(term, problem.dimensions)
        own = feature_names(problem)
        if problem.kernel == "linear":
            return own[term[0]]
        powers = Counter(term).items()
        return " ".join(f"({own[k]})^{{{n}}}" if n > 1 else f"({own[k]})" for k, n in powers)


def feature_names(problem: HandProblem) -> list[str]:
    """Return the names of the typed features in LaTeX."""
    names = [latex(node) for node in problem.feature_nodes]
    return [name.replace("x_{1}", "x") for name in names] if problem.dimensions == 1 else names


def feature_space(problem: HandProblem) -> FeatureSpace | None:
    """Return the kernel's features, or None if they cannot be written out.

    If K(x, z) is a sum of c m(x) m(z) over monomials m, then each √c m is a feature.
    """
    weights: dict[Term, Exact] = {}
    size = problem.inputs.shape[1]
    if problem.is_named_polynomial and comb(size + problem.degree, size) <= 1000:
        weights = kernel_weights(problem, size)
    elif problem.kernel == OWN and size <= 3:
        with suppress(DataError), operation_limit.limited():
            weights = _typed_kernel_weights(problem, size)
    factors = {term: exact_root(c) for term, c in weights.items() if c}
    if not 0 < len(factors) <= MOST_FEATURES or None in factors.values():
        return None
    ordered = sorted(factors, key=lambda term: (len(term), term))
    return FeatureSpace(problem, {term: factors[term] or Fraction(0) for term in ordered})


def kernel_weights(problem: HandProblem, size: int) -> dict[Term, Exact]:
    """Return the weight of each monomial in the polynomial kernel, highest powers first.

    They follow from the multinomial theorem.
    """
    weights: dict[Term, Exact] = {}
    degree = problem.degree
    for power in range(degree, -1, -1):
        factor = problem.gamma**power * problem.coef0 ** (degree - power)
        for term in combinations_with_replacement(range(size), power):
            repeats = [degree - power, *Counter(term).values()]
            weights[term] = factorial(degree) // prod(map(factorial, repeats)) * factor
    return weights


def _typed_kernel_weights(problem: HandProblem, size: int) -> dict[Term, Exact]:
    """Return the weight of each monomial in a typed kernel.

    There are none unless x and z have the same monomial in every term.
    """
    x, z = polynomial.axes(size), polynomial.axes(size, first=size)
    weights: dict[Term, Exact] = {}
    for term, c in polynomial.formula(read_kernel(problem.formula), x, z).items():
        own = term[: len(term) // 2]
        if c.value and term != own + tuple(axis + size for axis in own):
            return {}
        weights[own] = weights.get(own, Fraction(0)) + c.value
    return weights


def monomials(points: Floats, terms: list[Term]) -> Floats:
    """Return the value of each term at each point, with a column for each term."""
    return np.column_stack([points[:, list(term)].prod(axis=1) for term in terms])
