"""What the reader decided about the columns, each with the change that decides otherwise."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from svm_playground.data.reading.column import PLAIN_ROLES, Column, Role
from svm_playground.data.reading.missing_codes import doubtful_codes
from svm_playground.data.wording import listed, quoted

MOST_SEARCHED = 200  # A wider table is seldom filled in by hand, and is not searched for doubts.
NAMED = 2  # columns in one line


@dataclass(frozen=True)
class Decision:
    words: str
    button: str = "Undo"
    roles: Mapping[str, Role] = field(default_factory=dict)
    gap_marks: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)


def questions(columns: Sequence[Column]) -> Iterator[Decision]:
    """Yield the doubts that only the user can settle."""
    yield from _on_day_and_month(columns, is_answered=False)
    undecided = [c for c in columns if c.role == Role.NUMBER and c.values.gap_marks is None]
    searched = undecided if len(columns) <= MOST_SEARCHED else []
    if codes := {c.name: found for c in searched if (found := doubtful_codes(c.values))}:
        words = f"Does {_marks(codes, 'or')} mean “not measured” in {few_names(codes)}?"
        yield Decision(words, "Read as gaps", gap_marks=codes)


def decisions(columns: Sequence[Column], merged: Sequence[str]) -> Iterator[Decision]:
    """`merged` names the columns in which Y and Yes became one answer."""
    used = [c for c in columns if c.role in (*PLAIN_ROLES, Role.LABEL)]
    if places := [c.pixel for c in columns if c.pixel and c.role == Role.PIXEL]:
        height, width = (max(each) + 1 for each in zip(*places, strict=True))
        words = f"Read {len(places):,} columns as an image of {width} × {height} pixels."
        yield Decision(words, options={"image_width": 0})
    if texts := [c.name for c in columns if c.role == c.natural == Role.TEXT]:
        words = f"Read {few_names(texts)} as free text, to learn from the words."
        yield Decision(words, "Leave out", roles=dict.fromkeys(texts, Role.IGNORED))
    if marks := {c.name: c.values.gap_marks for c in used if c.values.gap_marks}:
        words = f"Read {_marks(marks, 'and')} as a gap in {few_names(marks)}."
        yield Decision(words, gap_marks=dict.fromkeys(marks, ()))
    if limits := {c.name: found for c in used if c.is_numeric and (found := limits_in(c))}:
        first = next(iter(limits.values()))[0]
        words = f"Read cells such as {quoted(first)} as their limits, in {few_names(limits)}."
        gaps = {name: (*marks.get(name, ()), *found) for name, found in limits.items()}
        yield Decision(words, "Read as gaps", gap_marks=gaps)
    yield from _on_day_and_month(columns, is_answered=True)
    if merged:
        words = f"Read spellings such as Y and Yes as one answer, in {few_names(merged)}."
        yield Decision(words, options={"merge_twins": False})
    if codes := [
        c.name for c in used if c.role == c.natural == Role.CATEGORY and c.values.is_numeric
    ]:
        words = f"Read the numbers in {few_names(codes)} as categories."
        yield Decision(words, roles=dict.fromkeys(codes, Role.NUMBER))
    if dates := [c.name for c in columns if c.date_parts]:
        words = f"Took the dates in {few_names(dates)} apart, to learn from."
        yield Decision(words, "Leave out", roles=dict.fromkeys(dates, Role.IGNORED))


def limits_in(column: Column) -> list[str]:
    """Return the different cells such as "<1.0" that count as their limits."""
    values = column.values
    cells = values.text(values.limits).unique() if len(values.limits) else None
    return cells.filter(~values.are_marked(cells)).to_pylist() if cells else []


def _on_day_and_month(columns: Sequence[Column], is_answered: bool) -> Iterator[Decision]:
    """The first doubtful column speaks for all, since a file has one order."""
    doubtful = (c for c in columns if c.role == Role.DATE and c.values.as_dates.doubtful)
    if (column := next(doubtful, None)) and is_answered == (column.values.day_first is not None):
        _, day_first, cell = column.values.as_dates
        words = f"Read {quoted(cell)} in {quoted(column.name)} as {_day(cell, day_first)}."
        words += "" if is_answered else f" Is it {_day(cell, not day_first)}?"
        yield Decision(words, "Swap them", options={"day_first": not day_first})


def _day(cell: str, day_first: bool) -> str:
    date = pd.to_datetime(cell, format="mixed", dayfirst=day_first, errors="coerce")
    return "no date" if pd.isna(date) else f"{date.day} {date.month_name()}"


def _marks(by_column: Mapping[str, Sequence[str]], link: str) -> str:
    marks = dict.fromkeys(mark for each in by_column.values() for mark in each)
    return listed([quoted(mark) for mark in marks], shown=3).replace("” and “", f"” {link} “")


def few_names(names: Mapping[str, Any] | Sequence[str]) -> str:
    return listed([quoted(name) for name in names], shown=NAMED + (len(names) == NAMED + 1))
