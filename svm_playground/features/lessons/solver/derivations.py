"""The lesson's folded parts, each as a title and its words."""

from svm_playground.features.lessons.solver.race import MOST_STEPS, NEAR, RATES
from svm_playground.features.lessons.solver.record import TOLERANCE

PARABOLA = (
    "Why the move is gap / curvature",
    r"""
Add $t$ to $\alpha_i y_i$, and take $t$ from $\alpha_j y_j$. The dual's slope along $\alpha_k y_k$
is $-E_k$, where $E_k = f(x_k) - y_k$ without $b$. So it gains

$$
\underbrace{(E_j - E_i)}_{\text{gap}}\,t -
\tfrac12\underbrace{(K_{ii} + K_{jj} - 2K_{ij})}_{\text{curvature}}\,t^2
$$

which is largest at $t = \text{gap}/\text{curvature}$. A support vector with $0 < \alpha < C$ has
$f(x) = y$, so its $E$ is $-b$. At the optimum all of these agree, and $b$ is read from them.
""",
)

RULES = (
    "The rules of this race",
    f"""
All start at 0, on the same points. The three dual solvers stop when no KKT condition is off by more
than {TOLERANCE}, and SLSQP goes on to a thousandth of that if it can. It only minimises, so it gets
−D(α), its gradient, the box and Σαy = 0.

Gradient descent has no such test, so we help it. It is told the optimum, and stops within
{NEAR:.1%} of it, or after {MOST_STEPS:,} steps. It gets the best first step size of
{", ".join(f"{rate:g}" for rate in RATES)}, and that search is not timed. Its steps shrink as 1/t,
and its best model counts. This is its plainest form: momentum or averaging can do better, and on
very many points with a linear kernel, its stochastic form is a common choice.

Plain SMO and gradient descent are both plain numpy, so their times compare. The app's SMO is
compiled, needs just two rows of the kernel matrix for a step, and has a short cut that moves many
α at once. For a dual solver, the points used are the support vectors.
""",
)

UPDATES = (
    "One step of each method",
    r"""
Gradient descent lowers $\tfrac12\|w\|^2 + C \sum \max(0,\ 1 - y f)$, here with $C = 1$. With the
learning rate $\eta$, and sums over the points that have $y f < 1$:

$$
\begin{aligned}
w &\leftarrow w - \eta\,\big(w - C \textstyle\sum y_i x_i\big) \\
b &\leftarrow b + \eta\, C \textstyle\sum y_i
\end{aligned}
$$

A fixed $\eta$ keeps stepping across the hinge's bend. To shrink it, each step turns it into
$\eta / (1 + \eta)$.

The perceptron visits the points in some order. At a point with $y f \le 0$, it adds $y x$ to $w$
and $y$ to $b$. Nothing in that rule asks for a wide margin.
""",
)
