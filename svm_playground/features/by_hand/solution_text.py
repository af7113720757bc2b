"""A solution in words and LaTeX. The page and the copy for a report are made of the same pieces."""

from fractions import Fraction
from functools import partial
from math import gcd, lcm

from numpy.polynomial.polynomial import polyroots

from svm_playground.features.by_hand import notation
from svm_playground.features.by_hand.feature_space import FeatureSpace, feature_names
from svm_playground.features.by_hand.notation import decimal, listed, number, root, total, vector
from svm_playground.features.by_hand.polynomial import MOST_DIGITS
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import as_fractions
from svm_playground.features.by_hand.typed_points import SIGNS, Point
from svm_playground.formulas import typeset
from svm_playground.formulas.reading import read_kernel
from svm_playground.kernels import KERNELS, OWN
from svm_playground.ui.text import literal


def kernel(problem: HandProblem) -> str:
    inner = total([(problem.gamma, r"x \cdot z"), (problem.coef0, "")])
    decay = total([(-problem.gamma, r"\lVert x - z \rVert")])
    gamma = total([(problem.gamma, "")])
    parts = {"inner": inner, "decay": decay, "gamma": gamma, "degree": problem.degree}
    if problem.kernel == OWN:
        return f"K(x, z) = {typeset.latex(read_kernel(problem.formula))}"
    return f"K(x, z) = {KERNELS[problem.kernel].filled_formula % parts}"


def setting(problem: HandProblem) -> str:
    """Describe the margin and the kernel, such as "a hard margin and the kernel $K = …$"."""
    margin = f"$C = {number(problem.C)}$" if problem.C else "a hard margin"
    words = f"{margin} and the kernel ${kernel(problem)}$"
    if not problem.features:
        return words
    names = r",\ ".join(feature_names(problem))
    return rf"{words}, on the features $({names})$"


def results(solution: HandSolution) -> list[tuple[str, str]]:
    """Return the answer as pairs of a title and a formula."""
    problem, exact = solution.problem, solution.is_exact
    equals = "=" if exact else r"\approx"
    b = f"b {equals} {number(solution.b, exact)}"
    found = [("Offset", b)]
    if solution.w:
        found = [("Weights", rf"w {equals} {vector(solution.w, exact)}, \quad {b}")]
    found.insert(0, ("Alphas", rf"\alpha {equals} {vector(solution.alpha, exact)}"))
    if solution.polynomial:
        f = notation.polynomial(solution.polynomial, problem.dimensions, exact)
    else:
        terms = [(beta, f"K(x_{{{k}}}, x)") for k, beta in enumerate(solution.beta, 1)]
        f = total([*terms, (solution.b, "")], exact)
    found.append(("Function", f"f(x) {equals} {f}"))
    if solution.has_boundary:
        found.append(("Boundary", boundary(solution)))
    if solution.has_boundary and problem.is_convex and solution.squared_norm > 0:
        space = "" if problem.is_linear else r"\text{ in feature space}"
        for title, k in (("Margin", 1), ("Width", 2)):
            size = root(k**2 / solution.squared_norm, exact)
            found.append((title, rf"{k} / \lVert w \rVert {size}{space}"))
    return found


def boundary(solution: HandSolution) -> str:
    """Write the boundary's equation. For a curve over a line, add the places where it holds."""
    equation, terms = f"{_in_whole_numbers(solution) or 'f(x)'} = 0", solution.polynomial
    if solution.problem.dimensions > 1 or solution.problem.is_linear or not terms:
        return equation
    powers = range(max(map(len, terms)) + 1)
    roots = polyroots([float(terms.get((0,) * power, 0)) for power in powers])
    places = [decimal(Fraction(round(x, 9)), figures=4) for x in roots[roots.imag == 0].real]
    return r",\allowbreak\ ".join([equation, *(rf"x \approx {place}" for place in places)])


def _in_whole_numbers(solution: HandSolution) -> str | None:
    if not (solution.is_exact and solution.polynomial):
        return None
    if (values := as_fractions(solution.polynomial.values())) is None:
        return None
    scale = Fraction(lcm(*(v.denominator for v in values)), gcd(*(v.numerator for v in values)))
    terms = {term: value * scale for term, value in solution.polynomial.items()}
    if not all(map(notation.is_short, terms.values())):
        return None
    return notation.polynomial(terms, solution.problem.dimensions, exact=True)


