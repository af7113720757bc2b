"""A column with a name and a role."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

from svm_playground.data.reading.dates import RUNNING, useful_parts
from svm_playground.data.reading.names import BIRTH_WORDS, names_a_subject, words
from svm_playground.data.reading.values import Levels, Values


class Role(StrEnum):
    LABEL = auto()
    NUMBER = auto()
    CATEGORY = auto()
    TEXT = auto()
    PIXEL = auto()
    ID = auto()
    DATE = auto()
    CONSTANT = auto()
    EMPTY = auto()
    IGNORED = auto()


FEATURE_ROLES = (
    Role.NUMBER,
    Role.CATEGORY,
    Role.TEXT,
    Role.PIXEL,
)  # A date gives several features.
NUMBER_ROLES, WORD_ROLES = (Role.NUMBER, Role.PIXEL), (Role.CATEGORY, Role.TEXT)
PLAIN_ROLES = (Role.NUMBER, Role.CATEGORY)  # Such a column may as well be a label, or a subject.


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    role: Role
    natural: Role  # the guess for it when it is not the label
    values: Values = field(repr=False)
    is_declared: bool = False  # whether the file itself makes it the label, or leaves it out
    description: str = ""  # from a further header row
    pixel: tuple[int, int] | None = None  # its row and its column, if it is part of an image

    @property
    def is_numeric(self) -> bool:
        return self.role in NUMBER_ROLES or (self.role not in WORD_ROLES and self.values.is_numeric)

    @property
    def holds_subjects(self) -> bool:
        """Tell whether the name is like `patient`, and the cells are words or whole numbers."""
        return names_a_subject(self.name) and (self.values.is_whole or not self.is_numeric)

    @cached_property
    def date_parts(self) -> list[str]:
        """Return the parts of a date that become features. Of a birthday, only the year does."""
        parts = useful_parts(self.values.as_dates.moments) if self.role == Role.DATE else []
        is_birthday = bool(BIRTH_WORDS & set(words(self.name)))
        return [part for part in parts if part == RUNNING or not is_birthday]

    @property
    def is_used(self) -> bool:
        """Tell whether the column gives a model any feature."""
        return self.role in FEATURE_ROLES or bool(self.date_parts)

    @property
    def levels(self) -> Levels:
        return self.values.class_levels if self.role == Role.LABEL else self.values.levels

    @property
    def missing(self) -> int:
        if not self.is_numeric:
            return int((self.levels.codes < 0).sum())
        return len(self.values.gaps) - (len(self.values.strays) if self.role == Role.LABEL else 0)

    @property
    def distinct(self) -> int:
        if not self.is_numeric:
            return len(self.levels.names)
        numbers = self.values.distinct_numbers  # Words can be classes, and so can 1.1 and 1.10.
        has_others = self.role == Role.LABEL and (len(self.values.strays) or numbers == 1)
        return len(self.levels.names) if has_others else numbers

    @property
    def mean(self) -> float | None:
        return self.values.mean if self.is_numeric else None
