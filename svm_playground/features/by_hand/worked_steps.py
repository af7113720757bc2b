"""The solution step by step, as it is done on paper. The page and the LaTeX have the same steps."""

import re
from fractions import Fraction
from typing import NamedTuple

from svm_playground.features.by_hand import solution_text
from svm_playground.features.by_hand.conditions import conditions
from svm_playground.features.by_hand.notation import listed, named, number, total, vector
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import Exact

MOST_IN_MATRIX = 7  # unknowns. A larger system would not fit on a page.


class WorkedStep(NamedTuple):
    title: str
    words: str  # with formulas between dollar signs
    formula: str = ""  # to stand on its own line


def steps(solution: HandSolution) -> list[WorkedStep]:
    makers = _support, _margin_equations, _balance, _system, _weights, _offset, _checks
    return [step for make in makers if (step := make(solution))]


def _support(solution: HandSolution) -> WorkedStep:
    problem, at_C = solution.problem, solution.at_C.nonzero()[0]
    seen = "the picture" if problem.is_linear else "the solver"
    words = f"From {seen}: {listed(solution.alpha.nonzero()[0])}."
    if not solution.alpha.all():
        words += r" Every other point has $\alpha = 0$."
    if problem.C and len(at_C):
        words += rf" With $\alpha = C = {number(problem.C)}$, the most allowed: {listed(at_C)}."
    return WorkedStep("Choose the support vectors", f"{words} The last step confirms this choice.")


def system(solution: HandSolution) -> list[tuple[list[Exact], Exact]]:
    """Return each equation's coefficients, of the free alphas and then b, and its right side.

    The last is the balance of the classes. Alphas that are known to be C have moved to the right.
    """
    problem, free, known = solution.problem, solution.free, solution.beta * solution.at_C
    rows = [
        ([*problem.K[i, free] * problem.y[free], Fraction(1)], problem.y[i] - problem.K[i] @ known)
        for i in free
    ]
    return [*rows, ([*problem.y[free], Fraction(0)], -known.sum())]


def equations(solution: HandSolution) -> list[tuple[str, str]]:
    """Write the equations for the free alphas and b in LaTeX, as left and right sides."""
    exact, unknowns = solution.problem.is_exact, [*named(r"\alpha", solution.free), "b"]
    return [
        (total(zip(row, unknowns, strict=True), exact), number(side, exact))
        for row, side in system(solution)
    ]


def _margin_equations(solution: HandSolution) -> WorkedStep | None:
    if not len(solution.free):
        return None
    lines = zip(equations(solution), solution.free, strict=False)
    moved = " The known alphas go to the right." if solution.at_C.any() else ""
    return WorkedStep(
        "Write the margin equations",
        rf"On the margin, $f(x_i) = \sum_j \alpha_j y_j K(x_j, x_i) + b = y_i$.{moved}",
        _aligned([rf"{a} &= {b} && \text{{{listed([i])}}}" for (a, b), i in lines]),
    )


def _balance(solution: HandSolution) -> WorkedStep:
    support = solution.alpha.nonzero()[0]
    signed = total(zip(solution.problem.y[support], named(r"\alpha", support), strict=True))
    formula = f"{signed} = 0"
    if solution.at_C.any() and len(solution.free):
        formula += r", \quad \text{so} \quad " + " = ".join(equations(solution)[-1])
    return WorkedStep("Balance the classes", r"At the optimum, $\sum_i \alpha_i y_i = 0$.", formula)


def _system(solution: HandSolution) -> WorkedStep | None:
    if not len(free := solution.free):
        return None
    exact, rows = solution.is_exact, system(solution)
    unknowns, values = [*named(r"\alpha", free), "b"], [*solution.alpha[free], solution.b]
    found = (
        f"{u} {_equals(solution)} {number(v, exact)}" for u, v in zip(unknowns, values, strict=True)
    )
    words = (
        f"These {len(rows)} linear equations give " + ", ".join(f"${one}$" for one in found) + "."
    )
    if len(rows) > MOST_IN_MATRIX:
        return WorkedStep("Solve them", words)
    cells = [
        [number(value, solution.problem.is_exact, slash=True) for value in (*row, side)]
        for row, side in rows
    ]
    matrices = (
        [row[:-1] for row in cells],
        [[name] for name in unknowns],
        [row[-1:] for row in cells],
    )
    return WorkedStep("Solve them", words, "{} {} = {}".format(*map(_matrix, matrices)))


