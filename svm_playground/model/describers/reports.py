"""The forms in which a task describes a fit. All their text is plain, and a page escapes it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import named
from svm_playground.data.grouping import RANDOM
from svm_playground.data.wording import count
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split

NO_TEST = "No test set"
SUPPORT_NOTE = "These rows alone shape the model, each with its weight alpha."


class Number(NamedTuple):
    label: str
    value: str
    help: str | None = None
    note: str = ""  # a smaller line beneath
    is_poor: bool = False  # whether it fails to beat the baseline in its note
    range: str = ""  # how far it could be off, such as "15 of 16, plausibly 72 to 99%"
    is_detail: bool = False  # whether only an expert wants it


class Sentence(NamedTuple):
    """Its first part is shown in bold."""

    lead: str
    rest: str

    def __str__(self) -> str:
        return f"{self.lead} {self.rest}".lstrip()


@dataclass(frozen=True, eq=False)
class ScoreReport:
    numbers: list[Number]
    caption: str
    warning: str = ""
    by_class: pd.DataFrame | None = None
    meanings: dict[str, str] = field(default_factory=dict)  # of that table's columns
    note: str = ""  # beneath it


@dataclass(frozen=True, eq=False)
class RowReport:
    summary: Sentence
    findings: pd.DataFrame  # starting with the column "row"
    file_name: str
    caption: str = ""


class ScriptParts(NamedTuple):
    """This holds a task's own lines in an exported script. What they print is plain ASCII."""

    targets: str  # makes y
    predict: str  # works out the answers
    score: str  # prints the score of {Side} on {rows}
    text_columns: str = "CATEGORIES"  # are read as text
    scaled_target: str = ""  # makes the SVM train on a standardised label

    def uses(self, constant: str) -> bool:
        """Tell whether y is made from a constant, such as LABEL."""
        return constant in self.targets


def held_out_help(split: Split) -> str:
    if split.is_test.any():
        return f"On the {count(split.is_test.sum(), 'hollow point')}, which training never saw."
    if split.is_drawn:
        return "Points that you draw always train, so none are held out."
    return (
        "No points are held out. Set a test share under “Split and scaling”. "
        "Points that you draw always train."
    )


def scored_on(split: Split) -> str:
    """Write a sentence that says which rows the scores are of."""
    if not split.is_test.any():
        return f"On {count(len(split.train), 'training row')}."
    rows = count(split.is_test.sum(), "test row")
    if split.data.split_kind == RANDOM or not split.tested_on:
        return f"On {rows}, which training never saw."
    return f"Tested {split.tested_on}: {rows}."


def support_count(fit: Fit) -> Number:
    return Number(
        "Support vectors",
        f"{len(fit.support):,} of {len(fit.split.train):,}",
        "The ringed training points, with alpha > 0. They alone shape the model. "
        "A bold ring lies exactly on a margin or an edge, and a thin one has crossed it.",
    )


def support_report(fit: Fit, findings: pd.DataFrame, note: str = "") -> RowReport:
    rest = f"{len(findings):,} of {len(fit.split.train):,} training rows."
    summary = Sentence("Support vectors:", rest)
    return RowReport(summary, findings, "support_vectors.csv", SUPPORT_NOTE + note)


def worst_report(title: str, findings: pd.DataFrame, badness: Floats, is_bad: Bools) -> RowReport:
    """`findings` has a row for every point."""
    order = np.argsort(-badness, kind="stable")
    rest = f"{is_bad.sum():,} of {len(is_bad):,} rows, worst first."
    summary = Sentence(f"{title}:", rest)
    return RowReport(summary, findings.iloc[order[is_bad[order]]], "worst_rows.csv")


def row_findings(split: Split, points: Ints | slice = slice(None), **values: Any) -> pd.DataFrame:
    """Return some points' row numbers, whether they train or test, and further columns."""
    sets = named(("training", "test"), split.is_test[points])
    return pd.DataFrame({"row": split.data.rows[points], "set": sets} | values)
