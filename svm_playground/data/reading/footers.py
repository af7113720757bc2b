"""Totals and remarks below a table. A row that looks like the data is data, whatever its name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.reading.layout import Layout, Row, filled
from svm_playground.data.reading.names import TOTAL
from svm_playground.data.reading.numerals import is_number, is_word

CHECKED = 5  # columns whose statistics are compared
MOST_STATISTICS = 10  # rows
Numbers = Callable[[int], Floats]  # of a column, for all the table's rows


def count_footers(tail: Sequence[Row], set_apart: int, layout: Layout, numbers: Numbers) -> int:
    """Count the last rows that are no data. The last `set_apart` rows follow a blank row."""
    rows = tail[::-1]
    starts = [(k := min(filled(row)), row[k]) for row in rows]
    # A word that starts several whole rows is a class.
    named = (pair for pair in zip(starts, rows, strict=True) if is_word(pair[0][1]))
    repeats = Counter(start for start, row in named if layout.is_complete(row))
    totals = len(list(takewhile(lambda start: TOTAL.match(start[1]), starts)))
    totals = max(totals, set_apart if set_apart <= MOST_STATISTICS else 0)

    for found, (row, (k, word)) in enumerate(zip(rows, starts, strict=True)):
        columns = _columns(row, layout, numbers, found, max(totals, found + 1))
        if not layout.is_new_word(row, k) or repeats[k, word] > layout.is_complete(row):
            is_footer = _are_sums(columns)
        elif TOTAL.match(word):
            is_odd = layout.is_thin(row) or k in layout.numeric
            is_among_footers = 0 < found < set_apart
            is_footer = is_odd or is_among_footers or _are_statistics(columns)
        else:
            is_footer = layout.is_remark(row, found < set_apart) or (
                _are_statistics(columns) if found < totals else _are_sums(columns)
            )
        if not is_footer:
            return found
    return len(tail)


Stated = tuple[float, float, Floats]  # a row's number, its rounding, and the data above it


def _columns(
    row: Row, layout: Layout, numbers: Numbers, from_end: int, below_data: int
) -> Iterator[Stated]:
    with_number = (k for k in sorted(layout.numeric) if k < len(row) and is_number(row[k]))
    for k in islice(with_number, CHECKED):
        stated, data = numbers(k)[-1 - from_end], numbers(k)[:-below_data]
        if len(data := data[~np.isnan(data)]) > 1:
            decimals = re.search(r"[.,](\d*)", row[k])
            yield stated, 0.51 * 10.0 ** -len(decimals[1] if decimals else ""), data


@np.errstate(all="ignore")
def _are_sums(columns: Iterator[Stated]) -> bool:
    """Tell whether a row holds two or more sums of its columns, which no data row equals."""
    count = 0
    for stated, rounding, data in columns:
        if len(data) < 3 or not np.isclose(data.sum(), stated, atol=rounding):
            return False
        count += abs(stated) > np.abs(data).max()
    return count > 1


@np.errstate(all="ignore")
def _are_statistics(columns: Iterator[Stated]) -> bool:
    """Tell whether most of the numbers are the same statistic of their columns."""
    matches, is_new = [], False
    for stated, rounding, data in columns:
        if stated not in data or 5 * rounding < data.std():  # A 1 under 0 and 1 fits by chance.
            found = [data.sum(), data.mean(), np.median(data), data.min(), data.max()]
            matches.append(
                np.isclose([*found, data.std(), data.std(ddof=1)], stated, atol=rounding)
            )
            is_new |= stated not in data
    return len(matches) + is_new > 1 and bool(2 * np.sum(matches, axis=0).max() > len(matches))
