"""Judging a typed w and b, or a typed equation."""

from fractions import Fraction
from math import prod

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.expression import is_boundary, read_equation, read_values
from svm_playground.features.by_hand.interval import Interval, Polynomial
from svm_playground.features.by_hand.judgement import (
    FLIPPED,
    RESCALED,
    RIGHT,
    WRONG,
    Judgement,
    about,
    right,
    scale,
)
from svm_playground.features.by_hand.notation import listed, monomial, number, root
from svm_playground.features.by_hand.solution import Solution

OTHER_CONVENTION = (
    r"Only $b$ has the other sign. That is right if your course writes $w \cdot x - b$; "
    r"here it is $w \cdot x + b$."
)


def check_weights(solution: Solution, w_text: str, b_text: str) -> Judgement:
    w, b, dimensions = read_values(w_text), read_values(b_text), solution.problem.dimensions
    if len(w) != dimensions or len(b) != 1:
        raise DataError(
            f"Give one number for each coordinate of w ({dimensions} in all), and one for b."
        )
    typed: Polynomial = {(axis,): value for axis, value in enumerate(w)}
    found = _judge(solution, typed | {(): b[0]})
    minus_b = Interval(-b[0].value, b[0].error)
    if found.kind == WRONG and _judge(solution, typed | {(): minus_b}).kind == RIGHT:
        return Judgement(FLIPPED, OTHER_CONVENTION)
    return found


def check_equation(solution: Solution, text: str) -> Judgement:
    found = _judge(solution, read_equation(text, solution.problem.dimensions))
    if not is_boundary(text) or found.kind == RIGHT:
        return found
    if found.kind == WRONG:
        return found._replace(why=f"Take $f$ as the left side minus the right. {found.why}")
    return Judgement(
        RIGHT,
        "This is the optimal boundary. An equation leaves the scale and sign of $f$ open: "
        "to check those too, type f(x) = …",
    )


def _judge(solution: Solution, typed: Polynomial) -> Judgement:
    true, (least, most) = solution.polynomial, solution.b_range
    terms = [term for term in true | typed if term]
    w = [
        (typed.get(t, Interval()), true.get(t, Fraction(0)), true.get(t, Fraction(0)))
        for t in terms
    ]
    claims = [*w, (typed.get((), Interval()), least, most)]
    is_exact = solution.is_exact and not any(value.error for value in typed.values())
    k = scale(claims, solution.tolerance)
    if k == 1:
        is_rounded = not all(low <= mine.value <= high for mine, low, high in claims)
        return right(is_rounded, f"This is {'an' if least < most else 'the'} optimal $f$.")
    if not solution.has_boundary:
        constant = about(solution.b, solution.is_exact)
        return Judgement(WRONG, f"Here the optimal $f$ is a constant, such as {constant}.")
    if k is not None:
        times = f"Your $f$ is {about(k, is_exact)} times the optimal one: the same boundary"
        if k < 0:
            return Judgement(FLIPPED, f"{times}, with the classes swapped. The + side has $f > 0$.")
        return Judgement(RESCALED, rf"{times}, but not with its margins at $f = \pm 1$.")
    if (k := scale(w, solution.tolerance)) is not None:
        ends = " to ".join(about(end, is_exact) for end in sorted({k * least, k * most}))
        why = f"The constant is off: with your other numbers, $b$ would be {ends}."
        return Judgement(WRONG, why, typed)
    return Judgement(WRONG, _fault(solution, typed), typed)


def _fault(solution: Solution, typed: Polynomial) -> str:
    """Why a function whose w points the wrong way is not optimal."""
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
    if not problem.is_linear or any(len(term) > 1 for term in mine):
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
