"""The outer loop. A fit, its progress and its stopping all come from `solve`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np

from svm_core.arrays import EPSILON, Floats, Ints
from svm_core.optimality import dual_value, rounding_doubt, snap, widest_margin
from svm_core.problems import Problem
from svm_core.solver import primal, rough, row_cache
from svm_core.solver.active_set import SMALL, ActiveSet
from svm_core.solver.solution import Solution, Status
from svm_core.solver.warm_start import WarmStart

# Sees each frame of the active set, and returns True to stop the fit.
Watcher = Callable[[Solution], bool | None]

# Below this share of the feature space's radius, float64 cannot tell a margin from none.
THINNEST_MARGIN = 1e-6
FINEST_AIM = 1e-13  # Below this violation, steps only chase rounding errors.
PATIENCE = 25  # rounds that may pass without a better dual value
POLISH_RESERVE = 1000  # Polishing starts only with this many steps left.
TRIAL_STEPS, TRIAL_AT_C = 1000, 10  # An easy problem has at most these steps and variables at C.
HARMLESS_DRIFT = 1e-3  # of the residual, as a share of tol


def solve(
    problem: Problem,
    tol: float = 1e-3,
    max_steps: int | None = None,
    cache_size: float = 200,
    watch: Watcher | None = None,
    start: Floats | None = None,
    warm: WarmStart | None = None,
) -> Solution:
    """Solve until no KKT condition is violated by more than `tol`, or say why that failed.

    `start` is a beta near the optimum, if one is known. With `warm` every kernel row is at hand,
    so nothing is shrunk, and the answer is not polished.
    """
    limit = _step_limit(problem) if max_steps is None else max_steps
    is_cold, n = start is None and not problem.is_hard_margin, len(problem.target)
    is_long = is_cold and primal.pays(problem.kernel, problem.points, n)
    beta = (problem.start if start is None else start).copy()
    if warm:
        whole, memory = ActiveSet(problem, beta, warm.residual, warm.K), np.empty(0)
    else:
        memory = row_cache.reserve(n, cache_size)
        working = primal.linear_form(problem) if is_long else problem
        whole = ActiveSet(
            working, beta, working.residual(beta), row_cache.empty_cache(working, memory)
        )
    loop = OuterLoop(whole, memory, tol, limit, watch, warm)
    if is_long:
        loop.take_head_start()
    elif is_cold and rough.pays(problem, tol, cache_size):
        loop.take_rough_start()
    status = loop.run()
    if status is Status.OUT_OF_STEPS and max_steps is None and _is_beyond_float64(problem):
        status = Status.OUT_OF_PRECISION
    snap(whole.beta, problem.lower, problem.upper, problem.largest_kernel_value)
    return Solution(problem, whole.beta, whole.residual, loop.steps, whole.violation, status)


@dataclass
class OuterLoop:
    """One solve, as a series of rounds. Only `verdict` can end it."""

    whole: ActiveSet
    memory: Floats  # for the row caches
    tol: float
    limit: int  # on the steps
    watch: Watcher | None
    warm: WarmStart | None
    steps: int = 0
    best_value: float = -np.inf
    stale_rounds: int = 0

    def run(self) -> Status:
        while (status := self.verdict(self.round())) is None:
            pass
        return status

    def take_rough_start(self) -> None:
        """Move to the answer in float32, unless a few steps in float64 solve the problem."""
        whole, trial = self.whole, min(rough.TRIAL_STEPS, self.limit)
        while steps := whole.advance(self.tol, trial - self.steps, self.steps):
            self.steps += steps
        if whole.violation <= self.tol:
            return
        problem, memory = rough.in_float32(whole.problem), cast(Floats, self.memory.view("f4"))
        first = ActiveSet(
            problem, whole.beta, whole.residual, row_cache.empty_cache(problem, memory)
        )
        limit = min(rough.STEPS_FOR_EACH_VARIABLE * len(whole.beta), self.limit)
        loop = OuterLoop(first, memory, rough.AIM * self.tol, limit, self.watch, None, self.steps)
        loop.run()
        self.steps, whole.K = loop.steps, row_cache.empty_cache(whole.problem, self.memory)
        whole.move_to(first.beta, whole.problem.residual(first.beta))

    def take_head_start(self) -> None:
        """Move to the primal's answer, unless the problem is so easy that a few steps solve it."""
        whole = self.whole
        while whole.violation > self.tol and self._trial_round() and _looks_easy(whole):
            pass
        if whole.violation > self.tol:
            beta = primal.head_start(whole.problem, self.tol, self.watch)
            whole.move_to(beta.copy(), whole.problem.residual(beta))

    def round(self) -> Status | None:
        """Improve an active set, then update all the residuals. Return what interrupted that."""
        whole = self.whole
        chosen, enough = self._choose()
        active = whole.part(chosen, self.memory)
        interruption = self._improve(active, max(self.tol, enough, FINEST_AIM), enough <= self.tol)
        whole.merge(chosen, active)
        if self._may_have_drifted():
            problem, beta, warm = whole.problem, whole.beta, self.warm
            fresh = warm.fresh_residual(problem, beta) if warm else problem.residual(beta)
            whole.move_to(beta, fresh)
        return interruption

    def verdict(self, interruption: Status | None) -> Status | None:
        """Return the status after a round, or None to go on. These are all the exits, in order."""
        problem, beta, residual = self.whole.problem, self.whole.beta, self.whole.residual
        if interruption is Status.NOT_SEPARABLE:
            return interruption
        if self.whole.violation <= self.tol:
            return confirm(problem, beta, residual, self.tol)
        if interruption:
            return interruption
        value = dual_value(problem, beta, residual)
        self.stale_rounds += not value > self.best_value
        self.best_value = max(self.best_value, value)
        return Status.OUT_OF_PRECISION if self.stale_rounds > PATIENCE else None

    @property
    def _all_steps(self) -> int:
        """Count the steps so far, with those of the solves that this one goes on from."""
        return self.steps + (self.warm.steps if self.warm else 0)

    def _trial_round(self) -> bool:
        """Run a round, but only while the problem looks easy. Return whether it took a step."""
        chosen, enough = self._choose()
        active, before = self.whole.part(chosen, self.memory), self.steps
        aim, limit = max(self.tol, enough, FINEST_AIM), min(TRIAL_STEPS, self.limit)
        while steps := active.advance(aim, limit - self.steps, self._all_steps):
            self.steps += steps
            if not _looks_easy(active):
                break
        self.whole.merge(chosen, active)
        return self.steps > before

    def _choose(self) -> tuple[Ints, float]:
        size = len(self.whole.beta)
        if self.warm or size <= SMALL:
            return np.arange(size), 0.0
        return self.whole.choose(self.steps)

    def _improve(self, active: ActiveSet, aim: float, is_final: bool) -> Status | None:
        """Take short runs until the set reaches `aim`, should be replaced, or is interrupted."""
        may_polish = is_final and not (self.warm or active.K.is_rough)
        longest = 20_000 + 50 * len(self.whole.beta)  # so that `verdict` notices a stall
        while True:
            self.steps += (steps := active.advance(aim, self.limit - self.steps, self._all_steps))
            if active.violation <= aim and may_polish and self.limit - self.steps > POLISH_RESERVE:
                self.steps, may_polish = self.steps + active.polish(), False
            if interruption := self._interruption(active):
                return interruption
            if active.violation <= aim or not steps or active.steps > longest:
                return None
            if not self.warm and active.should_shrink(self.whole):
                return None

    def _interruption(self, active: ActiveSet) -> Status | None:
        if self.watch and self.watch(_frame(active, self.steps)):
            return Status.UNFINISHED
        if has_no_margin(self.whole.problem, active):
            return Status.NOT_SEPARABLE
        return Status.OUT_OF_STEPS if self.steps >= self.limit else None

    def _may_have_drifted(self) -> bool:
        """Tell whether to compute the residual afresh, and not to trust its running updates.

        That can double a fit's work, so it is skipped where even the worst rounding errors of all
        the updates together are harmless.
        """
        problem = self.whole.problem
        drift = (self._all_steps + len(problem.target)) * problem.update_error
        return not (problem.kernel.is_positive_semidefinite and drift < HARMLESS_DRIFT * self.tol)


