"""The one form that all data takes."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.grouping import RANDOM, TIME, Grouping
from svm_playground.data.texts import NO_TEXTS, Texts

CLASSIFY, REGRESS, OUTLIERS = "classify", "regress", "outliers"
PERIODS = 8
BLANK = "(blank)"  # the category of a gap
MEDIAN = "median"  # in place of the value to cut at


class DataError(ValueError):
    """This is data that cannot be used. The message names the cause and the next step."""


class DatePart(NamedTuple):
    """This says which part of which column of dates a feature is."""

    column: str
    part: str
    day_first: bool


@dataclass(frozen=True)
class Feature:
    name: str
    categories: tuple[str, ...] = ()  # empty for a number
    gap_marks: tuple[str, ...] | None = None  # With None, each file is searched for its own.
    date: DatePart | None = None
    is_text: bool = False
    pixel: tuple[int, int] | None = None  # its row and its column in an image

    @property
    def is_number(self) -> bool:
        """Tell whether it is a measurement of its own, which can be an axis."""
        return not (self.categories or self.is_text or self.pixel)

    @property
    def column(self) -> str:
        """Return the name of the table's column that it comes from."""
        return self.date.column if self.date else self.name


class Question(NamedTuple):
    """This says how the classes were made from the label, unless each of its values is one."""

    members: tuple[tuple[str, ...], ...] = ()  # the label's values in each class
    cut: float | None = None  # A label above it is of the second class.


