"""The solver at work: the examples, and a record of its steps."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels import RBF, Kernel, Linear
from svm_core.optimality import kkt_violation
from svm_core.problems import Problem, classification
from svm_core.solver import textbook
from svm_core.solver.solution import Solution, Status
from svm_playground.data.toys import make_toy
from svm_playground.data.wording import number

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


def example(name: str, C: float, points: int = POINTS) -> Problem:
    toy, noise, kernel = EXAMPLES[name]
    data = make_toy(toy, points, noise, seed=0)
    X = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0)
    return classification(kernel, X, 2.0 * data.y - 1, np.full(points, float(C)))


def kernel_matrix(problem: Problem) -> Floats:
    return problem.kernel.matrix(problem.points, problem.points)


def written_b(b: float) -> str:
    """Write b as text. A b that is only rounding error is written as 0."""
    return number(round(b, 6) + 0.0)


def record(problem: Problem) -> list[Solution]:
    """Return the state at alpha = 0 and after every step. The last has the solver's status."""
    K = kernel_matrix(problem)
    run = textbook.smo(K, problem.target, problem.upper.max(), TOLERANCE)
    return [state_at(problem, K, alpha, steps) for steps, (alpha, _) in enumerate(run)]


def state_at(problem: Problem, K: Floats, alpha: Floats, steps: int) -> Solution:
    beta = alpha * problem.target
    residual = problem.target - K @ beta
    violation = kkt_violation(problem, beta, residual)
    status = Status.OPTIMAL if violation <= TOLERANCE else Status.UNFINISHED
    return Solution(problem, beta, residual, steps, violation, status)


def frames(steps: int, most: int = MOST_FRAMES) -> list[int]:
    """Choose the steps to show: all, or else the first ones and an even sample of the rest."""
    if steps < most:
        return list(range(steps + 1))
    head = 2 * most // 3
    return [*range(head), *np.linspace(head, steps, most - head).round().astype(int).tolist()]


def primal_value(state: Solution) -> float:
    return state.dual_value + state.duality_gap


@dataclass(frozen=True)
class SmoStep:
    """One step of SMO is read from the states before and after it: beta[i] rose, beta[j] fell."""

    before: Solution
    after: Solution

    @property
    def pair(self) -> list[int]:
        change = self.after.beta - self.before.beta
        return [int(change.argmax()), int(change.argmin())]

    @property
    def K(self) -> Floats:
        """Return the pair's own 2 x 2 kernel matrix."""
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
        """Return (alpha_i, alpha_j) after each of these moves along the constraint's line."""
        y = self.before.problem.target[self.pair]
        return y * (self.before.beta[self.pair] + np.outer(moves, [1, -1]))

    def dual_value(self, alphas: Floats) -> Floats:
        """Return the dual value for each (alpha_i, alpha_j) in the last axis. Other alphas stay."""
        change = self.before.problem.target[self.pair] * alphas - self.before.beta[self.pair]
        gain = change @ self.before.residual[self.pair] - ((change @ self.K) * change).sum(-1) / 2
        return self.before.dual_value + gain
