"""All the machines of one model. A support vector is kept once, however many machines it serves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from svm_core import multiclass
from svm_core.arrays import EPSILON, Bools, Floats, Ints
from svm_core.cores import spread_paced
from svm_core.kernels import NARROWEST_TILE, SQUARE, Kernel, Linear, cut
from svm_core.machine import Machine
from svm_core.pauses import paced
from svm_core.points import Points, shifted
from svm_core.solver.solution import Status

# What a `Machine` knows apart from its support vectors. The status is a value of `Status`.
FIGURES = np.dtype(
    [(name, float) for name in ("offset", "squared_norm", "dual_value", "duality_gap")]
    + [("steps", np.int64), ("status", np.int8)],
    align=True,
)
ROUNDING = 1e-9  # The error in f that sharing a centre may cause.
BATCH = 2**20  # values of f computed at a time
BATCH_WORK = 100_000_000  # multiplications in a batch
CURVE_COST = 30  # One kernel value's curve takes as long as so many multiplications.


@dataclass(frozen=True, eq=False)
class Machines:
    """A model has a machine for each pair of classes. A lone machine is a pair with an empty class.

    A point has a column of `beta`, with a row for each other class: its coefficient against that.
    """

    kernel: Kernel
    centre: Floats
    points: Points  # sorted by class
    rows: Ints  # of the points in the training data
    edges: Ints  # class c has the points from edges[c] up to edges[c + 1]
    beta: Floats
    is_bounded: Bools  # whether alpha is C, shaped like beta
    figures: NDArray[np.void]  # for each machine
    own_centres: dict[int, Floats]  # of the rare machines that would lose digits at `centre`

    @classmethod
    def untrained(
        cls, kernel: Kernel, centre: Floats, points: Points, rows: Ints, sizes: Ints
    ) -> "Machines":
        """Make empty machines, for points that are sorted into classes of these sizes."""
        shape, pairs = (len(sizes) - 1, len(rows)), len(sizes) * (len(sizes) - 1) // 2
        edges = np.zeros(len(sizes) + 1, dtype=np.intp)
        edges[1:] = sizes.cumsum()
        blanks = np.zeros(shape), np.zeros(shape, dtype=bool), np.zeros(pairs, FIGURES)
        return cls(kernel, centre, points, rows, edges, *blanks, {})

    @classmethod
    def of(cls, machines: Sequence[Machine], classes: int) -> "Machines":
        """Join machines that share one pool, in the order of the pairs.

        For a regression, `classes` is 0.
        """
        one, pairs = machines[0], multiclass.pairs(max(classes, 2))
        size = max(one.pool.shape[0], 1)
        # Each support vector gets a key that sorts by its class, and then by its place in the pool.
        keys = [
            np.where((machine.beta > 0) & (classes > 0), second, first) * size + machine.places
            for machine, (first, second) in zip(machines, pairs, strict=True)
        ]
        every_key, found = np.unique(np.concatenate(keys), return_index=True)
        rows = np.concatenate([machine.rows for machine in machines])[found]
        sizes = np.bincount(every_key // size, minlength=max(classes, 2))
        result = cls.untrained(one.kernel, one.centre, one.pool[every_key % size], rows, sizes)
        for number, (machine, key) in enumerate(zip(machines, keys, strict=True)):
            first, second = pairs[number]
            opponents = np.where(key // size == first, second - 1, first)
            result._write(number, machine, opponents, every_key.searchsorted(key))
        return result

    def put(self, number: int, machine: Machine) -> None:
        """Replace one machine by another that was trained on the same data."""
        opponents, places = self._cells(number)
        self.beta[opponents, places] = 0
        used = self.rows[places].searchsorted(machine.rows)
        self._write(number, machine, opponents[used], places[used])

    def beta_of(self, number: int) -> Floats:
        """Return a machine's coefficient for each of its points, in the training data's order."""
        return self.beta[self._cells(number)]

    def with_support_vectors_only(self) -> "Machines":
        used = np.flatnonzero(self.beta.any(axis=0))
        kept = self.points[used], self.rows[used], used.searchsorted(self.edges)
        tables = self.beta.take(used, axis=1), self.is_bounded.take(used, axis=1)
        return Machines(self.kernel, self.centre, *kept, *tables, self.figures, self.own_centres)

    def __len__(self) -> int:
        return len(self.figures)

    def __iter__(self) -> Iterator[Machine]:
        return (self[number] for number in paced(range(len(self))))

    def __getitem__(self, number: int) -> Machine:
        opponents, places = self._cells(number)
        beta = self.beta[opponents, places]
        used, bounded = places[beta != 0], places[self.is_bounded[opponents, places]]
        offset, norm, dual, gap, steps, status = self.figures[number].item()
        centre = self.own_centres.get(number, self.centre)
        function = self.kernel, centre, self.points, used, beta[beta != 0], offset
        rows = self.rows[used], self.rows[bounded]
        return Machine(*function, *rows, norm, dual, gap, steps, Status(status))

    @property
    def classes(self) -> int:
        return len(self.edges) - 1

    @property
    def statuses(self) -> set[Status]:
        return {Status(value) for value in set(self.figures["status"].tolist())}

    def intercepts(self) -> Floats:
        """Return each machine's offset for points that are not centred."""
        if isinstance(self.kernel, Linear) and (self.centre.any() or self.own_centres):
            return next(self.decisions(np.zeros((1, len(self.centre)))))[:, 0]
        return self.figures["offset"].copy()

    def decisions(self, X: Points) -> Iterator[Floats]:
        """Give every machine's f, shaped (machines, points), for one batch of points at a time.

        Each kernel value is computed once, and all the machines of a class share it.
        """
        vectors, (first, second) = shifted(self.points, self.centre), multiclass.sides(self.classes)
        blocks = [slice(*ends) for ends in pairwise(self.edges.tolist())]
        size, cost = BATCH // max(2 * len(self), len(self.centre)), 0
        if not isinstance(self.kernel, Linear):  # A linear batch works out w anew, so few are best.
            cost = vectors.size + CURVE_COST * vectors.shape[0]  # for each point
            size = min(size, max(BATCH_WORK // (cost + 1), SQUARE))

        def decide(batch: slice) -> Floats:
            points = shifted(X[batch], self.centre)
            if len(self) == 1:
                f = self.kernel.weighted_sum(self.beta, vectors, points)
            else:
                own = ((self.beta[:, block], vectors[block]) for block in paced(blocks))
                sums = np.array([self.kernel.weighted_sum(*terms, points) for terms in own])
                f = sums[first, second - 1] + sums[second, first]
            f += self.figures["offset"][:, None]
            for number in self.own_centres:
                f[number] = self[number].decision(X[batch])
            return f

        return spread_paced(decide, cut(X, max(size, NARROWEST_TILE)), cost * X.shape[0])

    def _write(self, number: int, machine: Machine, opponents: Ints, places: Ints) -> None:
        """Store a machine's coefficients and figures. Its steps add to any earlier ones."""
        np.add.at(self.beta, (opponents, places), machine.beta)
        bounded = machine.rows.searchsorted(machine.bounded)
        self.is_bounded[opponents[bounded], places[bounded]] = True
        steps = self.figures[number]["steps"] + machine.steps
        values = machine.squared_norm, machine.dual_value, machine.duality_gap, steps
        offset, shift = machine.offset_from(self.centre), self.centre - machine.centre
        if machine.is_linear and EPSILON * np.abs(machine.beta).sum() * (shift @ shift) > ROUNDING:
            offset, self.own_centres[number] = machine.offset, machine.centre
        self.figures[number] = offset, *values, machine.status.value

    def _cells(self, number: int) -> tuple[Ints, Ints]:
        """Return where a machine's coefficients stand in `beta`, in the training data's order."""
        first, second = (int(side[number]) for side in multiclass.sides(self.classes))
        edges = self.edges
        places = np.concatenate([np.arange(edges[c], edges[c + 1]) for c in (first, second)])
        places = places[self.rows[places].argsort(kind="stable")]
        return np.where(places < edges[first + 1], second - 1, first), places
