"""What each point means to the model: its f, alpha, slack and role."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.pauses import paced
from svm_playground.model.fits.classification import Classification

OUTSIDE, ON_MARGIN, INSIDE, MISCLASSIFIED, TEST, BYSTANDER = range(6)
ROLE_NAMES = (
    "not a support vector",
    "support vector on the margin",
    "support vector inside the margin",
    "support vector, misclassified",
    "test point",
    "not in this pair of classes",
)


@dataclass(frozen=True)
class Roles:
    """This holds one value for each point, from the machine that the point finds hardest."""

    machine: Ints
    f: Floats
    margin: Floats  # y f
    alpha: Floats
    role: Ints
    is_for_one_of_many: bool = False  # whether they concern just one of several machines

    @property
    def slack(self) -> Floats:
        return np.where(self.role == ON_MARGIN, 0.0, np.maximum(1 - self.margin, 0))


# On a long table they take seconds, so the latest are kept for as long as their result lives.
_latest: WeakKeyDictionary[Classification, tuple[int | None, Roles]] = WeakKeyDictionary()


def roles(result: Classification, only: int | None = None) -> Roles:
    """Return the roles in one machine, or else in each point's closest contest."""
    if result not in _latest or _latest[result][0] != only:
        _latest[result] = only, _roles(result, only)
    return _latest[result][1]


def _roles(result: Classification, only: int | None) -> Roles:
    split, n = result.split, len(result.split.data)
    out = Roles(np.full(n, -1), np.zeros(n), np.full(n, np.inf), np.zeros(n), np.full(n, BYSTANDER))
    for number in paced(range(len(result.machines)) if only is None else [only]):
        machine, second = result.machines[number], result.pairs[number][1]
        members = result.members(number).nonzero()[0]
        f = machine.decision(split.Z[members]) if result.f is None else result.f
        margin = np.where(split.data.y[members] == second, f, -f)

        alpha, role = result.alphas(number), np.where(split.is_test, TEST, OUTSIDE)
        role[alpha > 0] = ON_MARGIN
        role[split.train[machine.bounded]] = INSIDE
        role[members[(role[members] == INSIDE) & (margin < 0)]] = MISCLASSIFIED

        closer = margin < out.margin[members]
        at = members[closer]
        out.machine[at], out.f[at], out.margin[at] = number, f[closer], margin[closer]
        out.alpha[at], out.role[at] = alpha[at], role[at]
    return replace(out, is_for_one_of_many=only is not None and len(result.machines) > 1)
