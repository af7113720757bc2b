"""Values that belong to one page and to no link, such as a lesson's sliders or the open tab."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from svm_playground.workspace.actions import Action

T = TypeVar("T")

UNSET = object()  # in place of a value: the choice has its default


@dataclass(frozen=True)
class Choice(Generic[T]):
    """Choices of one name share their value. Each has its own default until that is set."""

    name: str  # also the name of its widget
    default: T = field(compare=False)

    def to(self, value: T) -> "Choose":
        return Choose({self: value})

    def reset(self) -> "Choose":
        return Choose({self: UNSET})


@dataclass(frozen=True)
class Choose(Action):
    """Set some choices. It is made by `Choice.to`, and `|` joins two of them."""

    values: Mapping[Choice[Any], object] = field(default_factory=dict)
    sketch: str | None = None  # the one whose history gains a step

    def __or__(self, other: "Choose") -> "Choose":
        return Choose({**self.values, **other.values}, self.sketch)

    def as_step_of(self, sketch: str | None) -> "Choose":
        return Choose(self.values, sketch)


@dataclass(frozen=True)
class Choices:
    """This holds the values of the choices that have been set."""

    _values: Mapping[Choice[Any], object] = field(default_factory=dict)

    def __getitem__(self, choice: Choice[T]) -> T:
        return cast(T, self._values.get(choice, choice.default))

    def after(self, choose: Choose) -> "Choices":
        values = {**self._values, **choose.values}
        return Choices({choice: value for choice, value in values.items() if value is not UNSET})

    def restoring(self, choices: Iterable[Choice[Any]]) -> Choose:
        """Return the action that brings the present values of some choices back."""
        return Choose({choice: self._values.get(choice, UNSET) for choice in choices})
