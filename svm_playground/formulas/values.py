"""The value of a formula at given points."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from svm_core.arrays import Floats
from svm_playground.data.wording import number, quoted
from svm_playground.formulas.tree import FormulaError, Node

CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATIONS: dict[str, Any] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power,
    "(": np.positive, "negative": np.negative, "|": np.abs, "sqrt": np.sqrt,
    "exp": np.exp, "log": np.log, "sin": np.sin, "cos": np.cos, "tanh": np.tanh,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
}  # fmt: skip


@dataclass(frozen=True)
class Vector:
    """The factors a and b stand for a x + b z, however many columns the points have."""

    a: Any
    b: Any


@dataclass(frozen=True, eq=False)
class Pairs:
    """Every x is paired with every z. A value has a row for each x, and a column for each z."""

    X: Floats
    Z: Floats

    def table(self, formula: Node) -> Floats:
        """Return the formula's value for each pair, with NaN or infinity where it has none."""
        with np.errstate(all="ignore"):
            return np.broadcast_to(self._value(formula), (len(self.X), len(self.Z)))

    def finite_table(self, formula: Node) -> Floats:
        """Return the formula's values, or raise FormulaError for its innermost part with none."""
        if np.isfinite(table := self.table(formula)).all():
            return table
        i, j = np.argwhere(~np.isfinite(table))[0]
        pair = Pairs(self.X[[i]], self.Z[[j]])
        parts = (node for node in formula.walk() if not node.is_point)
        fault = next((node for node in parts if not np.isfinite(pair.table(node))), formula)
        names = sorted({node.word for node in fault.walk() if node.word[:1] in ("x", "z")})
        where = " and ".join(f"{name} = {pair._written(name)}" for name in names[:4])
        raise FormulaError(
            f"{quoted(fault.span.text)} is not a finite number{' at ' if where else ''}{where}. "
            "Change it so that it has a value at every point.",
            fault.span,
        )

    def _value(self, node: Node) -> Any:
        if node.kind == "number":
            return np.float64(node.word)
        if node.kind == "name":
            return self._named(node)
        parts = [self._value(part) for part in node.parts]
        operation, vectors = OPERATIONS[node.kind], [isinstance(p, Vector) for p in parts]
        if not any(vectors):
            return operation(*parts)
        if node.kind == "|":
            return np.sqrt(np.maximum(self._dot(parts[0], parts[0]), 0))
        if node.kind == "*" and all(vectors):
            return self._dot(*parts)
        factors = [(p.a, p.b) if isinstance(p, Vector) else (p, p) for p in parts]
        return Vector(*(operation(*each) for each in zip(*factors, strict=True)))

    def _named(self, node: Node) -> Any:
        letter, digits, width = node.word[0], node.word[1:], self.X.shape[1]
        if node.word in CONSTANTS:
            return CONSTANTS[node.word]
        if not digits:
            return Vector(1.0, 0.0) if letter == "x" else Vector(0.0, 1.0)
        if int(digits) > width:
            raise FormulaError(
                f"There is no {node.word} here: the last coordinate is {letter}{width}. "
                "Use a lower number.",
                node.span,
            )
        return self.X[:, [int(digits) - 1]] if letter == "x" else self.Z[:, int(digits) - 1]

    def _dot(self, u: Vector, v: Vector) -> Any:
        """Return the dot product of two vectors, multiplied out.

        A difference uses the distance, since x.x - 2 x.z + z.z loses digits.
        """
        xx, zz, mixed = *self._squares, u.a * v.b + u.b * v.a
        if np.all(mixed < 0):
            half = mixed / 2
            return (u.a * v.a + half) * xx + (u.b * v.b + half) * zz - half * self._distances
        return u.a * v.a * xx + u.b * v.b * zz + mixed * self._products

    @cached_property
    def _squares(self) -> tuple[Floats, Floats]:
        return (self.X**2).sum(axis=1, keepdims=True), (self.Z**2).sum(axis=1)

    @cached_property
    def _products(self) -> Floats:
        return self.X @ self.Z.T

    @cached_property
    def _distances(self) -> Floats:
        return cdist(self.X, self.Z, "sqeuclidean")

    def _written(self, name: str) -> str:
        """Write out a point of the first pair, or one of its coordinates."""
        point = (self.X if name[0] == "x" else self.Z)[0].tolist()
        if name[1:]:
            return number(point[int(name[1:]) - 1])
        return f"({', '.join(map(number, point[:3]))}{', …' if len(point) > 3 else ''})"
