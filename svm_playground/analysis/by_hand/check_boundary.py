"""Judging a typed w and b, or a typed equation."""

from fractions import Fraction
from math import prod

from svm_playground.analysis.by_hand import verdict
from svm_playground.analysis.by_hand.expression import Polynomial, Rough, read_equation, read_values
from svm_playground.analysis.by_hand.notation import listed, monomial, number, root
from svm_playground.analysis.by_hand.solution import Solution
from svm_playground.analysis.by_hand.verdict import FLIPPED, RESCALED, WRONG, Verdict, about, scale
from svm_playground.data.dataset import DataError


def check_weights(solution: Solution, w_text: str, b_text: str) -> Verdict:
    w, b, dimensions = read_values(w_text), read_values(b_text), solution.problem.dimensions
    if len(w) != dimensions or len(b) != 1:
        raise DataError(
            f"Give one number for each coordinate of w ({dimensions} in all), and one for b."
        )
    return _judge(solution, {(axis,): value for axis, value in enumerate(w)} | {(): b[0]}, "")


def check_equation(solution: Solution, text: str) -> Verdict:
    typed = read_equation(text, solution.problem.dimensions)
    return _judge(solution, typed, "As an equation of the boundary, it is correct. ")


def _judge(solution: Solution, typed: Polynomial, praise: str) -> Verdict:
    true, (least, most) = solution.polynomial, solution.b_range
    terms = [term for term in true | typed if term]
    w = [(typed.get(t, Rough()), true.get(t, Fraction(0)), true.get(t, Fraction(0))) for t in terms]
    b, tolerance = typed.get((), Rough()), solution.tolerance
    is_exact = solution.is_exact and not any(value.error for value in typed.values())
    k = scale([*w, (b, least, most)], tolerance)
    if k == 1:
        is_rounded = (
            any(mine.value != right for mine, right, _ in w) or not least <= b.value <= most
        )
        return verdict.right(
            is_rounded, "This is an optimal $f$." if least < most else "This is the optimal $f$."
        )
    if k is not None and solution.has_boundary:
        times = f"{praise}Your $f$ is {about(k, is_exact)} times the optimal one"
        if k < 0:
            return Verdict(
                FLIPPED,
                f"{times}: the same boundary, with the classes swapped. "
                "$f$ must be positive on the + side.",
            )
        return Verdict(
            RESCALED,
            f"{times}: the same boundary, but its margins are not at "
            r"$f = \pm 1$. Divide by that factor.",
        )
    if not solution.has_boundary:
        return Verdict(
            WRONG,
            f"Here the optimal $f$ is a constant, such as {about(solution.b, solution.is_exact)}.",
        )
    if scale([*w, (b, -most, -least)], tolerance) == 1:
        return Verdict(
            FLIPPED,
            r"Only $b$ has the other sign. That is right if your course writes "
            r"$w \cdot x - b$; here it is $w \cdot x + b$.",
        )
    if (k := scale(w, tolerance)) is not None:
        ends = dict.fromkeys(about(end, is_exact) for end in sorted((k * least, k * most)))
        return Verdict(
            WRONG,
            f"Only the constant is off: with your other numbers, $b$ would be {' to '.join(ends)}.",
        )
    return Verdict(WRONG, _fault(solution, typed))


def _fault(solution: Solution, typed: Polynomial) -> str:
    """Why a function whose w points the wrong way loses."""
    problem, mine = solution.problem, {term: rough.value for term, rough in typed.items()}
    if not any(value for term, value in mine.items() if term):
        return "Your $f$ is a constant, so it has no boundary."
    f = [sum(c * prod(x[axis] for axis in term) for term, c in mine.items()) for x in problem.X]
    margins = problem.y * f
    if max(margins) < 0:  # It separates the classes, though with their sides swapped.
        margins = -margins
    if problem.C is None and min(margins) <= 0:
        return (
            f"It does not separate the classes: it fails on {listed((margins <= 0).nonzero()[0])}."
        )
    if problem.kernel != "linear" or any(len(term) > 1 for term in mine):
        true = solution.polynomial
        term = max(filter(None, true | mine), key=lambda t: (mine.get(t, 0) - true.get(t, 0)) ** 2)
        return (
            f"It is no multiple of the optimal $f$, where ${monomial(term, problem.dimensions)}$ "
            f"has the coefficient {about(true.get(term, Fraction(0)), solution.is_exact)}."
        )
    squared_norm = sum((value**2 for term, value in mine.items() if term), Fraction(0))
    if problem.C is None:
        yours, best = min(margins) ** 2 / squared_norm, 1 / solution.squared_norm
        return (
            f"It separates the classes, but its margin is only ${root(yours, False)}$, at "
            f"{listed([margins.argmin()])}. The widest is ${root(best, False)}$."
        )
    cost = squared_norm / 2 + problem.C * sum(max(1 - margin, 0) for margin in problem.y * f)
    return (
        rf"Its cost $\tfrac12 \lVert w \rVert^2 + C \sum \xi_i$ is ${number(cost, False)}$, and "
        f"the least possible is ${number(solution.primal, False)}$."
    )
