"""Three hints for each step: the idea, then how it applies here, and then a part of the answer."""

from itertools import combinations, product

import numpy as np

from svm_playground.data import wording
from svm_playground.features.by_hand import worked_steps
from svm_playground.features.by_hand.notation import listed, named, number, total, vector
from svm_playground.features.by_hand.practice.progress import ExerciseProgress
from svm_playground.features.by_hand.solution import HandSolution


def support(solution: HandSolution, progress: ExerciseProgress) -> list[str]:
    problem, rows = solution.problem, set(solution.alpha.nonzero()[0].tolist())
    idea = "Look for the points that lie closest to the other class"
    idea += "." if problem.is_linear else ", in feature space."
    if problem.C:
        idea += " With a soft margin, those inside it or on the wrong side count too."
    positive = sum(problem.labels[k] > 0 for k in rows)
    spare = [k for k in sorted(progress.picked) if solution.margins[k] > 1]
    missing = min(rows - progress.picked or rows)
    return [
        idea,
        f"There are {len(rows)}: {len(rows) - positive} of class $-1$, and {positive} of $+1$.",
        f"Point {spare[0] + 1} is not one." if spare else f"Point {missing + 1} is one.",
    ]


def line(solution: HandSolution, progress: ExerciseProgress) -> list[str]:
    labels, w = solution.problem.labels, solution.w
    pairs = ((i, j) for i, j in product(solution.free, repeat=2) if labels[i] < labels[j])
    pair = next(pairs, None)
    second = f"It passes through the middle between {listed(sorted(pair or ()))}"
    alike = [(i, j) for i, j in combinations(solution.free, 2) if labels[i] == labels[j]]
    if len(w) == 2 and np.count_nonzero(solution.alpha) == 2:
        second += ", at a right angle to the line that joins them"
    elif len(w) == 2 and alike:
        second += f", parallel to the line through {listed(alike[0])}"
    second += "."
    if pair is None:
        second = r"Points with $\alpha = C$ may lie inside the margin, or on the wrong side."
    axis = max(range(len(w)), key=lambda k: abs(w[k]))
    last = f"It lies at $x = {number(-solution.b / w[axis], solution.is_exact)}$."
    if len(w) == 2:
        along = [w[1] / w[axis], -w[0] / w[axis]]
        last = f"It runs in the direction ${vector(along, solution.is_exact)}$."
    return [
        "The boundary lies midway between the two margins, as far from both as can be.",
        second,
        last,
    ]


def w(solution: HandSolution, progress: ExerciseProgress) -> list[str]:
    assert solution.space is not None
    problem, exact, points = solution.problem, solution.is_exact, solution.space.points
    x = "x" if problem.is_linear else r"\varphi(x)"
    names = [*(f"w_{{{k}}}" for k in range(1, len(solution.w) + 1)), "b"]
    sides = (
        total(zip([*points[k], problem.y[k] ** 2], names, strict=True), exact)
        for k in solution.free
    )
    lines = [
        f"${side} = {problem.labels[k]}$" for side, k in zip(sides, solution.free, strict=True)
    ]
    sum_of = rf"$w = \sum_i \alpha_i y_i {x.replace('x', 'x_i')}$"
    second = f"Here {wording.listed(lines, shown=6)}. If these leave $w$ open, also use {sum_of}."
    second += f" {_at_C(solution)}"
    first = next((k for k, value in enumerate(solution.w) if value), 0)
    last = f"${names[first]} = {number(solution.w[first], exact)}$."
    if len(solution.w) == 1:
        last = rf"$\lVert w \rVert^2 = {number(solution.squared_norm, exact)}$."
    return [
        rf"A support vector on the margin gives $w \cdot {x} + b = y$. Subtract two of these.",
        second if lines else rf"Every support vector has $\alpha = C$. Put that into {sum_of}.",
        last,
    ]


def b(solution: HandSolution, progress: ExerciseProgress) -> list[str]:
    exact, least = solution.is_exact, solution.b_range[0]
    if not len(solution.free):
        return [
            "No support vector has to lie on the margin, so a whole range of $b$ is optimal.",
            r"It needs $y f \le 1$ at the support vectors, and $y f \ge 1$ at the others.",
            f"The range begins at ${number(least, exact)}$.",
        ]
    k = solution.free[0]
    return [
        "Take a support vector on the margin. There $f$ equals its label.",
        f"Point {k + 1} is one. Work out $f$ there, without $b$.",
        f"Solve ${number(solution.sums[k], exact)} + b = {solution.problem.labels[k]}$.",
    ]


def width(solution: HandSolution, progress: ExerciseProgress) -> list[str]:
    squares = r"$\lVert w \rVert^2$ is the sum of the squared weights."
    by_kernel = r"$\lVert w \rVert^2 = \sum_{i,j} \alpha_i \alpha_j y_i y_j K(x_i, x_j)$."
    return [
        r"The width is $2 / \lVert w \rVert$.",
        squares if solution.w else by_kernel,
        rf"$\lVert w \rVert^2 = {number(solution.squared_norm, solution.is_exact)}$.",
    ]


def alphas(solution: HandSolution, progress: ExerciseProgress) -> list[str]:
    source, equations = "The margins", worked_steps.equations(solution)
    if solution.space and len(solution.w) <= 3:
        source, equations = "The weights", [*_weight_equations(solution), equations[-1]]
    lines = wording.listed([f"${a} = {b}$" for a, b in dict.fromkeys(equations)], shown=7)
    k = next(iter(solution.free), solution.alpha.argmax())
    return [
        r"Only support vectors have $\alpha > 0$, and $\sum_i \alpha_i y_i = 0$.",
        _at_C(solution) + (f"{source} and the balance give {lines}." if len(solution.free) else ""),
        rf"$\alpha_{{{k + 1}}} = {number(solution.alpha[k], solution.is_exact)}$.",
    ]


def _weight_equations(solution: HandSolution) -> list[tuple[str, str]]:
    """Write w = sum of alpha y x for each coordinate, with the known alphas on the right."""
    assert solution.space is not None
    free, exact = solution.free, solution.is_exact
    signed = solution.space.points[free] * solution.problem.y[free, None]
    return [
        (total(zip(column, named(r"\alpha", free), strict=True), exact), number(side, exact))
        for column, side in zip(signed.T, solution.alpha[free] @ signed, strict=True)
        if len(set(column * solution.problem.y[free])) > 1  # Any other only repeats the balance.
    ]


def _at_C(solution: HandSolution) -> str:
    rows = solution.at_C.nonzero()[0]
    return rf"$\alpha = C$ at {listed(rows)}. " if len(rows) else ""
