"""Exact arithmetic counts its operations. So it can take turns, and give way to decimals.

Counting, unlike a clock, gives the same problem the same kind of answer on every computer.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from svm_core.pauses import pause
from svm_playground.data.dataset import DataError

MOST_OPERATIONS = 200_000  # on fractions, for one result. They take about a second.
TOO_LARGE = "This is too large to check. Use fewer terms and digits, and powers up to 8."

_left = ContextVar("operations left", default=inf)


def spend(operations: int) -> None:
    _left.set(_left.get() - operations)
    if _left.get() < 0:
        raise DataError(TOO_LARGE)
    pause()


@contextmanager
def limited() -> Iterator[None]:
    """Raise DataError if the code inside the `with` block takes too many operations."""
    token = _left.set(MOST_OPERATIONS)
    try:
        yield
    finally:
        _left.reset(token)
