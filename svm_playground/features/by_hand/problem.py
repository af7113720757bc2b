"""A problem as numbers. They are exact wherever the kernel allows it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

import numpy as np

from svm_core import kernels
from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import operation_limit, polynomial
from svm_playground.features.by_hand.polynomial import Polynomial, add, constant, multiply
from svm_playground.features.by_hand.surds import ExactArray, primes_in
from svm_playground.features.by_hand.typed_points import MOST_PRIMES, SIGNS, Point
from svm_playground.formulas.kernels import OwnKernel
from svm_playground.formulas.mercer import MercerTest
from svm_playground.formulas.reading import read_features, read_kernel
from svm_playground.formulas.tree import Node
from svm_playground.formulas.values import Pairs
from svm_playground.kernels import KERNELS, OWN


@dataclass(frozen=True)
class HandProblem:
    X: tuple[Point, ...]
    labels: tuple[int, ...]
    names: tuple[str, str] = SIGNS  # of the classes -1 and +1
    kernel: str = "linear"
    C: Fraction | None = None  # None for a hard margin
    # With these defaults, the polynomial kernel's formula is the linear one's.
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(0)
    degree: int = 1
    features: str = ""  # typed ones, which the kernel gets in place of the coordinates
    formula: str = ""  # of a typed kernel

    @property
    def dimensions(self) -> int:
        return len(self.X[0])

    @property
    def is_linear(self) -> bool:
        """Return whether the boundary is straight in the points' own space."""
        return self.kernel == "linear" and not self.features

    @property
    def is_named_polynomial(self) -> bool:
        return self.kernel != OWN and KERNELS[self.kernel].is_polynomial

    @property
    def feature_nodes(self) -> tuple[Node, ...]:
        return read_features(self.features, 3)

    @cached_property
    def y(self) -> ExactArray:
        return np.array([Fraction(label) for label in self.labels])

    @property
    def bounds(self) -> tuple[ExactArray, ExactArray]:
        """Return the least and the most that each beta = y alpha may be."""
        ends = np.array([sorted((Fraction(0), y * (self.C or inf))) for y in self.labels])
        return ends[:, 0], ends[:, 1]

    # In floats

    @cached_property
    def float_kernel(self) -> kernels.Kernel:
        if self.kernel == OWN:
            return OwnKernel(self.formula, self.mercer_test.has_passed)
        return kernels.KERNELS[self.kernel](float(self.gamma), float(self.coef0), self.degree)

    @cached_property
    def mercer_test(self) -> MercerTest:
        return MercerTest(OwnKernel(self.formula), self.inputs.astype(float))

    @property
    def is_convex(self) -> bool:
        return self.float_kernel.is_positive_semidefinite

    def inputs_on(self, points: Floats) -> Floats:
        """Return what the kernel gets for these points, with NaN where a feature has no value."""
        pairs = Pairs(points, np.zeros((1, self.dimensions)))
        return np.hstack([pairs.table(node) for node in self.feature_nodes] or [points])

    # Exact, or else fractions that only hold floats

    @cached_property
    def inputs(self) -> ExactArray:
        return self._inputs(self.X)

    @cached_property
    def K(self) -> ExactArray:
        return self._rounded_kernel(self.inputs) if self._exact_K is None else self._exact_K

    @property
    def is_exact(self) -> bool:
        """Return whether the kernel matrix K is exact."""
        return self._exact_K is not None

    def kernel_values(self, points: Sequence[Point]) -> ExactArray:
        """Return K(x_i, z), with a column for each z. Raise DataError if a formula has no value."""
        others = self._inputs(points)
        if self.is_exact:
            with suppress(DataError), operation_limit.limited():
                return self._exact_kernel(self.inputs, others)
        return self._rounded_kernel(others)

    def check_values(self) -> None:
        """Raise DataError if a formula has no value at the points."""
        self._rounded_kernel(self.inputs)

    def kernel_at(self, row: int) -> Polynomial:
        """Multiply out K(x_i, x). Raise DataError unless it is a polynomial in x."""
        x, own = polynomial.axes(self.dimensions), [*map(constant, self.inputs[row])]
        inputs = [polynomial.formula(node, x) for node in self.feature_nodes] or x
        if self.kernel == OWN:
            return polynomial.formula(read_kernel(self.formula), own, inputs)
        inner = add(
            multiply(constant(self.gamma), polynomial.dot(own, inputs)), constant(self.coef0)
        )
        return polynomial.power(inner, self.degree)

    @cached_property
    def _exact_K(self) -> ExactArray | None:
        if (inputs := self._exact_inputs(self.X)) is not None:
            with suppress(DataError), operation_limit.limited():
                return K if _has_few_roots(K := self._exact_kernel(inputs, inputs)) else None
        return None

    def _inputs(self, points: Sequence[Point]) -> ExactArray:
        if (exact := self._exact_inputs(points)) is not None:
            return exact
        pairs = Pairs(np.array(points, dtype=float), np.zeros((1, self.dimensions)))
        return _floats_as_fractions(
            np.hstack([pairs.finite_table(node) for node in self.feature_nodes] or [pairs.X])
        )

    def _exact_inputs(self, points: Sequence[Point]) -> ExactArray | None:
        with suppress(DataError), operation_limit.limited():
            rows = [[polynomial.value(node, x) for node in self.feature_nodes] or x for x in points]
            return inputs if _has_few_roots(inputs := np.array(rows)) else None
        return None

    def _rounded_kernel(self, others: ExactArray) -> ExactArray:
        centre = self.inputs[0] if self.float_kernel.allows_centring else 0
        A, B = ((rows - centre).astype(float) for rows in (self.inputs, others))
        return _floats_as_fractions(self.float_kernel.matrix(A, B))

    def _exact_kernel(self, A: ExactArray, B: ExactArray) -> ExactArray:
        if self.is_named_polynomial:
            return (A @ B.T * self.gamma + self.coef0) ** self.degree
        if self.kernel != OWN:
            raise DataError("This kernel's values are no fractions.")
        return np.array([[polynomial.value(read_kernel(self.formula), x, z) for z in B] for x in A])


def _has_few_roots(values: ExactArray) -> bool:
    return len(primes_in(values.ravel())) <= MOST_PRIMES


def _floats_as_fractions(values: Floats) -> ExactArray:
    if not (np.abs(values) < 1e100).all():
        raise DataError("A formula's values are too large here. Use smaller numbers or powers.")
    return np.array([list(map(Fraction, row)) for row in values])
