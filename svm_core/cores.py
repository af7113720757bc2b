"""Work on several cores, with the same answer for any number of them.

The work is cut into pieces whose sizes never depend on the cores, and one thread does each piece.
BLAS would cut it otherwise, and round otherwise, so it is held to one thread meanwhile.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import scipy.linalg  # noqa: F401  It loads the BLAS that compiled code calls.
from threadpoolctl import ThreadpoolController

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

_pool: ContextVar[ThreadPoolExecutor | None] = ContextVar("pool", default=None)
_lock = threading.Lock()
_holders: list[list[int]] = []  # For each call that is under way, the threads that BLAS had.


def spread(work: Callable[[T], R], pieces: Sequence[T]) -> Iterable[R]:
    """Give the result for each piece, in order. Only a method `on_all_cores` uses several."""
    pool = _pool.get()
    return pool.map(work, pieces) if pool and len(pieces) > 1 else map(work, pieces)


def on_all_cores(method: Callable[Concatenate[Any, P], R]) -> Callable[Concatenate[Any, P], R]:
    """Let an estimator's method use as many threads as BLAS may use.

    A kernel that is the user's own function need not be safe for threads, so it is left alone.
    """

    @wraps(method)
    def run(model: Any, /, *arguments: P.args, **named: P.kwargs) -> R:
        if callable(model.kernel) or _pool.get():
            return method(model, *arguments, **named)
        with _threads_from_blas() as threads, _pool_of(threads):
            return method(model, *arguments, **named)

    return run


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def _threads_from_blas() -> Iterator[int]:
    """The limit is one for the whole process, so the last call to end gives the threads back."""
    with _lock:
        threads = _holders[0] if _holders else [each.num_threads for each in _libraries()]
        _holders.append(threads)
        held = [(each, own) for each, own in zip(_libraries(), threads, strict=True) if own > 1]
        for library, _ in held:
            library.set_num_threads(1)
    try:
        yield min(threads, default=1)
    finally:
        with _lock:
            _holders.pop()
            for library, own in () if _holders else held:
                library.set_num_threads(own)


@contextmanager
def _pool_of(threads: int) -> Iterator[None]:
    """A thread starts only when there is a piece for it, so a small fit starts none."""
    if threads == 1:
        yield
        return
    pool = ThreadPoolExecutor(threads, initializer=partial(np.seterr, all="ignore"))
    token = _pool.set(pool)
    try:
        yield
    finally:
        _pool.reset(token)
        pool.shutdown(cancel_futures=True)