def remarks(solution: HandSolution) -> list[str]:
    """Say what is unusual about the solution, in sentences with formulas between dollar signs."""
    exact, found = solution.is_exact, []
    if not solution.problem.is_convex:
        found.append(
            "This kernel is not positive semi-definite, so it has no feature space or margin. "
            "These alphas meet the conditions, but need not be the best that do."
        )
    if not solution.has_boundary:
        found.append("There is no boundary: $f$ is the same at every point. Try another kernel.")
    if solution.other_alpha is not None:
        other = vector(solution.other_alpha, exact)
        found.append(
            rf"$\alpha$ is not unique: ${other}$ gives the same $f$, as does any mix of the two."
        )
    elif solution.problem.is_exact and not exact:
        found.append(r"Without exact fractions, it is not known whether $\alpha$ is unique.")
    least, most = solution.b_range
    if least < most:
        found.append(
            rf"$b$ is not unique: no $\alpha_i$ lies strictly between 0 and $C$, so any $b$ from "
            f"${number(least, exact)}$ to ${number(most, exact)}$ is optimal. This is the middle."
        )
    if len(idle := ((solution.margins == 1) & (solution.alpha == 0)).nonzero()[0]):
        found.append(
            rf"On the margin, but not a support vector, since $\alpha = 0$: {listed(idle)}."
        )
    return found


def table(solution: HandSolution) -> list[list[str]]:
    """Return the table of results: a heading, and a row for each point."""
    problem, exact = solution.problem, solution.is_exact
    rows = [
        [
            "$i$",
            "$x_i$",
            "$y_i$",
            r"$\alpha_i$",
            "$f(x_i)$",
            "$y_i f(x_i)$",
            r"slack $\xi_i$",
            "role",
        ]
    ]
    columns = solution.alpha, solution.margins * problem.y, solution.margins, solution.slack
    for k, role in enumerate(solution.roles):
        cells = [str(k + 1), place(problem, problem.X[k]), f"{problem.labels[k]:+}"]
        cells += [number(column[k], exact, slash=True) for column in columns]
        rows.append([*(f"${cell}$" for cell in cells), role.replace("α", r"$\alpha$")])
    return rows


def feature_map(solution: HandSolution) -> str:
    names = r",\allowbreak\ ".join(solution.space.names if solution.space else [])
    return rf"\varphi(x) = ({names})"


def lifted(space: FeatureSpace) -> list[list[str]]:
    """Return the table of features: a heading, and a row for each point."""
    exact = space.problem.is_exact
    rows = [["i", "y_i", *space.names]]
    for k, (y, point) in enumerate(zip(space.problem.labels, space.points, strict=True), 1):
        rows.append([str(k), f"{y:+}", *(number(value, exact, slash=True) for value in point)])
    return [[f"${cell}$" for cell in row] for row in rows]


def place(problem: HandProblem, point: Point) -> str:
    write = (
        partial(decimal, figures=MOST_DIGITS)
        if _has_decimals(problem)
        else partial(number, slash=True)
    )
    inside = r",\ ".join(map(write, point))
    return f"({inside})" if len(point) > 1 else inside


def _has_decimals(problem: HandProblem) -> bool:
    """Return whether the points read better as decimals: 0.35 does, and 1/2 or 1/3 do not."""
    if (values := as_fractions(value for point in problem.X for value in point)) is None:
        return False
    common = lcm(*(value.denominator for value in values))
    return common % 5 == 0 and 10**MOST_DIGITS % common == 0


def gram(problem: HandProblem) -> str:
    write = partial(decimal, ellipsis=problem.is_exact)
    if problem.is_exact and not _has_decimals(problem):
        write = partial(number, slash=True)
    rows = (" & ".join(map(write, row)) for row in problem.K)
    array = rf"\begin{{array}}{{{'r' * len(problem.X)}}}"  # A pmatrix holds only ten columns.
    return "\n".join([rf"K = \left({array}", " \\\\\n".join(rows), r"\end{array}\right)"])


def classified(solution: HandSolution, point: Point) -> str:
    f = solution.f(point)
    tie = "on the boundary, a tie" if solution.is_exact else "too close to call"
    name = solution.problem.names[f > 0]
    side = (
        f"class ${1 if f > 0 else -1:+}$"
        + ("" if name in SIGNS else f" ({literal(name)})")
        + (", inside the margin" if abs(f) < 1 else "")
    )
    equals = "=" if solution.is_exact else r"\approx"
    text = f"$f {equals} {number(f, solution.is_exact)}$: {side if f else tie}."
    ends = [f - solution.b + end for end in solution.b_range]
    return text + (" Another optimal $b$ would change the class." if ends[0] < 0 < ends[1] else "")
