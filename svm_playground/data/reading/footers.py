"""Totals and remarks below a table. A row that looks like the data is data, whatever its name."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.reading.layout import Layout, Row, filled
from svm_playground.data.reading.names import TOTAL
from svm_playground.data.reading.numerals import is_word

CHECKED = 5  # columns whose sums are compared
Numbers = Callable[[int], Floats]  # of a column, for all the table's rows


def count_footers(tail: Sequence[Row], set_apart: int, layout: Layout, numbers: Numbers) -> int:
    """How many of the last rows are no data. The last `set_apart` follow a blank row."""
    starts = [(k := min(filled(row)), row[k]) for row in tail]
    # A word that starts several whole rows is a class.
    named = (pair for pair in zip(starts, tail, strict=True) if is_word(pair[0][1]))
    repeats = Counter(start for start, row in named if layout.is_complete(row))
    totals = len(tail) - max(
        (k + 1 for k, (_, word) in enumerate(starts) if not TOTAL.match(word)), default=0
    )
    for found, (row, (k, word)) in enumerate(zip(tail[::-1], starts[::-1], strict=True)):
        if not layout.is_new_word(row, k) or repeats[k, word] > layout.is_complete(row):
            return found
        if TOTAL.match(word):
            is_data = not layout.is_thin(row) and k not in layout.numeric
            if is_data and not _sums_up(layout, numbers, found, max(totals, found + 1)):
                return found
        elif not layout.is_remark(row, found < set_apart):
            return found
    return len(tail)


def _sums_up(layout: Layout, numbers: Numbers, from_end: int, below_data: int) -> bool:
    """Whether most of a row's numbers are the same statistic of the data, such as its sums."""
    matches, is_new = [], False
    for k in sorted(layout.numeric)[:CHECKED]:
        column = numbers(k)
        stated, data = column[-1 - from_end], column[:-below_data]
        if len(data := data[~np.isnan(data)]) < 2 or np.isnan(stated):
            continue
        rounding = 0.51 * 10.0 ** -len(np.format_float_positional(stated).partition(".")[2])
        with np.errstate(all="ignore"):
            # A 1 under a column of 0 and 1 would fit by chance.
            if stated not in data or 5 * rounding < data.std():
                found = [data.sum(), data.mean(), np.median(data), data.min(), data.max()]
                found += [data.std(), data.std(ddof=1)]
                matches.append(np.isclose(found, stated, atol=rounding))
                is_new |= stated not in data
    return len(matches) + is_new > 1 and bool(2 * np.sum(matches, axis=0).max() > len(matches))
