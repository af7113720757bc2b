"""How far a score could be off by the luck of which rows were tested. Every range is for 95%."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import brentq

from svm_core.arrays import Floats, Ints
from svm_playground.data.wording import number

Z = 1.959964  # standard errors on each side
RESAMPLES, RESAMPLED_VALUES = 1000, 500_000  # A long table gets fewer resamples, but at least 200.


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    form: Literal["share", "ratio", "amount"] = "share"  # as 93.8%, as 0.938, or in any units

    @property
    def text(self) -> str:
        return "–" if math.isnan(self.value) else self._written(self.value, is_fine=True)

    @property
    def span(self) -> str:
        """Such as "72 to 99%". It has one more digit where it is narrow, or ends close to 1."""
        if not self.low < self.high:
            return ""
        is_fine = self.high - self.low < 0.04 or 0.995 <= self.high < 1
        low, high = (self._written(end, is_fine) for end in (self.low, self.high))
        return f"{low.removesuffix('%')} to {high}"

    @property
    def plausibly(self) -> str:
        return f"plausibly {self.span}" if self.span else ""

    def __str__(self) -> str:
        return f"{self.text} ({self.span})" if self.span else self.text

    def _written(self, value: float, is_fine: bool) -> str:
        if self.form == "amount":
            return number(value)
        text = f"{value:.{int(is_fine)}%}" if self.form == "share" else f"{value:z.{2 + is_fine}f}"
        return text.replace("-", "−")


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def share(hits: float, rows: int) -> Estimate:
    """Wilson's interval: the true shares from which this one is within Z standard errors."""
    if not rows:
        return UNKNOWN
    hits, rows = float(hits), int(rows)
    middle = (hits + Z**2 / 2) / (rows + Z**2)
    half = Z * math.sqrt(hits * (rows - hits) / rows + Z**2 / 4) / (rows + Z**2)
    return Estimate(hits / rows, max(middle - half, 0.0), 1.0 if hits == rows else middle + half)


def counted(hits: int, rows: int) -> str:
    return f"{hits:,} of {rows:,}, {share(hits, rows).plausibly}"


def mean_of_shares(hits: Ints, rows: Ints) -> Estimate:
    """The distances to the ends of independent ranges add like the sides of a right triangle."""
    value, low, high = np.array([share(h, n)[:3] for h, n in zip(hits, rows, strict=True) if n]).T
    below, above = (math.hypot(*(end - value)) / len(value) for end in (low, high))
    return Estimate(value.mean(), value.mean() - below, min(value.mean() + above, 1.0))


def f1(hits: int, mistakes: int) -> Estimate:
    """F1 is 2 J / (1 + J), where J is the share of hits among hits and mistakes of both kinds."""
    value, low, high = (2 * j / (1 + j) for j in share(hits, hits + mistakes)[:3])
    return Estimate(value, low, high)


def roc_area(area: float, negatives: int, positives: int) -> Estimate:
    """Like Wilson's interval, with Hanley and McNeil's variance for classes of the mean size."""
    others = (negatives + positives) / 2 - 1

    def excess(true: float) -> float:
        spread = 1 + others * ((1 - true) / (2 - true) + true / (1 + true))
        return abs(area - true) - Z * math.sqrt(true * (1 - true) * spread / negatives / positives)

    near = min(max(area, 1e-9), 1 - 1e-9)
    low, high = (brentq(excess, end, near) if excess(end) > 0 else end for end in (0.0, 1.0))
    return Estimate(area, low, high, "ratio")


def resampled(statistic: Callable[..., Floats], *columns: Floats) -> Estimate:
    """The bootstrap. `statistic` gets a row of each column's values for each resample."""
    rows = len(columns[0])
    count = min(max(RESAMPLED_VALUES // rows, 200), RESAMPLES)
    draws = np.random.default_rng(0).integers(rows, size=(count, rows))
    with np.errstate(all="ignore"):
        value = statistic(*(column[None] for column in columns))[0]
        values = statistic(*(column[draws] for column in columns))
    if not np.isfinite(value):
        return UNKNOWN
    low, high = np.quantile(np.r_[value, values[np.isfinite(values)]], [0.025, 0.975])
    return Estimate(float(value), float(low), float(high), "amount")


def explained(actual: Floats, squared_errors: Floats) -> Estimate:
    """R²"""

    def r2(values: Floats, errors: Floats) -> Floats:
        return np.where(
            np.ptp(values, axis=1), 1 - errors.mean(axis=1) / values.var(axis=1), np.nan
        )

    return resampled(r2, actual, squared_errors)._replace(form="ratio")
