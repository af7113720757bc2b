"""Many small pairs of classes in one compiled loop, where Python's cost would exceed the solving.

It makes the same moves as the driver, but only for a while, and only where rounding is harmless.
It marks a pair as optimal, or else leaves its beta for the driver to go on from.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core import multiclass, optimality
from svm_core.arrays import EPSILON, Bools, Floats, Ints
from svm_core.checks import THINNEST_LEVEL
from svm_core.compiled import compiled, inlined
from svm_core.kernel_values import Formula
from svm_core.machines import Machines
from svm_core.points import shifted
from svm_core.solver import row_cache
from svm_core.solver.driver import HARMLESS_DRIFT
from svm_core.solver.moves import polish, run
from svm_core.solver.solution import Status

WORK = 4_000_000  # steps times points that one pair may take: a few milliseconds
WORK_IN_BLOCKS = 10  # the same, for each value of a large pair's kernel matrix
LARGEST = 2000  # points in a pair whose rows are computed on demand
# From this many features, matrix products give all of a small pair's kernel values sooner.
BLOCK_FEATURES, LARGEST_IN_BLOCKS = 32, 1000
CHUNK = 2**17  # kernel values across the classes of one call. After it, the fit can report or stop.
OPTIMAL = Status.OPTIMAL.value


class Source(NamedTuple):
    """Where kernel values come from: from the points, or else from the two kinds of block."""

    formula: Formula
    points: Floats
    diagonal: Floats
    within: Floats  # for each point, K with its own class
    across: Floats  # K between the first class and the others at hand
    memory: Floats  # for one pair's rows


def solve_small_pairs(
    machines: Machines,
    C: Floats,
    nu: float,
    tol: float,
    cache_size: float,
    is_stopped: Callable[[], bool],
) -> Iterator[range]:
    """Work on a few pairs at a time, in place, and yield their numbers.

    `C` has a value for each point. A `nu` of zero means the plain SVC.
    """
    kernel, edges, points = machines.kernel, machines.edges, machines.points
    first, second = multiclass.sides(machines.classes)
    sizes, room = edges[1:] - edges[:-1], cache_size * 2**17
    in_blocks = not kernel.is_compiled_for(points) or points.shape[1] >= BLOCK_FEATURES
    n, done = sizes[first] + sizes[second], 0
    largest = min(LARGEST_IN_BLOCKS, room / len(C)) if in_blocks else min(LARGEST, room**0.5)
    if in_blocks and len(machines) > 1 and largest < n[0] <= room / len(C):
        yield range(done := 1)  # The driver solves this pair, which shows what the others need.
        largest = room / len(C) if _blocks_pay(machines) else largest
    is_small = n <= largest
    if not is_small[done:].any():
        yield range(done, len(machines))
        return

    points, memory = shifted(points, machines.centre), np.empty(n[is_small].max() ** 2)
    formula, dense = (
        (row_cache.NO_FORMULA, row_cache.NO_POINTS) if in_blocks else (kernel.formula, points)
    )
    within = across = row_cache.NO_POINTS
    if in_blocks:
        used = np.union1d(first[is_small], second[is_small])
        within = np.empty((len(C), sizes[used].max()))
        for own in (slice(edges[c], edges[c + 1]) for c in used):
            within[own, : own.stop - own.start] = kernel.matrix(points[own], points[own])
    diagonal = kernel.diagonal(points)
    chunks = sizes[first] * (edges[second] - edges[first + 1]) // CHUNK
    keys = zip(first.tolist(), is_small.tolist(), chunks.tolist(), strict=True)
    for (c, is_due, _), alike in groupby(list(keys)[done:]):
        pairs = slice(done, done := done + len(list(alike)))
        if is_due and not is_stopped():
            others = second[pairs]
            if in_blocks:
                later = points[edges[others[0]] : edges[others[-1] + 1]]
                across = kernel.matrix(points[edges[c] : edges[c + 1]], later)
            source = Source(formula, dense, diagonal, within, across, memory)
            tables = machines.beta, machines.is_bounded, machines.figures[pairs]
            # Its kernel values are at hand here, and the driver would compute them again.
            work = max(WORK, WORK_IN_BLOCKS * int(n[pairs].max()) ** 2 * in_blocks)
            _solve_with(c, others, edges, C, nu, tol, work, source, *tables)
        yield range(pairs.start, pairs.stop)


def _blocks_pay(machines: Machines) -> bool:
    """Tell from the first pair whether rows on demand would cost more than a share of the blocks.

    Both are shares of a pair's kernel matrix. A row costs about twice as much as one in a block.
    """
    blocks = 1 / 4 + 1 / (2 * (machines.classes - 1))
    return bool(2 * np.mean(machines.beta_of(0) != 0) > blocks)


@compiled
def _solve_with(
    first: int,
    others: Ints,
    edges: Ints,
    C: Floats,
    nu: float,
    tol: float,
    work: int,
    source: Source,
    all_beta: Floats,
    is_bounded: Bools,
    figures: NDArray[np.void],
) -> None:
    """Solve class `first` against each of some neighbouring classes."""
    size = edges[first + 1] - edges[first]
    for pair, second in enumerate(others):
        n = size + edges[second + 1] - edges[second]
        places = np.arange(edges[first], edges[first] + n)
        for k in range(size, n):
            places[k] += edges[second] - edges[first + 1]
        diagonal, costs, found = source.diagonal[places], C[places], figures[pair]
        if len(source.points):
            points = source.points[places]
            K = row_cache.new_rows(source.formula, points, diagonal, source.memory, n, 0)
        else:
            matrix = _assemble(source, places, size, edges[second] - edges[others[0]])
            K = row_cache.all_rows(matrix, diagonal)

        beta, level = _solve(K, size, costs, nu, tol, work // n, found)
        for k in range(n):
            opponent, is_optimal = second - 1 if k < size else first, found["status"] == OPTIMAL
            all_beta[opponent, places[k]] = beta[k] / level if is_optimal else beta[k]
            is_bounded[opponent, places[k]] = is_optimal and abs(beta[k]) >= costs[k]


@inlined
def _solve(
    K: row_cache.Rows,
    size: int,
    C: Floats,
    nu: float,
    tol: float,
    budget: int,
    found: Any,
) -> tuple[Floats, float]:
    """Solve for the first `size` points against the rest, and note the figures in `found`.

    The problem is that of `problems.classification` or `problems.nu_classification`. Return beta,
    and the level of f at the margin.
    """
    n, largest, largest_C, each_side = len(C), 0.0, 0.0, np.full(2, nu * C.sum() / 2)
    target, lower, upper, beta = np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(n)
    group = np.zeros(n, np.intp)
    for k in range(n):
        y, side = (-1.0, 1) if k < size else (1.0, 0)
        lower[k], upper[k] = min(y * C[k], 0.0), max(y * C[k], 0.0)
        target[k], group[k] = (0.0, side) if nu else (y, 0)
        beta[k] = y * min(C[k], each_side[side])
        each_side[side] -= abs(beta[k])
        largest, largest_C = max(largest, abs(K.diagonal[k])), max(largest_C, C[k])
    residual = target.copy()
    for k in range(n):
        if beta[k]:
            row_cache.subtract(residual, beta[k], row_cache.row(K, k, k))

    level, update_error = 1.0, EPSILON * largest * largest_C
    while True:
        aim = tol * min(level, 1.0)
        left = int(min(budget, max(HARMLESS_DRIFT * aim / update_error - n, 0.0))) - found["steps"]
        if left <= 0:
            return beta, level
        steps, violation = run(K, beta, residual, lower, upper, group, aim, left, found["steps"])
        found["steps"] += steps
        if violation <= aim:
            steps, violation = polish(K, beta, residual, lower, upper, group, violation)
            found["steps"] += steps
            optimality.snap(beta, lower, upper, largest)
            offsets = optimality.group_offsets(beta, residual, lower, upper, group)
            level = (offsets[1] - offsets[0]) / 2 if nu else 1.0
            if violation <= tol * level and level > THINNEST_LEVEL * largest * nu * C.sum():
                break
            if violation <= tol * level or not level > 0:  # The driver says what is wrong.
                return beta, level

    norm, dual = optimality.objective(target, beta, residual)
    gap = optimality.slack_gap(beta, residual, lower, upper, group, offsets)
    found["squared_norm"], found["dual_value"] = norm / level**2, dual / level**2
    found["offset"], found["duality_gap"] = offsets.mean() / level, gap / level**2
    found["status"] = OPTIMAL
    return beta, level


@compiled
def _assemble(source: Source, places: Ints, size: int, skipped: int) -> Floats:
    """Join a pair's kernel matrix from four blocks. Its columns of `across` start at `skipped`."""
    matrix = source.memory[: len(places) ** 2].reshape(len(places), len(places))
    within, across = source.within, source.across
    rest = len(matrix) - size
    for i in range(size):
        _copy(within[places[i]], matrix[i, :size])
        _copy(across[i, skipped:], matrix[i, size:])
    for j in range(rest):
        row = matrix[size + j]
        _copy(within[places[size + j]], row[size:])
        for i in range(size):
            row[i] = matrix[i, size + j]
    return matrix


@compiled
def _copy(source: Floats, target: Floats) -> None:
    for k in range(len(target)):
        target[k] = source[k]
