"""What a slider's positions stand for."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

NUMBER = re.compile(r"×?([-+]?[\d.]+(?:e[-+]?\d+)?)(%?)°?")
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
    limits: tuple[float, float] | None = None  # if any typed value between these has one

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

    def read(self, typed: str) -> float:
        """Return the value of a typed text. Raises ValueError with a message if it has none."""
        if typed.strip() in self.labels:
            return self.stops[self.labels.index(typed.strip())]
        low, high = self.limits or (self.stops[0], max(filter(math.isfinite, self.stops)))
        value = _number(typed, is_percent=self.labels[0].endswith("%"))
        is_whole = isinstance(self.stops[0], int)
        if not low <= value <= high or (is_whole and value % 1):
            kind = "a whole number" if is_whole else "a number"
            raise ValueError(f"Type {kind} from {self.write(low)} to {self.write(high)}.")
        if self.is_continuous or self.limits:
            return int(value) if is_whole else value
        return self.stops[round(self.position_of(value))]


def _number(typed: str, is_percent: bool) -> float:
    """A comma marks thousands where the labels would write one, and is otherwise decimal."""
    text = "".join(typed.lower().replace("−", "-").split())
    has_thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    found = NUMBER.fullmatch(text.replace(",", "" if has_thousands else "."))
    try:
        return float(found[1]) / (100 if is_percent or found[2] else 1) if found else math.nan
    except ValueError:
        return math.nan
