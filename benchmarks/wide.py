"""From a wide file's bytes to its first model, or to a refusal, under a cap on memory."""

import io
import resource
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import heading, in_own_process, peak_megabytes, row
from svm_core import SVC
from svm_playground.model.fits.fit import Fit
from svm_playground.model.training import train
from svm_playground.workspace.actions import OpenTable
from svm_playground.workspace.workspace import Workspace

CAP = 4 * 2**30  # bytes that a process may ask for
# Rows, columns, and the categories in each column. With none, the columns hold numbers.
TABLES = [(63, 2308, 0), (200, 20_000, 0), (60, 10_000, 4)]
TABLES += [(2000, 200, 50), (10_000, 200, 50), (100_000, 200, 50)]


def write(path: Path, rows: int, columns: int, categories: int) -> None:
    random = np.random.default_rng(0)
    words = np.array([a + b for a in "abcde" for b in "klmnopqrst"])[:categories]
    shape = rows, columns
    cells = random.choice(words, shape) if categories else random.normal(size=shape).round(4)
    table = pd.DataFrame(cells).add_prefix("x").assign(label=random.choice(["yes", "no"], rows))
    table.to_csv(path, index=False)


def ours(content: bytes) -> str:
    workspace = Workspace()
    workspace.apply(OpenTable("table.csv", content))
    assert workspace.upload is not None and workspace.upload.warnings == ()
    if (prepared := workspace.prepared) is None:
        return "refused"
    prepared.view({})
    assert isinstance(train(prepared.split, workspace.settings.model), Fit)
    return "a model"


def rival(content: bytes) -> str:
    return str(len(pd.read_csv(io.BytesIO(content))))


def measure(work: Callable[[bytes], str], path: Path) -> tuple[str, float, float]:
    """The outcome, processor seconds, and megabytes beyond the file and the libraries."""
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    SVC().fit([[0], [1]], [0, 1])
    content = path.read_bytes()
    before, start = peak_megabytes(), time.process_time()
    return work(content), time.process_time() - start, peak_megabytes() - before


def main() -> None:
    heading("table", "MB", "outcome", "ours, s", "pandas, s", "ours, MB", "pandas, MB", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, columns, categories in TABLES:
            in_own_process(write, path, rows, columns, categories)
            (outcome, mine, my_peak), (_, theirs, their_peak) = (
                in_own_process(measure, work, path) for work in (ours, rival)
            )
            title = f"{rows:,} × {columns:,}" + (f", {categories} categories" if categories else "")
            figures = f"{mine:.1f}", f"{theirs:.2f}", f"{my_peak:,.0f}", f"{their_peak:,.0f}"
            size = f"{path.stat().st_size / 1e6:.1f}"
            row(title, size, outcome, *figures, f"{my_peak / max(their_peak, 1):.1f}")
