"""Seeded problems whose answer is unique, and tidy enough to find on paper."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.problem_form import BLANK, Form, read_problem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.solver import solve

LARGEST_DENOMINATOR, LARGEST_NUMERATOR = 12, 40
Row = tuple[tuple[int, ...], bool]  # a point, and whether its label is +


class Level(NamedTuple):
    title: str
    draw: Callable[[Random], list[Row]]
    settings: list[Form]  # one of them is chosen


def _split_by_line(random: Random) -> list[Row]:
    """Draw points of a small grid, and label them by their side of a line."""
    a, b, middle = random.randint(1, 2), random.choice([-2, -1, 1, 2]), random.uniform(1.5, 3.5)
    spots = random.sample([(x, y) for x in range(6) for y in range(6)], random.randint(5, 6))
    return [((x, y), a * (x - middle) + b * (y - middle) > 0) for x, y in spots]


def _five_split_by_line(random: Random) -> list[Row]:
    return _split_by_line(random)[:5]


def _on_a_line(random: Random) -> list[Row]:
    cut, side = random.uniform(-3, 5), random.random() < 0.5
    return [((x,), (x > cut) == side) for x in random.sample(range(-5, 9), random.randint(4, 5))]


def _class_between(random: Random) -> list[Row]:
    """Draw points on a line, with one class between the two parts of the other."""
    xs, side = sorted(random.sample(range(-4, 6), 5)), random.random() < 0.5
    first = random.randint(1, 2)
    inner = xs[first : first + random.randint(1, 2)]
    return [((x,), (x in inner) == side) for x in xs]


LEVELS = {
    "hard": Level("Hard margin", _split_by_line, [{}]),
    "soft": Level("Soft margin", _five_split_by_line, [{"cost": C} for C in ("1/2", "1", "2")]),
    "line": Level("One dimension", _on_a_line, [{}]),
    "quadratic": Level("Quadratic kernel", _class_between, [{"k": "poly"}]),
}


def level_of(problem: HandProblem) -> str:
    """Return the level whose problems are most like this one."""
    if not problem.is_linear:
        return "quadratic"
    return "soft" if problem.C else "line" if problem.dimensions == 1 else "hard"


@lru_cache(maxsize=64)
def new_problem(level: str, seed: int) -> tuple[Form, HandSolution]:
    """Draw random problems until one is suitable as an exercise, and return that one."""
    random, (_, draw, settings) = Random(f"{level} {seed}"), LEVELS[level]
    while True:
        rows = sorted(draw(random))
        if len({is_positive for _, is_positive in rows}) == 2:
            lines = (", ".join([*map(str, x), "-+"[is_positive]]) for x, is_positive in rows)
            form = BLANK | random.choice(settings) | {"pts": "\n".join(lines)}
            if isinstance(solution := solve(read_problem(form)), HandSolution) and _is_suitable(
                solution
            ):
                return form, solution


def _is_suitable(solution: HandSolution) -> bool:
    problem, alpha = solution.problem, solution.alpha
    numbers = [*alpha, *(solution.polynomial or {}).values()]
    is_tidy = all(
        isinstance(n, Fraction)
        and n.denominator <= LARGEST_DENOMINATOR
        and abs(n.numerator) <= LARGEST_NUMERATOR
        for n in numbers
    )
    # Every point is plainly on the margin or off it, so the picture can tell the support vectors.
    is_plain = all(
        (m == 1) == (k in solution.free) and (m == 1 or abs(m - 1) >= 0.3)
        for k, m in enumerate(solution.margins)
    )
    # With a point on each margin, b is fixed too.
    is_unique = solution.other_alpha is None and len(set(problem.y[solution.free])) == 2
    is_slanted = not problem.is_linear or all(solution.w)
    uses_C = problem.C is None or any(solution.at_C)
    return is_tidy and is_plain and is_unique and is_slanted and uses_C and not alpha.all()