def confirm(problem: Problem, beta: Floats, residual: Floats, tol: float) -> Status:
    """Return the status of a beta that passes the KKT test, given the rounding in its residual."""
    allowed = max(tol, 1e-3) * 10
    could_matter = EPSILON * problem.largest_kernel_value * np.abs(beta).sum() > allowed
    if could_matter and rounding_doubt(problem, beta, residual) > allowed:
        return Status.OUT_OF_PRECISION
    return Status.OPTIMAL


def has_no_margin(problem: Problem, part: ActiveSet | Solution) -> bool:
    """Tell whether `part`, which holds every support vector, rules out any usable margin."""
    if not problem.is_hard_margin:
        return False
    width = widest_margin(part.problem, part.beta, part.residual) * np.abs(problem.target).max()
    return not width > THINNEST_MARGIN * problem.largest_kernel_value**0.5  # NaN is no margin.


def _looks_easy(active: ActiveSet) -> bool:
    is_at_C = (active.beta != 0) & ~active.problem.free(active.beta)
    return int(np.count_nonzero(is_at_C)) <= TRIAL_AT_C


def _frame(active: ActiveSet, steps: int) -> Solution:
    beta, residual = active.beta.copy(), active.residual.copy()
    return Solution(active.problem, beta, residual, steps, active.violation, Status.UNFINISHED)


def _is_beyond_float64(problem: Problem) -> bool:
    """Tell whether the rounding errors of one variable at its bound could exceed the margin."""
    return not problem.is_hard_margin and problem.update_error > 1


def _step_limit(problem: Problem) -> int:
    """Return far more steps than a solvable problem takes, so that every fit ends."""
    n = len(problem.target)
    return 20_000 + 10 * n if _is_beyond_float64(problem) else 200_000 + 1000 * n
