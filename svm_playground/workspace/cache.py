"""Results that can be computed again. So a cache may be filled or emptied at any time."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")


class Slot(Generic[T]):
    """This is the place of one kind of result.

    It is a constant of the module that computes them.
    """


class _Entry(NamedTuple):
    key: Hashable
    value: object


class Cache:
    """A slot keeps only its latest result, which bounds the memory.

    A slot may have several parts, such as one for each card of a page. Each keeps a result.
    """

    def __init__(self) -> None:
        self._entries: dict[tuple[object, str], _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def remember(
        self, slot: Slot[T], key: Hashable, compute: Callable[[], T], part: str = "", twin: str = ""
    ) -> T:
        """Return the result for `key`. It is computed unless `part`, or else its `twin`, has it."""
        # Each is read once: a run that was cut short may still be writing.
        at_hand = [self._entries.get((slot, name)) for name in (part, twin or part)]
        entry = next((entry for entry in at_hand if entry and entry.key == key), None)
        entry = self._entries[slot, part] = entry or _Entry(key, compute())
        return cast(T, entry.value)

    def has(self, slot: Slot[T], key: Hashable, part: str = "") -> bool:
        return (entry := self._entries.get((slot, part))) is not None and entry.key == key

    def latest(self, slot: Slot[T], part: str = "") -> T | None:
        return cast(T, entry.value) if (entry := self._entries.get((slot, part))) else None

    def forget(self, slot: Slot[T], part: str = "") -> None:
        self._entries.pop((slot, part), None)

    def clear(self) -> None:
        self._entries.clear()

    def take_from(self, other: "Cache") -> None:
        """Hold the other cache's results, and no others."""
        self._entries = other._entries.copy()
