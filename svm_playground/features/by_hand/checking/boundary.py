"""Judging a typed w and b, or a typed equation.

To be right, the numbers must agree to within their rounding, and the boundary must look the same.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.checking import expression, geometry
from svm_playground.features.by_hand.checking.judgement import (
    CLOSE,
    FLIPPED,
    MORE_DIGITS,
    RESCALED,
    RIGHT,
    WRONG,
    Claim,
    Judgement,
    about,
    finely,
    right,
    scale,
    written,
    written_list,
)
from svm_playground.features.by_hand.checking.thresholds import check_thresholds
from svm_playground.features.by_hand.feature_space import monomials
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import listed, monomial, number, root, total
from svm_playground.features.by_hand.solution import Solution

NEAR = 0.08  # of the picture. A coarse answer that lies further off is simply wrong.
OTHER_CONVENTION = (
    r"Only $b$ has the other sign. That is right if your course writes $w \cdot x - b$; "
    r"here it is $w \cdot x + b$."
)
ANY_SCALE = {
    expression.BOUNDARY: "This is the optimal boundary. An equation leaves the scale and sign of "
    "$f$ open: to check those too, type f(x) = …",
    expression.CLASSIFIER: "This is the optimal classifier. A sign leaves the scale of $f$ open: "
    "to check that too, type f(x) = … without it.",
}


@dataclass(frozen=True)
class Guess:
    """A function w · features(x) + b, beside the optimal w for the same features."""

    features: Callable[[Floats], Floats]
    names: list[str]  # of the features, in LaTeX
    w: list[Interval]
    b: Interval
    true: list[Fraction]
    is_in_feature_space: bool  # whether the length of w gives the margin

    def on(self, points: Floats) -> Floats:
        """A positive multiple of it, which cannot overflow."""
        values = [each.value for each in (*self.w, self.b)]
        *w, b = (float(value / (max(map(abs, values)) or 1)) for value in values)
        return self.features(points) @ w + b

    def claims(self, w: list[Interval]) -> list[Claim]:
        return list(zip(w, self.true, self.true, strict=True))


def check_weights(solution: Solution, w_text: str, b_text: str) -> Judgement:
    space, size = solution.space, len(solution.w)
    assert space is not None
    w, b = expression.read_values(w_text, size), expression.read_values(b_text, 1)
    if len(w) != size or len(b) != 1:
        raise DataError(f"Give one number for each coordinate of w ({size} in all), and one for b.")
    guess = Guess(space.on, space.names, w, b[0], solution.w, is_in_feature_space=True)
    found = _judge(solution, guess)
    mirrored = replace(guess, b=Interval(-b[0].value, b[0].error))
    if found.kind == WRONG and _judge(solution, mirrored).kind == RIGHT:
        found = Judgement(FLIPPED, OTHER_CONVENTION)
    return found._replace(reading=rf"w = {written_list(w)}, \quad b = {written(b[0])}")


def check_equation(solution: Solution, text: str) -> Judgement:
    problem, true = solution.problem, solution.polynomial or {}
    is_curve = problem.dimensions == 1 and not problem.is_linear
    if is_curve and (thresholds := expression.read_thresholds(text)):
        return check_thresholds(solution, thresholds)
    kind, typed = expression.read_equation(text, problem.dimensions)
    terms = [term for term in true | typed if term] or [(0,)]
    guess = Guess(
        lambda points: monomials(points, terms),
        [monomial(term, problem.dimensions) for term in terms],
        [typed.get(term, Interval()) for term in terms],
        typed.get((), Interval()),
        [true.get(term, Fraction(0)) for term in terms],
        problem.is_linear and len(terms) == problem.dimensions,
    )
    found = _judge(solution, guess, shift=true.get((), solution.b) - solution.b)
    is_free = found.kind == RESCALED or (found.kind == FLIPPED and kind == expression.BOUNDARY)
    if kind != expression.FUNCTION and is_free:
        found = Judgement(RIGHT, ANY_SCALE[kind])
    parts = zip([each.value for each in (*guess.w, guess.b)], [*guess.names, ""], strict=True)
    f = total(parts, exact=not any(each.error for each in typed.values()))
    forms = {expression.BOUNDARY: f"{f} = 0", expression.CLASSIFIER: rf"\mathrm{{sign}}({f})"}
    return found._replace(reading=forms.get(kind, f"f(x) = {f}"))


def _judge(solution: Solution, guess: Guess, shift: Fraction = Fraction(0)) -> Judgement:
    """`shift` is what the guess's constant holds beside b."""
    least, most = (end + shift for end in solution.b_range)
    constant, fine = (guess.b, least, most), guess.claims(finely(guess.w))
    is_exact = solution.is_exact and not any(each.error for each in (*guess.w, guess.b))

    def lies_within(reach: float, k: Fraction, guess: Guess = guess) -> bool:
        b = min(max(guess.b.value / k, least), most) - shift
        sign = 1 if k > 0 else -1
        is_same = is_exact or not solution.has_boundary
        return is_same or geometry.distance(solution, lambda x: sign * guess.on(x), b) <= reach

    k = scale([*fine, constant], solution.tolerance)
    if k == 1 and lies_within(geometry.VISIBLE, k):
        is_rounded = not all(low <= mine.value <= high for mine, low, high in (*fine, constant))
        return right(is_rounded, f"This is {'an' if least < most else 'the'} optimal $f$.")
    if not solution.has_boundary:
        level = about(solution.b, solution.is_exact)
        return Judgement(WRONG, f"Here the optimal $f$ is a constant, such as {level}.")
    coarse = scale([*guess.claims(guess.w), constant], solution.tolerance)
    if k is not None and coarse != 1 and lies_within(geometry.VISIBLE, k):
        times = f"Your $f$ is {about(k, is_exact)} times the optimal one: the same boundary"
        if k < 0:
            return Judgement(FLIPPED, f"{times}, with the classes swapped. The + side has $f > 0$.")
        return Judgement(RESCALED, rf"{times}, but not with its margins at $f = \pm 1$.")
    if coarse == 1 or (coarse is not None and lies_within(NEAR, coarse)):
        return Judgement(CLOSE, MORE_DIGITS, guess.on)
    for side in (1, -1):
        if least == most and scale(
            [*fine, (guess.b, least - side, most - side)], solution.tolerance
        ):
            why = f"That is the margin $f = {side:+}$. The boundary is where $f = 0$."
            return Judgement(WRONG, why, guess.on)
    k = scale(fine, solution.tolerance)
    if k is not None and lies_within(geometry.VISIBLE, k, replace(guess, b=Interval(k * least))):
        ends = " to ".join(about(end, is_exact) for end in sorted({k * least, k * most}))
        why = f"The constant is off: in place of ${written(guess.b)}$, it would be {ends}."
        return Judgement(WRONG, why, guess.on)
    return Judgement(WRONG, _fault(solution, guess), guess.on)


