"""The conditions for an optimum, each tested on a solution's own numbers."""

from typing import NamedTuple

from svm_core.arrays import Bools
from svm_playground.features.by_hand.notation import listed, number
from svm_playground.features.by_hand.solution import HandSolution


class Condition(NamedTuple):
    formula: str  # LaTeX
    remark: str
    holds: bool


def conditions(solution: HandSolution) -> list[Condition]:
    alpha, margins, at_C = solution.alpha, solution.margins, solution.at_C
    C, tolerance = solution.problem.C, solution.tolerance

    def case(formula: str, members: Bools, holds: Bools) -> Condition:
        return Condition(formula, listed(members.nonzero()[0]), bool(holds[members].all()))

    in_box = min(alpha) >= 0 and (C is None or max(alpha) <= C)
    is_balanced = abs(solution.beta.sum()) <= tolerance * max(alpha)
    free = r"0 < \alpha_i < C" if C else r"\alpha_i > 0"
    found = [
        Condition(r"0 \le \alpha_i \le C" if C else r"\alpha_i \ge 0", "every point", in_box),
        Condition(r"\sum_i \alpha_i y_i = 0", "the classes balance", is_balanced),
        case(r"\alpha_i = 0 \Rightarrow y_i f(x_i) \ge 1", alpha == 0, margins >= 1),
        case(rf"{free} \Rightarrow y_i f(x_i) = 1", (alpha > 0) & ~at_C, margins == 1),
    ]
    if C:
        found.append(case(r"\alpha_i = C \Rightarrow y_i f(x_i) \le 1", at_C, margins <= 1))
    if solution.problem.is_convex:
        primal = r"\tfrac12 \lVert w \rVert^2" + (r" + C \sum_i \xi_i" if C else "")
        value = number(solution.primal, solution.is_exact)
        meet = abs(solution.primal - solution.dual) <= 2 * tolerance * alpha.sum()
        found.append(Condition(f"{primal} = {value}", "primal equals dual", meet))
    return found
