"""Judging a typed w and b, or a typed equation.

To be right, the numbers must be near the optimal ones, and the boundary must look the same.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.checking import boundary_distance, typed_equations
from svm_playground.features.by_hand.checking.guess import Guess, fault
from svm_playground.features.by_hand.checking.judgement import (
    FLIPPED,
    NOT_QUITE,
    RESCALED,
    RIGHT,
    WRONG,
    Judgement,
    about,
    best,
    right,
    written,
    written_list,
)
from svm_playground.features.by_hand.checking.nearness import (
    Claim,
    Numbers,
    coarsest_unit,
    loosely,
    multiple,
    near_miss,
    nearness,
    scale,
)
from svm_playground.features.by_hand.checking.thresholds import check_thresholds
from svm_playground.features.by_hand.checking.typed_equations import TypedEquation
from svm_playground.features.by_hand.checking.typed_lists import read_values
from svm_playground.features.by_hand.feature_space import monomials
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import monomial
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import Exact

NEAR = 0.08  # of the picture. A coarse equation that lies further off is simply wrong.
OTHER_CONVENTION = (
    r"Only $b$ has the other sign. That is right if your course writes $w \cdot x - b$; "
    r"here it is $w \cdot x + b$."
)
ANY_SCALE = {
    typed_equations.BOUNDARY: "This is the optimal boundary. An equation leaves the scale and "
    "sign of $f$ open: to check those too, type f(x) = …",
    typed_equations.CLASSIFIER: "This is the optimal classifier. A sign leaves the scale of $f$ "
    "open: to check that too, type f(x) = … without it.",
}


def check_weights(solution: HandSolution, w_text: str, b_text: str) -> Judgement:
    space, size = solution.space, len(solution.w)
    assert space is not None
    w, b = read_values(w_text, size), read_values(b_text, 1)
    if len(w) != size:
        raise DataError(f"Give one number for each coordinate of w ({size} in all), and one for b.")
    if len(b) != 1:
        raise DataError("Give one number for b, such as -2.2 or -11/5.")
    guess = Guess(space.on, space.names, w, b[0], solution.w, is_in_feature_space=True)
    found = _judge(solution, guess)
    if found.kind == WRONG and _judge(solution, replace(guess, b=-b[0])).kind == RIGHT:
        found = Judgement(FLIPPED, OTHER_CONVENTION)
    return found._replace(reading=rf"w = {written_list(w)}, \quad b = {written(b[0])}")


def check_equation(solution: HandSolution, text: str) -> Judgement:
    """Judge a typed equation. If it can be read in several ways, the best verdict counts."""
    problem = solution.problem
    return best(
        _check(solution, reading)
        if isinstance(reading, TypedEquation)
        else check_thresholds(solution, reading)
        for reading in typed_equations.readings(text, problem.dimensions, problem.is_linear)
    )


def _check(solution: HandSolution, equation: TypedEquation) -> Judgement:
    problem, true = solution.problem, solution.polynomial or {}
    kind, typed, relation, _ = equation
    if relation in "<≤":
        raise DataError("Write one equation, with one equals sign.")
    terms = [term for term in true | typed if term] or [(0,)]
    guess = Guess(
        lambda points: monomials(points, terms),
        [monomial(term, problem.dimensions) for term in terms],
        [typed.get(term, Interval()) for term in terms],
        typed.get((), Interval()),
        [true.get(term, Fraction(0)) for term in terms],
        is_in_feature_space=problem.is_linear and len(terms) == problem.dimensions,
        has_scale=kind == typed_equations.FUNCTION,
        shift=true.get((), solution.b) - solution.b,
    )
    guess = guess.facing(problem) if kind == typed_equations.BOUNDARY else guess
    found = _judge(solution, guess)
    if kind != typed_equations.FUNCTION and found.kind != RIGHT and solution.has_boundary:
        found = _judge_at_any_scale(solution, guess, kind, found)
    f = guess.written
    forms = {
        typed_equations.BOUNDARY: f"{f} = 0",
        typed_equations.CLASSIFIER: rf"\mathrm{{sign}}({f})",
    }
    return found._replace(reading=forms.get(kind, f"f(x) = {f}"))


def _judge(solution: HandSolution, guess: Guess) -> Judgement:
    least, most = (end + guess.shift for end in solution.b_range)
    true = [*guess.true, min(max(guess.b.value, least), most)]
    is_exact = solution.is_exact and not any(each.error for each in guess.numbers)
    looks_right = _lies_within(solution, guess, boundary_distance.VISIBLE)
    if (kind := nearness(guess.numbers, true, solution.tolerance, looks_right)) == RIGHT:
        is_rounded = [each.value for each in guess.numbers] != true
        return right(is_rounded, f"This is {'an' if least < most else 'the'} optimal $f$.")
    if not solution.has_boundary:
        level = about(solution.b, solution.is_exact)
        return Judgement(WRONG, f"Here the optimal $f$ is a constant, such as {level}.")
    if kind is not None:
        return Judgement(kind, NOT_QUITE[kind], guess.on)
    k = multiple(_claims(solution, guess, guess.numbers), solution.tolerance)
    if k is not None and _lies_within(solution, guess, boundary_distance.VISIBLE, k):
        times = f"Your $f$ is {about(k, is_exact)} times the optimal one: the same boundary"
        if k < 0:
            return Judgement(FLIPPED, f"{times}, with the classes swapped. The + side has $f > 0$.")
        return Judgement(RESCALED, rf"{times}, but not with its margins at $f = \pm 1$.")
    return Judgement(WRONG, _offset_fault(solution, guess) or fault(solution, guess), guess.on)


def _judge_at_any_scale(
    solution: HandSolution, guess: Guess, kind: str, plain: Judgement
) -> Judgement:
    """Judge an equation whose scale is free. `plain` is the verdict on its numbers as typed."""

    def fits(errors: Numbers, reach: float = NEAR) -> bool:
        widened = [Interval(x.value, error) for x, error in zip(guess.numbers, errors, strict=True)]
        k = scale(_claims(solution, guess, widened), solution.tolerance)
        has_sign = k is not None and (k > 0 or kind == typed_equations.BOUNDARY)
        return k is not None and has_sign and _lies_within(solution, guess, reach, k)

    fine = [loosely(each).error for each in guess.numbers]
    if fits(fine, boundary_distance.VISIBLE):
        return Judgement(RIGHT, ANY_SCALE[kind])
    half_unit = coarsest_unit(max(abs(each.value) for each in guess.numbers)) / 2
    # A plain 1, as in "x = 3.5", is the scale that was chosen, and no rounding.
    coarse = [
        error if abs(each.value) == 1 and not each.error else max(error, half_unit)
        for each, error in zip(guess.numbers, fine, strict=True)
    ]
    if (near := near_miss(guess.numbers, coarse, fits)) is None:
        return plain
    return best([plain, Judgement(near, NOT_QUITE[near], guess.on)])


def _claims(solution: HandSolution, guess: Guess, numbers: Sequence[Interval]) -> list[Claim]:
    """Pair each number with its right range: first the optimal w, and then the constant."""
    least, most = (end + guess.shift for end in solution.b_range)
    return list(zip(numbers, [*guess.true, least], [*guess.true, most], strict=True))


def _lies_within(
    solution: HandSolution, guess: Guess, reach: float, k: Exact = Fraction(1)
) -> bool:
    """Return whether the guess, taken as k times f, has its boundary within `reach` of f's."""
    if not solution.has_boundary:
        return True
    (least, most), sign = solution.b_range, 1 if k > 0 else -1
    b = min(max(guess.b.value / k - guess.shift, least), most)
    return boundary_distance.distance(solution, lambda x: sign * guess.on(x), b) <= reach


