"""What each speed trick gains: the same work is timed with the trick and without it.

A trick is undone in a second process, by replacing a constant or a function of `svm_core`.
"""

import math
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from benchmarks.measuring import best_time, heading, milliseconds, row
from benchmarks.problems import Case, clusters, digits, many, moons
from svm_core import SVC
from svm_core.arrays import Bytes, Floats
from svm_core.compiled import ranked
from svm_core.kernel_values import kernel_row
from svm_core.kernels import Kernel
from svm_core.machines import Machines
from svm_core.solver import newton, row_cache

ROUNDS, SECONDS = 60, 6  # at most, for each trick
jit: Any = njit(fastmath={"contract"}, error_model="numpy")  # as the solver is, but never cached


class Trick(NamedTuple):
    name: str
    without: dict[str, object]  # Each name in `svm_core` gets this value.
    case: Callable[[], Case]
    work: str = "fit"  # or "predict", or "picture"
    is_compiled: bool = False  # Compiled code reads the names, so it must be compiled again.


def pin_by_factoring(R: Floats, pinned: int) -> None:
    hessian = R.T @ R
    hessian[pinned], hessian[:, pinned], hessian[pinned, pinned] = 0, 0, 1
    R[:] = newton._cholesky(hessian, np.diag(hessian))


def add_row_point_by_point(K: row_cache.Rows, k: int, keep: int) -> None:
    slot = row_cache._next_slot(
        K, row_cache.SMALL if K.slot[k] == row_cache.NEVER_SEEN else row_cache.LARGE, k, keep
    )
    kernel_row(K.formula, K.points[k], K.points.T, K.table[slot])


def update_with_argmax(
    residual: Floats, move: float, K_i: Floats, K_j: Floats, rises: Bytes, g: int, level: float
) -> int:
    top, highest = 0, -np.inf
    for k in range(len(residual)):
        residual[k] -= move * (K_i[k] - K_j[k])
        if (rises[k] == g) & (residual[k] > highest):
            top, highest = k, residual[k]
    return top


def decide_machine_by_machine(machines: Machines, X: Floats) -> list[Floats]:
    return [np.array([machine.decision(X) for machine in machines])]


def sparse_digits() -> Case:
    case = digits()
    return case._replace(name="sparse digits", X=csr_array(case.X * (case.X > 1)))


def compiled_trick(name: str, without: dict[str, object], case: Callable[[], Case]) -> Trick:
    values = {key: jit(value) if callable(value) else value for key, value in without.items()}
    return Trick(name, values, case, is_compiled=True)


