"""The dual's formulas, with the picture's numbers in them."""

import numpy as np
import streamlit as st

from svm_core.arrays import Floats
from svm_playground.features.lessons.dual.readouts import rounded
from svm_playground.features.lessons.dual.study import AT_C, FREE, ZERO, DualSolution
from svm_playground.ui.live_text import marked
from svm_playground.ui.text import aligned

MOST_TERMS = 4


def primal_and_dual(answer: DualSolution) -> str:
    values = answer.half_squared_norm, answer.total_slack, answer.alpha.sum()
    half, slack, total, primal, dual = (
        marked(f"{value:z.3f}") for value in (*values, answer.primal, answer.dual)
    )
    return aligned(
        r"P &= \tfrac12\|w\|^2 + C\textstyle\sum \xi_i",
        rf"&= {half} + {marked(f'{answer.C:g}')} \times {slack} \approx \mathbf{{{primal}}}",
        r"D &= \textstyle\sum \alpha_i - \tfrac12\|w\|^2 \rule{0pt}{1.6em}",
        rf"&= {total} - {half} \approx \mathbf{{{dual}}}",
    )


def kinds(answer: DualSolution) -> list[tuple[str, str, str, str]]:
    """Return a row for each KKT case: its α, its y f, its meaning, and its number of points."""
    counts = [str(count) for count in np.bincount(answer.cases, minlength=3)]
    return [
        ("0", "≥ 1", "not needed", counts[ZERO]),
        ("between 0 and C", "= 1", "free, on the margin", counts[FREE]),
        ("C", "≤ 1", "at the cap, and may have slack", counts[AT_C]),
    ]


def recovery(answer: DualSolution) -> None:
    st.markdown("**w** is a weighted sum of the support vectors. All other terms are zero.")
    st.latex(_sum_for_w(answer))
    _offset(answer)


def _sum_for_w(answer: DualSolution) -> str:
    support = np.argsort(-answer.alpha, kind="stable")[: answer.is_support.sum()]
    terms = [
        rf"{'+' if answer.y[k] > 0 else '-'} {_tex(answer.alpha[k])}\,{_vector(answer.X[k])}"
        for k in support[:MOST_TERMS]
    ]
    if len(support) > MOST_TERMS:
        terms[-1] = rf"+ \text{{{len(support) - MOST_TERMS + 1} more terms}}"
    lines = [f"&= {terms[0].removeprefix('+')}", *(rf"&\quad {term}" for term in terms[1:])]
    total = rf"&\approx \mathbf{{{_vector(answer.w)}}}"
    return aligned(r"w &= \textstyle\sum \alpha_i y_i x_i", *lines, total)


def _offset(answer: DualSolution) -> None:
    b, free = rf"\mathbf{{{_tex(answer.b)}}}", (answer.cases == FREE).nonzero()[0]
    if len(free):
        k = free[0]
        st.markdown(
            "**b** is not in the dual. It comes from any *free* support vector, which lies on its "
            rf"margin and so has $w \cdot x + b = y$. Take the one at ${_vector(answer.X[k])}$:"
        )
        product = rf"{_vector(answer.w)} \cdot {_vector(answer.X[k])}"
        st.latex(
            aligned(r"b &= y - w \cdot x", f"&= {answer.y[k]:g} - {product}", rf"&\approx {b}")
        )
        if (capped := answer.b_estimates[answer.cases == AT_C]).size:
            worst = capped[np.abs(capped - answer.b).argmax()]
            st.markdown(
                "A point at the cap may lie off its margin, so do not use it: "
                f"one here would give {rounded(worst)}."
            )
    else:
        st.markdown(
            "**b** usually comes from a free support vector, but there is none now. The KKT "
            "conditions then only confine b to an interval, and we take its middle."
        )
        st.latex(rf"b \approx {b}")


def _tex(value: float, digits: int = 3) -> str:
    plain = rounded(value, digits).replace("−", "-").replace(",", "{,}")
    digits_part, _, power = plain.partition("e")
    return rf"{digits_part} \times 10^{{{int(power)}}}" if power else plain


def _vector(values: Floats) -> str:
    return "({},\\ {})".format(*map(_tex, values))
