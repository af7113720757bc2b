"""The way from the primal to the dual, and to the KKT conditions."""

LAGRANGIAN = r"""
**1. The primal.** The soft margin's problem is a convex quadratic programme:

$$
\begin{gathered}
\text{minimise } P = \tfrac12\|w\|^2 + C\textstyle\sum_i \xi_i \text{ with} \\
y_i(w\cdot x_i + b) \ge 1 - \xi_i,\quad \xi_i \ge 0
\end{gathered}
$$

**2. A price for each constraint.** Lagrange's method (1788) moves the constraints into the cost,
with the prices $\alpha_i \ge 0$ and $\mu_i \ge 0$. That gives the **Lagrangian**:

$$
\begin{aligned}
L ={}& \tfrac12\|w\|^2 + C\textstyle\sum_i \xi_i - \sum_i \mu_i\xi_i \\
&- \textstyle\sum_i \alpha_i\,[\,y_i(w\cdot x_i + b) - 1 + \xi_i\,]
\end{aligned}
$$

So a point's $\alpha$ is the price of its margin constraint. The harder that constraint is to meet,
the higher its price, and the harder the point pushes.

*This step uses derivatives. If they are new to you, take the boxed rule and go on.*
"""

STATIONARITY = r"""
**3. Its lowest point.** Where $L$ is lowest over $w$, $b$ and $\xi$, its derivatives vanish. This
is **stationarity**:

$$
\begin{aligned}
\partial L/\partial w = 0 &\ \Rightarrow\ w = \textstyle\sum_i \alpha_i y_i x_i \\[0.3em]
\partial L/\partial b = 0 &\ \Rightarrow\ \boxed{\textstyle\sum_i \alpha_i y_i = 0} \\[0.3em]
\partial L/\partial \xi_i = 0 &\ \Rightarrow\ \alpha_i = C - \mu_i \le C
\end{aligned}
$$

The second line holds because $b$ appears in $L$ only as $-b \sum_i \alpha_i y_i$. With any other
sum, $b$ could make $L$ as low as we like.

**4. The dual.** Put these back into $L$. The terms with $b$ and $\xi$ drop out, and a problem in
$\alpha$ alone is left: maximise

$$
D = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j \, x_i \cdot x_j
$$

with $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$.
"""

THREE_KINDS = (
    "Why only these three",
    r"""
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
""",
)

LEAVE_ONE_OUT = (
    "Why only a support vector can go wrong",
    r"""
Remove a point with $\alpha = 0$. The other multipliers still meet every KKT condition, so the same
$w$ and $b$ are still optimal. That point had $y f \ge 1$, so it is on its own side.

If no support vector is free, $b$ is the middle of an interval, and may slide. It moves by less
than 1, so the point stays on its own side.

It does not work backwards: a support vector may be left out and still be classified correctly.
""",
)
