"""Gets the solver ready. A fresh install compiles it in another process, and draws meanwhile."""

import atexit
import gc
import os
import subprocess
import sys
import threading
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cache
from pathlib import Path

import svm_core
from svm_core import plain_python
from svm_core.warm_up import is_cache_empty, warm_up
from svm_playground.data.toys import TOYS
from svm_playground.settings import Settings

MOST_POINTS = 300  # that plain Python trains on in about a second


class Compiler:
    def __init__(self) -> None:
        self.has_work = threading.Event()  # Without any, the machine code only has to be loaded.
        self.is_behind = is_cache_empty()
        standing_in = ExitStack()
        if self.is_behind:
            self.has_work.set()
            standing_in.enter_context(plain_python.standing_in())
        self.thread = threading.Thread(target=self._prepare, args=[standing_in], daemon=True)
        self.thread.start()

    def spares(self, settings: Settings) -> bool:
        """Tell whether this scene is small enough to be drawn without waiting."""
        return (
            self.is_behind and settings.data.dataset in TOYS and settings.data.points <= MOST_POINTS
        )

    def for_scene(self, settings: Settings) -> AbstractContextManager[None]:
        return plain_python.allowed() if self.spares(settings) else nullcontext()

    def _prepare(self, standing_in: ExitStack) -> None:
        with standing_in:
            if self.is_behind:
                _compile_elsewhere()
        self.is_behind = False
        warm_up(self.has_work.set)
        gc.freeze()  # A collection stalls every frame. It need not search the libraries again.
        # A run makes thousands of objects, and frees nearly all of them by itself.
        gc.set_threshold(20_000)


def _compile_elsewhere() -> None:
    """Fill numba's cache. If that fails, `warm_up` compiles in this process afterwards."""
    command, home = [sys.executable, "-m", "svm_core.warm_up"], Path(svm_core.__file__).parents[1]
    with subprocess.Popen(command, cwd=home, stdin=subprocess.DEVNULL) as process:
        atexit.register(process.kill)
        if hasattr(os, "setpriority"):  # The first picture and its browser need the cores more.
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)


@cache
def compiler() -> Compiler:
    """Return the server's one, which starts its work when it is first asked for."""
    return Compiler()
