"""What regression and outlier detection share: they need one machine each."""

import math

import numpy as np

from svm_core.base import KernelEstimator
from svm_core.machine import Machine
from svm_core.machines import Machines
from svm_core.problems import Problem
from svm_core.progress import Monitor, Relay
from svm_core.solver.solution import Solution


class SingleMachine(KernelEstimator):
    def _solve_at_size(self, problem: Problem, size: float, monitor: Monitor | None) -> Solution:
        """Solve a problem whose f has about this `size`.

        Any beta would pass for optimal if f were smaller than tol, so a small problem is enlarged.
        The factor is a power of two, which rounds nothing.
        """
        factor = 2.0 ** min(-math.floor(math.log2(size)), 300) if 0 < size < 1 else 1.0
        found = self._solve(problem.scaled(factor), float(self.tol), Relay(monitor).watcher())
        if factor == 1:
            return found
        beta, residual = found.beta / factor, found.residual / factor
        return Solution(
            problem, beta, residual, found.steps, found.violation / factor, found.status
        )

    def _only(self, machine: Machine) -> Machines:
        """Describe the one machine in scikit-learn's attributes, and return it for `_keep`."""
        self.n_support_, self.n_iter_ = np.array([len(machine.rows)], np.int32), machine.steps
        return Machines.of([machine], classes=0)