def _fault(solution: Solution, guess: Guess) -> str:
    """Why a function whose w points the wrong way is not optimal."""
    problem, w = solution.problem, np.array([each.value for each in guess.w])
    if not any(w):
        return "Your $f$ is a constant, so it has no boundary."
    features = guess.features(np.array(problem.X, dtype=float))
    f = np.array([[*map(Fraction, row)] for row in features]) @ w + guess.b.value
    margins = problem.y * f
    if max(margins) < 0:  # It separates the classes, though with their sides swapped.
        margins = -margins
    if problem.C is None and min(margins) <= 0:
        failed = listed((margins <= 0).nonzero()[0])
        return f"It does not separate the classes: it fails on {failed}."
    if not guess.is_in_feature_space:
        worst = int(abs(w - guess.true).argmax())
        return (
            f"It is no multiple of the optimal $f$, where ${guess.names[worst]}$ "
            f"has the coefficient {about(guess.true[worst], solution.is_exact)}."
        )
    if problem.C is None:
        yours, best = min(margins) ** 2 / (w @ w), 1 / solution.squared_norm
        return (
            f"It separates the classes, but its margin is only ${root(yours, False)}$, at "
            f"{listed([margins.argmin()])}. The widest is ${root(best, False)}$."
        )
    cost = w @ w / 2 + problem.C * sum(max(1 - margin, 0) for margin in problem.y * f)
    return (
        rf"Its cost $\tfrac12 \lVert w \rVert^2 + C \sum \xi_i$ is ${number(cost, False)}$, and "
        f"the least possible is ${number(solution.primal, False)}$."
    )
