"""Rows of the kernel matrix, from a bounded cache that is filled in one of two ways.

On demand, with few features. Most rows are used once, because their variable goes to a bound and
stays. So a row's first home is a small ring of slots that stays warm in the processor's cache, and
only a row that is asked for again gets a slot in the large ring. Where a row costs more than the
cold memory for it, the first ring grows to hold them all.

By the batch, with many features, where one matrix product is far cheaper than row after row, and
wherever compiled code cannot compute a row. The pair loop may then move only the variables whose
rows are at hand.
"""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Bools, Floats, Ints, largest
from svm_core.compiled import compiled, inlined
from svm_core.kernel_values import DOT, IDENTITY, Formula, kernel_row
from svm_core.kernels import Kernel
from svm_core.points import Columns
from svm_core.problems import Problem

NEVER_SEEN, EVICTED = -1, -2
SMALL, LARGE = 0, 1  # the rings
FIRST, SIZE, TURN = range(3)  # a ring's first slot, its size, and the slots it has handed out
BATCH_FEATURES, BATCH_SIZE = 16, 50_000  # Batches pay from this many features and values in X.
WARM_VALUES = 2**13  # The small ring's size, for each feature: dearer rows are kept longer.
FEWEST_ROWS = 16
NO_FORMULA, NO_POINTS = Formula(DOT, IDENTITY), np.empty((0, 0))


class Rows(NamedTuple):
    formula: Formula
    points: Floats  # empty if rows come by the batch
    features: Floats  # the points transposed
    diagonal: Floats
    table: Floats  # one cached row in each slot
    slot: Ints  # of each variable, or NEVER_SEEN or EVICTED
    owner: Ints  # of each slot, or -1
    rings: Ints

    @property
    def by_batch(self) -> bool:
        return not len(self.points)

    @property
    def is_rough(self) -> bool:
        """Tell whether the rows are float32, whose digits are too few for Newton steps."""
        return self.table.dtype != np.float64


def reserve(n: int, megabytes: float) -> Floats:
    """Reserve room for the rows of n points. It takes real memory only as it is written."""
    return np.empty(max(int(min(megabytes * 2**17, 3 * n * n)), FEWEST_ROWS * n))


