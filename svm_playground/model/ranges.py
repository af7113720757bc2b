"""How far a score could be off by the luck of which rows were tested. Every range is for 95%.

Rows that belong together are less than as many independent draws, and so are rows whose models
shared their training rows. Each function is told what a row is worth, or the `Draws` themselves.
"""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import stdtrit

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.wording import number

Z = 1.959964  # standard errors on each side
# Folds share training rows, so a standard error is wider than their rows alone suggest.
# Nadeau and Bengio's factor for five folds is the root of 1 + 5 / 4.
SHARED_FOLDS = 1.5
HEAVY_TAILS = 1.1  # A few large errors, or a few hard subjects, are often missing from a test.
MOST_PULL = math.log(2)  # One extreme row would make the jackknife's range all but endless.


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
        """Write the range, such as "72 to 99%".

        It has one more digit where it is narrow, or ends close to 1.
        """
        if not self.low < self.high:
            return ""
        if self.form == "ratio" and self.low < -2:  # The digits of so low an end say nothing.
            return f"anything up to {self._written(self.high, is_fine=False)}"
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


class Draws(NamedTuple):
    """This holds the independent draw that each of some rows is part of, such as its subject."""

    of_row: Ints
    widening: float = 1.0  # of every standard error

    @classmethod
    def independent(cls, rows: int) -> "Draws":
        return cls(np.arange(rows))

    def among(self, rows: Bools) -> "Draws":
        return Draws(np.unique(self.of_row[rows], return_inverse=True)[1], self.widening)

    def half_width(self, values: Floats, risk: float = 0.025) -> float:
        """Return half the width of the range of the values' mean.

        The truth lies beyond each end with this risk.
        """
        sums = np.bincount(self.of_row, values - values.mean())
        if (count := len(sums)) < 2:
            return math.inf
        error = math.sqrt((sums**2).sum() * count / (count - 1)) / len(values)
        return float(stdtrit(count - 1, 1 - risk) * self.widening * error)

    def worth(self, is_hit: Bools | Floats) -> float:
        """Return how many independent rows one row is worth, for the share of hits.

        This follows Korn and Graubard.

        The least is where each draw counts once, and all its rows fare alike.
        """
        sizes, mean = np.bincount(self.of_row), float(is_hit.mean()) if len(is_hit) else 0.0
        if len(sizes) == len(is_hit):
            return self.widening**-2
        least = len(is_hit) / (sizes**2.0).sum() * (Z / stdtrit(max(len(sizes) - 1, 3), 0.975)) ** 2
        seen = (self.half_width(is_hit.astype(float)) / self.widening / Z) ** 2 * len(is_hit)
        found = mean * (1 - mean) / seen if seen > 1e-12 else least
        # A few draws can agree by luck, so they get no more credit than their number allows.
        found = min(max(found, least), least * max(len(sizes) / 2, 1), 1)
        return float(found / (HEAVY_TAILS * self.widening) ** 2)


def share_of(is_hit: Bools | Floats, draws: Draws) -> Estimate:
    return share(is_hit.sum(), len(is_hit), draws.worth(is_hit))


def share(hits: float, rows: float, worth: float = 1.0) -> Estimate:
    """Return Wilson's interval: the true shares from which this one is within Z standard errors."""
    if not rows:
        return UNKNOWN
    hits, rows = float(hits * worth), float(rows * worth)
    middle = (hits + Z**2 / 2) / (rows + Z**2)
    half = Z * math.sqrt(hits * (rows - hits) / rows + Z**2 / 4) / (rows + Z**2)
    return Estimate(hits / rows, max(middle - half, 0.0), 1.0 if hits == rows else middle + half)


def counted(is_hit: Bools, draws: Draws) -> str:
    return f"{is_hit.sum():,} of {len(is_hit):,}, {share_of(is_hit, draws).plausibly}"


def mean_of_shares(shares: Iterable[Estimate]) -> Estimate:
    """The distances to the ends of independent ranges add like the sides of a right triangle."""
    value, low, high = np.array([each[:3] for each in shares if each is not UNKNOWN]).T
    below, above = (math.hypot(*(end - value)) / len(value) for end in (low, high))
    return Estimate(value.mean(), value.mean() - below, min(value.mean() + above, 1.0))


def f1(jaccard: Estimate) -> Estimate:
    """F1 is 2 J / (1 + J), where J is the share of hits among hits and mistakes of both kinds."""
    value, low, high = (2 * j / (1 + j) for j in jaccard[:3])
    return Estimate(value, low, high)


def roc_area(area: float, negatives: float, positives: float) -> Estimate:
    """Return a range like Wilson's interval, with Hanley and McNeil's variance for classes of the
    mean size.
    """
    others = max((negatives + positives) / 2 - 1, 0)

    def excess(true: float) -> float:
        spread = 1 + others * ((1 - true) / (2 - true) + true / (1 + true))
        return abs(area - true) - Z * math.sqrt(true * (1 - true) * spread / negatives / positives)

    near = min(max(area, 1e-9), 1 - 1e-9)
    low, high = (brentq(excess, end, near) if excess(end) > 0 else end for end in (0.0, 1.0))
    return Estimate(area, low, high, "ratio")


def mean_size(sizes: Floats, draws: Draws) -> Estimate:
    """Return the mean of numbers that are never negative, such as errors."""
    sums, rows = np.bincount(draws.of_row, sizes), np.bincount(draws.of_row)
    with np.errstate(all="ignore"):
        return _jackknifed(sizes.mean(), (sums.sum() - sums) / (len(sizes) - rows), draws)


def explained(actual: Floats, squared_errors: Floats, draws: Draws) -> Estimate:
    """Return R², which is 1 less the share of the variance that the errors leave."""
    if not len(actual) or not np.ptp(actual):
        return UNKNOWN
    centred = actual - actual.mean()
    parts = np.ones(len(actual)), centred, centred**2, squared_errors
    rows, total, squares, errors = (part.sum() - np.bincount(draws.of_row, part) for part in parts)
    with np.errstate(all="ignore"):
        without_each = errors / (squares - total**2 / rows)
        left = _jackknifed(squared_errors.mean() / actual.var(), without_each, draws)
    return Estimate(1 - left.value, 1 - left.high, 1 - left.low, "ratio")


def _jackknifed(value: float, without_each: Floats, draws: Draws) -> Estimate:
    """Return the range of a positive value, from what it would be without each draw.

    Its logarithm is symmetric.
    """
    logarithms, count = np.log(without_each), len(without_each)
    if count < 3 or not np.isfinite(logarithms).all():
        return Estimate(float(value), math.nan, math.nan, "amount")
    pulls = (logarithms - math.log(value)).clip(-MOST_PULL, MOST_PULL)
    error = HEAVY_TAILS * draws.widening * pulls.std() * math.sqrt(count - 1)
    factor = math.exp(min(stdtrit(count - 1, 0.975) * error, 20))
    return Estimate(float(value), float(value / factor), float(value * factor), "amount")
