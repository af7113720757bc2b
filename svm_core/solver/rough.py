"""A head start for a wide table: the same problem in float32.

Its kernel rows take half the time, and the cache holds twice as many. Its answer is only a start.
The residual is then computed afresh in float64, where the solver finishes and proves the optimum.
"""

from dataclasses import replace

import numpy as np

from svm_core.kernels import RBF, Polynomial
from svm_core.points import is_dense, squares
from svm_core.problems import Problem

FEWEST_FEATURES = 128  # With fewer, the fresh residual costs more than float32 saves.
LARGEST_ERROR = 0.1  # of one kernel value times C, as a share of tol
AIM = 0.9  # as a share of tol, so that the rounding errors seldom call for further steps
TRIAL_STEPS, STEPS_FOR_EACH_VARIABLE = 600, 50  # in float64 before it, and at most in float32


def pays(problem: Problem, tol: float, cache_size: float) -> bool:
    """Tell whether the table is wide, the cache too small, and float32's errors harmless."""
    kernel, points = problem.kernel, problem.points
    if not (isinstance(kernel, RBF | Polynomial) and kernel.is_positive_semidefinite):
        return False
    is_long = len(problem.target) ** 2 > cache_size * 2**17
    if not (is_long and is_dense(points) and points.shape[1] >= FEWEST_FEATURES):
        return False
    reach, C = kernel.gamma * squares(points).max(), (problem.upper - problem.lower).max()
    error = np.finfo(np.float32).eps * problem.largest_kernel_value * max(reach, 1) * max(C, 1)
    return bool(error < LARGEST_ERROR * tol)


def in_float32(problem: Problem) -> Problem:
    """With gamma inside the points, their numbers are small whatever the table's units."""
    kernel, points = problem.kernel, np.empty(problem.points.shape, np.float32)
    assert isinstance(kernel, RBF | Polynomial)
    np.multiply(problem.points, kernel.gamma**0.5, out=points)
    return replace(problem, kernel=replace(kernel, gamma=1.0), points=points)
