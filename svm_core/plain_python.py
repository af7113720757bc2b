"""Until the solver is compiled, its own source can run as plain Python, a thousand times slower."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from numba.extending import is_jitted

_is_allowed = ContextVar("is_allowed", default=False)


@contextmanager
def allowed() -> Iterator[None]:
    """Small work inside this context does not wait for the compiler."""
    token = _is_allowed.set(True)
    try:
        with np.errstate(all="ignore"):  # Compiled code does not warn either.
            yield
    finally:
        _is_allowed.reset(token)


@contextmanager
def standing_in() -> Iterator[None]:
    """Replace every compiled function, on all threads, while another process compiles them.

    A call runs as plain Python where that is `allowed`, and otherwise waits for this to end.
    """
    modules = [vars(m) for name, m in sys.modules.copy().items() if name.startswith("svm_core.")]
    places = [(m, name, value) for m in modules for name, value in m.items() if is_jitted(value)]
    ended = threading.Event()
    for module, name, function in places:
        module[name] = _stand_in(function, ended)
    try:
        yield
    finally:
        for module, name, function in places:
            module[name] = function
        ended.set()


def _stand_in(function: Any, ended: threading.Event) -> Callable[..., Any]:
    def call(*arguments: Any, **named: Any) -> Any:
        if _is_allowed.get():
            return function.py_func(*arguments, **named)
        ended.wait()
        return function(*arguments, **named)

    return call
