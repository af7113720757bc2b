"""Ours against scikit-learn, machine by machine, with the duality gap as the judge."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from svm_core.pauses import paced
from svm_playground.features.compare import grading, rival
from svm_playground.features.compare.grading import Answer, Contest, Grade
from svm_playground.features.compare.rival import Rival
from svm_playground.model.fits.fit import Fit

ALIKE = 0.01  # Two values of f agree within this, or within this share where |f| > 1.
NEAR = 0.01  # A relative gap below this counts as the optimum.
CLEARLY = 3  # One gap must be this many times the other to decide anything.


class Ruling(Enum):
    AGREE = auto()
    NOT_CONVEX = auto()  # The gap proves nothing.
    BOTH_NEAR = auto()
    ONE_RIGHT = auto()
    ONE_NEARER = auto()  # but not near
    UNDECIDED = auto()


@dataclass(frozen=True, eq=False)
class Duel:
    """This holds two answers to one problem. Ours comes first."""

    contest: Contest
    answers: tuple[Answer, Answer]
    grades: tuple[Grade, Grade]

    @classmethod
    def of(cls, contest: Contest, ours: Answer, theirs: Answer) -> "Duel":
        return cls(contest, (ours, theirs), (contest.grade(ours), contest.grade(theirs)))

    @property
    def difference(self) -> float:
        """Return the largest difference between the two f at a training point."""
        return float(np.abs(self.grades[0].f - self.grades[1].f).max())

    @property
    def discord(self) -> float:
        """Return the largest difference between the two f, relative to f where that is large."""
        ours, theirs = (grade.f for grade in self.grades)
        return float((abs(ours - theirs) / np.minimum(abs(ours), abs(theirs)).clip(min=1)).max())

    @property
    def is_convex(self) -> bool:
        return self.contest.fit.machines[0].kernel.is_positive_semidefinite

    @property
    def better(self) -> int:
        """Return 0 if our answer is the better one, and 1 if theirs is.

        It has the smaller gap, or without convexity the higher dual.
        """
        return int(np.argmin([g.gap if self.is_convex else -g.dual for g in self.grades]))

    @property
    def ruling(self) -> Ruling:
        better, worse = self.grades[self.better], self.grades[1 - self.better]
        if self.discord <= ALIKE:
            return Ruling.AGREE
        if not self.is_convex:
            return Ruling.NOT_CONVEX
        if max(better.relative_gap, worse.relative_gap) <= NEAR:
            return Ruling.BOTH_NEAR
        if worse.gap <= CLEARLY * better.gap:
            return Ruling.UNDECIDED
        return Ruling.ONE_RIGHT if better.relative_gap <= NEAR else Ruling.ONE_NEARER


@dataclass(frozen=True, eq=False)
class CrossCheck:
    ours: Fit
    theirs: Rival
    duels: list[Duel]


def cross_check(fit: Fit) -> CrossCheck | str:
    """Compare our fit with scikit-learn's, or else return its reason for giving no model."""
    contests = grading.contests(fit)
    try:
        theirs = rival.train(fit, contests)
    except ValueError as error:
        return str(error)
    pairs = zip(paced(contests), theirs.answers, strict=True)
    return CrossCheck(fit, theirs, [Duel.of(c, c.our_answer(), answer) for c, answer in pairs])
