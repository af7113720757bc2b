"""Finding the columns that are the pixels of an image."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import spread
from svm_playground.data.reading.column import Column, Role
from svm_playground.data.reading.label import is_named_label
from svm_playground.data.wording import listed

FEWEST_PIXELS = 35  # 5 × 7 are enough for a letter.
MOST_BESIDE = 3  # other columns of numbers, such as the label, at the ends of the pixels
MOST_ROWS, MOST_VALUES, FEWEST_ROWS = 500, 2_000_000, 15  # that are looked at
NEARER, NEARER_THAN_ASLANT = 0.88, 0.95  # ratios of squared distances
LARGEST_SHARE = 0.3  # of all the variance, that one pixel may have


def numbers_in_a_row(columns: Sequence[Column], label: int | None) -> range:
    """Return the longest run of neighbouring columns that could be pixels, if it is long enough."""

    def could_be_pixel(k: int) -> bool:
        column = columns[k]
        is_number = column.role in (Role.NUMBER, Role.CONSTANT) and column.values.is_numeric
        return is_number and k != label and not is_named_label(column)

    runs = (list(run) for is_so, run in groupby(range(len(columns)), could_be_pixel) if is_so)
    longest = max(runs, key=len, default=[])
    return range(longest[0], longest[-1] + 1) if len(longest) >= FEWEST_PIXELS else range(0)


def with_pixels(
    columns: Sequence[Column], run: range, width: int | None, is_by_column: bool
) -> tuple[tuple[Column, ...], int]:
    """Return the columns and the images' width, which is 0 without images.

    With no `width`, they are images only if they fill a square and look like one.
    """
    side = math.isqrt(len(run))
    count = side * side if width is None else len(run) // width * width if width > 0 else 0
    if width and (len(run) - count > MOST_BESIDE or not 1 < width < count):
        raise DataError(_misfit(len(run), width))
    if not count or len(run) - count > MOST_BESIDE:
        return tuple(columns), 0
    rows = spread(len(columns[0].values), min(MOST_ROWS, MOST_VALUES // len(run)))
    X = np.nan_to_num(np.array([columns[k].values.numbers[rows] for k in run]).T).clip(-1e50, 1e50)
    while len(run) > count:
        is_first = _pixel_likeness(X[:, 0], X[:, 1]) < _pixel_likeness(X[:, -1], X[:, -2])
        run, X = (run[1:], X[:, 1:]) if is_first else (run[:-1], X[:, :-1])
    if width is None and not _looks_like_images(X, side):
        return tuple(columns), 0
    found, width = list(columns), width or side
    for place, k in enumerate(run):
        pixel = divmod(place, count // width)[::-1] if is_by_column else divmod(place, width)
        own = found[k].values  # A rare bright value is no code for a gap.
        values = replace(own, gap_marks=()) if own.gap_marks else own
        found[k] = replace(
            found[k], role=Role.PIXEL, natural=Role.PIXEL, values=values, pixel=pixel
        )
    return tuple(found), width


def _looks_like_images(X: Floats, side: int) -> bool:
    """A pixel is nearer to the next one, and to the one beneath it, than to those further off."""
    X = X - X.mean(axis=0)
    variances = (X * X).sum(axis=0)
    if len(X) < FEWEST_ROWS or variances.max() >= LARGEST_SHARE * variances.sum():
        return False

    def distance(gap: int) -> float:
        return float(((X[:, gap:] - X[:, :-gap]) ** 2).mean())

    is_near = all(distance(gap) < NEARER * distance(2 * gap) for gap in (1, side))
    aslant = min(distance(side - 2), distance(side + 2))  # Along a curve, the first is nearer.
    return is_near and distance(side) < NEARER_THAN_ASLANT * aslant


def _pixel_likeness(end: Floats, neighbour: Floats) -> float:
    """A pixel in a corner is nearly always blank, or else it resembles its neighbour."""
    blank = np.unique(end, return_counts=True)[1].max() / len(end)
    has_spread = np.ptp(end) and np.ptp(neighbour)
    return float(max(blank, np.corrcoef(end, neighbour)[0, 1] if has_spread else 0))


def _misfit(columns: int, width: int) -> str:
    if not columns:
        return f"An image needs at least {FEWEST_PIXELS} neighbouring columns of numbers."
    fitting = [w for w in range(5, columns // 5 + 1) if columns % w <= 1]
    nearest = sorted(sorted(fitting, key=lambda w: abs(math.log(w * w / columns)))[:3])
    offer = f" These widths would fit: {listed([*map(str, nearest)])}." if nearest else ""
    return f"{columns:,} columns of numbers do not fill an image that is {width:,} wide.{offer}"
