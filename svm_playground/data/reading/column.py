"""A column with a name and a role."""

from dataclasses import dataclass, field
from enum import StrEnum

from svm_playground.data.reading.values import Levels, Values


class Role(StrEnum):
    label = "label"
    number = "number"
    category = "category"
    id = "id"
    date = "date"
    constant = "constant"
    empty = "empty"
    ignored = "ignored"


FEATURE_ROLES = (Role.number, Role.category)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    role: Role
    natural: Role  # the guess for it when it is not the label
    values: Values = field(repr=False)

    @property
    def is_numeric(self) -> bool:
        return self.role == Role.number or (self.role != Role.category and self.values.is_numeric)

    @property
    def levels(self) -> Levels:
        return self.values.class_levels if self.role == Role.label else self.values.levels

    @property
    def missing(self) -> int:
        if not self.is_numeric:
            return int((self.levels.codes < 0).sum())
        return len(self.values.gaps) - (len(self.values.strays) if self.role == Role.label else 0)

    @property
    def distinct(self) -> int:
        if self.is_numeric and not (self.role == Role.label and len(self.values.strays)):
            return self.values.distinct_numbers
        return len(self.levels.names)

    @property
    def mean(self) -> float | None:
        return self.values.mean if self.is_numeric else None