def _weights(solution: HandSolution) -> WorkedStep:
    problem, exact, support = solution.problem, solution.is_exact, solution.alpha.nonzero()[0]
    if solution.space is None:
        words = r"Here $w$ cannot be written out. It is known through $f$."
        return WorkedStep("Find f", words, dict(solution_text.results(solution))["Function"])
    x = "x_i" if problem.is_linear else r"\varphi(x_i)"
    points = [rf"\,{vector(point, problem.is_exact)}" for point in solution.space.points]
    terms = [total([(solution.beta[k], points[k])], exact) for k in support]
    terms[1:] = [term if term.startswith("-") else f"+ {term}" for term in terms[1:]]
    joint = " " if len(terms) * len(solution.w) <= 6 else r" \\ &\quad "
    lines = [
        f"w &{_equals(solution)} {joint.join(terms)}",
        f"&{_equals(solution)} {vector(solution.w, exact)}",
    ]
    formula = _aligned(lines).replace(r"\allowbreak", "")
    formula = re.sub(r"(?<!left)\(", r"\\left(", re.sub(r"(?<!right)\)", r"\\right)", formula))
    return WorkedStep(
        "Find w", rf"Add up the support vectors: $w = \sum_i \alpha_i y_i {x}$.", formula
    )


def _offset(solution: HandSolution) -> WorkedStep:
    exact, equals, (least, most) = solution.is_exact, _equals(solution), solution.b_range
    if not len(solution.free):
        words = (
            r"No $\alpha$ lies between 0 and $C$, so no equation fixes $b$. The conditions on "
            f"$y f$ allow ${number(least, exact)}$ to ${number(most, exact)}$. Take the middle."
        )
        return WorkedStep("Find b", words, f"b {equals} {number(solution.b, exact)}")
    k = solution.free[0]
    x = f"x_{{{k + 1}}}" if solution.problem.is_linear else rf"\varphi(x_{{{k + 1}}})"
    difference = total([(solution.problem.y[k], ""), (-solution.sums[k], "")], exact)
    parts = rf"b = y_{{{k + 1}}} - w \cdot {x}", difference, number(solution.b, exact)
    formula = f" {equals} ".join(parts if solution.sums[k] else parts[::2])
    return WorkedStep(
        "Find b",
        f"Any support vector on the margin gives it again, such as {listed([k])}.",
        formula,
    )


def _checks(solution: HandSolution) -> WorkedStep:
    exact, equals = solution.is_exact, _equals(solution)
    box = (
        r"Every $\alpha$ lies between 0 and $C$"
        if solution.problem.C
        else r"No $\alpha$ is negative"
    )
    rest = r", and $y f \le 1$ where $\alpha = C$" if solution.at_C.any() else ""
    words = rf"{box}. Also $y f \ge 1$ where $\alpha = 0${rest}. So the choice was right."
    margins = r",\allowbreak\ ".join(number(margin, exact) for margin in solution.margins)
    words += rf" In order, the points have $y f {equals} {margins}$."
    if "Width" not in (results := dict(solution_text.results(solution))):
        return WorkedStep("Check", words)
    norm = rf"\lVert w \rVert^2 {equals} {number(solution.squared_norm, exact)}"
    return WorkedStep("Check, and find the width", words, rf"{norm}, \quad {results['Width']}")


def _equals(solution: HandSolution) -> str:
    return "=" if solution.is_exact else r"\approx"


def _aligned(lines: list[str]) -> str:
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def _matrix(rows: list[list[str]]) -> str:
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{pmatrix}"


def latex(solution: HandSolution) -> str:
    """Write the whole solution for a LaTeX document that uses amsmath."""
    problem, space = solution.problem, solution.space
    points = (
        f"${solution_text.place(problem, x)}$ of class ${y:+}$"
        for x, y in zip(problem.X, problem.labels, strict=True)
    )
    parts = [f"The points are {', '.join(points)}.", f"With {solution_text.setting(problem)}:"]
    parts += [f"{title}: ${formula}$" for title, formula in solution_text.results(solution)]
    parts += solution_text.remarks(solution)
    if space and not problem.is_linear:
        parts.append(_tabular(solution_text.lifted(space), "r" * (2 + len(solution.w))))
    parts.append(rf"\[ {solution_text.gram(problem)} \]")
    items = (
        rf"\item \textbf{{{title}.}} {words}" + (f"\n\\[ {formula} \\]" if formula else "")
        for title, words, formula in steps(solution)
    )
    parts.append("\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"]))
    parts.append(_tabular(solution_text.table(solution), "rcrrrrrl"))
    checked = (rf"\item ${c.formula}$ ({c.remark})" for c in conditions(solution))
    parts.append("\n".join([r"\begin{itemize}", *checked, r"\end{itemize}"]))
    return "\n\n".join(parts)


def _tabular(rows: list[list[str]], columns: str) -> str:
    heading, *body = (" & ".join(row) + r" \\" for row in rows)
    return "\n".join(
        [rf"\begin{{tabular}}{{{columns}}}", rf"{heading} \hline", *body, r"\end{tabular}"]
    )
