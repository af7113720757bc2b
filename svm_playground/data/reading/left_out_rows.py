"""Warnings about rows that were left out, each with the way to put them back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.reading.column import Column
from svm_playground.data.reading.values import NA_WORDS
from svm_playground.data.wording import count, in_rows, quoted

FEW = 5  # rows that only get a note


class LeftOutWarning(NamedTuple):
    warning: str
    options: Mapping[str, Any]  # that put the rows back; none if nothing can


def left_out_warnings(
    left_out: Sequence[int], label: Column | None, rows: Ints
) -> Iterator[LeftOutWarning]:
    if len(left_out) > FEW:
        yield LeftOutWarning(
            f"{count(len(left_out), 'row')} did not look like data, and were left out as titles, "
            f"comments or footers: {in_rows(left_out)}.",
            {"keep_rows": True},
        )
    if label is None or not FEW < label.missing < len(rows) or label.values.na == "missing":
        return
    absent = label.values.gaps if label.is_numeric else np.flatnonzero(label.levels.codes < 0)
    marks = {mark.lower() for mark in label.values.text(absent).unique().to_pylist()}
    may_be_class = bool(marks & NA_WORDS) and not label.is_numeric
    why = "NA was taken for a gap." if may_be_class else "They still get predictions."
    yield LeftOutWarning(
        f"{count(label.missing, 'row')} have no value in the label {quoted(label.name)}, and are "
        f"not trained or tested on. {why}",
        {"na": "value"} if may_be_class else {},
    )
