"""Which of a table's rows belong together. The test set, every fold and every range follow it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svm_core.arrays import Ints
from svm_playground.data.wording import count, number, quoted

RANDOM, COPIES, GROUPS, TIME, RUNS = "random", "copies", "groups", "time", "runs"
SHARES = {0.1: "tenth", 0.2: "fifth", 0.25: "quarter", 0.5: "half"}


@dataclass(frozen=True, eq=False)
class Grouping:
    """A unit is a set of rows that are never parted: copies, a subject, a moment or a stretch."""

    kind: str
    rows: Ints  # their numbers in the file, in order
    units: Ints  # for each of them, counted from 0. In time, a later moment has a higher one.
    column: str = ""  # that holds the subject or the time
    position: int = 0  # of that column in the table
    # Each row's subject, or each unit's moment.
    values: NDArray[Any] = field(default_factory=lambda: np.empty(0))
    dropped_parts: int = 0  # at the end of a cell, after the subject's name
    noun: str = ""  # for one subject, such as "patient", if the column's name has one

    @property
    def choice(self) -> str:
        """Return the value of the setting `test_on` that asks for it."""
        return f"{self.kind}-{self.position}" if self.column else self.kind

    def units_of(self, rows: Ints) -> Ints:
        """A row that was drawn later is a unit of its own, before all the others."""
        at = self.rows.searchsorted(rows).clip(max=len(self.rows) - 1)
        return np.where(self.rows[at] == rows, self.units[at], -rows)

    def tested_on(self, rows: Ints) -> str:
        """Say what a score on these rows is a score of."""
        units = np.unique(self.units_of(rows))
        if self.kind == TIME:
            share = float((self.units >= units[0]).mean())
            part = SHARES.get(round(20 * share) / 20, f"{share:.0%}")
            return f"on the last {part}, from {self._moment(int(units[0]))}"
        if self.kind == RUNS:
            return f"on {count(len(units), 'unbroken run')} of rows that it has not seen"
        if self.kind == GROUPS:
            return f"on {self.subjects(len(units))} that it has not seen"
        noun = "different row" if self.kind == COPIES else "random row"
        return f"on {count(len(units), noun)} that it has not seen"

    def subjects(self, amount: int) -> str:
        """Write a number of subjects, such as "10 patients"."""
        if self.noun:
            return count(amount, self.noun)
        if self.dropped_parts:
            return f"{count(amount, 'subject')} such as {quoted(str(self.values[0]))}"
        return f"{count(amount, 'value')} of {quoted(self.column)}"

    @property
    def why_random_flatters(self) -> str:
        return {
            COPIES: "test rows would have a copy in training",
            GROUPS: f"the model would have met each {self.noun or 'subject'} in training",
            TIME: "the model would have trained on the moments before and after each test row",
            RUNS: "the model would have trained on each test row's neighbours, which are alike",
        }[self.kind]

    def _moment(self, unit: int) -> str:
        if self.values.dtype.kind != "M":
            return f"{quoted(self.column)} {number(float(self.values[unit]), 10).replace(',', '')}"
        moment = pd.Timestamp(self.values[unit])
        hour = "" if moment == moment.normalize() else f", {moment:%H:%M}"
        return f"{moment.day} {moment.month_name()} {moment.year}{hour}"
