"""From a problem to its solution: our solver in floats, then fractions where possible."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from math import comb, inf, lcm

import numpy as np

from svm_core import checks
from svm_core.problems import classification
from svm_core.solver import driver
from svm_core.solver.solution import Status
from svm_playground.features.by_hand import exact_dual
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.notation import listed
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import (
    ExactArray,
    primes_in,
    terms_of,
)

MOST_BITS = 2500  # in an exact answer's numbers; longer ones are slow, and nobody could read them
SOFTEN = "Use a soft margin (a finite C), or a more flexible kernel."
TOO_HARD = (
    "The solver cannot reach this optimum to six decimals, nor can exact arithmetic take over. "
    "Round or rescale the points, or try a lower C or degree, or a gamma nearer 1."
)


@dataclass(frozen=True)
class Unsolved:
    reason: str
    at_fault: tuple[int, ...] = ()


def solve(problem: HandProblem) -> HandSolution | Unsolved:
    if problem.C is None:
        for i, j in permutations(range(len(problem.X)), 2):
            if problem.X[i] == problem.X[j] and problem.labels[i] != problem.labels[j]:
                reason = f"Not separable: {listed((i, j))} are the same point with opposite labels."
                return Unsolved(f"{reason} Remove one, or use a soft margin (a finite C).", (i, j))
        if not problem.is_convex:
            return Unsolved(checks.NO_FEATURE_SPACE)
    start, status = _in_floats(problem)
    if problem.is_exact and _bits(problem) <= MOST_BITS:
        try:
            beta = exact_dual.maximise(problem.K, problem.y, *problem.bounds, start)
        except exact_dual.UnboundedError as proof:
            return _overlap(problem, proof.ray)
        if beta is not None and _is_confirmed(solution := HandSolution(problem, beta, True)):
            return replace(solution, other_alpha=_other_optimum(solution))
    if status is Status.NOT_SEPARABLE:
        return Unsolved(f"No hard margin is wide enough to be found in decimals. {SOFTEN}")
    if _is_confirmed(solution := HandSolution(problem, start, False)):
        return replace(solution, other_alpha=_shifted_between_twins(solution))
    return Unsolved(TOO_HARD)


def _in_floats(problem: HandProblem) -> tuple[ExactArray, Status]:
    """Solve in floats, and make beta exactly feasible. It is all zeros if the solver failed."""
    X, kernel, C = problem.inputs, problem.float_kernel, float(problem.C or inf)
    points = (X - X.mean(axis=0) if kernel.allows_centring else X).astype(float)
    dual = classification(kernel, points, problem.y.astype(float), np.full(len(X), C))
    if dual.largest_kernel_value > checks.LARGEST:
        return exact_dual.zeros(len(X)), Status.OUT_OF_PRECISION
    with np.errstate(all="ignore"):
        found = driver.solve(dual, tol=1e-10, max_steps=20_000)
    alpha = np.abs(found.beta)
    if found.status is Status.NOT_SEPARABLE or not np.isfinite(alpha).all():
        return exact_dual.zeros(len(X)), found.status
    alpha[alpha < 1e-13 * alpha.max()] = 0
    beta = problem.y * [problem.C if a >= C * (1 - 1e-13) else Fraction(a) for a in alpha]
    return exact_dual.balanced(beta, *problem.bounds), found.status


def _bits(problem: HandProblem) -> int:
    """Estimate the length of a determinant of K, as the length of an entry times K's rank."""
    values = problem.K.ravel()
    parts = [c for value in values for c in terms_of(value).values()]
    entry, rank = int(max(map(abs, parts)) * lcm(*(c.denominator for c in parts))), len(problem.X)
    if problem.is_named_polynomial:
        rank = min(rank, comb(problem.inputs.shape[1] + problem.degree, problem.degree))
    return entry.bit_length() * rank * 4 ** len(primes_in(values))


def _is_confirmed(solution: HandSolution) -> bool:
    return all(condition.holds for condition in conditions(solution))


def _overlap(problem: HandProblem, ray: ExactArray) -> Unsolved:
    """Say which points cannot be separated.

    The ray weighs some points of each class so that their averages in feature space coincide.
    """
    space = "" if problem.is_linear else "in this kernel's feature space, "
    plus, minus = (listed(side.nonzero()[0]) for side in (ray > 0, ray < 0))
    return Unsolved(
        f"Not separable: {space}the convex hull of {plus} (+) meets that of {minus} (−). {SOFTEN}",
        tuple(ray.nonzero()[0].tolist()),
    )


def _other_optimum(solution: HandSolution) -> ExactArray | None:
    """Return another alpha with the same w, if any. Only points on the margin can differ.

    Reward each of them for leaving its bound. That problem is unbounded exactly if they can do so
    without changing w, and its ray is the way to go.
    """
    problem, beta, (lower, upper) = solution.problem, solution.beta, solution.problem.bounds
    reward = np.where(beta == lower, 1, 0) - np.where(beta == upper, 1, 0)
    may_move, start = solution.margins == 1, exact_dual.zeros(len(beta))
    if not problem.is_convex or not reward[may_move].any():
        return None
    least, most = (np.where(may_move & (reward != side), -side * inf, start) for side in (1, -1))
    try:
        exact_dual.maximise(problem.K, start + reward, least, most, start)
    except exact_dual.UnboundedError as proof:
        return problem.y * (beta + proof.ray * exact_dual.room(beta, proof.ray, lower, upper))
    return None


def _shifted_between_twins(solution: HandSolution) -> ExactArray | None:
    """Return another optimal alpha, if two equal points can share theirs differently.

    The RBF and Laplace kernels leave alpha no other freedom.
    """
    problem, alpha = solution.problem, solution.alpha.copy()
    for i, j in permutations(range(len(alpha)), 2):
        if (problem.X[i], problem.labels[i]) == (problem.X[j], problem.labels[j]):
            shift = min(alpha[i], problem.C - alpha[j]) if problem.C else alpha[i]
            if shift > solution.tolerance * max(alpha):
                alpha[[i, j]] += [-shift, shift]
                return alpha
    return None
