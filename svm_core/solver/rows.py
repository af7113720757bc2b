"""Rows of the kernel matrix, from a bounded cache that is filled in one of two ways.

On demand, with few features. Most rows are used once, because their variable goes to a bound and
stays. So a row's first home is a small ring of slots that stays warm in the processor's cache, and
only a row that is asked for again gets a slot in the large ring. Where a row costs more than the
cold memory for it, the first ring grows to hold them all.

By the batch, with many features, where one matrix product is far cheaper than row after row.
The pair loop may then move only the variables whose rows are at hand.
"""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Bools, Floats, Ints, largest
from svm_core.compiled import compiled, inlined
from svm_core.formulas import DOT, IDENTITY, Formula, kernel_row
from svm_core.kernels import Custom, Kernel
from svm_core.problems import Problem

NEVER_SEEN, EVICTED = -1, -2
SMALL, LARGE = 0, 1  # the rings
FIRST, SIZE, TURN = range(3)  # a ring's first slot, its size, and the slots it has handed out
BATCH_FEATURES, BATCH_SIZE = 8, 50_000  # Batches pay from this many features and values in X.
WARM_VALUES = 2**13  # The small ring's size, for each feature: dearer rows are kept longer.
FEWEST_ROWS = 16


class Rows(NamedTuple):
    formula: Formula
    points: Floats
    features: Floats  # the points transposed; empty if rows come by the batch
    diagonal: Floats
    table: Floats  # one cached row in each slot
    slot: Ints  # of each variable, or NEVER_SEEN or EVICTED
    owner: Ints  # of each slot, or -1
    rings: Ints

    @property
    def by_batch(self) -> bool:
        return not len(self.features)


def reserve(n: int, megabytes: float) -> Floats:
    """Room for the rows of n points. It takes real memory only as it is written."""
    return np.empty(max(int(min(megabytes * 2**17, 2 * n * n)), FEWEST_ROWS * n))


def empty_cache(problem: Problem, memory: Floats) -> Rows:
    kernel, points = problem.kernel, problem.points
    n, features = points.shape
    is_custom = isinstance(kernel, Custom)
    by_batch = is_custom or (features >= BATCH_FEATURES and points.size >= BATCH_SIZE)
    capacity = len(memory) // n
    warm = max(WARM_VALUES * features // n, 4) if features < BATCH_FEATURES else n
    small = 0 if by_batch else min(warm, capacity // 2, n)
    large = min(capacity - small, n)
    return Rows(
        Formula(DOT, IDENTITY) if is_custom else kernel.formula,
        points,
        np.empty((0, n)) if by_batch else points.T.copy(),
        problem.diagonal,
        table=memory[: (small + large) * n].reshape(-1, n),
        slot=np.full(n, NEVER_SEEN),
        owner=np.full(small + large, -1),
        rings=np.array([[0, small, 0], [small, large, 0]]),
    )


@inlined
def row(rows: Rows, k: int, keep: int) -> Floats:
    """Row k, computed if need be, without evicting row `keep`."""
    if rows.slot[k] < 0:
        _add_row(rows, k, keep)
    return rows.table[rows.slot[k]]


@compiled
def _add_row(rows: Rows, k: int, keep: int) -> None:
    ring = rows.rings[SMALL if rows.slot[k] == NEVER_SEEN else LARGE]
    if rows.owner[ring[FIRST] + ring[TURN] % ring[SIZE]] == keep:
        ring[TURN] += 1
    slot = ring[FIRST] + ring[TURN] % ring[SIZE]
    ring[TURN] += 1
    _assign(rows, slot, k)
    kernel_row(rows.formula, rows.points[k], rows.features, rows.table[slot])


def add_batch(rows: Rows, kernel: Kernel, urgency: Floats, can_rise: Bools) -> int:
    """Compute the most urgent missing rows, in place of the least urgent. Return how many."""
    capacity, n = rows.table.shape
    held = int(np.count_nonzero(rows.owner >= 0))
    # Batches start small, since an easy problem needs few rows. A step needs a riser and a faller.
    half = max(min(16 + held // 16, 64, capacity // 8, 2**21 // n), 1)
    wanted = (rows.slot < 0) & (urgency > 0)
    sides = [(wanted & side).nonzero()[0] for side in (can_rise, ~can_rise)]
    batch = np.concatenate([side[largest(urgency[side], half)] for side in sides])
    if not len(batch):
        return 0
    if held + len(batch) <= capacity:
        slots = np.arange(held, held + len(batch))
        kernel.fill(rows.points[batch], rows.points, rows.table[held : held + len(batch)])
    else:
        slots = largest(np.where(rows.owner < 0, np.inf, -urgency[rows.owner]), len(batch))
        rows.table[slots] = kernel.matrix(rows.points[batch], rows.points)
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
