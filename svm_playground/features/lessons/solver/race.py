"""Four ways to one optimum, each timed from the points to its answer."""

import time
from collections import deque
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats
from svm_core.problems import Problem
from svm_core.solver import textbook
from svm_core.solver.driver import solve
from svm_core.solver.slsqp import solve_slsqp
from svm_core.solver.solution import Solution, Status
from svm_playground.features.lessons.solver import record
from svm_playground.features.lessons.solver.gradient_descent import descend
from svm_playground.features.lessons.solver.record import TOLERANCE, kernel_matrix, primal_value

FAST, PLAIN, SLSQP, DESCENT = "The app's SMO", "Plain SMO", "SLSQP", "Gradient descent"
RATES = 1.0, 0.1, 0.01  # the first step sizes that gradient descent may choose from
NEAR = 1e-3  # It has arrived once its cost is within this share of the optimum.
MOST_STEPS = 5000


class Finish(NamedTuple):
    steps: int
    support: int  # the points that the model is made of
    b: float
    cost: float  # the primal value
    has_arrived: bool

    @classmethod
    def of(cls, end: Solution) -> "Finish":
        support = int(np.count_nonzero(end.beta))
        return cls(end.steps, support, end.b, primal_value(end), end.status is Status.OPTIMAL)


class SolverRace:
    """Four solvers race to the optimum of one problem.

    The dual solvers stop when they have proved the optimum. Gradient descent has no such test, so
    it is told the optimum. It also gets its best rate, and that search is not timed.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, self.C = problem, float(problem.upper.max())
        self.optimum = solve(problem, 1e-9).dual_value
        trials = {rate: self._descent(rate)[0] for rate in RATES}
        self.rate = min(RATES, key=lambda rate: (trials[rate].steps, trials[rate].cost))

    def run(self) -> dict[str, tuple[Finish, float]]:
        """Run each solver, and return its finish and its time in seconds."""
        solvers: dict[str, Callable[[], Finish]] = {
            FAST: lambda: Finish.of(solve(self.problem, TOLERANCE)),
            PLAIN: self._plain_smo,
            SLSQP: lambda: Finish.of(solve_slsqp(self.problem, TOLERANCE)),
            DESCENT: lambda: self._descent(self.rate)[0],
        }
        return {name: _timed(solver) for name, solver in solvers.items()}

    @cached_property
    def progress(self) -> dict[str, Floats]:
        """Return each solver's lowest cost so far at every step, as a share above the optimum."""
        frames: list[Solution] = []
        solve_slsqp(self.problem, TOLERANCE, watch=frames.append)
        states = record.record(self.problem)
        costs = {
            PLAIN: [primal_value(state) for state in states],
            SLSQP: [primal_value(state) for state in (states[0], *frames)],
            DESCENT: self._descent(self.rate)[1],
        }
        return {name: np.minimum.accumulate(own) / self.optimum - 1 for name, own in costs.items()}

    def _plain_smo(self) -> Finish:
        K = kernel_matrix(self.problem)
        run = enumerate(textbook.smo(K, self.problem.target, self.C, TOLERANCE))
        steps, (alpha, _) = deque(run, maxlen=1)[0]
        return Finish.of(record.state_at(self.problem, K, alpha, steps))

    def _descent(self, rate: float) -> tuple[Finish, list[float]]:
        """Run gradient descent. Return the best model that it met and the cost at every step."""
        run = descend(kernel_matrix(self.problem), self.problem.target, self.C, rate)
        best, goal = next(run), (1 + NEAR) * self.optimum
        costs = [best[2]]
        while best[2] > goal and len(costs) <= MOST_STEPS:
            now = next(run)
            best = now if now[2] < best[2] else best
            costs.append(now[2])
        beta, b, cost = best
        return Finish(len(costs) - 1, int(np.count_nonzero(beta)), b, cost, cost <= goal), costs


@cache  # There are only 27.
def race_on(name: str, C: float, points: int) -> SolverRace:
    return SolverRace(record.example(name, C, points))


def _timed(solver: Callable[[], Finish]) -> tuple[Finish, float]:
    """Run a solver five times, or until 0.1 s has passed. Return its finish and its best time."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.1:
        start = time.perf_counter()
        finish = solver()
        times.append(time.perf_counter() - start)
    return finish, min(times)
