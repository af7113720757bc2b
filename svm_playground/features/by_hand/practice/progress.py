"""How far the visitor has come with one exercise."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.by_hand.checking.judgement import Judgement
from svm_playground.features.by_hand.homework_state import KEPT_ANSWERS, HomeworkState
from svm_playground.features.by_hand.picture_box import box_around
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.workspace.choices import Choice, Choose

PROGRESS = Choice[dict[str, "ExerciseProgress"]]("exercise_progress", {})  # by problem


@dataclass(frozen=True)
class ExerciseProgress:
    done: tuple[bool, ...] = ()  # for each finished step, whether the visitor found it
    picked: frozenset[int] = frozenset()
    handles: tuple[tuple[float, float], ...] = ()  # none until one has been dragged
    # These are of the present step.
    typed: str = ""
    hints: int = 0
    checked: object = None  # the latest answer that was judged
    verdict: Judgement | None = None

    @classmethod
    def of(cls, homework: HomeworkState) -> "ExerciseProgress":
        return homework.workspace.choices[PROGRESS].get(homework.subject, cls())

    def kept(self, homework: HomeworkState, **changes: Any) -> Choose:
        """Return the action that stores this progress, with changes.

        Earlier ones stay, for Back.
        """
        earlier = dict([*homework.workspace.choices[PROGRESS].items()][-KEPT_ANSWERS:])
        return PROGRESS.to(earlier | {homework.subject: replace(self, **changes)})

    def after_step(self, is_found: bool) -> "ExerciseProgress":
        return ExerciseProgress((*self.done, is_found), self.picked, self.handles)

    def handles_for(self, problem: HandProblem) -> Floats:
        """Return the line's handles: two in the plane, or one on a line. They start at the edge."""
        if self.handles:
            return np.array(self.handles)
        low, high = box_around(problem.X).T
        if problem.dimensions == 1:
            return np.array([[low[0] + 0.07 * (high - low)[0], 1.0]])
        return low + np.array([[0.25, 0.07], [0.75, 0.07]]) * (high - low)

    def line_for(self, problem: HandProblem) -> tuple[Floats, Floats]:
        """Return a point of the dragged boundary, and its normal."""
        first, last = self.handles_for(problem)[[0, -1]]
        if problem.dimensions == 1:
            return first[:1], np.ones(1)
        return first, (last - first)[::-1] * [1, -1]
