"""The solver at work: a record of its steps, and a race against SLSQP."""

import inspect
import textwrap
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels import RBF, Kernel, Linear
from svm_core.optimality import kkt_violation
from svm_core.problems import Problem, classification
from svm_core.solver import textbook
from svm_core.solver.driver import solve
from svm_core.solver.slsqp import solve_slsqp
from svm_core.solver.solution import Solution, Status
from svm_playground.data.toys import make_toy

# Each example's toy, noise and kernel.
EXAMPLES: dict[str, tuple[str, float, Kernel]] = {
    "Moons": ("moons", 0.12, RBF(0.5)),
    "Circles": ("circles", 0.12, RBF(0.5)),
    "Blobs": ("blobs", 0.25, Linear()),
}
COSTS = (1, 3, 10)
POINTS = 24
TOLERANCE = 1e-3
MOST_FRAMES = 120
SOLVERS: dict[str, Callable[[Problem, float], Solution]] = {"SMO": solve, "SLSQP": solve_slsqp}


def example(name: str, C: float, points: int = POINTS) -> Problem:
    toy, noise, kernel = EXAMPLES[name]
    data = make_toy(toy, points, noise, seed=0)
    X = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0)
    return classification(kernel, X, 2.0 * data.y - 1, np.full(points, float(C)))


def record(problem: Problem) -> list[Solution]:
    """The state at alpha = 0 and after every step. The last one has the solver's status."""
    K, y = problem.kernel.matrix(problem.points, problem.points), problem.target
    states = []
    for steps, (alpha, _) in enumerate(textbook.smo(K, y, problem.upper.max(), TOLERANCE)):
        beta, residual = alpha * y, y - K @ (alpha * y)
        violation = kkt_violation(problem, beta, residual)
        status = Status.OPTIMAL if violation <= TOLERANCE else Status.UNFINISHED
        states.append(Solution(problem, beta, residual, steps, violation, status))
    return states


def frames(steps: int, most: int = MOST_FRAMES) -> list[int]:
    """The steps to show: all, or else the first ones and an even sample of the rest."""
    if steps < most:
        return list(range(steps + 1))
    head = 2 * most // 3
    return [*range(head), *np.linspace(head, steps, most - head).round().astype(int).tolist()]


def primal_value(state: Solution) -> float:
    return state.dual_value + state.duality_gap


@dataclass(frozen=True)
class Step:
    """One step, read from the states on either side of it: beta[i] rose and beta[j] fell."""

    before: Solution
    after: Solution

    @property
    def pair(self) -> list[int]:
        change = self.after.beta - self.before.beta
        return [int(change.argmax()), int(change.argmin())]

    @property
    def K(self) -> Floats:
        """The pair's own 2 x 2 kernel matrix."""
        problem = self.before.problem
        return problem.kernel.matrix(problem.points[self.pair], problem.points[self.pair])

    @property
    def gap(self) -> float:
        return float(self.before.residual[self.pair] @ [1, -1])

    @property
    def curvature(self) -> float:
        return float(self.K[0, 0] + self.K[1, 1] - 2 * self.K[0, 1])

    @property
    def move(self) -> float:
        return float((self.after.beta - self.before.beta).max())

    @property
    def is_clipped(self) -> bool:
        return self.move < (1 - 1e-9) * self.gap / self.curvature

    def alphas(self, moves: Floats) -> Floats:
        """(alpha_i, alpha_j) after each of these moves along the constraint's line."""
        y = self.before.problem.target[self.pair]
        return y * (self.before.beta[self.pair] + np.outer(moves, [1, -1]))

    def dual_value(self, alphas: Floats) -> Floats:
        """The dual value for any (alpha_i, alpha_j) in the last axis, with the others held."""
        change = self.before.problem.target[self.pair] * alphas - self.before.beta[self.pair]
        gain = change @ self.before.residual[self.pair] - ((change @ self.K) * change).sum(-1) / 2
        return self.before.dual_value + gain


@dataclass(frozen=True)
class Run:
    solver: str
    solution: Solution
    seconds: float

    @property
    def is_optimal(self) -> bool:
        return self.solution.status is Status.OPTIMAL


def race(problem: Problem) -> list[Run]:
    """Each solver's best time of five, or of fewer if they take a tenth of a second together."""
    runs = []
    for name, solver in SOLVERS.items():
        times: list[float] = []
        while len(times) < 5 and sum(times) < 0.1:
            start = time.perf_counter()
            solution = solver(problem, TOLERANCE)
            times.append(time.perf_counter() - start)
        runs.append(Run(name, solution, min(times)))
    return runs


def loop_source() -> str:
    """The body of the function that made the record."""
    source = inspect.getsource(textbook.smo)
    return textwrap.dedent(source[source.index("    alpha = np.zeros") :])


def whole_source() -> str:
    return inspect.getsource(textbook)