NEVER = 10**9  # a threshold that no problem reaches
LONG, WIDE = partial(moons, 20_000, C=1), partial(clusters, 5000, 100, C=10)
TIGHT, MANY = partial(clusters, 5000, 10, C=100), partial(many, 2000, 300, 50)
TRICKS = [
    Trick("Active set", {"solver.active_set.SMALL": NEVER, "solver.driver.SMALL": NEVER}, TIGHT),
    Trick(
        "Rows handed down",
        {"solver.row_cache.used_memory": lambda K: NEVER},
        partial(clusters, 3000, 100),
    ),
    Trick(
        "Sampled sets",
        {"solver.active_set.SAMPLE_FACTOR": NEVER},
        partial(clusters, 8000, 600, kernel="linear", C=0.01),
    ),
    Trick(
        "Head start",
        {"solver.primal.FEWEST_VARIABLES": NEVER},
        partial(clusters, 20_000, 20, kernel="linear"),
    ),
    compiled_trick(
        "Newton steps",
        {"solver.moves._newton_variables": lambda free, size, steps: free[:0]},
        partial(moons, 2000, gamma=1, C=1e4),
    ),
    compiled_trick(
        "Small Newton steps",
        {"solver.moves.FEWEST_VARIABLES": NEVER},
        partial(clusters, 2000, 20, C=10),
    ),
    compiled_trick(
        "Pinning by rotations",
        {"solver.newton._pin": pin_by_factoring},
        partial(moons, 2000, gamma=10, C=1e4),
    ),
    compiled_trick("Overshoot", {"solver.smo.OVERSHOOT": 1.0}, TIGHT),
    compiled_trick("Bursts", {"solver.smo.BURST": 1}, TIGHT),
    Trick("Pairs in bulk", {"solver.small_pairs.WORK": 0}, partial(many, 2000, 10, 50)),
    Trick("Blocks", {"solver.small_pairs.BLOCK_FEATURES": NEVER}, MANY),
    Trick(
        "Float32 first",
        {"solver.rough.FEWEST_FEATURES": NEVER},
        partial(clusters, 10_000, 300, C=10),
    ),
    Trick("Two rings", {"solver.row_cache.WARM_VALUES": NEVER}, LONG),
    Trick("Rows by the batch", {"solver.row_cache.BATCH_SIZE": NEVER}, WIDE),
    compiled_trick(
        "Feature by feature",
        {"solver.row_cache._add_row": add_row_point_by_point},
        partial(clusters, 5000, 10),
    ),
    compiled_trick(
        "Value and index in one integer", {"solver.smo.update_residual": update_with_argmax}, TIGHT
    ),
    compiled_trick(
        "Ranking without dividing",
        {"solver.smo.ranked_ratio": lambda top, bottom, index: ranked(top / bottom, index)},
        partial(moons, 2000, C=100),
    ),
    compiled_trick("exp as arithmetic", {"kernel_values.decay": lambda x: math.exp(x)}, LONG),
    Trick("Running residuals", {"solver.driver.HARMLESS_DRIFT": 0}, LONG),
    Trick("Quick checks", {"inputs._is_sound": lambda X: False}, partial(moons, 200)),
    Trick("Dense if cheap", {"inputs.dense_if_cheap": lambda points: points}, sparse_digits),
    Trick("Distances from products", {"kernel_values.MANY_FEATURES": NEVER}, WIDE, "predict"),
    Trick(
        "Shared kernel values",
        {"machines.Machines.decisions": decide_machine_by_machine},
        MANY,
        "predict",
    ),
    Trick(
        "Pictures by axis",
        {"kernels.RBF.sum_on_plane": Kernel.sum_on_plane},
        partial(moons, 1000),
        "picture",
    ),
    Trick(
        "One polynomial",
        {"kernels.Polynomial.sum_on_plane": Kernel.sum_on_plane},
        partial(moons, 1000, kernel="poly"),
        "picture",
    ),
]
ROWS = [Trick("None, as a control", {}, TIGHT), *TRICKS]


def main() -> None:
    heading("Trick", "measured on", "with it, ms", "without, ms", "gain")
    for number, trick in enumerate(ROWS):
        fast, slow = take_turns(number)
        figures = [milliseconds(float(np.median(side))) for side in (fast, slow)]
        title = trick.case().title + ("" if trick.work == "fit" else f": {trick.work}")
        row(trick.name, title, *figures, f"{np.median(slow / fast):.2f}")


def take_turns(number: int) -> Floats:
    """Return a row of times with the trick, and a row of times without it."""
    new_process = partial(ProcessPoolExecutor, 1, multiprocessing.get_context("spawn"))
    with TemporaryDirectory() as folder, new_process() as first, new_process() as second:
        first.submit(measure, number).result()
        # An empty cache makes numba read the new values, and keeps them out of the real cache.
        with patch.dict(
            os.environ, {"NUMBA_CACHE_DIR": folder} if ROWS[number].is_compiled else {}
        ):
            second.submit(undo, number).result()
        times: list[list[float]] = []
        while len(times) < ROUNDS and np.sum(times) < SECONDS:
            times.append([side.submit(measure, number).result() for side in (first, second)])
    return np.transpose(times)


def undo(number: int) -> None:
    """Undo a trick for the rest of this process's life."""
    for name, value in ROWS[number].without.items():
        patch(f"svm_core.{name}", value).start()


def measure(number: int) -> float:
    return best_time(work(number), budget=0.02)


@cache
def work(number: int) -> Callable[[], object]:
    """Return the work to time. It has run once, so it is compiled."""
    threadpool_limits(1)
    case, ticks = ROWS[number].case(), np.linspace(-3, 3, 400)
    model = SVC(**case.parameters).fit(case.X, case.y)
    chosen = {
        "fit": partial(model.fit, case.X, case.y),
        "predict": partial(model.predict, case.X),
        "picture": partial(model.decision_grid, ticks, ticks),
    }[ROWS[number].work]
    chosen()
    return chosen