def _offset_fault(solution: HandSolution, guess: Guess) -> str:
    """Say what is wrong with the constant. Return "" unless w points the right way."""
    *weights, (constant, least, most) = _claims(solution, guess, guess.numbers)
    direction = [(loosely(mine), low, high) for mine, low, high in weights]
    for side in (1, -1):
        on_margin = loosely(constant), least - side, most - side
        if least == most and scale([*direction, on_margin], solution.tolerance):
            return f"That is the margin $f = {side:+}$. The boundary is where $f = 0$."
    rough = scale(direction, solution.tolerance)
    if rough is not None and guess.has_scale and least and least <= constant.value <= most:
        return "The constant is right, but the coefficients are not."
    if scale([*direction, (loosely(constant), least, most)], solution.tolerance):
        return "Several numbers are a little off, and together they move the boundary."
    exact = scale([(Interval(mine.value), low, high) for mine, low, high in weights], Fraction(0))
    k = exact or rough
    mended = replace(guess, b=Interval((k or 0) * least))
    if k is None or not _lies_within(solution, mended, boundary_distance.VISIBLE, k):
        return ""
    is_exact = solution.is_exact and bool(exact) and not any(x.error for x in guess.numbers)
    ends = " to ".join(about(end, is_exact) for end in sorted({k * least, k * most}))
    where = "" if guess.has_scale else f" in ${guess.written} = 0$"
    return f"The constant is off{where}: in place of ${written(guess.b)}$, it would be {ends}."
