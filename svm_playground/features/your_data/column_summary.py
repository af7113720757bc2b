"""A table with one line for each column: its role, its spread, and what was done to it."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from svm_playground.data.reading import numerals
from svm_playground.data.reading.arrow_helpers import spread
from svm_playground.data.reading.column import Column, Role
from svm_playground.data.reading.column_notes import why_left_out
from svm_playground.data.reading.decisions import limits_in
from svm_playground.data.reading.values import Values
from svm_playground.data.texts import words_in
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, listed, number
from svm_playground.model.split import Split

BARS, MOST_DRAWN = 16, 1000  # in a histogram, and columns that get one
MOST_IMAGES = 300  # in the histogram of the pixels
GAP_MARKS, SEPARATOR = "Also a gap", ";"


def lines_of(upload: Upload) -> list[list[Column]]:
    """Return the columns of each line. All the pixels of an image share one."""
    lines: dict[object, list[Column]] = {}
    for column in upload.columns:
        lines.setdefault(column.role == Role.PIXEL or column.name, []).append(column)
    return list(lines.values())


def summary(upload: Upload, split: Split | None) -> pd.DataFrame:
    """`split` holds the data of the present model, if there is one."""
    in_model, lines = _in_model(split) if split else {}, []
    for k, own in enumerate(lines_of(upload)):
        column = _as_one(own)
        bars, least, greatest = _spread(column) if k < MOST_DRAWN else ([], "", "")
        marks = f"{SEPARATOR} ".join(column.values.gap_marks or ())
        done = [*_in_reading(upload, column), *in_model.get(own[0].name, ())]
        if split and column.is_used and own[0].name not in in_model:
            done.append("not in this model")
        lines.append(
            (
                column.name,
                column.role.value,
                bars,
                least,
                greatest,
                column.missing,
                marks,
                ", ".join(done),
            )
        )
    titles = [
        "Column",
        "Role",
        "Histogram",
        "Least",
        "Greatest",
        "Gaps",
        GAP_MARKS,
        "What was done",
    ]
    table = pd.DataFrame(lines, columns=titles)
    if any(descriptions := [own[0].description for own in lines_of(upload)]):
        table.insert(2, "Described as", descriptions)
    return table


def marks_in(text: str | None, decimal: str) -> tuple[str, ...]:
    """Read what was typed under `GAP_MARKS`. Numbers get the one spelling that marks have."""
    commas = "" if decimal == "," else r"|,(?!\d{3}\b)"
    parts = [
        part.strip() for part in re.split(rf"{SEPARATOR}|,\s{commas}", text or "") if part.strip()
    ]
    numbers = numerals.parse(
        pa.array(parts, pa.string()), decimal if "," in "".join(parts) else "."
    )
    return tuple(
        part if np.isnan(x) else numerals.spelled(x) for part, x in zip(parts, numbers, strict=True)
    )


def _as_one(columns: list[Column]) -> Column:
    """Join the values of an image's pixels, in a few hundred of its rows."""
    if len(columns) == 1:
        return columns[0]
    rows = spread(len(columns[0].values), MOST_IMAGES)
    numbers = np.concatenate([column.values.numbers[rows] for column in columns])
    ends = [each(c.values.numbers) for c in columns for each in (np.nanmin, np.nanmax)]
    gaps = np.full(sum(column.missing for column in columns), np.nan)
    values = Values(pa.array(np.r_[numbers[~np.isnan(numbers)], ends, gaps]))
    return replace(columns[0], name=f"{columns[0].name} to {columns[-1].name}", values=values)


def _spread(column: Column) -> tuple[list[int], str, str]:
    """Return a histogram, with the least and the greatest value. Words count from the commonest."""
    if column.role == Role.DATE:
        known = pd.DatetimeIndex(column.values.as_dates.moments).dropna()
        values, ends = (
            known.asi8.astype(float),
            [str(end)[:10] for end in (known.min(), known.max())],
        )
    elif column.is_numeric:
        values = np.delete(column.values.numbers, column.values.gaps)
        ends = [number(end(values), 6) for end in (np.min, np.max) if len(values)]
    elif column.role == Role.TEXT:
        values = np.array([len(words_in(text)) for text in column.values.sample.to_pylist()])
        return np.histogram(values, BARS)[0].tolist(), "", ""
    else:
        sizes = np.bincount(column.levels.codes + 1)[1:]
        return np.sort(sizes)[::-1][:BARS].tolist(), "", ""
    if not len(values):
        return [], "", ""
    places = (values / 2 - values.min() / 2) / (np.ptp(values / 2) or 1)  # Halves cannot overflow.
    is_few = column.values.is_whole and np.ptp(values / 2) < BARS  # Each whole number gets a bar.
    return (
        np.histogram(places, int(np.ptp(values)) + 1 if is_few else BARS, (0, 1))[0].tolist(),
        ends[0],
        ends[1],
    )


def _in_reading(upload: Upload, column: Column) -> Iterator[str]:
    if reason := why_left_out(column):
        yield f"left out {reason}"
    if column.name in upload.merged:
        yield "spellings merged"
    if column.is_numeric and limits_in(column):
        yield "limits read as numbers"
    if column.date_parts:
        yield f"gives {listed(column.date_parts)}"
    if column.role == Role.CATEGORY:
        yield f"{column.distinct:,} categories" + (" and one for gaps" if column.missing else "")
    if column.role == Role.LABEL:
        yield "predicted" + (f", without {count(column.missing, 'row')}" if column.missing else "")


def _in_model(split: Split) -> dict[str, list[str]]:
    data, numbers = split.data, split.preparation.numbers
    done: dict[str, list[str]] = {name: [] for name in data.columns}
    gappy = set(np.flatnonzero(np.isnan(data.X).any(axis=0)).tolist())
    marked = set(split.preparation.gaps.columns.tolist())
    for k, fill, floor in zip(
        numbers.columns.tolist(), numbers.fill, numbers.log_floor, strict=True
    ):
        steps = {
            f"gaps filled with {number(fill, 4)}{' and marked' * (k in marked)}": k in gappy,
            "logarithm": floor,
            "standardised": split.standardised,
        }
        done[data.features[k].column] += [words for words, is_done in steps.items() if is_done]
    for k in data.pixels[:1]:
        height, width = split.preparation.pixels.shape
        done[data.features[k].name] += [
            f"an image of {width} × {height}",
            *["one shared scale"] * split.standardised,
        ]
    for k, words in zip(data.text_columns, split.preparation.words.vocabularies, strict=True):
        done[data.features[k].name].append(f"TF-IDF of {count(len(words), 'word')}")
    return done | {data.label: ["through its logarithm"] if split.level.log_floor else []}
