"""Timing, memory and tables."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def best_time(work: Callable[[], object], budget: float = 1.0) -> float:
    """The least processor time of as many runs as fit into the budget, in seconds."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 50:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def best_times(*works: Callable[[], object], budget: float = 2.0) -> list[float]:
    """The same for each of several works. They take turns, as a machine's speed wanders."""
    rounds: list[list[float]] = []
    start = time.process_time()
    while not rounds or time.process_time() - start < budget * len(works):
        rounds.append([best_time(work, budget / 20) for work in works])
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_megabytes() -> float:
    """The most memory that this process has held, the interpreter and libraries included."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_own_process(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function in a copy of this process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{0 if seconds >= 0.1 else 1 if seconds >= 0.002 else 2}f}"
