"""Leave each point out in turn, train on the others, and test on that point."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Bools
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons.dual.study import DualSolution, NoSolutionError, study

SAME = 1e-6  # Smaller changes of w and b are the solver's tolerance.


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    whole: DualSolution  # from all the points
    refits: list[DualSolution]  # Number k has never seen point k.

    @classmethod
    def of(cls, data: Dataset, C: float) -> "LeaveOneOut":
        if np.bincount(data.y, minlength=2).min() < 2:
            raise NoSolutionError("Each class needs two points, so that one can be left out.")
        whole, everyone = study(data, C).shown, np.arange(len(data))
        if whole.line is None:
            raise NoSolutionError("The pushes cancel, so there is no boundary. Move a point.")
        return cls(whole, [study(data.take(np.delete(everyone, k)), C).shown for k in everyone])

    @property
    def wrong(self) -> Bools:
        """Return which points are misclassified by the model that has not seen them."""
        f = np.array([refit.f(x) for refit, x in zip(self.refits, self.whole.X, strict=True)])
        return (f > 0) != (self.whole.y > 0)

    @property
    def changes_w(self) -> Bools:
        return np.array([np.abs(refit.w - self.whole.w).max() > SAME for refit in self.refits])

    @property
    def changes_b(self) -> Bools:
        return np.array([abs(refit.b - self.whole.b) > SAME for refit in self.refits])
