"""One of several files that were opened together, and what it can be used for."""

import csv
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.encoding import guess_encoding, read_lines
from svm_playground.data.reading.formats import read_table
from svm_playground.data.reading.limits import WIDEST
from svm_playground.data.reading.numerals import is_number
from svm_playground.data.reading.table import WORK_IT_OUT, Options, Table
from svm_playground.data.wording import quoted

TRAINING, TEST, VALIDATION, PREDICT = "training", "test", "validation", "predict"
LABELS = {purpose: f"{purpose}_labels" for purpose in (TRAINING, TEST, VALIDATION)}
NAMES, UNUSED = "names", "unused"
USES = {
    TRAINING: "Training rows",
    LABELS[TRAINING]: "Training labels",
    TEST: "Test rows",
    LABELS[TEST]: "Test labels",
    VALIDATION: "Validation rows",
    LABELS[VALIDATION]: "Validation labels",
    PREDICT: "Rows to predict",
    NAMES: "Column names",
    UNUSED: "Not used",
}
NUMBERED = re.compile(r"^\d*[\s,;]+|[\s,;]+\d+$")  # a line's number, before or after its name
LIST_TITLE = re.compile(r"(?i)(column|feature|gene|variable|word|term)?[ _]?(name)?s?|x|0")
LONGEST_LIST = 100 * WIDEST  # in bytes


class PartUse(NamedTuple):
    name: str
    use: str


@dataclass(frozen=True, eq=False)
class FilePart:
    name: str
    content: bytes = field(repr=False)
    sheet: str | None = None  # if it is only one sheet of that content

    @cached_property
    def table(self) -> Table:
        """Return the file as it reads alone."""
        return self.read(WORK_IT_OUT, WORK_IT_OUT)

    def read(self, options: Options, usual: Options) -> Table:
        try:
            table = read_table(
                self.content, replace(options, sheet=self.sheet or options.sheet), usual
            )
        except DataError as error:
            raise DataError(f"{quoted(self.name)} cannot be read. {error}") from None
        if self.sheet is None:
            return table
        return replace(table, sheets=(), reading=replace(table.reading, sheet=None))

    @cached_property
    def entries(self) -> list[str]:
        """Return the file as a list of names. Each has a line, or else they all share one line.

        A file that holds mostly numbers or repeats is no such list, and gives none.
        """
        try:
            content = self.content[:LONGEST_LIST]
            lines = read_lines(content, guess_encoding(content, None))[0].to_pylist()
        except DataError:
            return []
        lines = [line.strip() for line in lines if line.strip()]
        if len(lines) == 1:
            lines = next(csv.reader(lines, delimiter=max("\t;, ", key=lines[0].__contains__)))
        elif all(map(NUMBERED.search, lines[1:])):
            lines = [NUMBERED.sub("", line, count=1) for line in lines]
        names = [line.strip("\"' ") for line in lines]
        words = {name for name in names if not is_number(name)}
        return names if 4 * len(words) > 3 * len(names) else []

    def names_for(self, columns: int) -> list[str] | None:
        """Return so many names, if the file lists them, perhaps under a title."""
        has_title = len(self.entries) > 1 and LIST_TITLE.fullmatch(self.entries[0])
        names = self.entries[1:] if has_title and len(self.entries) > columns else self.entries
        return names if len(names) == columns else None
