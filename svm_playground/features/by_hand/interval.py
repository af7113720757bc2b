"""Numbers that know how far they may have been rounded."""

from dataclasses import dataclass
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.operation_limit import TOO_LARGE
from svm_playground.features.by_hand.surds import (
    Exact,
    bits,
    terms_of,
)

MOST_BITS, MOST_ROOTS = 2000, 8


@dataclass(frozen=True)
class Interval:
    """An interval is a number that may be off by up to `error`."""

    value: Exact = Fraction(0)
    error: Exact = Fraction(0)

    def __post_init__(self) -> None:
        parts = self.value, self.error
        if any(bits(part) > MOST_BITS or len(terms_of(part)) > MOST_ROOTS for part in parts):
            raise DataError(TOO_LARGE)

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.value + other.value, self.error + other.error)

    def __mul__(self, other: "Interval") -> "Interval":
        if not (self.error or other.error):
            return Interval(self.value * other.value)
        error = abs(self.value) * other.error + self.error * (abs(other.value) + other.error)
        return Interval(self.value * other.value, error)

    def __neg__(self) -> "Interval":
        return Interval(-self.value, self.error)
