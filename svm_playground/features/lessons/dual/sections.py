"""The dual lesson's three sections, with the picture's numbers in their formulas."""

import numpy as np
import streamlit as st

from svm_core.arrays import Floats
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual.readouts import rounded
from svm_playground.features.lessons.dual.study import AT_C, FREE, ZERO, Answer, Study

MOST_TERMS = 4

DERIVATION = r"""
The primal is a convex quadratic programme:

$$
\begin{gathered}
\text{minimise } \tfrac12\|w\|^2 + C\textstyle\sum_i \xi_i \text{ with} \\
y_i(w\cdot x_i + b) \ge 1 - \xi_i,\quad \xi_i \ge 0
\end{gathered}
$$

Put a price on each constraint, $\alpha_i \ge 0$ and $\mu_i \ge 0$. That gives the **Lagrangian**:

$$
\begin{aligned}
L ={}& \tfrac12\|w\|^2 + C\textstyle\sum_i \xi_i - \sum_i \mu_i\xi_i \\
&- \textstyle\sum_i \alpha_i\,[\,y_i(w\cdot x_i + b) - 1 + \xi_i\,]
\end{aligned}
$$

At its lowest point over $w$, $b$ and $\xi$, its derivatives vanish. This is **stationarity**:

$$
\begin{aligned}
\partial L/\partial w = 0 &\ \Rightarrow\ w = \textstyle\sum_i \alpha_i y_i x_i \\
\partial L/\partial b = 0 &\ \Rightarrow\ \textstyle\sum_i \alpha_i y_i = 0 \\
\partial L/\partial \xi_i = 0 &\ \Rightarrow\ \alpha_i = C - \mu_i \le C
\end{aligned}
$$

Put these back into $L$. The terms with $b$ and $\xi$ drop out, and $D(\alpha)$ remains. If $b$ were
fixed at 0, the second line would never arise: that is the model which the switch above trains.

No allowed $\alpha$ has a dual value above the primal optimum. The best one reaches it (**strong
duality**), because the primal is convex and its constraints are linear and can be met.
"""

SLACKNESS = r"""
The Karush–Kuhn–Tucker (KKT) conditions are the constraints, stationarity, and **complementary
slackness**: a constraint that has room to spare has no price. With $\mu_i = C - \alpha_i$:

$$
\begin{gathered}
\alpha_i\,[\,y_i f(x_i) - 1 + \xi_i\,] = 0 \\
(C - \alpha_i)\,\xi_i = 0
\end{gathered}
$$

- If $\alpha_i < C$, the second gives $\xi_i = 0$, so $y_i f(x_i) \ge 1$.
- If $\alpha_i > 0$, the first gives $y_i f(x_i) = 1 - \xi_i \le 1$.
- A free point has both, so $y_i f(x_i) = 1$.

It does not work backwards: a point can lie exactly on the margin and still have $\alpha = 0$.
"""


def lagrangian(study: Study) -> None:
    answer = study.shown
    lesson.section("From the Lagrangian to the dual")
    words, numbers = st.columns([6, 5], gap="medium")
    with words:
        st.markdown(
            "Minimising the soft margin's cost $P$ is the **primal** problem. It has a margin "
            "constraint for each point. Lagrange's method (1788) puts a price on each, and that "
            "price is α. Minimise over w, b and the slack, and a problem in α alone is left, the "
            "**dual**: maximise"
        )
        st.latex(
            r"D(\alpha) = \sum_i \alpha_i - "
            r"\tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j \, x_i \cdot x_j"
        )
        st.markdown(
            r"with $0 \le \alpha_i \le C$ and $\sum \alpha_i y_i = 0$. The primal was convex "
            "already, and the dual, with an unknown for every point, is not always smaller. Its "
            "gift is that the points appear **only in dot products**, as the next lesson needs."
        )
    with numbers:
        which = "the model above, with b held at 0" if study.is_dropped else "the picture above"
        st.markdown(f"The lowest primal value equals the highest dual value. For {which}:")
        half = _tex(answer.half_squared_norm, 4)
        st.latex(
            _aligned(
                r"P &= \tfrac12\|w\|^2 + C\textstyle\sum \xi_i",
                rf"&= {half} + {answer.C:g} \times {_tex(answer.total_slack, 4)}"
                rf" \approx \mathbf{{{_tex(answer.primal, 4)}}}",
                r"D &= \textstyle\sum \alpha_i - \tfrac12\|w\|^2",
                rf"&= {_tex(answer.alpha.sum(), 4)} - {half}"
                rf" \approx \mathbf{{{_tex(answer.dual, 4)}}}",
            )
        )
    lesson.derivation("Derive the dual", DERIVATION)


def cases(study: Study) -> None:
    answer = study.shown
    counts = np.bincount(answer.cases, minlength=3)
    lesson.section("Three kinds of point")
    words, table = st.columns([6, 5], gap="medium")
    words.markdown(
        "At the optimum, α tells where a point lies. The rules that an optimum must obey, the "
        "**KKT conditions**, keep every point on the grey step in the chart above.\n\n"
        "Drag a point towards the other class and watch it climb that step. Its α is exactly 0 "
        "until it meets the margin, grows while it pushes the margin back, and stops at C, when "
        "the point breaks through."
    )
    table.markdown(
        f"""
| α | y&nbsp;f(x) | The point is | Now |
|---|---|---|--:|
| 0 | ≥ 1 | not needed | {counts[ZERO]} |
| between 0 and C | = 1 | free, on the margin | {counts[FREE]} |
| C | ≤ 1 | at the cap, and may have slack | {counts[AT_C]} |
"""
    )
    lesson.derivation("Why only these three", SLACKNESS)


def recovery(study: Study) -> None:
    lesson.section("Back to w and b")
    for_w, for_b = st.columns([6, 5], gap="medium")
    with for_w:
        st.markdown("**w** is a weighted sum of the support vectors. All other terms are zero.")
        st.latex(_sum_for_w(study.shown))
    with for_b:
        _offset(study)


def _sum_for_w(answer: Answer) -> str:
    support = np.argsort(-answer.alpha, kind="stable")[: answer.is_support.sum()]
    terms = [
        rf"{'+' if answer.y[k] > 0 else '-'} {_tex(answer.alpha[k])}\,{_vector(answer.X[k])}"
        for k in support[:MOST_TERMS]
    ]
    if len(support) > MOST_TERMS:
        terms[-1] = rf"+ \text{{{len(support) - MOST_TERMS + 1} more terms}}"
    lines = [f"&= {terms[0].removeprefix('+')}", *(rf"&\quad {term}" for term in terms[1:])]
    total = rf"&\approx \mathbf{{{_vector(answer.w)}}}"
    return _aligned(r"w &= \textstyle\sum \alpha_i y_i x_i", *lines, total)


def _offset(study: Study) -> None:
    answer, b = study.shown, rf"\mathbf{{{_tex(study.shown.b)}}}"
    free = (answer.cases == FREE).nonzero()[0]
    if study.is_dropped:
        st.markdown("**b** is 0 while Σαy = 0 is dropped: there is nothing to recover.")
    elif len(free):
        k = free[0]
        st.markdown(
            "**b** is not in the dual. It comes from any *free* support vector, which lies on its "
            rf"margin and so has $w \cdot x + b = y$. Take the one at ${_vector(answer.X[k])}$:"
        )
        product = rf"{_vector(answer.w)} \cdot {_vector(answer.X[k])}"
        st.latex(
            _aligned(r"b &= y - w \cdot x", f"&= {answer.y[k]:g} - {product}", rf"&\approx {b}")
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


def _aligned(*lines: str) -> str:
    return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"
