"""Reading a CSV file: ours, with every guess and warning, beside `pandas.read_csv`."""

import io
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measuring import heading, in_own_process, milliseconds, peak_megabytes, row
from svm_playground.data.upload import open_upload

SIZES = (10_000, 100_000, 1_000_000)
# How each file is written. pandas is told this when it reads, and we are not.
DIALECTS: dict[str, dict[str, Any]] = {
    "plain": {},
    "decimal commas": {"sep": ";", "decimal": ","},
    "commas in quotes": {"decimal": ","},
}


def write(path: Path, rows: int, dialect: str) -> None:
    """An id, eight numbers with 1% gaps, a category and a label."""
    random = np.random.default_rng(0)
    numbers = random.normal(size=(rows, 8)).round(5)
    numbers[random.random(numbers.shape) < 0.01] = np.nan
    table = pd.DataFrame(numbers).add_prefix("x")
    table["colour"] = random.choice(["red", "green", "blue"], rows)
    table["label"] = random.choice(["yes", "no"], rows)
    table.to_csv(path, index_label="id", **DIALECTS[dialect])


def ours(content: bytes, dialect: str) -> int:
    upload = open_upload("table.csv", content)
    assert not upload.warnings
    return len(upload.dataset)


def rival(content: bytes, dialect: str) -> int:
    return len(pd.read_csv(io.BytesIO(content), **DIALECTS[dialect]))


def measure(read: Callable[[bytes, str], int], path: Path, dialect: str) -> tuple[float, float]:
    """Processor seconds, and megabytes beyond what was held once the file was in memory."""
    content = path.read_bytes()
    read(content[: content.index(b"\n", 5_000)], dialect)
    before, start = peak_megabytes(), time.process_time()
    read(content, dialect)
    return time.process_time() - start, peak_megabytes() - before


def main() -> None:
    heading("file", "rows", "MB", "ours, ms", "pandas, ms", "ratio", "ours, MB", "pandas, MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for dialect in DIALECTS:
            for rows in SIZES:
                in_own_process(write, path, rows, dialect)
                (mine, my_peak), (theirs, their_peak) = (
                    in_own_process(measure, read, path, dialect) for read in (ours, rival)
                )
                size = f"{path.stat().st_size / 1e6:.1f}"
                times = *map(milliseconds, (mine, theirs)), f"{mine / theirs:.1f}"
                row(dialect, f"{rows:,}", size, *times, f"{my_peak:,.0f}", f"{their_peak:,.0f}")
