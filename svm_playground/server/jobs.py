"""Work takes turns, so that a few visitors cannot slow down or fill the server for all."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from joblib import cpu_count  # Unlike Python's own, it knows a container's limit.

from svm_core.pauses import FitReport, at_each_pause

T = TypeVar("T")

TIME_LIMIT = 30.0  # seconds of work for one fit, and for one loop of predicting or drawing
SLICE = 0.1  # seconds of processor time in one turn. Work that needs less never waits.
LONGEST_WAIT = 2.0  # seconds, for a core


class WaitingLine:
    """A line has a few places, which its members get in the order in which they joined."""

    def __init__(self, places: int) -> None:
        self.places, self.members, self.moved = places, list[object](), threading.Condition()

    def admits(self, member: object, timeout: float = 0) -> bool:
        """Join at the back, if new. Return whether the member gets a place within the timeout."""
        with self.moved:
            if member not in self.members:
                self.members.append(member)
            return self.moved.wait_for(lambda: member in self.members[: self.places], timeout)

    def leave(self, member: object) -> None:
        with self.moved, suppress(ValueError):
            self.members.remove(member)
            self.moved.notify_all()


FIT_PLACES = WaitingLine(6)  # Each fit that is under way holds a kernel cache of up to 200 MB.
CORES = WaitingLine(max(cpu_count() - 1, 1))  # One is left for everybody's quick runs.


class Queue:
    """Quick runs go one after another. Sharing Python's one core would make all of them late."""

    def __init__(self) -> None:
        past = threading.Event()
        past.set()
        self.lock, self.last = threading.Lock(), (past, past)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Wait for the run ahead to begin, and then to end, but for no more than a slice."""
        begun, ended = threading.Event(), threading.Event()
        with self.lock:
            (ahead_begun, ahead_ended), self.last = self.last, (begun, ended)
        ahead_begun.wait()
        ahead_ended.wait(SLICE)
        begun.set()
        try:
            yield
        finally:
            ended.set()


QUICK = Queue()


class _NoRoomError(Exception):
    pass


class TooSlowError(Exception):
    """A job has reached its time limit, or is no longer wanted."""


class Job:
    """This is long work on one thread.

    It takes turns, tells of its progress, and ends at its limits.

    It hears of every paced loop and every fit inside it. After each such pause it calls `report`,
    which may raise to end the work. A fit that passes `fit_limit` seconds ends unfinished, and a
    loop that passes `loop_limit` raises TooSlowError.
    """

    def __init__(
        self,
        report: Callable[["Job"], None] = lambda job: None,
        fit_limit: float = math.inf,
        loop_limit: float = TIME_LIMIT,
    ) -> None:
        self.report, self.fit_limit, self.loop_limit = report, fit_limit, loop_limit
        self.news: float | FitReport | None = None  # from the latest pause
        self.is_waiting = False  # for room
        self.waited = 0.0  # seconds, for a core in the middle of a fit
        self._can_restart = False
        self._loop_start = self._slice_start = time.thread_time()

    def run(self, work: Callable[[], T]) -> T:
        """Work whose fit finds no room is dropped, with its memory, and begins again later."""
        self._can_restart = True
        with self.watching():
            with suppress(_NoRoomError):
                return work()
            self.is_waiting = True
            while not FIT_PLACES.admits(self, timeout=0.25):
                self.report(self)
            self.is_waiting = False
            self._wait_for_core()
            self._loop_start = self._slice_start
            return work()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """This is for work that cannot begin again, such as a whole page. It needs no room."""
        try:
            with at_each_pause(self._pause):
                yield
        finally:
            CORES.leave(threading.current_thread())  # One job inside another shares its core.
            FIT_PLACES.leave(self)

    def _pause(self, news: float | FitReport | None) -> bool:
        self.news, now = news, time.thread_time()
        self.report(self)
        if news is None:
            self._loop_start = now
            if not self._can_restart:  # A page has many short loops, and none of them waits.
                self._slice_start = now
        elif isinstance(news, FitReport):
            if now - self._slice_start >= SLICE:
                if self._can_restart and not FIT_PLACES.admits(self):
                    raise _NoRoomError
                self.waited += self._wait_for_core()
            return news.seconds > self.fit_limit
        elif now - self._loop_start > max(self.loop_limit, SLICE):
            raise TooSlowError
        elif now - self._slice_start >= SLICE:
            self._wait_for_core()
        return False

    def _wait_for_core(self) -> float:
        """Go to the back of the line, and return the seconds waited.

        The timeout limits the wait behind work that cannot pause.
        """
        since, thread = time.monotonic(), threading.current_thread()
        CORES.leave(thread)
        CORES.admits(thread, timeout=LONGEST_WAIT)
        self._slice_start = time.thread_time()
        return time.monotonic() - since
