"""A visitor's file, read as a table whose columns have roles."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.reading import names
from svm_playground.data.reading.arrow_helpers import as_text
from svm_playground.data.reading.assembly import with_classes
from svm_playground.data.reading.column import Column, Role
from svm_playground.data.reading.decimals import choose_decimals
from svm_playground.data.reading.formats import read_table
from svm_playground.data.reading.report import column_notes
from svm_playground.data.reading.roles import guess_roles
from svm_playground.data.reading.suspicions import suspicions
from svm_playground.data.reading.table import Options
from svm_playground.data.reading.values import Values
from svm_playground.data.wording import quoted

__all__ = ["Column", "Options", "Role", "Upload", "open_upload"]

WORK_IT_OUT = Options()


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes = field(repr=False)
    options: Options  # as asked
    reading: Options  # as worked out; None where it does not apply to the format
    format: str
    sheets: tuple[str, ...]
    rows: Ints  # each data row's number in the file
    columns: tuple[Column, ...]
    file_notes: tuple[str, ...]  # those notes that no change of role affects
    guessed_label: int | None

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def label(self) -> int | None:
        return next((k for k, column in enumerate(self.columns) if column.role == Role.LABEL), None)

    @property
    def label_column(self) -> Column | None:
        return None if self.label is None else self.columns[self.label]

    def with_role(self, k: int, role: Role) -> "Upload":
        columns = list(self.columns)
        if role == Role.LABEL and (old := self.label) is not None:
            columns[old] = replace(columns[old], role=columns[old].natural)
        columns[k] = replace(columns[k], role=Role(role))
        return replace(self, columns=tuple(columns))

    def read_again(self, options: Options) -> "Upload":
        """With other options. A column that keeps its name also keeps a role that it was given."""
        upload = open_upload(self.name, self.content, options)
        for k, column in enumerate(self.columns):
            guessed = Role.LABEL if k == self.guessed_label else column.natural
            if column.role not in (guessed, column.natural) and column.name in upload.column_names:
                upload = upload.with_role(upload.column_names.index(column.name), column.role)
        return upload

    def with_label(self, k: int) -> "Upload":
        return self.with_role(k, Role.LABEL)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was assumed, filled in or left out."""
        notes = list(self.file_notes)
        if self.label is not None and self.label == self.guessed_label:
            name = self.column_names[self.label]
            if name.lower() not in names.LABEL_NAMES:
                notes.append(f"Assumed that {quoted(name)} is the label.")
        return (*notes, *column_notes(self.columns, self.rows))

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        if self.label is None:
            return ()
        return tuple(suspicions(self.columns, self.columns[self.label]))

    def cells(self, positions: Ints | slice) -> pd.DataFrame:
        """These data rows as the file spells them, indexed by their numbers in the file."""
        chosen = np.arange(len(self))[positions]
        text = {c.name: as_text(c.values.cells.take(chosen)).to_pandas() for c in self.columns}
        return pd.DataFrame(text).set_axis(self.rows[chosen])

    def numbers(self, k: int) -> Floats:
        return self.columns[k].values.numbers

    @property
    def dataset(self) -> Dataset:
        """The table with its label as classes. It is put together anew each time."""
        return with_classes(self.columns, self.rows, self.notes)

    def with_fallback_label(self) -> "Upload":
        """Where no column holds classes, the last one may be a number to predict."""
        numbers = [k for k, column in enumerate(self.columns) if column.role == Role.NUMBER]
        if self.label is None and self.guessed_label is None and len(numbers) > 1:
            return replace(self.with_label(numbers[-1]), guessed_label=numbers[-1])
        return self

    @property
    def megabytes(self) -> float:
        """About the memory that it takes: its bytes, its cells, and two numbers for each cell."""
        cells = sum(column.values.cells.nbytes for column in self.columns)
        return (len(self.content) + cells + 16 * len(self) * len(self.columns)) / 1e6

    def is_same_reading(self, other: "Upload | None") -> bool:
        """Whether both come from one reading of one file, and can differ only in their roles."""
        return other is not None and self.rows is other.rows


def open_upload(name: str, content: bytes, options: Options = WORK_IT_OUT) -> Upload:
    """Read any table, even one with no usable label: only `dataset` insists on that."""
    table, decimals = choose_decimals(read_table(content, options), options.decimal)
    titles, renamed = names.unique(table.names)
    columns = tuple(guess_roles(table, titles, list(map(Values, table.columns, decimals))))
    label = next((k for k, column in enumerate(columns) if column.role == Role.LABEL), None)
    source = table.reading, table.format, table.sheets, table.rows
    return Upload(name, content, options, *source, columns, (*table.notes, *renamed), label)
