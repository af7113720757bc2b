"""Work on several cores, with the same answer for any number of them.

The work is cut into pieces whose sizes never depend on the cores, and one thread does each piece.
BLAS would cut it otherwise, and round otherwise, so it is held to one thread meanwhile.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache, cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import scipy.linalg  # noqa: F401  It loads the BLAS that compiled code calls.
from threadpoolctl import ThreadpoolController

from svm_core.pauses import paced

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

LEAST_WORK, LEAST_PIECE = 20_000_000, 2_000_000  # Less is done before a thread has woken.


class Team:
    """These are the threads of one call. They start only when there is work for them."""

    def __init__(self, size: int) -> None:
        self.size = size

    @cached_property
    def pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.size, initializer=partial(np.seterr, all="ignore"))

    def map(self, work: Callable[[T], R], pieces: Sequence[T]) -> Iterator[R]:
        """The threads stay only a few pieces ahead, which bounds the memory."""
        ahead: deque[Future[R]] = deque()
        for piece in pieces:
            ahead.append(self.pool.submit(work, piece))
            if len(ahead) > 4 * self.size:
                yield ahead.popleft().result()
        yield from (future.result() for future in ahead)

    def close(self) -> None:
        if "pool" in vars(self):
            self.pool.shutdown(cancel_futures=True)


_team: ContextVar[Team | None] = ContextVar("team", default=None)
_lock = threading.Lock()
_holders: list[list[int]] = []  # For each call that is under way, the threads that BLAS had.


def spread(work: Callable[[T], R], pieces: Sequence[T], products: int) -> Iterable[R]:
    """Give the result for each piece, in order. All of them take so many multiplications.

    Several cores are used only inside a method that is `on_all_cores`, and only where that pays.
    """
    team, pays = _team.get(), products >= max(LEAST_WORK, LEAST_PIECE * len(pieces))
    is_shared = team and team.size > 1 and len(pieces) > 1 and pays
    return team.map(work, pieces) if team and is_shared else map(work, pieces)


def spread_paced(work: Callable[[T], R], pieces: Sequence[T], products: int) -> Iterator[R]:
    """Do the same, with a pause before each piece."""
    results = iter(spread(work, pieces, products))
    return (next(results) for _ in paced(pieces))


def on_all_cores(method: Callable[Concatenate[Any, P], R]) -> Callable[Concatenate[Any, P], R]:
    """Let an estimator's method use as many threads as BLAS may use.

    A kernel that is the user's own function need not be safe for threads, so it is left alone.
    """

    @wraps(method)
    def run(model: Any, /, *arguments: P.args, **named: P.kwargs) -> R:
        if callable(model.kernel) or _team.get():
            return method(model, *arguments, **named)
        token = _team.set(team := Team(_take_threads()))
        try:
            return method(model, *arguments, **named)
        finally:
            _team.reset(token)
            team.close()
            _give_threads_back()

    return run


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


def _take_threads() -> int:
    """BLAS has one limit for the whole process, so the first call to begin lowers it."""
    with _lock:
        threads = _holders[0] if _holders else [each.num_threads for each in _libraries()]
        _holders.append(threads)
        for library, own in zip(_libraries(), threads, strict=True):
            if own > 1:
                library.set_num_threads(1)
    return min(threads, default=1)


def _give_threads_back() -> None:
    with _lock:
        for library, own in zip(_libraries(), _holders.pop(), strict=True):
            if own > 1 and not _holders:
                library.set_num_threads(own)
