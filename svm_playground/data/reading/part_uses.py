"""Guessing what each of several files is for, by its name and its shape."""

import re
from collections.abc import Sequence

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.limits import MAX_CELLS, MAX_CLASSES
from svm_playground.data.reading.names import words
from svm_playground.data.reading.parts import (
    LABELS,
    NAMES,
    PREDICT,
    TEST,
    TRAINING,
    UNUSED,
    VALIDATION,
    FilePart,
)
from svm_playground.data.reading.table import Table

# These are matched against each word of a name, such as khan, xtest and csv.
PURPOSE_WORDS = {
    TRAINING: re.compile(r"\w*train\w*|[xy]?tr"),
    TEST: re.compile(r"(?!la|con|pro)\w*test\w*|[xy]?te|t"),
    VALIDATION: re.compile(r"[xy]?(val|valid|validation|dev|cv)[xy]?"),
}
LABEL_WORDS = re.compile(
    r"y(train|test|val\w*|tr|te)?|(train|test|val)y|\w*(label|target|class)\w*"
)
NAME_WORDS = re.compile(r"vocab\w*|\w*names|words|dictionary|columns|header")
NOT_DATA = re.compile(r"submission")  # A contest's sample answers are no true labels.


def purpose_named(name: str) -> str | None:
    """Return what the name of a sheet or of a matrix says that its rows are for."""
    return _purpose(words(name))


def names_labels(name: str) -> bool:
    return _says(LABEL_WORDS, words(name))


def guess_uses(parts: Sequence[FilePart]) -> list[str]:
    """Return a use for each part. No two have the same, unless they are not used."""
    common = set.intersection(*(set(words(part.name)) for part in parts))
    hints = {part: [word for word in words(part.name) if word not in common] for part in parts}
    left = [part for part in parts if not _says(NOT_DATA, hints[part])]
    doubtful = [part for part in left if _may_list_names(part, hints[part])]
    certain = _within_limit([part for part in left if part not in doubtful])
    widest = max((len(part.table.columns) for part in certain), default=0)
    lists = [part for part in doubtful if _says(NAME_WORDS, hints[part]) or _nearly(part, widest)]
    left = [part for part in left if part not in lists]
    labels = [part for part in left if _holds_labels(part.table, hints[part], widest)]
    tables = [part for part in left if part not in labels]
    if not tables:
        raise DataError("None of these files holds features. Add the one that does.")

    tables.sort(key=lambda part: -len(part.table.rows) * len(part.table.columns))
    main = min(
        tables, key=lambda part: [TRAINING, None, VALIDATION, TEST].index(_purpose(hints[part]))
    )
    found = {TRAINING: main}
    for part in sorted(tables, key=lambda part: not _purpose(hints[part])):
        if part is not main and (_purpose(hints[part]) or _has_columns_of(part.table, main.table)):
            found.setdefault(_purpose(hints[part]) or TEST, part)
    labels = [part for part in labels if not _is_legend(part.table, main.table)]
    labels.sort(key=lambda part: (not _purpose(hints[part]), not _says(LABEL_WORDS, hints[part])))
    for part in labels:
        if purpose := _owner(part, hints[part], found):
            found.setdefault(LABELS[purpose], part)
    for part in labels:  # The wrong file of labels is refused with both counts, and not overlooked.
        if _says(LABEL_WORDS, hints[part]) and part not in found.values():
            found.setdefault(LABELS[TRAINING], part)
    if TEST in found and LABELS[TEST] not in found and _lacks_label(found):
        found[PREDICT] = found.pop(TEST)
    if lists:
        found[NAMES] = min(lists, key=lambda part: abs(len(part.entries) - widest))
    uses = {part: use for use, part in found.items()}
    return [uses.get(part, UNUSED) for part in parts]


def _says(pattern: re.Pattern[str], hints: list[str]) -> bool:
    return any(map(pattern.fullmatch, hints))


def _purpose(hints: list[str]) -> str | None:
    return next((name for name, pattern in PURPOSE_WORDS.items() if _says(pattern, hints)), None)


def _nearly(part: FilePart, columns: int) -> bool:
    """A list may have a title, and may or may not name the label."""
    return abs(len(part.entries) - columns) <= 2


def _may_list_names(part: FilePart, hints: list[str]) -> bool:
    """The lines of a table are all different too, but they hold several cells."""
    if (
        _purpose(hints)
        or (_says(LABEL_WORDS, hints) and not _says(NAME_WORDS, hints))
        or not part.entries
    ):
        return False
    has_cells = sum(bool(re.search(r"[,;|\t]|\d +[-\d]", entry)) for entry in part.entries)
    is_short = max(map(len, part.entries)) < 100
    return _says(NAME_WORDS, hints) or (is_short and 2 * has_cells < len(part.entries))


def _within_limit(parts: list[FilePart]) -> list[FilePart]:
    cells = 0
    for part in parts:
        if (cells := cells + len(part.table.rows) * len(part.table.columns)) > MAX_CELLS:
            raise DataError(f"These files have more than {MAX_CELLS:,} cells. Use fewer rows.")
    return parts


def _holds_labels(table: Table, hints: list[str], widest: int) -> bool:
    """Labels stand in one line, or in one column that may have an id beside it."""
    width = len(table.columns)
    if len(table.rows) == 1 or (width <= 3 and _says(LABEL_WORDS, hints)):
        return True
    return width < widest and (width == 1 or (width == 2 and _has_id(table)))


def _has_id(table: Table) -> bool:
    return any(len(cells.unique()) == len(table.rows) for cells in table.columns)


def starts_with_id(table: Table) -> bool:
    return len(table.columns) > 1 and len(table.columns[0].unique()) == len(table.rows)


def _is_legend(table: Table, main: Table) -> bool:
    """Tell whether it only lists the classes, each of them once."""
    rows = len(table.rows)
    return (
        1 < rows <= min(MAX_CLASSES, len(main.rows) / 4)
        and len(table.columns[-1].unique()) == rows
        and starts_with_id(table)
    )


def _has_columns_of(table: Table, main: Table) -> bool:
    return len(set(main.names) ^ set(table.names)) <= 1


def _owner(labels: FilePart, hints: list[str], found: dict[str, FilePart]) -> str | None:
    """Return the purpose of the rows that these labels belong to.

    Labels that nearly fit are taken too, so that the user is told of the difference.
    """
    if purpose := _purpose(hints):
        return purpose if purpose in found else None
    size = len(labels.table.rows if len(labels.table.rows) > 1 else labels.table.columns)
    free = [purpose for purpose in LABELS if purpose in found and LABELS[purpose] not in found]
    gaps = {purpose: abs(len(found[purpose].table.rows) - size) for purpose in free}
    nearest = min(free, key=gaps.__getitem__, default=None)
    return nearest if nearest and gaps[nearest] <= size else None


def _lacks_label(found: dict[str, FilePart]) -> bool:
    main, test = found[TRAINING].table, found[TEST].table
    absent = set(main.names) - set(test.names)
    if LABELS[TRAINING] in found:
        return len(test.columns) <= len(main.columns)
    if declared := [k for k, role in main.declared.items() if role == Role.LABEL]:
        return main.names[declared[0]] in absent
    return len(absent) == 1
