"""The solver lesson's words."""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.solver.steps import TOLERANCE, whole_source

STEP = f"""
**Sequential minimal optimisation** (SMO) climbs the dual. One α cannot change alone, as Σαy must
stay 0. So it changes two:

1. **Choose** two points, i and j, that promise the dual a large gain.
2. **Slide** their α along the dashed line in the box, from the hollow dot to the full one. That
   keeps Σαy = 0. Along it the dual is a parabola, with a slope (the **gap**) and a **curvature**.
3. **Stop** at its top, gap / curvature away, where the line just touches a grey contour of the
   dual. If a wall of the box 0 ≤ α ≤ C comes first, stop there.

It ends when no pair with room to move has a gap above {TOLERANCE}. The optimum always lies between
the primal and the dual value, so their meeting proves that it has been found.
"""

NAMES = r"""
The listing is the very loop that made this film. It uses **signed variables**
$\beta_i = y_i\alpha_i$, so that one rule serves both classes: raise $\beta_i$, and lower $\beta_j$
by as much.

| In the code | In the mathematics |
|---|---|
| `beta` | $y\alpha$, so the constraint is $\sum\beta = 0$ |
| `lower`, `upper` | $0$ and $C$ if $y = +1$; $-C$ and $0$ if $y = -1$ |
| `K` | the kernel matrix, $K_{ij} = K(x_i, x_j)$ |
| `residual` | $y - K\beta$, the gradient of the dual |
| `i` | the largest residual whose $\beta$ can rise |
| `rises`, `falls` | which $\beta$ have room to move that way |
| `violation` | the widest gap between two that can move |
"""

PARABOLA = r"""
In the signed variables the dual is $D = y^\top\beta - \tfrac12\,\beta^\top K\beta$, and its
gradient is the residual $r = y - K\beta$. Add $t$ to $\beta_i$ and take $t$ from $\beta_j$.
Then $D$ gains

$$
\underbrace{(r_i - r_j)}_{\text{gap}}\,t -
\tfrac12\underbrace{(K_{ii} + K_{jj} - 2K_{ij})}_{\text{curvature}}\,t^2
$$

which is largest at $t = \text{gap}/\text{curvature}$. A free support vector has $y f = 1$, so its
residual is $b$. At the optimum all the free residuals agree, and $b$ is read from them.

The source speaks of minimising $-D$, which is the same as maximising $D$. Its `target` is $y$, and
all the variables here are in one `group`.
"""


def one_step() -> None:
    steps, names = st.columns([5, 6], gap="medium")
    steps.markdown(STEP)
    steps.caption("Moons and circles use the RBF kernel, and blobs the linear one.")
    names.markdown(NAMES)
    lesson.derivation("Why the move is gap / curvature", PARABOLA)
    st.expander("The whole source, with the choice of the pair", icon=":material/code:").code(
        whole_source()
    )


def history() -> None:
    st.markdown(
        "**History.** The multipliers are Lagrange's (1788). Boser, Guyon and Vapnik put a kernel "
        "into this dual at Bell Labs in 1992; the linear form is older. "
        "Platt published SMO in 1998."
    )
