"""Notes on what the columns' roles mean for the data."""

from collections.abc import Iterator, Sequence

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.reading import numerals
from svm_playground.data.reading.arrow_helpers import matches
from svm_playground.data.reading.column import NUMBER_ROLES, Column, Role
from svm_playground.data.reading.limits import MAX_CLASSES
from svm_playground.data.reading.values import Values
from svm_playground.data.wording import SHOWN, count, left_out, listed, quoted

REASONS = {
    Role.ID: "as an id",
    Role.DATE: "as a date that gives nothing to learn from",
    Role.CONSTANT: "because the value never changes",
    Role.EMPTY: "as empty",
    Role.IGNORED: "as names, codes or too many categories",
}


def column_notes(columns: Sequence[Column], rows: Ints) -> Iterator[str]:
    for column in columns:
        if column.role == Role.LABEL:
            yield from _label_notes(column, rows)
    unused: dict[str, list[str]] = {}
    for column in columns:
        if reason := why_left_out(column):
            unused.setdefault(reason, []).append(quoted(column.name))
    for reason, names in unused.items():
        yield f"Left out {count(len(names), 'column')} {reason}: {listed(names)}."

    numbers = [column for column in columns if column.role in NUMBER_ROLES]
    for column in numbers:
        yield from stray_notes(column.name, column.values, rows)
    if signed := [quoted(c.name) for c in numbers if c.values.has_signs]:
        yield f"Dropped the currency or percent signs in {listed(signed)}: $45 or 45% is 45."
    if infinite := {c.name: n for c in numbers if (n := c.values.infinities)}:
        yield f"Infinite values count as missing: {tally(infinite)}."
    if gaps := {c.name: n for c in numbers if (n := c.missing)}:
        yield gap_note(gaps)
    if blanks := {c.name: n for c in columns if c.role == Role.CATEGORY and (n := c.missing)}:
        yield f"A gap is a category of its own: {tally(blanks)}."


def why_left_out(column: Column) -> str:
    """Return words that can follow "left out", or none for a column that is used."""
    if column.role not in REASONS or column.is_used:
        return ""
    if column.role not in (column.natural, Role.DATE):
        return "as you asked"
    return "as the file declares" if column.is_declared else REASONS[column.role]


def gap_note(gaps: dict[str, int]) -> str:
    cells = count(sum(gaps.values()), "missing cell")
    return f"{cells} will be filled in from the training rows: {tally(gaps)}."


def tally(counts: dict[str, int]) -> str:
    parts = [f"{number:,} in {quoted(name)}" for name, number in counts.items()]
    if others := list(counts.values())[SHOWN:]:
        parts[SHOWN:] = [f"{sum(others):,} in {count(len(others), 'other column')}"]
    return listed(parts, shown=len(parts))


def stray_notes(name: str, values: Values, rows: Ints) -> Iterator[str]:
    if len(strays := values.strays):
        words = values.text(strays[:SHOWN]).to_pylist()
        found = [f"{quoted(word)} in row {rows[k]}" for word, k in zip(words, strays, strict=False)]
        yield f"Not a number in {quoted(name)}, so missing: {listed(found, len(strays))}."


def _label_notes(label: Column, rows: Ints) -> Iterator[str]:
    if label.missing:
        absent = np.flatnonzero(label.levels.codes < 0)
        marks = [quoted(mark) for mark in label.values.text(absent).unique().to_pylist() if mark]
        why = " with no label" + (f" (marked {listed(marks)})" if marks else "")
        yield from left_out(rows[absent], "row", why)
    if label.is_numeric and label.distinct <= MAX_CLASSES:
        yield from _spelling_notes(label.values)
    if not label.is_numeric and label.values.na == "guess":
        names = label.levels.names
        for name in names.filter(matches(names, "(?i)^(na|none)$")).to_pylist():
            yield f"Assumed that {quoted(name)} is a class, not a missing label."


def _spelling_notes(label: Values) -> Iterator[str]:
    """Yield notes on the numbers that the label writes in several ways."""
    cells, _ = label.encoded()
    names, numbers = (
        numerals.class_names(cells, label.decimal),
        numerals.parse(cells, label.decimal),
    )
    classes: dict[float, dict[str, list[str]]] = {}
    for cell, name, number in zip(cells.to_pylist(), names, numbers.tolist(), strict=True):
        classes.setdefault(number, {}).setdefault(name, []).append(quoted(cell))
    merged = [listed(ways) for one in classes.values() for ways in one.values() if len(ways) > 1]
    apart = [listed([*map(quoted, one)]) for one in classes.values() if len(one) > 1]
    if merged:
        yield f"Read labels that are the same number as one class: {'; '.join(merged[:SHOWN])}."
    if apart:
        yield (
            f"Read labels whose zeros differ as different classes: {'; '.join(apart[:SHOWN])}. "
            "If they are one, write them alike in the file."
        )
