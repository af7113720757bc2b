"""A class in which all hold the slider of γ at once, and ask for frames as a browser does."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from statistics import median

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from benchmarks.client import Client, Server, own_server, visit
from benchmarks.measuring import heading, milliseconds, row
from svm_playground.server.live_socket import PROTOCOL

SECONDS, SCREEN_RATE = 10, 60
SLOW = "points=3000&noise=0.5&C=1000000"
CLASSES = ((1, 0), (10, 0), (30, 0), (30, 1), (100, 0))  # holders, and more whose fits are SLOW


def main() -> None:
    heading(
        *("holders", "frames a second, median", "the slowest holder's"),
        *("its share of a lone holder's", "errors", "processor, ms a frame"),
    )
    with own_server() as server:
        asyncio.run(lecture(server, 1, 0))  # The first run imports and compiles.
        lone = 0.0
        for holders, slow in CLASSES:
            rates, errors, seconds = asyncio.run(lecture(server, holders, slow))
            lone = lone or rates[0]
            row(
                f"{holders}, and {slow} with slow fits" if slow else holders,
                *(f"{median(rates):.1f}", f"{min(rates):.1f}", f"{min(rates) / lone:.0%}", errors),
                "" if slow else milliseconds(seconds / (sum(rates) * SECONDS)),
            )


async def lecture(server: Server, holders: int, slow: int) -> tuple[list[float], int, float]:
    """The holders' rates, the errors, and the server's processor time."""
    async with AsyncExitStack() as hall:
        queries = [f"seed={seed}" for seed in range(holders)] + [SLOW] * slow
        clients = [await hall.enter_async_context(visit(server, query)) for query in queries]
        spent = server.seconds
        rates = await asyncio.gather(*map(hold, clients))
        return rates[:holders], sum(client.errors for client in clients), server.seconds - spent


async def hold(client: Client) -> float:
    """One request is in flight, and at most one leaves in each frame of the screen."""
    address = client.url.replace("http", "ws") + "/live"
    protocols = [Subprotocol(name) for name in (PROTOCOL, client.data("start")["ticket"])]
    frames, start = 0, time.monotonic()
    async with connect(address, subprotocols=protocols, max_size=None, proxy=None) as socket:
        while (now := time.monotonic()) < start + SECONDS:
            position = 20 + 20 * abs(now % 2 - 1)  # a γ from 0.1 to 10
            try:
                await socket.send(
                    json.dumps({"preview": "picture", "control": ["gamma", position]})
                )
                reply = await socket.recv(decode=False)
            except ConnectionClosed:
                client.errors += 1
                break
            has_picture = b'"figures":{"picture"' in reply[:40]
            frames += has_picture
            client.errors += not (has_picture or b'"is_too_slow":true' in reply)
            await asyncio.sleep((now * SCREEN_RATE // 1 + 1) / SCREEN_RATE - time.monotonic())
    return frames / (time.monotonic() - start)
