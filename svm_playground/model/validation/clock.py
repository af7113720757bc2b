"""How work of many fits reports its progress, and learns that it should end."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Clock:
    """It is also the solver's monitor, which tells it when to give up."""

    is_stopped: Callable[[], bool] = lambda: False
    limit: float = math.inf  # seconds of work for one fit
    start: float = field(default_factory=time.thread_time)

    def restart(self) -> None:
        self.start = time.thread_time()

    def __call__(self, progress: object) -> bool:
        return self.is_stopped() or time.thread_time() - self.start > self.limit

    def each(self, items: Sequence[T]) -> Iterator[T]:
        """Give every item the full time."""
        for item in items:
            self.restart()
            yield item
