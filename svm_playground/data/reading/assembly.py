"""Putting one table together from several files: its rows, their labels and the columns' names."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.archives import MOST_FILES
from svm_playground.data.reading.arrow_helpers import as_text
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.part_uses import guess_uses, names_labels, starts_with_id
from svm_playground.data.reading.parts import (
    LABELS,
    NAMES,
    PREDICT,
    TRAINING,
    UNUSED,
    USES,
    FilePart,
    PartUse,
)
from svm_playground.data.reading.separators import BLANKS
from svm_playground.data.reading.table import WORK_IT_OUT, Options, Table
from svm_playground.data.wording import count, quoted

NO_NAME = re.compile(r"(?i)|x|0|[vx]1|column \d+")  # what a program calls a column that has none


def written(uses: Mapping[str, str]) -> str:
    """Return the uses of the files, by their names, as a value for `Options.uses`."""
    return ",".join(uses.values())


def alone(parts: tuple[PartUse, ...], purpose: str) -> str | None:
    """Return the uses that give only the table for this purpose, with its labels and names."""
    kept = {purpose: TRAINING, LABELS.get(purpose): LABELS[TRAINING], NAMES: NAMES}
    return written({name: kept.get(use, UNUSED) for name, use in parts}) or None


@dataclass(frozen=True)
class Assembly:
    parts: tuple[PartUse, ...]
    by_use: Mapping[str, FilePart]

    @classmethod
    def of(cls, parts: list[FilePart], asked: str | None) -> "Assembly":
        uses = asked.split(",") if asked else guess_uses(parts)
        _check(uses, len(parts))
        named = tuple(map(PartUse, (part.name for part in parts), uses))
        return cls(named, dict(zip(uses, parts, strict=True)))

    @classmethod
    def of_sheets(cls, content: bytes, table: Table, asked: str | None) -> "Assembly | None":
        """Take a workbook's sheets as files, but only if one holds the labels of another."""
        if table.format != "Excel" or not 1 < len(table.sheets) <= MOST_FILES:
            return None
        parts = [FilePart(sheet, content, sheet) for sheet in sorted(table.sheets)]
        if asked:
            return cls.of(parts, asked)
        with suppress(DataError):
            if any(map(names_labels, table.sheets)):
                assembly = cls.of(parts, None)
                assembly.table(WORK_IT_OUT, WORK_IT_OUT)  # The labels have to fit.
                return assembly if LABELS[TRAINING] in assembly.by_use else None
        return None

    def table(self, options: Options, usual: Options) -> Table:
        """Return the training rows, with their labels and the names."""
        main, how = self.by_use[TRAINING], replace(options, uses=None)
        table = main.table if how == usual == WORK_IT_OUT else main.read(how, usual)
        if labels := self.by_use.get(LABELS[TRAINING]):
            table = _with_labels(table, main.name, labels)
        elif rows := self.by_use.get(PREDICT):
            table = _with_absent_column_as_label(table, rows.table)
        if names := self.by_use.get(NAMES):
            table = _with_names(table, main.name, names)
        return replace(table, reading=replace(table.reading, uses=written(dict(self.parts))))


def _check(uses: list[str], files: int) -> None:
    if len(uses) != files or not USES.keys() >= set(uses):
        raise DataError(f"Each of the {files} files needs a use.")
    if TRAINING not in uses:
        raise DataError(f"No file is used for {quoted(USES[TRAINING])}. Choose one.")
    for use in uses:
        if use != UNUSED and uses.count(use) > 1:
            raise DataError(f"Several files are used for {quoted(USES[use])}. Choose only one.")
    for rows, labels in LABELS.items():
        if labels in uses and rows not in uses:
            raise DataError(f"{quoted(USES[labels])} need a file of {quoted(USES[rows])} too.")


