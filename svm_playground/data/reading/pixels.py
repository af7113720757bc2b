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

FEWEST_PIXELS = 35  # 5 × 7 are enough for a letter.
MOST_BESIDE = 3  # other columns of numbers, such as the label, at the ends of the pixels
MOST_STRETCH = 1.6  # of a width that is looked for, against that of a square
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

    With no `width`, they are images only if they look like images.
    """
    if width is not None and width < 1:
        return tuple(columns), 0
    rows = spread(len(columns[0].values), min(MOST_ROWS, MOST_VALUES // max(len(run), 1)))
    X = np.nan_to_num(np.array([columns[k].values.numbers[rows] for k in run]).T).clip(-1e50, 1e50)
    if not (width := width or _evident_width(X)):
        return tuple(columns), 0
    if len(run) % width > MOST_BESIDE or not 1 < width <= len(run) // 2:
        raise DataError(_misfit(X, width))
    while len(run) % width:
        is_first = _pixel_likeness(X[:, 0], X[:, 1]) < _pixel_likeness(X[:, -1], X[:, -2])
        run, X = (run[1:], X[:, 1:]) if is_first else (run[:-1], X[:, :-1])
    found, count = list(columns), len(run)
    for place, k in enumerate(run):
        pixel = divmod(place, count // width)[::-1] if is_by_column else divmod(place, width)
        own = found[k].values  # A rare bright value is no code for a gap.
        values = replace(own, gap_marks=()) if own.gap_marks else own
        found[k] = replace(
            found[k], role=Role.PIXEL, natural=Role.PIXEL, values=values, pixel=pixel
        )
    return tuple(found), width


def _evident_width(X: Floats) -> int:
    """Return the width at which the rows look like images, or 0.

    A pixel is nearer to the next one, and to the one beneath it, than to those further off.
    """
    count, X = X.shape[1], X[:, MOST_BESIDE:-MOST_BESIDE]
    X = X - X.mean(axis=0)
    variances = (X * X).sum(axis=0)
    if len(X) < FEWEST_ROWS or variances.max() >= LARGEST_SHARE * variances.sum():
        return 0

    def distance(gap: int) -> float:
        return float(((X[:, gap:] - X[:, :-gap]) ** 2).mean())

    def is_near(gap: int) -> bool:
        return distance(gap) < NEARER * distance(2 * gap)

    ratios = {
        # Along a curve, the first of these two would be the nearest.
        width: distance(width) / min(distance(width - 2), distance(width + 2))
        for width in (_fitting_widths(count) if is_near(1) else ())
        if is_near(width) and distance(width - 2) and distance(width + 2)
    }
    width = min(ratios, key=ratios.__getitem__, default=0)
    return width if width and ratios[width] < NEARER_THAN_ASLANT else 0


def _fitting_widths(count: int) -> list[int]:
    """Only a square may have more than one other column beside it."""
    side = math.isqrt(count)
    widths = range(max(math.ceil(side / MOST_STRETCH), 5), int(side * MOST_STRETCH) + 1)
    return [w for w in widths if count % w <= 1 or (w == side and count % w <= MOST_BESIDE)]


def _pixel_likeness(end: Floats, neighbour: Floats) -> float:
    """A pixel in a corner is nearly always blank, or else it resembles its neighbour."""
    blank = np.unique(end, return_counts=True)[1].max() / len(end)
    has_spread = np.ptp(end) and np.ptp(neighbour)
    return float(max(blank, np.corrcoef(end, neighbour)[0, 1] if has_spread else 0))


def _misfit(X: Floats, width: int) -> str:
    if not X.size:
        return f"An image needs at least {FEWEST_PIXELS} neighbouring columns of numbers."
    evident = _evident_width(X)
    step = f"They look {evident} wide." if evident else "Give a width that divides the pixels."
    return f"{X.shape[1]:,} columns of numbers do not fill an image that is {width:,} wide. {step}"
