"""A head start for long problems whose kernel has few explicit features.

SMO needs at least one step for each variable that ends at C. The primal has only w and the offsets
b to find. With the hinge's corner rounded, each variable is a function of its own residual:

    beta = clip(anchor + stiffness * (target - F w - b), lower, upper)

Newton's method then finds the w = F'beta and the b that keep each group's sum. Each stage makes the
corner sharper, and anchors beta at the last stage's answer. The result is only a start: the usual
solver finishes from there, and proves the optimum.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svm_core.arrays import Floats
from svm_core.compiled import compiled_sums
from svm_core.kernels import Kernel, Linear
from svm_core.optimality import kkt_violation
from svm_core.points import Points, is_dense
from svm_core.problems import Problem, filled
from svm_core.solver.solution import Solution, Status

FEWEST_VARIABLES = 1000  # SMO alone is quicker on fewer,
VARIABLES_FOR_EACH_FEATURE = 10  # or with more features than this allows,
MOST_FEATURES = 500  # and a Newton step's cost grows with their square.
SHARPENING = 4  # of the corner, from stage to stage
STAGES, NEWTON_STEPS, SEARCH_STEPS = 16, 20, 30  # at most, each within the one before
FULL_STEP = 0.01  # A Newton step whose length is this near to 1 ends its stage.
# The optimum has about one free variable for each unknown. Twice that, and these, is near enough.
SPARE_FREE = 50
RIDGE = 1e-3  # of one free variable's stiffness, so that b can move even if none is free
WITHIN = 1e-3  # of tol, so that mending the sums cannot spoil the test


def pays(kernel: Kernel, points: Points, variables: int) -> bool:
    """Tell whether a problem is long enough for a head start, and has few enough features."""
    most = min(variables // VARIABLES_FOR_EACH_FEATURE, MOST_FEATURES)
    is_long = variables >= FEWEST_VARIABLES and is_dense(points)
    return is_long and kernel.feature_count(points.shape[1]) <= most


def linear_form(problem: Problem) -> Problem:
    """Return the same problem, with a linear kernel on the explicit features."""
    return replace(problem, kernel=Linear(), points=problem.kernel.features(problem.points))


def head_start(
    problem: Problem, tol: float, watch: Callable[[Solution], bool | None] | None
) -> Floats:
    """Return a feasible beta near a linear problem's optimum, or else the problem's start."""
    primal, beta = Primal(problem), problem.start
    stiffness = (problem.upper - problem.lower) / (np.ptp(problem.residual(beta)) or 1)
    for _ in range(STAGES):
        anchor = beta
        for _ in range(NEWTON_STEPS):
            length = primal.newton_step(anchor, stiffness)
            beta = primal.beta(anchor, stiffness)
            frame = Solution(problem, beta, primal.residual, 0, np.inf, Status.UNFINISHED)
            if not np.isfinite(length) or (watch and watch(frame)):
                return problem.start
            if abs(length - 1) < FULL_STEP:
                break
        is_sparse = np.count_nonzero(problem.free(beta)) <= 2 * len(primal.unknowns) + SPARE_FREE
        # Where many points lie exactly on the margin, they stay free. Then the KKT test decides.
        if is_sparse or kkt_violation(problem, beta, primal.residual) < WITHIN * tol:
            break
        stiffness = stiffness * SHARPENING
    return _feasible(problem, beta, primal.residual)


class Primal:
    """The unknowns w and b, and the residual `target - f` that they give."""

    def __init__(self, problem: Problem) -> None:
        members = problem.group == np.arange(problem.groups)[:, None]
        self.A = np.hstack([problem.points, members.T])  # f = A @ unknowns
        self.unknowns, self.residual = np.zeros(self.A.shape[1]), problem.target.copy()
        self.is_w = np.arange(self.A.shape[1]) < problem.points.shape[1]
        self.sums = np.r_[np.zeros(problem.points.shape[1]), members @ problem.start]
        self.lower, self.upper = problem.lower, problem.upper

    def beta(self, anchor: Floats, stiffness: Floats) -> Floats:
        return np.minimum(np.maximum(anchor + stiffness * self.residual, self.lower), self.upper)

    def newton_step(self, anchor: Floats, stiffness: Floats) -> float:
        """Take a Newton step. Return its length, or NaN if the numbers are beyond float64."""
        beta, lower, upper = self.beta(anchor, stiffness), self.lower, self.upper
        free = ((lower < beta) & (beta < upper)).nonzero()[0]
        band = self.A[free] * np.sqrt(stiffness[free, None])
        hessian = band.T @ band + np.diag(np.where(self.is_w, 1, RIDGE * stiffness.mean()))
        wanted = self.sums + self.is_w * self.unknowns  # At the minimum, beta @ A equals this.
        try:
            direction = np.linalg.solve(hessian, beta @ self.A - wanted)
        except np.linalg.LinAlgError:
            return np.nan
        rise, slope, bend = self.A @ direction, wanted @ direction, self.is_w @ direction**2
        line = anchor, stiffness, self.residual, rise, lower, upper
        length = _line_search(*line, float(slope), float(bend))
        self.unknowns += length * direction
        self.residual -= length * rise
        return length


@compiled_sums
def _line_search(
    anchor: Floats,
    stiffness: Floats,
    residual: Floats,
    rise: Floats,
    lower: Floats,
    upper: Floats,
    slope_of_w: float,
    curvature_of_w: float,
) -> float:
    """Find how far to go in a direction that raises each f by `rise`, by Newton's method."""
    short, length, long = 0.0, 1.0, np.inf
    for _ in range(SEARCH_STEPS):
        slope, curvature = slope_of_w + length * curvature_of_w, curvature_of_w
        for k in range(len(rise)):
            beta = anchor[k] + stiffness[k] * (residual[k] - length * rise[k])
            slope -= min(max(beta, lower[k]), upper[k]) * rise[k]
            curvature += stiffness[k] * rise[k] ** 2 if (lower[k] < beta) & (beta < upper[k]) else 0
        short, long = (length, long) if slope < 0 else (short, length)
        better = length - slope / curvature
        if abs(better - length) < 1e-3 * length:
            return better
        length = better if short < better < long else min((short + long) / 2, 2 * length)
    return length


def _feasible(problem: Problem, beta: Floats, residual: Floats) -> Floats:
    """Mend each group's sum, with the variables that lie nearest to the margin."""
    order = np.abs(residual).argsort()
    for g in range(problem.groups):
        members = order[problem.group[order] == g]
        lack = float((problem.start - beta)[members].sum())
        room = np.abs((problem.upper if lack > 0 else problem.lower) - beta)[members]
        beta[members] += np.sign(lack) * filled(room, abs(lack))
    return np.clip(beta, problem.lower, problem.upper)
