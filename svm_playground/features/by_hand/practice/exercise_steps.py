"""An exercise's steps. A verdict tells nothing of the answer, and each hint tells a little more."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from svm_playground.data import wording
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import solution_text
from svm_playground.features.by_hand.checking import boundary_distance
from svm_playground.features.by_hand.checking.alphas import check_alphas, holds_an_optimum
from svm_playground.features.by_hand.checking.judgement import (
    FLIPPED,
    NEARLY,
    NOT_QUITE,
    RESCALED,
    RIGHT,
    WRONG,
    Judgement,
    written_list,
)
from svm_playground.features.by_hand.checking.nearness import multiple, nearness
from svm_playground.features.by_hand.checking.typed_lists import read_values
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import example_numbers, listed, square_root
from svm_playground.features.by_hand.practice import hints
from svm_playground.features.by_hand.practice.progress import ExerciseProgress
from svm_playground.features.by_hand.solution import HandSolution

PICK, DRAG, TYPE = "pick", "drag", "type"
BY_EYE = 0.035  # of the picture's width, that a dragged line may be off
REASONS = {
    RIGHT: "",
    **NOT_QUITE,
    RESCALED: r"The proportions are right. The scale is fixed by $y f = 1$ on the margin.",
    FLIPPED: "Check the signs.",
    WRONG: "",
}


class ExerciseStep(NamedTuple):
    title: str
    how: str  # PICK, DRAG or TYPE
    task: str
    judge: Callable[
        [HandSolution, ExerciseProgress], Judgement
    ]  # raises DataError for an unreadable answer
    hints: Callable[[HandSolution, ExerciseProgress], list[str]]
    answer: str
    example: str = ""  # of how to type one


def steps(solution: HandSolution) -> list[ExerciseStep]:
    """Return the steps that make sense for this problem."""
    problem, results = solution.problem, dict(solution_text.results(solution))
    support, found = listed(solution.alpha.nonzero()[0]), []
    choose = "Click them in the picture, or here." if problem.dimensions < 3 else "Choose them."
    found.append(ExerciseStep("Support vectors", PICK, choose, _support, hints.support, support))
    if problem.is_linear and problem.dimensions < 3 and solution.has_boundary:
        dots = "dot" if problem.dimensions == 1 else "two dots"
        task = f"Drag the teal line by its {dots} to where the boundary lies, by eye."
        found.append(ExerciseStep("Boundary", DRAG, task, _line, hints.line, "as drawn"))
    w, _, b = results.get("Weights", "").rpartition(r", \quad ")
    if solution.w:
        task = r"Find $w$, scaled so that $f(x) = w \cdot x + b$ is $\pm 1$ on the margins."
        if not problem.is_linear:
            features = solution_text.feature_map(solution)
            task = f"Find $w$, with one number for each feature of ${features}$."
        example = example_numbers(len(solution.w))
        found.append(ExerciseStep("Weights", TYPE, task, _w, hints.w, f"${w}$", example))
    task, b = (
        r"Find the $b$ of $f = w \cdot x + b$." if problem.is_linear else "Find the $b$ of $f$.",
        b or results["Offset"],
    )
    found.append(ExerciseStep("Offset", TYPE, task, _b, hints.b, f"${b}$", "-3/2"))
    if width := results.get("Width"):
        task = "Find the distance between the margins" + (
            "." if problem.is_linear else ", in feature space."
        )
        found.append(
            ExerciseStep("Width", TYPE, task, _width, hints.width, f"${width}$", "2/sqrt(3)")
        )
    task, alphas = (
        r"Give one $\alpha$ for each point, in order, zeros too.",
        f"${results['Alphas']}$",
    )
    return [
        *found,
        ExerciseStep("Alphas", TYPE, task, _alphas, hints.alphas, alphas, "1/2, 0, 1/2, …"),
    ]


def _support(solution: HandSolution, progress: ExerciseProgress) -> Judgement:
    """Judge the chosen points. Any choice that carries an optimum is right.

    Books differ on whether a point on the margin with alpha 0 is a support vector.
    """
    if not progress.picked:
        raise DataError("Choose some points first.")
    is_picked = np.isin(range(len(solution.alpha)), list(progress.picked))
    has_spare = (solution.margins[is_picked] > 1).any()
    is_enough = not solution.alpha[~is_picked].any()
    if not is_enough and solution.other_alpha is not None:
        is_enough = holds_an_optimum(solution, 0 * solution.alpha, is_picked * solution.alpha.sum())
    if is_enough and not has_spare:
        return Judgement(RIGHT, "")
    why = "Not all of these hold the margin." if has_spare else "At least one is missing."
    return Judgement(WRONG, why)


def _line(solution: HandSolution, progress: ExerciseProgress) -> Judgement:
    point, normal = progress.line_for(solution.problem)
    if not normal.any():
        raise DataError("Drag the two dots apart.")
    w, (least, most) = np.array(solution.w, dtype=float), solution.b_range
    middle = progress.handles_for(solution.problem).mean(axis=0)[: len(w)]
    b, normal = min(max(Fraction(-w @ middle), least), most), normal * np.copysign(1, normal @ w)
    off = boundary_distance.distance(solution, lambda x: (x - point) @ normal, b)
    if off <= BY_EYE:
        return Judgement(RIGHT, "")
    return (
        Judgement(NEARLY, "Move it a little more.") if off <= 3 * BY_EYE else Judgement(WRONG, "")
    )


def _numbers(progress: ExerciseProgress, count: int) -> list[Interval]:
    if len(typed := read_values(progress.typed, count)) != count:
        raise DataError(f"Give {wording.count(count, 'number')}. This has {len(typed)}.")
    return typed


def _w(solution: HandSolution, progress: ExerciseProgress) -> Judgement:
    typed = _numbers(progress, len(solution.w))
    if (kind := nearness(typed, solution.w, solution.tolerance)) is None:
        k = multiple(zip(typed, solution.w, solution.w, strict=True), solution.tolerance)
        kind = WRONG if k is None else FLIPPED if k < 0 else RESCALED
    why = (
        "The direction is reversed. $w$ points to the side of $+1$."
        if kind == FLIPPED
        else REASONS[kind]
    )
    return Judgement(kind, why, reading=f"w = {written_list(typed)}")


def _b(solution: HandSolution, progress: ExerciseProgress) -> Judgement:
    (typed,), (least, most) = _numbers(progress, 1), solution.b_range
    if (
        kind := nearness([typed], [min(max(typed.value, least), most)], solution.tolerance)
    ) is None:
        kind = FLIPPED if nearness([typed], [-solution.b], solution.tolerance) == RIGHT else WRONG
    why = r"That is $-b$. Here $f = w \cdot x + b$." if kind == FLIPPED else REASONS[kind]
    return Judgement(kind, why, reading=f"b = {written_list([typed])}")


def _width(solution: HandSolution, progress: ExerciseProgress) -> Judgement:
    typed, half = _numbers(progress, 1), square_root(1 / solution.squared_norm)
    tolerance = max(solution.tolerance, Fraction(1, 10**20))
    kind, reading = (
        nearness(typed, [2 * half], tolerance),
        rf"\text{{width}} = {written_list(typed)}",
    )
    if kind is not None:
        return Judgement(kind, REASONS[kind], reading=reading)
    is_half = nearness(typed, [half], tolerance) == RIGHT
    why = "That is from the boundary to one margin." if is_half else ""
    return Judgement(WRONG, why, reading=reading)


def _alphas(solution: HandSolution, progress: ExerciseProgress) -> Judgement:
    found = check_alphas(solution, progress.typed)
    return found._replace(
        why=r"No $\alpha$ is negative." if found.kind == FLIPPED else REASONS[found.kind]
    )
