"""Guessing what stands between the cells of a line."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from svm_playground.data.reading.numerals import is_number

BLANKS = " "
WIDE_GAPS = "  "  # aligned text whose cells may hold single spaces
WIDE_GAP = r"[ \t]{2,}|\t"
# Signs that a cell still holds several: another separator, or numbers with blanks between them.
_FOREIGN = re.compile(r'[\t;|,"]|\d {2,}[-+.\d]|^([-+.\d]+ ){2}')


def guess_separator(lines: Sequence[str], usual: str | None) -> str:
    """Return the separator that gives the most even rows and clean cells. `usual` wins a tie."""
    marks = {mark: _merit(lines, mark) for mark in (usual or "").strip() + "\t;|,"}
    best = max(marks, key=lambda mark: sum(marks[mark]))
    blanks = guess_blanks(lines)
    evenness, cleanness = _merit(lines, blanks)
    # Tabs are blanks too. They count one by one, unless that makes the rows uneven.
    if best == "\t" and marks[best][0] >= max(evenness, 0.1) and marks[best][1] > cleanness - 0.5:
        return best
    if evenness > 0.5 and evenness + cleanness > sum(marks[best]):
        return blanks
    return best if marks[best][0] else ","


def guess_blanks(lines: Sequence[str]) -> str:
    return max([WIDE_GAPS, BLANKS], key=lambda blanks: _merit(lines, blanks))


def _merit(lines: Sequence[str], separator: str) -> tuple[float, float]:
    """Return the share of rows of the usual width, and how much their cells look like values."""
    if separator == BLANKS:
        lines = [line.replace("\t", " ").strip() for line in lines]
    elif separator == WIDE_GAPS:
        lines, separator = [re.sub(WIDE_GAP, "\t", line.strip()) for line in lines], "\t"
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    if widths.total() < max(1, len(rows) / 4):
        return 0, 0
    width, times = widths.most_common(1)[0]
    usual = [row for row in rows if len(row) == width][-max(2, 1000 // width) :]
    cells = [cell.strip() for row in usual for cell in row if cell.strip()]
    marks = [1.5 if is_number(cell) else 0 if _FOREIGN.search(cell) else 1 for cell in cells]
    return times / len(rows), sum(marks) / max(1, len(marks))