class SecondFile(NamedTuple):
    """This is the file that the test rows come from."""

    name: str
    offset: int  # is added to its rows' numbers, which puts them after all the others


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats  # NaN for a gap. A category is its position in `categories`, and a text its key.
    y: Ints  # positions in `classes`. Without classes, it only sorts rows into strata to split by.
    features: tuple[Feature, ...]
    classes: tuple[str, ...]
    rows: Ints  # each point's number in its source, counted from 1
    label: str = "class"
    is_real: bool = True  # False for a toy, whose coordinates are plain geometry
    notes: tuple[str, ...] = ()  # what was filled in or left out on the way here
    task: str = CLASSIFY  # the name of the task that it was put together for
    target: Floats | None = None  # the numbers to predict, for regression
    question: Question = Question()  # noqa: RUF009
    test_file: SecondFile | None = None
    grouping: Grouping | None = None  # Only an upload has one.
    giveaways: tuple[str, ...] = ()  # the columns that hold a numeric label in another form
    log_columns: bool = False  # whether a model sees badly skewed columns as logarithms
    log_label: bool = False  # the same, for a badly skewed target
    texts: Texts = field(default_factory=lambda: NO_TEXTS, repr=False)

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def fingerprint(self) -> str:
        names = self.features, self.classes, self.label, self.task, self.question, self.test_file
        choices = self.grouping and self.grouping.choice, self.log_columns, self.log_label
        digest = hashlib.sha256(repr((names, choices)).encode())
        for array in (self.X, self.y, self.rows, self.values, self.units):
            digest.update(np.ascontiguousarray(array).tobytes())
        return digest.hexdigest()

    @property
    def split_kind(self) -> str:
        return self.grouping.kind if self.grouping else RANDOM

    @cached_property
    def units(self) -> Ints:
        """Rows with the same number here are never parted by a split."""
        return self.grouping.units_of(self.rows) if self.grouping else np.arange(len(self))

    def draws(self, points: Bools | Ints | slice = slice(None)) -> Ints:
        """Return the independent draw that each of some rows is part of, counted from 0.

        In time that is one of a few periods, since one moment resembles the next.
        """
        values, draws = np.unique(self.units[points], return_inverse=True)
        is_long = self.split_kind == TIME and len(values) > PERIODS
        return draws * PERIODS // len(values) if is_long else draws

    @property
    def columns(self) -> list[str]:
        """Return the names of the table's columns that the features come from."""
        return columns_of(self.features)

    @cached_property
    def numeric(self) -> list[int]:
        """Return the positions of the features that are numbers."""
        return [k for k, feature in enumerate(self.features) if feature.is_number]

    @cached_property
    def pixels(self) -> list[int]:
        return [k for k, feature in enumerate(self.features) if feature.pixel]

    @cached_property
    def text_columns(self) -> list[int]:
        return [k for k, feature in enumerate(self.features) if feature.is_text]

    @property
    def parts(self) -> int:
        """Count the columns, with all the pixels as one. Each then varies about as much."""
        return len(self.features) - len(self.pixels[1:])

    @cached_property
    def category_count(self) -> int:
        """Count the categories of all the columns together."""
        return sum(len(feature.categories) for feature in self.features)

    @property
    def width(self) -> int:
        """Return the number of features, once each category has become one. Words are left out."""
        return len(self.numeric) + len(self.pixels) + len(self.text_columns) + self.category_count

    @property
    def values(self) -> Floats:
        return np.zeros(len(self)) if self.target is None else self.target

    @property
    def is_from_test_file(self) -> Bools:
        return self.rows > (self.test_file.offset if self.test_file else np.inf)

    @property
    def actual(self) -> Floats | Ints:
        """Return what a model should answer for each point."""
        return self.y if self.target is None else self.target

    @property
    def is_curve(self) -> bool:
        """Tell whether a picture has an axis for the target."""
        return self.target is not None and len(self.features) == 1

    @property
    def has_target_off_axis(self) -> bool:
        """Tell whether each point has a target that its place in a picture does not show."""
        return self.target is not None and not self.is_curve

    def take(self, points: Ints) -> "Dataset":
        part = replace(self, X=self.X[points], y=self.y[points], rows=self.rows[points])
        return part if self.target is None else replace(part, target=self.target[points])

    def with_points(self, X: Floats, y: Ints, values: Floats, rows: Ints) -> "Dataset":
        return replace(self, X=X, y=y, rows=rows, target=None if self.target is None else values)

    def regressing(self, target: Floats) -> "Dataset":
        """Return the same rows with numbers to predict.

        The rows are grouped by the quarter that theirs falls into.
        """
        groups = min(4, max(len(target) // 8, 1))
        y = target.argsort(kind="stable").argsort() * groups // len(target)
        return replace(self, task=REGRESS, target=target, y=y, classes=("",) * groups)

    def classifying(self, y: Ints, classes: Sequence[str], question: Question) -> "Dataset":
        return replace(
            self, task=CLASSIFY, target=None, y=y, classes=tuple(classes), question=question
        )

    def unlabelled(self) -> "Dataset":
        y = np.zeros(len(self), dtype=np.intp)
        return replace(self, task=OUTLIERS, target=None, y=y, classes=("",))

    def select(self, columns: Sequence[int]) -> "Dataset":
        features = tuple(self.features[k] for k in columns)
        return replace(self, X=self.X[:, list(columns)], features=features)

    def without(self, is_unwanted: Callable[[Feature], object]) -> "Dataset":
        """Leave out some features, unless that would leave none."""
        kept = [k for k, feature in enumerate(self.features) if not is_unwanted(feature)]
        return self.select(kept) if 0 < len(kept) < len(self.features) else self


def columns_of(features: Sequence[Feature]) -> list[str]:
    return list(dict.fromkeys(feature.column for feature in features))


def plain_points(X: Floats, y: Ints, classes: Sequence[str] = "AB") -> Dataset:
    """Make data from points with no units, on the axes x₁, x₂ and x₃."""
    return Dataset(
        np.asarray(X, dtype=float),
        np.asarray(y, dtype=np.intp),
        features=tuple(Feature(f"x{digit}") for digit in "₁₂₃"[: X.shape[1]]),
        classes=tuple(classes),
        rows=np.arange(1, len(y) + 1),
        is_real=False,
    )


def named(names: Sequence[str], codes: Any) -> Any:
    """Return the name of each code, and a gap for -1."""
    return pd.array(names, dtype="str").take(codes.astype(np.intp), allow_fill=True)
