"""A visitor's file, read as a table whose columns have roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.reading import names, pixels
from svm_playground.data.reading.archives import packed, several_files
from svm_playground.data.reading.arrow_helpers import as_text
from svm_playground.data.reading.assembly import Assembly, alone, written
from svm_playground.data.reading.column import PLAIN_ROLES, Column, Role
from svm_playground.data.reading.column_notes import column_notes
from svm_playground.data.reading.decimals import choose_decimals
from svm_playground.data.reading.decisions import Decision, decisions, questions
from svm_playground.data.reading.formats import read_table
from svm_playground.data.reading.label import guess_labels, is_named_label, may_be_no_label
from svm_playground.data.reading.left_out_rows import LeftOutWarning, left_out_warnings
from svm_playground.data.reading.limits import MAX_BYTES
from svm_playground.data.reading.misleading_data import label_warnings, near_twins
from svm_playground.data.reading.missing_codes import evident_codes
from svm_playground.data.reading.part_uses import purpose_named
from svm_playground.data.reading.parts import (
    LABELS,
    PREDICT,
    TEST,
    TRAINING,
    UNUSED,
    USES,
    VALIDATION,
    FilePart,
    PartUse,
)
from svm_playground.data.reading.roles import guess_roles, kind_of
from svm_playground.data.reading.spellings import with_answers_merged, with_twins_merged
from svm_playground.data.reading.table import WORK_IT_OUT, Options, Table
from svm_playground.data.reading.to_dataset import with_classes
from svm_playground.data.reading.values import NA_READINGS, Values, values_of
from svm_playground.data.wording import listed, quoted

__all__ = ["Column", "Options", "Role", "Upload", "open_upload"]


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
    file_notes: tuple[str, ...] = ()  # those notes that no change of role affects
    decimal_doubt: str = ""  # the one of them on numbers that could be read in two ways
    likely_labels: tuple[int, ...] = ()  # the best guess, and those that come close
    is_label_chosen: bool = False  # whether the visitor has said which it is, or that there is none
    left_out: Sequence[int] = ()  # rows that did not look like data
    usual: Options = WORK_IT_OUT  # how a related file was read
    parts: tuple[PartUse, ...] = ()  # the files that it was put together from, if there are several
    others: Mapping[str, "Upload"] = field(default_factory=dict)  # tables, by what they are for
    merged: tuple[str, ...] = ()  # the columns in which Y and Yes became one answer
    named_gaps: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by the visitor
    is_trimmed: bool = False  # whether its columns were chosen by how well they predict

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def label(self) -> int | None:
        return next((k for k, column in enumerate(self.columns) if column.role == Role.LABEL), None)

    @property
    def label_column(self) -> Column | None:
        return None if self.label is None else self.columns[self.label]

    @property
    def source(self) -> tuple[object, ...]:
        """Return a value that is equal for the same rows of the same file."""
        return self.content, self.reading.sheet, [part.use == TRAINING for part in self.parts]

    @property
    def test_file(self) -> "Upload | None":
        return self.others.get(TEST)

    @property
    def spare_sheets(self) -> list[str]:
        """Return the unused sheets whose names say that they are for testing or validation."""
        in_use = {table.reading.sheet for table in (self, *self.others.values())}
        spare = (name for name in self.sheets if name not in in_use)
        return [name for name in spare if purpose_named(name) in (TEST, VALIDATION)]

    def other_sheet(self, sheet: str) -> "Upload":
        options = Options(sheet=sheet, uses=alone(self.parts, TRAINING))
        return open_upload(sheet, self.content, options, self.reading)

    def with_other(self, purpose: str, table: "Upload | None") -> "Upload":
        """Give a purpose to another table, or to none. A table serves only one purpose."""
        source = None if table is None else table.source
        others = {p: t for p, t in self.others.items() if p != purpose and t.source != source}
        ended = {use for p in self.others.keys() - others.keys() for use in (p, LABELS.get(p))}
        parts = tuple(PartUse(name, UNUSED if use in ended else use) for name, use in self.parts)
        options = replace(self.options, uses=written(dict(parts))) if parts else self.options
        others |= {} if table is None else {purpose: table}
        return replace(self, others=others, parts=parts, options=options)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: k for k, name in enumerate(self.column_names)}

    @cached_property
    def _folded_positions(self) -> dict[str, int]:
        return {names.folded(name): k for name, k in reversed(self.positions.items())}

    def position_of(self, name: str) -> int | None:
        """Find the column with this name, or else the first whose name differs only by case or
        spaces.
        """
        return self.positions.get(name, self._folded_positions.get(names.folded(name)))

    def with_roles(self, roles: Mapping[int, Role]) -> "Upload":
        columns, label, is_chosen = list(self.columns), self.label, self.is_label_chosen
        for k, role in roles.items():
            is_chosen |= role == Role.LABEL or k == label
            if role == Role.LABEL and label is not None:
                columns[label] = replace(columns[label], role=columns[label].natural)
            columns[k] = replace(columns[k], role=Role(role))
            label = k if role == Role.LABEL else None if k == label else label
        return replace(self, columns=tuple(columns), is_label_chosen=is_chosen)

    def with_gap_marks(self, marks: Mapping[str, tuple[str, ...]]) -> "Upload":
        """Give some columns other values that stand for a gap. Words may then leave numbers."""
        columns = list(self.columns)
        for name in marks.keys() & self.positions.keys():
            old = columns[self.positions[name]]
            new = replace(old, values=replace(old.values, gap_marks=marks[name]))
            is_guessed = old.role == old.natural in (*PLAIN_ROLES, Role.IGNORED)
            if is_guessed and new.values.is_numeric != old.values.is_numeric:
                role = kind_of(new.values)
                new = replace(new, role=role, natural=role)
            columns[self.positions[name]] = new
        return replace(self, columns=tuple(columns), named_gaps={**self.named_gaps, **marks})

    def with_role(self, k: int, role: Role) -> "Upload":
        return self.with_roles({k: role})

    def with_label(self, k: int) -> "Upload":
        return self.with_role(k, Role.LABEL)

    def without_label(self) -> "Upload":
        k = self.label
        return self if k is None else self.with_role(k, self.columns[k].natural)

    def with_guessed_label(self, is_needed: bool = True) -> "Upload":
        """A task that needs no label uses a doubtful one as a feature. A choice always stands."""
        if self.is_label_chosen or not self.likely_labels:
            return self
        k = self.likely_labels[0]
        is_label = is_needed or not may_be_no_label(replace(self.columns[k], role=Role.LABEL))
        if is_label == (self.label == k):
            return self
        return replace(
            self.with_label(k) if is_label else self.without_label(), is_label_chosen=False
        )

    def read_again(self, options: Options, usual: Options | None = None) -> "Upload":
        """Read the file again with other options.

        A column that keeps its name also keeps a role that it was given.
        """
        upload = open_upload(self.name, self.content, options, usual or self.usual)
        upload = upload.with_gap_marks(self.named_gaps)
        if self.is_label_chosen and self.label is None:
            upload = upload.without_label()
        given = [c for c in self.columns if c.role not in (c.natural, Role.LABEL)]
        given += [self.label_column] if self.is_label_chosen and self.label_column else []
        places = upload.positions
        uses = {part.use for part in self.parts}
        added = {purpose: table for purpose, table in self.others.items() if purpose not in uses}
        upload = replace(upload, others={**added, **upload.others}, is_trimmed=self.is_trimmed)
        return upload.with_roles({places[c.name]: c.role for c in given if c.name in places})

    @cached_property
    def questions(self) -> tuple[Decision, ...]:
        return tuple(questions(self.columns))

    @cached_property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(decisions(self.columns, self.merged))

    @property
    def is_label_assumed(self) -> bool:
        label = self.label_column
        return bool(
            label and not (self.is_label_chosen or label.is_declared or is_named_label(label))
        )

    @cached_property
    def column_notes(self) -> tuple[str, ...]:
        return tuple(column_notes(self.columns, self.rows))

    @property
    def assembly_notes(self) -> list[str]:
        """Say what each of several files is used for."""
        order = sorted(self.parts, key=lambda part: list(USES).index(part.use))
        return [f"{USES[use]}: {quoted(name)}." for name, use in order]

    @property
    def notes(self) -> tuple[str, ...]:
        """Return what was assumed, filled in or left out."""
        notes, label = [*self.assembly_notes, *self.file_notes], self.label_column
        if label and self.is_label_assumed:
            notes.append(f"Assumed that {quoted(label.name)} is the label.")
        notes += [each.words for each in (*self.questions, *self.decisions)]
        return (*notes, *self.column_notes)

    @cached_property
    def left_out_warnings(self) -> tuple[LeftOutWarning, ...]:
        return tuple(left_out_warnings(self.left_out, self.label_column, self.rows))

    @cached_property
    def twin_warnings(self) -> tuple[str, ...]:
        return tuple(near_twins(self.columns, self.label_column))

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        doubts = label_warnings(self.columns, self.label_column) if self.label_column else ()
        return (*(each.warning for each in self.left_out_warnings), *self.twin_warnings, *doubts)

    @cached_property
    def has_na(self) -> bool:
        return any(column.values.has_na for column in self.columns if column.role != Role.ID)

    def cells(self, positions: Ints | slice, columns: int | None = None) -> pd.DataFrame:
        """Return these data rows as the file spells them, indexed by their numbers in the file.

        With a limit on the `columns`, they are for a page, which shows pixels as an image instead.
        """
        chosen = np.arange(len(self))[positions]
        at = pa.array(chosen)
        shown = [c for c in self.columns if columns is None or c.role != Role.PIXEL]
        text = {c.name: as_text(c.values.cells.take(at)) for c in shown[:columns]}
        return pd.DataFrame(
            {name: cells.to_pandas() for name, cells in text.items()}, range(len(chosen))
        ).set_axis(self.rows[chosen])

    def numbers(self, k: int) -> Floats:
        return self.columns[k].values.numbers

    @property
    def dataset(self) -> Dataset:
        """Return the table with its label as classes. It is put together anew each time."""
        return with_classes(self.columns, self.rows, self.notes)

    @cached_property
    def megabytes(self) -> float:
        """Estimate the memory that the table takes: its bytes, its cells, and two numbers for each
        cell.
        """
        cells = sum(column.values.cells.nbytes for column in self.columns)
        return (len(self.content) + cells + 16 * len(self) * len(self.columns)) / 1e6

    def is_same_reading(self, other: "Upload | None") -> bool:
        """Tell whether both come from one reading of one file, and differ only in their roles."""
        return other is not None and self.rows is other.rows


def open_upload(
    name: str, content: bytes, options: Options = WORK_IT_OUT, usual: Options = WORK_IT_OUT
) -> Upload:
    """Read any table, even one with no usable label: only `dataset` insists on that.

    `usual` is the `reading` of a related file. It settles what this one leaves in doubt.
    """
    assembly: Assembly | None
    if files := several_files(content):
        assembly = Assembly.of([FilePart(*file) for file in files.items()], options.uses)
    else:
        table = read_table(content, options, usual)
        if options.sheet or not (assembly := Assembly.of_sheets(content, table, options.uses)):
            return _with_roles_guessed(name, content, table, options, usual)
    upload = _with_roles_guessed(name, content, assembly.table(options, usual), options, usual)
    others = {}
    for file, use in assembly.parts:
        if use in (TEST, VALIDATION, PREDICT):
            alike = replace(options, sheet=None, first_row=None, uses=alone(assembly.parts, use))
            others[use] = open_upload(file, content, alike, upload.reading)
    return replace(upload, parts=assembly.parts, others=others)


def _with_roles_guessed(
    name: str, content: bytes, table: Table, options: Options, usual: Options
) -> Upload:
    if (na := options.na or usual.na or NA_READINGS[0]) not in NA_READINGS:
        raise DataError(f"NA cannot be read as {quoted(na)}. Choose from {listed(NA_READINGS)}.")
    table, marks = choose_decimals(table, options.decimal, usual)
    titles, renamed = names.unique(table.names)
    values = list(values_of(table.columns, marks, na))
    if options.merge_twins:
        values = [with_twins_merged(each) for each in values]
        renamed = [*renamed, "Words that are spelt nearly alike were merged, as you asked."]
    as_written = values
    values = [
        with_answers_merged(each) if options.merge_twins is not False else each for each in values
    ]
    merged = tuple(
        name for name, a, b in zip(titles, as_written, values, strict=True) if a is not b
    )
    values = [_settled(each, options.day_first) for each in values]
    columns = tuple(guess_roles(table, titles, values))
    declared = [k for k, role in table.declared.items() if role == Role.LABEL]
    reading = replace(table.reading, na=na, merge_twins=options.merge_twins)
    if (run := pixels.numbers_in_a_row(columns, next(iter(declared), None))) or options.image_width:
        by_column = table.format == "MATLAB" if options.by_column is None else options.by_column
        columns, width = pixels.with_pixels(columns, run, options.image_width, by_column)
        reading = replace(reading, image_width=width, by_column=by_column if width else None)
    doubts = (c.values.as_dates for c in columns if c.role == Role.DATE)
    reading = replace(reading, day_first=next((d.day_first for d in doubts if d.doubtful), None))
    source = reading, table.format, table.sheets, table.rows
    upload = Upload(
        name, content, options, *source, columns, (*table.notes, *renamed), table.decimal_doubt
    )
    likely = tuple(declared or guess_labels(columns))
    upload = replace(
        upload, likely_labels=likely, left_out=table.left_out, usual=usual, merged=merged
    )
    return upload.with_guessed_label()


def open_path(path: Path, options: Options = WORK_IT_OUT, usual: Options = WORK_IT_OUT) -> Upload:
    return open_upload(*_file_at(path), options, usual)


def open_paths(paths: Sequence[Path]) -> Upload:
    return open_upload(*packed([*map(_file_at, paths)]))


def _file_at(path: Path) -> tuple[str, bytes]:
    """A file that is too large is not read to its end."""
    with path.open("rb") as file:
        return path.name, file.read(MAX_BYTES + 1)


def _settled(values: Values, day_first: bool | None) -> Values:
    """Return the values with any evident code for "missing", and any given order of dates."""
    if codes := evident_codes(values):
        return replace(values, gap_marks=codes)
    return (
        values if day_first is None or values.is_numeric else replace(values, day_first=day_first)
    )


def upload_of(table: pd.DataFrame) -> Upload:
    """Wrap a DataFrame, so that its names and categories are matched as a file's are."""
    columns = []
    for name, cells in table.items():
        if pd.api.types.is_float_dtype(cells):
            values = pa.array(cells.to_numpy(float, na_value=np.nan), from_pandas=True)
        else:
            values = pa.array(cells.astype("str").fillna("").tolist(), pa.string())
        columns.append(Column(str(name), Role.IGNORED, Role.IGNORED, Values(values)))
    rows = np.arange(1, len(table) + 1)
    return Upload("", b"", Options(), Options(), "DataFrame", (), rows, tuple(columns))
