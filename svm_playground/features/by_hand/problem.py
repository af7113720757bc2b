"""A problem: as it is typed, as it stands in a link, and as numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

import numpy as np
from numpy.typing import NDArray

from svm_core import kernels
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.typed import Point, plain, read_number, read_points
from svm_playground.kernels import KERNELS
from svm_playground.settings import SPECS

Fractions = NDArray[np.object_]
Form = dict[str, str]  # what is typed, under the names that links use

# The points, the kernel, C, gamma, coef0 and the degree. Links leave these defaults out.
BLANK: Form = {"pts": "", "k": "linear", "cost": "inf", "g": "1", "c0": "1", "deg": "2"}
SETTINGS = {"cost": "C", "g": "gamma", "c0": "coef0", "deg": "degree"}
INFINITE = ("inf", "infinity", "∞", "hard")


@dataclass(frozen=True)
class Problem:
    X: tuple[Point, ...]
    labels: tuple[int, ...]
    kernel: str = "linear"
    C: Fraction | None = None  # None for a hard margin
    # With these defaults, the polynomial kernel's formula is the linear one's.
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(0)
    degree: int = 1

    @property
    def dimensions(self) -> int:
        return len(self.X[0])

    @property
    def is_linear(self) -> bool:
        return KERNELS[self.kernel].is_linear

    @property
    def is_rational(self) -> bool:
        return KERNELS[self.kernel].is_polynomial

    @property
    def float_kernel(self) -> kernels.Kernel:
        return kernels.KERNELS[self.kernel](float(self.gamma), float(self.coef0), self.degree)

    @property
    def is_convex(self) -> bool:
        return self.float_kernel.is_positive_semidefinite

    @cached_property
    def y(self) -> Fractions:
        return np.array([Fraction(label) for label in self.labels])

    @cached_property
    def K(self) -> Fractions:
        return self.kernel_values(self.X)

    @property
    def bounds(self) -> tuple[Fractions, Fractions]:
        """The least and the most that each beta = y alpha may be."""
        ends = np.array([sorted((Fraction(0), y * (self.C or inf))) for y in self.labels])
        return ends[:, 0], ends[:, 1]

    def kernel_values(self, points: Sequence[Point]) -> Fractions:
        """K(x_i, z), with a column for each z. Exact for a rational kernel, and else rounded."""
        A, B = np.array(self.X), np.array(points)
        if self.is_rational:
            return (A @ B.T * self.gamma + self.coef0) ** self.degree
        centre = A[0] if self.float_kernel.allows_centring else 0
        values = self.float_kernel.matrix((A - centre).astype(float), (B - centre).astype(float))
        return np.array([list(map(Fraction, row)) for row in values])


def read_problem(form: Form) -> Problem:
    kernel = form["k"]
    if kernel not in KERNELS:
        raise DataError(f"The kernel must be one of {', '.join(KERNELS)}.")
    used = {
        name: _setting(name, form[key])
        for key, name in SETTINGS.items()
        if name in KERNELS[kernel].uses
    }
    return Problem(
        *read_points(form["pts"]),
        kernel,
        None if plain(form["cost"]).strip() in INFINITE else _setting("C", form["cost"]),
        used.get("gamma", Problem.gamma),
        used.get("coef0", Problem.coef0),
        int(used.get("degree", Problem.degree)),
    )


def _setting(name: str, text: str) -> Fraction:
    try:
        value = read_number(text)
    except DataError as error:
        raise DataError(f"{name}: {error}") from None
    if name == "degree" and value not in range(1, int(SPECS[name].high) + 1):
        raise DataError(f"The degree must be a whole number from 1 to {SPECS[name].high}.")
    if name in ("C", "gamma") and value <= 0:
        raise DataError(f"{name} must be above 0. Try 1.")
    return value


def to_query(form: Form) -> dict[str, str]:
    """The link to a form that can be read."""
    unused = {"gamma", "coef0", "degree"} - set(KERNELS[form["k"]].uses)
    return {
        key: form[key]
        for key in BLANK
        if form[key] != BLANK[key] and SETTINGS.get(key) not in unused
    }


def from_query(query: Mapping[str, str]) -> Form:
    """The form in a link. Raises DataError if it is damaged."""
    form = {key: query.get(key, default) for key, default in BLANK.items()}
    read_problem(form)
    return form