def _label_table(part: FilePart) -> Table:
    """Return the labels as the last column, with any ids as the first."""
    labels = part.table
    if len(labels.columns) == 2 and len(labels.columns[0].unique()) < len(labels.rows):
        labels = replace(labels, names=labels.names[::-1], columns=labels.columns[::-1])
    is_plain = len(labels.columns) == 1 or (len(labels.columns) == 2 and starts_with_id(labels))
    if len(labels.rows) > 1 and not is_plain:
        if labels.reading.separator != BLANKS:
            raise DataError(
                f"{quoted(part.name)} has {len(labels.columns):,} columns, so it cannot be the "
                "labels. Keep one column, with or without an id beside it."
            )
        if not starts_with_id(labels):  # The classes have spaces.
            return part.read(Options(separator=","), WORK_IT_OUT)
        raise DataError(f"The classes in {quoted(part.name)} have spaces. Save it with commas.")
    if starts_with_id(labels) and not labels.reading.header and 1 in labels.left_out:
        return part.read(Options(header=True, first_row=2), WORK_IT_OUT)  # The id has no name.
    return labels


def _with_labels(table: Table, name: str, part: FilePart) -> Table:
    labels, notes = _label_table(part), list[str]()
    title, cells = labels.names[-1], labels.columns[-1]
    if len(labels.rows) == 1:
        title, cells = "", pa.concat_arrays([as_text(cell) for cell in labels.columns])
    elif len(cells) == len(table.rows) + 1 and table.reading.header and cells[0].as_py() == "0":
        cells = cells[1:]  # pandas writes 0 as the name of a column that has none.
        notes.append(f"Assumed that the first 0 in {quoted(part.name)} is its header.")
    if len(cells) != len(table.rows):
        raise DataError(
            f"{quoted(name)} has {count(len(table.rows), 'row')}, but {quoted(part.name)} has "
            f"{count(len(cells), 'label')}. Each row needs one label. Check that the two files "
            "belong together, and that neither has lost a line."
        )
    if len(labels.rows) > 1 and starts_with_id(labels):
        places = _places_by_id(table, name, labels, part.name)
        cells = cells if places is None else labels.columns[-1].take(places)
        how = "their order, since the ids differ" if places is None else "their ids"
        notes.append(f"Matched the labels in {quoted(part.name)} to the rows by {how}.")
    return replace(
        table,
        names=[*table.names, "label" if NO_NAME.fullmatch(title.strip()) else title],
        columns=[*table.columns, cells],
        notes=(*table.notes, *notes),
        declared={
            **{k: role for k, role in table.declared.items() if role != Role.LABEL},
            len(table.names): Role.LABEL,
        },
    )


def _places_by_id(table: Table, name: str, labels: Table, labels_name: str) -> pa.Array | None:
    """Return the place of each row's own id among the labels, if both files have the same ids.

    They are in the column of the same name, or else in the first one.
    """
    key = labels.names[0]
    is_named = bool(key and labels.reading.header) and key in table.names
    own = table.columns[list(table.names).index(key) if is_named else 0]
    places = pc.index_in(_plain_ids(own), _plain_ids(labels.columns[0]))
    if not places.null_count and len(places.unique()) == len(places):
        return places
    if not is_named:
        return None
    raise DataError(
        f"The ids in {quoted(key)} are not the same in {quoted(name)} and {quoted(labels_name)}. "
        "Check that the two files belong together."
    )


def _plain_ids(ids: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_trim_whitespace(as_text(ids)), r"^(\d+)\.0+$", r"\1")


def _with_absent_column_as_label(table: Table, to_predict: Table) -> Table:
    """The one column that the rows to predict lack is what they are to be given."""
    absent = set(table.names) - set(to_predict.names)
    if len(absent) != 1 or not table.reading.header or Role.LABEL in table.declared.values():
        return table
    label = list(table.names).index(absent.pop())
    return replace(table, declared={**table.declared, label: Role.LABEL})


def _with_names(table: Table, name: str, part: FilePart) -> Table:
    """The list names every column, or else every column but the label."""
    everyone = range(len(table.names))
    features = [k for k in everyone if table.declared.get(k) != Role.LABEL]
    for places in (features, everyone):
        if found := part.names_for(len(places)):
            given = dict(zip(places, found, strict=True))
            return replace(table, names=[given.get(k, table.names[k]) for k in everyone])
    raise DataError(
        f"{quoted(name)} has {count(len(features), 'column')}, but {quoted(part.name)} lists "
        f"{count(len(part.entries), 'name')}. Give one name for each column, one to a line."
    )
