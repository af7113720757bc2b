"""Long loops and fits pause often, so that a caller can show progress, take turns or stop."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class FitReport(NamedTuple):
    """How far a fit has come."""

    share: float
    steps: int
    seconds: float  # of processor time


# It is told the share of the outermost paced loop that is done, None as such a loop begins or ends,
# or the report of a fit. It returns True to end that fit. To end all the work, it may raise.
Listener = Callable[[float | FitReport | None], bool | None]


@dataclass
class _Place:
    """The part of the outermost loop that the innermost loop's item stands for."""

    listener: Listener
    start: float = 0.0
    width: float | None = None  # None between loops


_place: ContextVar[_Place | None] = ContextVar("place", default=None)


@contextmanager
def at_each_pause(listener: Listener) -> Iterator[None]:
    """Tell the listener of every pause on this thread."""
    token = _place.set(_Place(listener))
    try:
        yield
    finally:
        _place.reset(token)


def pause(fit: FitReport | None = None) -> bool:
    """Pause in a fit, or in work of unknown length. Return whether the fit should end."""
    place = _place.get()
    return place is not None and bool(place.listener(fit or place.start))


def paced(items: Sequence[T]) -> Iterator[T]:
    """Give the items, with a pause before each."""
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
