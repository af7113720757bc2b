"""A linear SVM read from its multipliers, with or without the constraint sum(alpha y) = 0."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_core.kernels import Linear
from svm_core.problems import Problem, classification
from svm_core.solver.driver import solve
from svm_core.solver.solution import Status
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons.linear_svm import Line, signs, two_classes
from svm_playground.picture.window import Window

# Both classes lie the same way from the origin, so no line through it can part them.
_A = [(0.8, 1.9), (1.7, 0.9), (1.9, 2.2), (1.2, 4.2), (3.0, 1.1), (4.4, 1.2), (3.9, 3.0)]
_B = [(3.0, 5.5), (4.5, 6.0), (5.3, 5.0), (6.2, 5.9), (6.9, 4.4), (6.6, 3.0), (3.7, 4.1)]
DATA = two_classes(_A, _B)
WINDOW = Window(-0.9, 7.6, -0.9, 6.8)

ZERO, FREE, AT_C = range(3)  # the KKT cases
TOLERANCE = 1e-9


class NoSolutionError(ValueError):
    """The message says why there is nothing to show, and what to do."""


@dataclass(frozen=True, eq=False)
class DualSolution:
    """This solution holds alpha and b, and works out everything else from them."""

    X: Floats
    y: Floats
    rows: Ints
    C: float
    alpha: Floats
    b: float

    @property
    def w(self) -> Floats:
        return (self.alpha * self.y) @ self.X

    @property
    def line(self) -> Line | None:
        """Return the boundary, or None if the pushes cancel and w is zero."""
        return Line(self.w, self.b) if np.linalg.norm(self.w) > 1e-7 else None

    def f(self, X: Floats) -> Floats:
        return X @ self.w + self.b

    @property
    def margins(self) -> Floats:
        return self.y * self.f(self.X)

    @property
    def cases(self) -> Ints:
        return np.select([self.alpha == 0, self.alpha == self.C], [ZERO, AT_C], FREE)

    @property
    def is_support(self) -> Bools:
        return self.alpha > 0

    @property
    def fixes_b(self) -> bool:
        """Return whether a free support vector fixes b. If not, a whole interval may be optimal."""
        return bool((self.cases == FREE).any())

    @property
    def wrong(self) -> Bools:
        return (self.f(self.X) > 0) != (self.y > 0)

    @property
    def balance(self) -> float:
        return float(self.alpha @ self.y)

    @property
    def half_squared_norm(self) -> float:
        return float(self.w @ self.w) / 2

    @property
    def total_slack(self) -> float:
        return float(np.maximum(1 - self.margins, 0).sum())

    @property
    def primal(self) -> float:
        return self.half_squared_norm + self.C * self.total_slack

    @property
    def dual(self) -> float:
        return float(self.alpha.sum()) - self.half_squared_norm

    @property
    def b_estimates(self) -> Floats:
        """Return the b that would put each point on its margin.

        Only free points surely lie there.
        """
        return self.y - self.X @ self.w


@dataclass(frozen=True, eq=False)
class Study:
    """A study holds the solutions that the lesson's two switches lead to."""

    data: Dataset
    true_svm: DualSolution  # the SVM itself
    whole: DualSolution  # from all the points, without the constraint if that was dropped
    shown: DualSolution  # the same, or trained again on its support vectors alone
    is_pruned: bool
    is_dropped: bool

    @property
    def shift(self) -> tuple[float, float]:
        """Return how far w and b moved when only the support vectors were kept."""
        return float(np.linalg.norm(self.shown.w - self.whole.w)), abs(self.shown.b - self.whole.b)


def study(data: Dataset, C: float, pruned: bool = False, dropped: bool = False) -> Study:
    if len(set(data.y)) < 2:
        raise NoSolutionError("The dual needs points of both classes. Add some, or press Undo.")
    X, y, rows = data.X, signs(data), data.rows
    true_svm = _solved(X, y, rows, C, False)
    whole = _solved(X, y, rows, C, True) if dropped else true_svm
    kept = whole.is_support
    shown = _solved(X[kept], y[kept], rows[kept], C, dropped) if pruned else whole
    return Study(data, true_svm, whole, shown, pruned, dropped)


def _solved(X: Floats, y: Floats, rows: Ints, C: float, dropped: bool) -> DualSolution:
    problem = classification(Linear(), X, y, np.full(len(y), C))
    solution = solve(_unconstrained(problem) if dropped else problem, TOLERANCE)
    if solution.status is not Status.OPTIMAL:
        raise NoSolutionError(
            "The solver could not reach the optimum here. Lower C, or press Undo."
        )
    alpha = np.abs(solution.beta[: len(y)])
    # Where two variables reach their bounds together, rounding can leave one just short.
    alpha = np.select([alpha < 1e-12 * alpha.max(), alpha > (1 - 1e-12) * C], [0.0, C], alpha)
    return DualSolution(X, y, rows, C, alpha, 0.0 if dropped else solution.b)


def _unconstrained(problem: Problem) -> Problem:
    """Return the same dual without the constraint on the sum, so that only the box is left.

    Our solver always keeps the sum of beta, so one more variable takes up the difference. Its point
    is the origin and its target 0, which leaves it out of the objective.
    """
    room = float((problem.upper - problem.lower).sum()) * 2
    return Problem(
        problem.kernel,
        points=np.vstack([problem.points, np.zeros(2)]),
        target=np.append(problem.target, 0),
        lower=np.append(problem.lower, -room),
        upper=np.append(problem.upper, room),
        start=np.append(problem.start, 0),
        group=np.append(problem.group, 0),
    )
