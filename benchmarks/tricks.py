"""What each speed trick gains: `svm_core` beside a copy of itself in which that trick is undone."""

import multiprocessing
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

import svm_core
from benchmarks.measuring import best_time, heading, milliseconds, row
from benchmarks.problems import Case, clusters, digits, many, moons

SOURCE = Path(svm_core.__file__).parent
ROUNDS, SECONDS = 60, 10  # at most, for each trick


class Trick(NamedTuple):
    name: str
    file: str
    text: str  # It occurs once in the file,
    without: str  # and this takes its place.
    case: Callable[[], Case]
    work: str = "fit"  # or "predict", or "picture"


def off(name: str, file: str, condition: str, *rest: Any) -> Trick:
    """A trick that is undone by making one `if` always true."""
    return Trick(name, file, f"if {condition}", f"if True or {condition}", *rest)


def sparse_digits() -> Case:
    case = digits()
    return case._replace(name="sparse digits", X=csr_array(case.X * (case.X > 1)))


LONG, WIDE = partial(moons, 20_000, C=1), partial(clusters, 5000, 100, C=10)
TIGHT, MANY = partial(clusters, 5000, 10, C=100), partial(many, 2000, 300, 50)
ZIGZAG = partial(moons, 2000, gamma=1, C=1e4)
TRICKS = [
    Trick("Active set", "solver/active.py", "SMALL = 400", "SMALL = 10**9", TIGHT),
    off("Rows handed down", "solver/active.py", "len(spare) <", partial(clusters, 3000, 100)),
    off(
        "Sampled sets",
        "solver/active.py",
        "not isinstance(problem.kernel, Linear)",
        partial(clusters, 8000, 600, kernel="linear", C=0.01),
    ),
    Trick(
        "Head start",
        "solver/primal.py",
        "return is_long and",
        "return False and",
        partial(clusters, 20_000, 20, kernel="linear"),
    ),
    off("Newton steps", "solver/schedule.py", "count < 2", ZIGZAG),
    Trick(
        "Cost model",
        "solver/schedule.py",
        "schedule.credit < schedule.price *",
        "0 > 1 *",
        partial(clusters, 5000, 20),
    ),
    Trick(
        "Pinning by rotations",
        "solver/newton.py",
        "  _pin(factor, p)",
        "  return leg, True",
        partial(moons, 2000, gamma=10, C=1e4),
    ),
    Trick(
        "Overshoot",
        "solver/smo.py",
        "OVERSHOOT = 1.4",
        "OVERSHOOT = 1.0",
        partial(clusters, 2000, 20, C=10),
    ),
    Trick("Bursts", "solver/smo.py", "range(min(BURST,", "range(min(1,", TIGHT),
    Trick(
        "Pairs in bulk",
        "solver/pairs.py",
        "WORK = 4_000_000",
        "WORK = 0",
        partial(many, 2000, 10, 50),
    ),
    Trick("Blocks", "solver/pairs.py", ">= BLOCK_FEATURES", "< 0", MANY),
    Trick("Two rings", "solver/rows.py", "WARM_VALUES = 2**13", "WARM_VALUES = 2**30", LONG),
    Trick("Rows by the batch", "solver/rows.py", ">= BATCH_FEATURES and", "< 0 and", WIDE),
    Trick(
        "Feature by feature",
        "solver/rows.py",
        "rows.features,",
        "rows.points.T,",
        partial(clusters, 5000, 10),
    ),
    Trick(
        "Value and index in one integer",
        "solver/smo.py",
        "top = max(top, rank if rises[k] == g else NOBODY)\n    return",
        "if rises[k] == g and (top < 0 or value > residual[top]): top = k\n    return",
        TIGHT,
    ),
    Trick(
        "Ranking without dividing",
        "solver/smo.py",
        "ranked_ratio(gap * gap, ",
        "ranked(gap * gap / ",
        partial(moons, 2000, C=100),
    ),
    Trick("exp as arithmetic", "formulas.py", "decay(-gamma * row", "math.exp(-gamma * row", LONG),
    off("Running residuals", "solver/driver.py", "self._may_have_drifted()", LONG),
    Trick("Quick checks", "inputs.py", "bool(is_table and", "bool(False and", partial(moons, 200)),
    Trick("Dense if cheap", "inputs.py", "if is_cheap else", "if False else", sparse_digits),
    Trick("Distances from products", "formulas.py", "< MANY_FEATURES", "> 0", WIDE, "predict"),
    Trick(
        "Shared kernel values",
        "machines.py",
        "if len(self) == 1:",
        "if (f := np.array([m.decision(X[batch]) - m.offset for m in self])).size: pass\n"
        "            elif False:",
        MANY,
        "predict",
    ),
    off(
        "Pictures by axis", "kernels.py", "not plane.is_orthogonal", partial(moons, 1000), "picture"
    ),
    Trick(
        "One polynomial",
        "kernels.py",
        "        plane, degree = plane",
        "        return super().sum_on_plane(weights, A, plane, b)\n        plane, degree = plane",
        partial(moons, 1000, kernel="poly"),
        "picture",
    ),
]


CONTROL = Trick("None, as a control", "solver/smo.py", "BURST = 8", "BURST = 8", TIGHT)


def main() -> None:
    """The two take turns, each in its own process. In one, numba would mix up their types."""
    heading("Trick", "measured on", "with it, ms", "without, ms", "gain")
    new_process = partial(ProcessPoolExecutor, 1, multiprocessing.get_context("fork"))
    for number, trick in enumerate([CONTROL, *TRICKS]):
        with TemporaryDirectory() as folder, new_process() as first, new_process() as second:
            write_copy(trick, Path(folder, "undone"))
            sys.path.append(folder)
            sides = (first, "svm_core"), (second, "undone")
            times: list[list[float]] = []
            while len(times) < ROUNDS and np.sum(times) < SECONDS:
                times.append([pool.submit(measure, name, number).result() for pool, name in sides])
        fast, slow = np.transpose(times)
        figures = [milliseconds(float(np.median(side))) for side in (fast, slow)]
        title = trick.case().title + ("" if trick.work == "fit" else f": {trick.work}")
        row(trick.name, title, *figures, f"{np.median(slow / fast):.2f}")


def write_copy(trick: Trick, folder: Path) -> None:
    """The package under the folder's name, without the trick."""
    for file in SOURCE.rglob("*.py"):
        text, target = file.read_text("utf-8"), folder / file.relative_to(SOURCE)
        if file == SOURCE / trick.file:
            text = text.replace(trick.text, trick.without)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text.replace("svm_core", folder.name), "utf-8")


def measure(package: str, number: int) -> float:
    return best_time(work(package, number), budget=0.02)


@cache
def work(package: str, number: int) -> Callable[[], object]:
    """The work to time, already compiled."""
    trick = [CONTROL, *TRICKS][number]
    case, ticks = trick.case(), np.linspace(-3, 3, 400)
    model = import_module(package).SVC(**case.parameters).fit(case.X, case.y)
    chosen = {
        "fit": partial(model.fit, case.X, case.y),
        "predict": partial(model.predict, case.X),
        "picture": partial(model.decision_grid, ticks, ticks),
    }[trick.work]
    chosen()
    return chosen
