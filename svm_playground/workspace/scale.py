"""What a slider's positions stand for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

DECADE = ("1", "1.3", "1.6", "2", "2.5", "3", "4", "5", "6", "8")


def log_stops(low: float, high: float) -> list[float]:
    """Return ten readable values in each decade."""
    stops = (float(f"{digits}e{power}") for power in range(-5, 7) for digits in DECADE)
    return [stop for stop in stops if low <= stop <= high]


@dataclass(frozen=True, eq=False)
class Scale:
    """Position k is the stop k. A held thumb may lie between two stops, and settles on one."""

    stops: Sequence[float]  # readable values, in rising order; the last may be infinite
    write: Callable[[float], str] = "{:g}".format
    is_continuous: bool = True  # whether the values between its stops have a meaning

    @cached_property
    def labels(self) -> list[str]:
        return [self.write(stop) for stop in self.stops]

    def position_of(self, value: float) -> float:
        return float(np.interp(value, self.stops, range(len(self.stops))))

    def value_at(self, position: float) -> float:
        """Between two stops, it has one more digit than the gap between them."""
        position = min(max(position, 0), len(self.stops) - 1)
        low, high = self.stops[math.floor(position)], self.stops[math.ceil(position)]
        if low == high or math.isinf(high) or not self.is_continuous:
            return self.stops[round(position)]
        digits = 1 - math.floor(math.log10(1.001 * (high - low)))
        return min(max(round(low + position % 1 * (high - low), digits), low), high)
