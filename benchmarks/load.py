"""A class at once: visitors who each move the slider of C every two seconds."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import cycle

import numpy as np
from websockets.exceptions import ConnectionClosed

from benchmarks.client import Client, Server, own_server, visit
from benchmarks.measuring import heading, milliseconds, row

SECONDS, PERIOD = 30, 2.0
STOPS = ("2", "5", "10", "20", "50", "100")
BIG = "points=20000&test_share=0&noise=0.3&gamma=30"
CLASSES = ((1, 0), (15, 0), (30, 0), (100, 0), (30, 1))  # visitors, and more who train on BIG


@dataclass
class Lecture:
    waits: list[float]  # for each move
    fits: list[int]  # how many each trainer finished
    errors: int
    seconds: float  # of the server's processor time
    megabytes: int


def main() -> None:
    heading(
        *("visitors", "moves", "errors", "p50, ms", "p95, ms", "p95 over lone p50"),
        *("processor, ms a move", "MB", "big fits, each"),
    )
    with own_server() as server:
        asyncio.run(lecture(server, 1, 0, seconds=PERIOD))  # The first run imports and compiles.
        lone = 0.0
        for visitors, trainers in CLASSES:
            seen = asyncio.run(lecture(server, visitors, trainers))
            p50, p95 = np.percentile(seen.waits or [np.nan], [50, 95])
            lone = lone or p50
            row(
                f"{visitors}, and {trainers} training" if trainers else visitors,
                *(len(seen.waits), seen.errors, milliseconds(p50), milliseconds(p95)),
                f"{p95 / lone:.1f}",
                milliseconds(seen.seconds / max(len(seen.waits), 1)),
                seen.megabytes,
                ", ".join(map(str, seen.fits)),
            )


async def lecture(
    server: Server, visitors: int, trainers: int, seconds: float = SECONDS
) -> Lecture:
    async with AsyncExitStack() as hall:
        queries = [f"seed={seed}" for seed in range(visitors)] + [BIG] * trainers
        clients = [await hall.enter_async_context(visit(server, query)) for query in queries]
        for trainer in clients[visitors:]:
            await trainer.run(live={"bool_value": True})
        spent, end = server.seconds, time.monotonic() + seconds
        periods = [PERIOD] * visitors + [0] * trainers
        moving = asyncio.gather(*map(slide, clients, periods, cycle([end]), range(len(clients))))
        megabytes = 0
        while not moving.done():
            megabytes = max(megabytes, server.megabytes)
            await asyncio.sleep(0.2)
        waits = moving.result()
        return Lecture(
            [wait for own in waits[:visitors] for wait in own],
            [len(own) for own in waits[visitors:]],
            sum(client.errors for client in clients),
            server.seconds - spent,
            megabytes,
        )


async def slide(client: Client, period: float, end: float, seed: int) -> list[float]:
    """Move once in each period, at a random moment, but never before the last answer."""
    rng, waits, start = random.Random(seed), list[float](), time.monotonic()
    for move, label in enumerate(cycle(STOPS)):
        due = max(start + (move + rng.random()) * period, time.monotonic())
        if due > end:
            break
        await asyncio.sleep(due - time.monotonic())
        try:
            waits.append(await client.slide("C", label))
        except (TimeoutError, ConnectionClosed, KeyError):  # The last: the page has no slider.
            client.errors += 1
            break
    return waits
