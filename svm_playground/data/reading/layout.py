"""Telling the header, titles and remarks from the data, by what the body's columns hold."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from svm_playground.data.reading.names import LABEL_NAMES
from svm_playground.data.reading.numerals import NO_NUMBER, is_number, is_word

Row = Sequence[str]  # trimmed cells
REACH = 100  # how many rows a title or a footer may take


def filled(row: Row) -> set[int]:
    return {k for k, cell in enumerate(row) if cell}


class Layout:
    """What a sample of rows says about each column."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        lengths = Counter(len(row) for row in reversed(rows) if len(filled(row)) > 1)
        # The commonest length, leaning to the wider: "key, value" lines may outnumber the rows.
        self.width = max(lengths, key=lambda n: n * lengths[n] ** 2, default=len(rows[-1]))
        full = [row for row in rows if len(row) == self.width]
        most = sorted(len(filled(row)) for row in full)[len(full) * 3 // 4]
        full = [row for row in full if 2 * len(filled(row)) > most]
        self.seen = [Counter(filter(None, cells)) for cells in zip(*full, strict=True)]
        body = full[1:] or full
        self.used = {k for row in body for k in filled(row)}
        self.usual = {k for k in self.used if self.seen[k].total() >= 0.9 * len(full)}
        self.numeric = {k for k in self.used if _mostly_numbers([row[k] for row in body[-40:]])}

    def top(self) -> tuple[int, bool]:
        """Return the position of the table's first row, and whether that is a header."""
        rows = self.rows[:REACH]
        lead = list(takewhile(lambda row: not self.is_complete(row), rows))
        if headers := [k for k, row in enumerate(lead) if self._names_numbers(row)]:
            return min(headers, key=lambda k: self._misfit(rows[k])), True
        first = next((k for k, row in enumerate(rows) if not self._is_title(row)), 0)
        return first, self.is_header(rows[first])

    def is_header(self, row: Row) -> bool:
        """Let each column vote on whether the row's cell belongs in it."""
        votes = []
        for k in filled(row) & self.used:
            if k in self.numeric:
                votes.append(1 if is_word(row[k]) else -1)
            elif self.seen[k][row[k]] > 1:
                votes.append(-1)
            elif 2 * len(self.seen[k]) <= self.seen[k].total() + 1:
                votes.append(1)
        if any(cell.lower() in LABEL_NAMES and self._is_new(row, k) for k, cell in enumerate(row)):
            return True
        # Columns may be named 0, 1, 2 or by years.
        numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
        counts_up = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
        if counts_up and len(numbers) == sum(map(is_number, row)):
            signs = any(self._is_odd_one(row, k) for k in filled(row) & self.numeric), 1 in votes
            if sum(signs) + (len(numbers) > 2 and (numbers[0] == 0 or signs[1])) >= 2:
                return True
        return sum(votes) > 0 or (sum(votes) == 0 and not any(map(is_number, row)))

    def is_remark(self, row: Row, set_apart: bool) -> bool:
        """Tell whether a row below the table, which starts with a new word, is a remark."""
        numbers, words = self._tally(row)
        if set_apart or len(row) != self.width:
            return words >= max(1, numbers) or (not numbers and self.is_thin(row))
        return not numbers and self.is_thin(row) and min(filled(row)) == min(self.used, default=0)

    def is_complete(self, row: Row) -> bool:
        numbers, words = self._tally(row)
        return (numbers > words or not self.numeric) and self.usual <= filled(row)

    def is_new_word(self, row: Row, k: int) -> bool:
        return is_word(row[k]) and self._is_new(row, k)

    def _tally(self, row: Row) -> tuple[int, int]:
        """Count the numbers and the words that the row has where numbers belong."""
        cells = [row[k] for k in self.numeric if k < len(row)]
        return sum(map(is_number, cells)), sum(map(is_word, cells))

    def _misfit(self, row: Row) -> int:
        return len(self.used - filled(row)) + max(0, len(filled(row)) - self.width)

    def _names_numbers(self, row: Row) -> bool:
        numbers, words = self._tally(row)
        spare = len(filled(row)) - self.width
        return words > numbers and not self.is_thin(row) and spare <= self.width

    def is_thin(self, row: Row) -> bool:
        return 2 * len(filled(row)) <= len(self.usual)

    def _is_title(self, row: Row) -> bool:
        numbers, words = self._tally(row)
        if len(row) != self.width and words > numbers:
            return True
        return self.is_thin(row) and self.is_new_word(row, min(filled(row), default=0))

    def _is_new(self, row: Row, k: int) -> bool:
        return k >= len(self.seen) or self.seen[k][row[k]] <= 1

    def _is_odd_one(self, row: Row, k: int) -> bool:
        """Tell whether a whole number is out of place, alone among fractions or a few codes."""
        others = [cell for cell in self.seen[k] if cell != row[k]]
        few = 5 * len(others) <= self.seen[k].total()
        fractions = len(others) > 2 and not any(cell.lstrip("-").isdecimal() for cell in others)
        return self._is_new(row, k) and (few or fractions)


def _mostly_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if cell.lower() not in NO_NUMBER]
    numbers = sum(map(is_number, present))
    return numbers > 0 and 2 * numbers >= len(present)
