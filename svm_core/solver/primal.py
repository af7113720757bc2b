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
from svm_core.problems import Problem
from svm_core.solver.solution import Solution, Status

FEWEST_VARIABLES = 1000  # SMO alone is quicker on fewer,
VARIABLES_FOR_EACH_FEATURE = 10  # or with more features than this allows,
MOST_FEATURES = 500  # and a Newton step's cost grows with their square.
SHARPENING = 4  # of the corner, from stage to stage
STAGES, NEWTON_STEPS, SEARCH_STEPS = 16, 20, 30  # at most, each within the one before
FULL_STEP = 0.01  # A Newton step whose length is this near to 1 ends its stage.
# The optimum has about one free variable for each unknown. Twice that, and these, is near enough.
SPARE_FREE = 50
WITHIN = 1e-3  # of tol, so that mending the sums cannot spoil the test


def pays(kernel: Kernel, points: Points, variables: int) -> bool:
    """Whether a problem is long enough for a head start, and its kernel has few enough features."""
    most = min(variables // VARIABLES_FOR_EACH_FEATURE, MOST_FEATURES)
    is_long = variables >= FEWEST_VARIABLES and is_dense(points)
    return is_long and kernel.feature_count(points.shape[1]) <= most


def linear_form(problem: Problem) -> Problem:
    """The same problem, with a linear kernel on the explicit features."""
    return replace(problem, kernel=Linear(), points=problem.kernel.features(problem.points))


def head_start(
    problem: Problem, tol: float, watch: Callable[[Solution], bool | None] | None
) -> Floats:
    """A feasible beta near the optimum of a linear problem. Failing that, the problem's start."""
    members = problem.group == np.arange(problem.groups)[:, None]
    A, sums = np.hstack([problem.points, members.T]), members @ problem.start  # f = A @ (w, b)
    features, unknowns = problem.points.shape[1], np.zeros(A.shape[1])
    is_w = np.arange(A.shape[1]) < features
    wanted = np.r_[np.zeros(features), sums]
    lower, upper = problem.lower, problem.upper
    beta, residual = problem.start, problem.target.copy()
    stiffness = (upper - lower) / (np.ptp(problem.residual(problem.start)) or 1)

    for _ in range(STAGES):
        anchor = beta
        for _ in range(NEWTON_STEPS):
            beta = np.clip(anchor + stiffness * residual, lower, upper)
            free = problem.free(beta).nonzero()[0]
            band = A[free] * np.sqrt(stiffness[free, None])
            hessian = band.T @ band + np.diag(np.where(is_w, 1, 1e-3 * stiffness.mean()))
            downhill = beta @ A - wanted - is_w * unknowns
            direction = np.linalg.solve(hessian, downhill)
            rise, dw = A @ direction, direction[:features]
            slope, bend = float(unknowns[:features] @ dw + wanted @ direction), float(dw @ dw)
            length = _line_search(anchor, stiffness, residual, rise, lower, upper, slope, bend)
            unknowns += length * direction
            residual -= length * rise
            if watch and watch(Solution(problem, beta, residual, 0, np.inf, Status.UNFINISHED)):
                return problem.start
            if abs(length - 1) < FULL_STEP:
                break
        beta = np.clip(anchor + stiffness * residual, lower, upper)
        is_sparse = np.count_nonzero(problem.free(beta)) <= 2 * len(unknowns) + SPARE_FREE
        # Where many points lie exactly on the margin, they stay free. Then the KKT test decides.
        if is_sparse or kkt_violation(problem, beta, residual) < WITHIN * tol:
            break
        stiffness = stiffness * SHARPENING
    return _feasible(problem, beta)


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
    """How far to go along a direction that raises each f by `rise`. Newton's method, bracketed."""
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


def _feasible(problem: Problem, beta: Floats) -> Floats:
    """Mend each group's sum, by moving its free variables in proportion to their room."""
    for g in range(problem.groups):
        members = problem.group == g
        lack = (problem.start - beta)[members].sum()
        free = (members & problem.free(beta)).nonzero()[0]
        room = (problem.upper if lack > 0 else problem.lower)[free] - beta[free]
        if not abs(lack) < abs(room.sum()):  # NaN fails too.
            return problem.start
        beta[free] += room * (lack / room.sum())
    return beta
