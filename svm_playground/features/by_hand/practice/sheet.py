"""Several new problems as a page to print, and their key as another."""

from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from svm_core.arrays import Floats
from svm_playground.features.by_hand import solution_text
from svm_playground.features.by_hand.notation import listed
from svm_playground.features.by_hand.practice.new_problems import LEVELS, new_problem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import exact_root
from svm_playground.picture.field import level_lines

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)
# All the LaTeX that the boundary of a new problem can hold.
SIGNS = {"_1": "₁", "_2": "₂", "^{2}": "²", r" \approx ": "\xa0≈\xa0", r"\allowbreak\ ": " "}


def sheet(level: str, seeds: range, is_key: bool) -> str:
    solutions = {seed: new_problem(level, seed)[1] for seed in seeds}
    problems = [
        {"number": seed, "problem": s.problem, **_frame(s), "key": _key(s) if is_key else None}
        for seed, s in solutions.items()
    ]
    template = TEMPLATES.get_template("sheet.html")
    return template.render(title=LEVELS[level].title, problems=problems, is_key=is_key)


def _frame(solution: HandSolution) -> dict[str, Any]:
    """Return the grid's whole numbers on each axis, and the places of the points."""
    X = np.array(solution.problem.X, dtype=int)
    xy = np.pad(X, ((0, 0), (0, 2 - X.shape[1])))
    xs, ys = (range(low - 1, high + 2) for low, high in zip(xy.min(0), xy.max(0), strict=True))
    return {"xs": xs, "ys": ys, "spots": xy.tolist()}


def _key(solution: HandSolution) -> dict[str, Any]:
    frame, problem = _frame(solution), solution.problem
    xs, ys = (np.linspace(frame[axis][0], frame[axis][-1], 101) for axis in ("xs", "ys"))
    spots = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)[:, : problem.dimensions]
    f = solution.f_on(spots).reshape(len(ys), len(xs))
    answers = {
        "Support vectors": listed(solution.alpha.nonzero()[0]),
        "Boundary": _as_text(solution_text.boundary(solution)),
        "w": f"({', '.join(map(str, solution.w))})",
        "b": solution.b,
        "Width": exact_root(4 / solution.squared_norm),
        "α": f"({', '.join(map(str, solution.alpha))})",
    }
    return {
        "answers": {name: str(value).replace("-", "−") for name, value in answers.items()},
        "support": solution.alpha.nonzero()[0].tolist(),
        "boundary": _path(level_lines(xs, ys, f, 1e-9)),
        "margins": _path(level_lines(xs, ys, f, -1 + 1e-9, 1 + 1e-9)),
    }


def _as_text(latex: str) -> str:
    for command, sign in SIGNS.items():
        latex = latex.replace(command, sign)
    return latex


def _path(line: Floats) -> str:
    """Write a line as an SVG path, whose second axis points down. NaN starts a new piece."""
    is_gap = np.isnan(line[:, 0])
    steps = zip(line, np.roll(is_gap, 1), is_gap, strict=True)
    return " ".join(
        f"{'LM'[bool(is_first)]}{x:.2f},{-y:.2f}" for (x, y), is_first, skip in steps if not skip
    )
