"""Judging typed alphas. Any optimal ones are right, not only those on show."""

import numpy as np

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import exact_dual
from svm_playground.features.by_hand.checking import judgement
from svm_playground.features.by_hand.checking.judgement import (
    CLOSE,
    FLIPPED,
    NEARLY,
    NOT_QUITE,
    RESCALED,
    RIGHT,
    WRONG,
    Judgement,
    about,
    written_list,
)
from svm_playground.features.by_hand.checking.nearness import (
    FINE,
    LOOSE,
    Numbers,
    coarsest_unit,
    multiple,
    near_miss,
    nearness,
)
from svm_playground.features.by_hand.checking.typed_lists import read_values
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import listed, number
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import Exact, ExactArray


def check_alphas(solution: HandSolution, text: str) -> Judgement:
    count = len(solution.problem.X)
    if len(typed := read_values(text, count)) != count:
        raise DataError(
            f"Give {count} alphas in the points' order, zeros too. This has {len(typed)}."
        )
    return _judge(solution, typed)._replace(reading=rf"\alpha = {written_list(typed)}")


def _judge(solution: HandSolution, typed: list[Interval]) -> Judgement:
    problem, alpha = solution.problem, np.array([each.value for each in typed])
    error = np.array([each.error for each in typed])
    is_optimal = all(
        c.holds for c in conditions(HandSolution(problem, alpha * problem.y, solution.is_exact))
    )
    kind = RIGHT if is_optimal else _nearness(solution, typed)
    if kind == RIGHT:
        others = "" if solution.other_alpha is None else " Other alphas do too."
        return judgement.right(
            not is_optimal, f"These alphas meet the conditions for an optimum.{others}"
        )
    if kind in (CLOSE, NEARLY):
        return Judgement(kind, NOT_QUITE[kind])
    if (k := _factor(solution, alpha)) is not None:
        times = (
            f"These are {about(k, solution.is_exact and not error.any())} times the optimal alphas."
        )
        if k < 0:
            return Judgement(FLIPPED, f"{times} A multiplier is never negative.")
        return Judgement(
            RESCALED, rf"{times} The scale is fixed by $y_i f(x_i) = 1$ on the margin."
        )
    for sign in (1, -1):
        signed = [x if sign * y > 0 else -x for x, y in zip(typed, problem.labels, strict=True)]
        if _nearness(solution, signed) == RIGHT:
            why = r"These carry the labels' signs, as $\alpha_i y_i$ does. Drop the minus signs."
            return Judgement(FLIPPED, why)
    return Judgement(WRONG, _fault(solution, alpha, error))


def _nearness(solution: HandSolution, typed: list[Interval]) -> str | None:
    if solution.other_alpha is None:
        return nearness(typed, list(solution.alpha), solution.tolerance)
    alpha, largest = np.array([each.value for each in typed]), max(solution.alpha)

    def fits(errors: Numbers) -> bool:
        return holds_an_optimum(solution, alpha, np.array(errors))

    if fits([FINE * largest] * len(typed)):
        return RIGHT
    return near_miss(typed, [coarsest_unit(largest) / 2] * len(typed), fits)


def _factor(solution: HandSolution, alpha: ExactArray) -> Exact | None:
    """Return k if these alphas are about k times optimal ones, and else None."""
    if solution.other_alpha is None:
        claims = zip(map(Interval, alpha), solution.alpha, solution.alpha, strict=True)
        return multiple(claims, solution.tolerance)
    k = alpha.sum() / solution.alpha.sum()  # All optimal alphas have one sum.
    return k if k and holds_an_optimum(solution, alpha / k, LOOSE * abs(alpha / k)) else None


def holds_an_optimum(solution: HandSolution, alpha: ExactArray, error: ExactArray) -> bool:
    """Return whether some optimal alphas lie within `error` of these."""
    problem, (lower, upper) = solution.problem, solution.problem.bounds
    error = error + solution.tolerance * max(solution.alpha)
    lower = np.maximum(lower, alpha * problem.y - error)
    upper = np.minimum(upper, alpha * problem.y + error)
    if (lower > upper).any():
        return False
    if not solution.is_exact:  # Only twins can share, so each group's total must be right.
        keys = list(zip(problem.X, problem.labels, strict=True))
        groups = np.array([[key == other for other in keys] for key in keys])
        return all(lower[g].sum() <= solution.beta[g].sum() <= upper[g].sum() for g in groups)
    if not lower.sum() <= 0 <= upper.sum():
        return False
    best = exact_dual.maximise(
        problem.K, problem.y, lower, upper, exact_dual.balanced(lower, lower, upper)
    )
    return best is not None and HandSolution(problem, best, True).dual == solution.dual


def _fault(solution: HandSolution, alpha: ExactArray, error: ExactArray) -> str:
    problem, mine = (
        solution.problem,
        HandSolution(solution.problem, alpha * solution.problem.y, True),
    )
    if min(alpha) < 0:
        return rf"$\alpha$ cannot be negative, as yours is at {listed((alpha < 0).nonzero()[0])}."
    if problem.C and len(over := (alpha - error > problem.C).nonzero()[0]):
        return rf"$\alpha$ cannot exceed $C$, as yours does at {listed(over)}."
    if mine.beta.sum() and abs(mine.beta.sum()) >= error.sum():
        total = number(mine.beta.sum(), not error.any())
        return rf"$\sum \alpha_i y_i$ must be 0, and yours is ${total}$."
    if not problem.is_convex:
        return "No $b$ lets them meet the conditions for an optimum."
    if len(idle := ((alpha > error) & (solution.margins > 1)).nonzero()[0]):
        return rf"$\alpha$ must be 0 outside the margin, and yours is not at {listed(idle)}."
    if mine.beta.sum():  # Out of balance, the dual value is no bound.
        worst = listed([abs(alpha - solution.alpha).argmax()])
        return f"They are off by more than rounding, most of all at {worst}."
    return (
        f"They are allowed, but give the dual only ${number(mine.dual, False)}$. "
        f"Its maximum is ${number(solution.dual, False)}$."
    )
