"""The server's memory over thousands of runs, and as a visitor with a big table comes and goes."""

import asyncio
from itertools import cycle, islice

import numpy as np
import pandas as pd
from streamlit import get_option

from benchmarks.client import Server, own_server, visit
from benchmarks.load import STOPS
from benchmarks.measuring import heading, row
from svm_playground.server.memory_cleanup import SWEEP_DELAY

MOVES, ROWS, UPLOADS = 2000, 300_000, 3


def main() -> None:
    heading("After", "MB")
    with own_server() as server:
        asyncio.run(many_moves(server))
        asyncio.run(big_tables(server))


async def many_moves(server: Server) -> None:
    async with visit(server) as client:
        for moves, label in enumerate(islice(cycle(STOPS), MOVES), 1):
            await client.slide("C", label)
            if moves == 10 or moves % (MOVES // 4) == 0:
                row(f"{moves:,} moves of a slider", server.megabytes)
        assert not client.errors


async def big_tables(server: Server) -> None:
    async def note(event: str, seconds: float = 0) -> None:
        await asyncio.sleep(seconds + SWEEP_DELAY + 2)
        row(event, server.megabytes)

    async with visit(server, "dataset=upload") as client:
        await client.upload(table(100, 0))
        await note("an upload of 100 rows")
        for count in range(1, UPLOADS + 1):
            await client.upload(content := table(ROWS, count))
            assert "picture" in client.widgets and not client.errors
            await note(f"upload {count} of {ROWS:,} rows, {len(content) / 1e6:.0f} MB")
    await note("the visitor has left", get_option("server.disconnectedSessionTTL"))


def table(rows: int, seed: int) -> bytes:
    X = np.random.default_rng(seed).normal(size=(rows, 10)).round(5)
    frame = pd.DataFrame(X).add_prefix("x").assign(label=np.where(X[:, 0] > X[:, 1], "a", "b"))
    return frame.to_csv(index=False).encode()
