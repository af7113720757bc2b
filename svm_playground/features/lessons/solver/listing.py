"""The plain SMO line by line: its source, and what each line works out as it runs."""

import html
import inspect
import textwrap
from itertools import pairwise
from typing import Any, NamedTuple

from svm_core.problems import Problem
from svm_core.solver import textbook
from svm_playground.data.wording import count, number
from svm_playground.features.lessons.solver.record import TOLERANCE, kernel_matrix, written_b

PASSES = 4  # of the loop, before the film skips to the last

_SOURCE = inspect.getsource(textbook.smo)
LINES = textwrap.dedent(_SOURCE[_SOURCE.index("    alpha = np.zeros") :]).splitlines()

Variables = dict[str, Any]


class Moment(NamedTuple):
    """A moment is the state just after one line of the solver has run."""

    line: int
    steps: int  # that are complete
    pair: list[int]  # i and j, as far as they are chosen
    caption: str


def whole_file() -> str:
    return inspect.getsource(textbook)


def as_html() -> str:
    """Return the source as an HTML list. The style sheet lights the line that the film names."""
    items = []
    for k, line in enumerate(LINES):
        code, mark, comment = html.escape(line).partition("#")
        items.append(
            f'<li style="--line: {k}"><code>{code}<span>{mark}{comment}</span></code></li>'
        )
    return f'<ol class="svm-listing" aria-label="The source of SMO">{"".join(items)}</ol>'


def moments(problem: Problem) -> list[Moment]:
    """Return the moments of the loop's first passes and its last, from the code's variables."""
    K = kernel_matrix(problem)
    run: Any = textbook.smo(K, problem.target, problem.upper.max(), TOLERANCE)
    passes = [inspect.getgeneratorlocals(run) | {"alpha": alpha} for alpha, _ in run]
    found = [Moment(0, 0, [], "Every α starts at 0, which meets the constraints. Step forward.")]
    for steps, (now, then) in enumerate(pairwise(passes[: PASSES + 1])):
        found += _choosing(steps, now, f"Step {steps + 1}.") + _moving(steps, now, then)
    last = len(passes) - 1
    found += _choosing(
        last, passes[last], f"After all {last} steps." if last != 1 else "After the only step."
    )
    return [*found, Moment(_line("return"), last, [], "Done: α and b are optimal.")]


def _line(start: str) -> int:
    return next(k for k, line in enumerate(LINES) if line.strip().startswith(start))


def _choosing(steps: int, now: Variables, place: str) -> list[Moment]:
    """Return the moments of one pass, up to the test for the optimum."""
    E, i, widest = now["E"], int(now["i"]), now["gap"].max()
    up, down = (count(int((now[room] > 0).sum()), "point") for room in ("room_up", "room_down"))
    verdict = "above tol, so go on" if widest > TOLERANCE else "within tol, so stop"
    before_i = {
        "E =": "E is each point's error f(x) − y, without b. "
        f"It runs from {number(E.min())} to {number(E.max())}.",
        "room_up": f"Where can αy go up before α meets 0 or C? At {up}.",
        "room_down": f"Where can αy go down? At {down}.",
    }
    after_i = {
        "i =": f"Of the points with room to go up, i has the lowest E: {number(E[i])}.",
        "gap =": f"A partner's gap is its E less that of i. The widest is {number(widest)}.",
        "b =": f"b is −E, midway across the widest gap: {written_b(now['b'])}.",
        "yield": "Hand α and b to the picture, and carry on.",
        "if gap": f"The widest gap, {number(widest)}, is {verdict}.",
    }
    return [
        Moment(_line(start), steps, [i] if start in after_i else [], f"{place} {words}")
        for start, words in (before_i | after_i).items()
    ]


def _moving(steps: int, now: Variables, then: Variables) -> list[Moment]:
    """Return the moments of one pass that follow the test for the optimum.

    Its j, curvature and move are still set when the next pass yields.
    """
    i, j = int(now["i"]), int(then["j"])
    gap, curvature, move = now["gap"][j], then["curvature"][j], then["move"]
    top = f"The parabola's top is {number(gap / curvature)} away"
    wall = f", but the box allows only {number(move)}" if move < gap / curvature else ""
    old_i, old_j, new_i, new_j = (number(at["alpha"][k]) for at in (now, then) for k in (i, j))
    captions = {
        "curvature": "For each partner, how sharply the dual bends as the pair slides.",
        "j =": f"j promises the largest gain, gap² / curvature. Its gap is {number(gap)}, "
        f"and its curvature {number(curvature)}.",
        "move": f"{top}{wall}.",
        "alpha[i]": f"The α of i goes from {old_i} to {new_i}.",
        "alpha[j]": f"The α of j goes from {old_j} to {new_j}, so Σαy is 0 again.",
    }
    return [
        Moment(
            _line(start),
            steps + (start == "alpha[j]"),
            [i] if start == "curvature" else [i, j],
            f"Step {steps + 1}. {words}",
        )
        for start, words in captions.items()
    ]
