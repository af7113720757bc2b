"""What a fit tells its monitor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from svm_core.solver.driver import Watcher


class Progress(NamedTuple):
    """How far a fit has come."""

    pair: int  # of classes, counted from 0
    pairs: int
    steps: int
    violation: float  # of the KKT conditions; a pair is done when it falls to tol


Monitor = Callable[[Progress], bool | None]


@dataclass
class Relay:
    """Passes progress on to a monitor, if there is one. A request to stop holds from then on."""

    monitor: Monitor | None
    stopped: bool = False

    def __call__(self, progress: Progress) -> bool:
        self.stopped = self.stopped or bool(self.monitor and self.monitor(progress))
        return self.stopped

    def watcher(self, pair: int = 0, pairs: int = 1, steps: int = 0) -> Watcher | None:
        """For the solver of one pair, which has taken some `steps` already."""
        if not self.monitor:
            return None
        return lambda frame: self(Progress(pair, pairs, steps + frame.steps, frame.violation))
