"""Undo and redo, for any value that is never changed in place."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_STEPS = 200


class History(Generic[T]):
    def __init__(self, start: T) -> None:
        self.now = start
        self.past: deque[T] = deque(maxlen=MOST_STEPS)
        self.future: list[T] = []

    @property
    def newest_first(self) -> list[T]:
        return [self.now, *reversed(self.past), *reversed(self.future)]

    def step(self, value: T) -> None:
        self.past.append(self.now)
        self.future.clear()
        self.now = value

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def keep_only(self, is_wanted: Callable[[T], bool]) -> None:
        """Forget the other steps. The present value stays."""
        self.past = deque(filter(is_wanted, self.past), maxlen=MOST_STEPS)
        self.future = list(filter(is_wanted, self.future))

    def copy(self) -> "History[T]":
        other = History(self.now)
        other.past, other.future = self.past.copy(), self.future.copy()
        return other