def empty_cache(problem: Problem, memory: Floats) -> Rows:
    kernel, points, n = problem.kernel, problem.points, len(problem.target)
    capacity = len(memory) // n
    if not kernel.is_compiled_for(points) or (
        points.shape[1] >= BATCH_FEATURES and points.size >= BATCH_SIZE
    ):
        return new_rows(NO_FORMULA, NO_POINTS, problem.diagonal, memory, 0, min(capacity, n))
    features = points.shape[1]
    warm = max(WARM_VALUES * features // n, 4) if features < BATCH_FEATURES else n
    small = min(warm, capacity // 2, n)
    large = min(capacity - small, n) if small < n else 0
    return new_rows(kernel.formula, points, problem.diagonal, memory, small, large)


@compiled
def new_rows(
    formula: Formula, points: Floats, diagonal: Floats, memory: Floats, small: int, large: int
) -> Rows:
    """Return an empty cache with rings of these sizes."""
    n, slots, rings = len(diagonal), small + large, np.zeros((2, 3), np.intp)
    rings[SMALL, SIZE], rings[LARGE, FIRST], rings[LARGE, SIZE] = small, small, large
    table, slot = memory[: slots * n].reshape(slots, n), np.full(n, NEVER_SEEN)
    return Rows(formula, points, points.T.copy(), diagonal, table, slot, np.full(slots, -1), rings)


@compiled
def all_rows(matrix: Floats, diagonal: Floats) -> Rows:
    """Return a cache that holds a whole kernel matrix."""
    order, rings, nothing = np.arange(len(matrix)), np.zeros((2, 3), np.intp), np.empty((0, 0))
    formula = Formula(DOT, IDENTITY, 1.0, 0.0, 1)
    return Rows(formula, nothing, nothing, diagonal, matrix, order, order, rings)


@inlined
def is_at_hand(rows: Rows, k: int) -> bool:
    """Tell whether row k is in the cache, or can be computed on demand."""
    return (rows.slot[k] >= 0) | (len(rows.points) > 0)


@inlined
def row(rows: Rows, k: int, keep: int) -> Floats:
    """Return row k. If it must be computed, row `keep` stays in the cache."""
    if rows.slot[k] < 0:
        _add_row(rows, k, keep)
    return rows.table[rows.slot[k]]


@compiled
def _add_row(rows: Rows, k: int, keep: int) -> None:
    slot = _next_slot(rows, SMALL if rows.slot[k] == NEVER_SEEN else LARGE, k, keep)
    kernel_row(rows.formula, rows.points[k], rows.features, rows.table[slot])


@compiled
def _next_slot(rows: Rows, which: int, k: int, keep: int) -> int:
    """Give variable k the next slot of a ring."""
    ring = rows.rings[which]
    if rows.owner[ring[FIRST] + ring[TURN] % ring[SIZE]] == keep:
        ring[TURN] += 1
    slot = ring[FIRST] + ring[TURN] % ring[SIZE]
    ring[TURN] += 1
    _assign(rows, slot, k)
    return slot


def add_batch(
    rows: Rows, kernel: Kernel, columns: Columns, urgency: Floats, can_rise: Bools
) -> int:
    """Compute the most urgent missing rows, in place of the least urgent. Return how many."""
    capacity, n = rows.table.shape
    held = int(np.count_nonzero(rows.owner >= 0))
    # Batches start small, since an easy problem needs few rows. A step needs a riser and a faller.
    half = max(min(16 + held // 16, 64, capacity // 8, 2**21 // n), 1)
    wanted = ((rows.slot < 0) & (urgency > 0)).nonzero()[0]
    if not len(wanted):
        return 0
    sides = wanted[can_rise[wanted]], wanted[~can_rise[wanted]]
    batch = np.concatenate([side[largest(urgency[side], half)] for side in sides])
    if held + len(batch) <= capacity:
        slots = np.arange(held, held + len(batch))
        kernel.fill(columns.points[batch], columns, rows.table[held : held + len(batch)])
    else:
        slots = largest(np.where(rows.owner < 0, np.inf, -urgency[rows.owner]), len(batch))
        fresh = np.empty((len(batch), n), rows.table.dtype)
        rows.table[slots] = kernel.fill(columns.points[batch], columns, fresh)
    _assign_all(rows, slots, batch)
    return len(batch)


@compiled
def _assign_all(rows: Rows, slots: Ints, batch: Ints) -> None:
    for p in range(len(batch)):
        _assign(rows, slots[p], batch[p])


@compiled
def _assign(rows: Rows, slot: int, k: int) -> None:
    if rows.owner[slot] >= 0:
        rows.slot[rows.owner[slot]] = EVICTED
    rows.owner[slot], rows.slot[k] = k, slot


def used_memory(rows: Rows) -> int:
    """Count the values that lie before the end of the last row that is held."""
    return int(rows.slot.max() + 1) * rows.table.shape[1]


@compiled
def inherit(rows: Rows, whole: Rows, chosen: Ints, wanted: Ints) -> None:
    """Fill the empty cache of some `chosen` variables with the `wanted` rows that `whole` has."""
    ring = LARGE if rows.rings[LARGE, SIZE] else SMALL
    for k in wanted:
        if whole.slot[chosen[k]] >= 0 and rows.rings[ring, TURN] < rows.rings[ring, SIZE]:
            long = whole.table[whole.slot[chosen[k]]]
            short = rows.table[_next_slot(rows, ring, k, k)]
            for j in range(len(chosen)):
                short[j] = long[np.uint64(chosen[j])]


@compiled
def subtract_rows(rows: Rows, held: Ints, weights: Floats, residual: Floats) -> None:
    """Subtract weights @ K[held] from the residual. The cache must hold those rows."""
    for p in range(len(held)):
        subtract(residual, weights[p], rows.table[rows.slot[held[p]]])


@compiled
def subtract(residual: Floats, change: float, K_i: Floats) -> None:
    for k in range(len(residual)):
        residual[k] -= change * K_i[k]
