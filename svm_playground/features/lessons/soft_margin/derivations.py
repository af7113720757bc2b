"""The lesson's folded derivation, as a title and its steps."""

HINGE = (
    "Why slack is the hinge loss",
    r"""
Slack has a price, so at the optimum each $\xi_i$ is as small as its two constraints allow:
$\xi_i = \max(0,\ 1 - y_i f(x_i))$. That bent line is the **hinge loss**. Put it into the cost, and
no constraints remain:

$$
\tfrac12 \|w\|^2 + C \sum_i \max(0,\ 1 - y_i f(x_i))
$$

The hinge is convex, and never below the 0–1 loss. So the total slack is at least the number of
mistakes, and unlike that number it is easy to minimise.
""",
)
