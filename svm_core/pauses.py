"""Long loops pause often, so that a caller can show their progress, take turns or stop them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

# It is told the share of the present job that is done, or None as a job begins or ends. A job is a
# paced loop with all those inside it. To cut the job short, it may raise.
Listener = Callable[[float | None], None]


@dataclass
class _Place:
    """The part of the present job that the innermost loop's item stands for."""

    listener: Listener
    start: float = 0.0
    width: float | None = None  # None between jobs


_place: ContextVar[_Place | None] = ContextVar("place", default=None)


@contextmanager
def at_each_pause(listener: Listener) -> Iterator[None]:
    """It holds for this thread alone."""
    token = _place.set(_Place(listener))
    try:
        yield
    finally:
        _place.reset(token)


def pause() -> None:
    """For work that cannot tell how much of it is done."""
    if (place := _place.get()) is not None:
        place.listener(place.start)


def paced(items: Sequence[T]) -> Iterator[T]:
    """The items, with a pause before each."""
    if (place := _place.get()) is None:
        yield from items
        return
    start, width = place.start, place.width
    if width is None:
        place.listener(None)
    try:
        for k, item in enumerate(items):
            place.width = (width or 1) / len(items)
            place.start = start + k * place.width
            place.listener(place.start)
            yield item
    finally:
        place.start, place.width = start, width
    if width is None:
        place.listener(None)
