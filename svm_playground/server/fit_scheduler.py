"""Work takes turns, so that a few visitors cannot slow down or fill the server for all."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from joblib import cpu_count  # Unlike Python's own, it knows a container's limit.

from svm_core.pauses import Listener, at_each_pause

T = TypeVar("T")

TIME_LIMIT = 30.0  # seconds of work for one fit, and for one job of predicting or drawing
SLICE = 0.1  # seconds of processor time in one turn. Work that needs less never waits.
LONGEST_WAIT = 2.0  # seconds, for a core


class WaitingLine:
    """A few places, which members get in the order in which they joined."""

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


ROOM = WaitingLine(6)  # Each fit that is under way holds a kernel cache of up to 200 MB.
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
    """A job has reached its time limit."""


class Turn:
    """One piece of work's share of the server. It belongs to the thread that made it."""

    def __init__(self) -> None:
        self.waited = 0.0  # seconds, in the middle of the work
        self.start = self.sliced = time.thread_time()
        self.thread = threading.current_thread()  # One turn inside another shares its core.

    @property
    def seconds(self) -> float:
        """The processor time that the work has used so far."""
        return time.thread_time() - self.start

    def give_way(self) -> None:
        """The work calls this often. After each slice, it pauses while other work runs."""
        if time.thread_time() - self.sliced >= SLICE:
            if not ROOM.admits(self):
                raise _NoRoomError
            self.share_core()

    def share_core(self) -> None:
        """The same for work that needs little memory, and so no room."""
        if time.thread_time() - self.sliced >= SLICE:
            CORES.leave(self.thread)
            self.waited += self._wait_for_core()

    def run(self, work: Callable[[], T], waiting: Callable[[], object]) -> T:
        """Work that finds no room is dropped, with its memory, and begins again once there is.

        Until then `waiting` is called often, and may raise to give up.
        """
        try:
            with suppress(_NoRoomError):
                return work()
            while not ROOM.admits(self, timeout=0.25):
                waiting()
            self._wait_for_core()
            self.start = self.sliced
            return work()
        finally:
            CORES.leave(self.thread)
            ROOM.leave(self)

    def _wait_for_core(self) -> float:
        """Return the seconds waited. The timeout limits the wait for work that cannot pause."""
        since = time.monotonic()
        CORES.admits(self.thread, timeout=LONGEST_WAIT)
        self.sliced = time.thread_time()
        return time.monotonic() - since


@contextmanager
def taking_turns(limit: float, report: Listener = lambda share: None) -> Iterator[None]:
    """For the jobs of `svm_core.pauses`. One that passes `limit` seconds raises TooSlowError."""
    turn = Turn()

    def at_pause(share: float | None) -> None:
        nonlocal turn
        report(share)
        if share is None:
            turn = Turn()
        elif turn.seconds > max(limit, SLICE):
            raise TooSlowError
        else:
            turn.share_core()

    try:
        with at_each_pause(at_pause):
            yield
    finally:
        CORES.leave(turn.thread)
