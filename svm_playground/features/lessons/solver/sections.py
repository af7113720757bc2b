"""The solver lesson's words."""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.solver.steps import TOLERANCE, whole_source

STEP = f"""
**Sequential minimal optimisation** (SMO) climbs the dual. One α cannot change alone, as Σαy must
stay 0. So it changes two:

1. **Choose** two points, i and j, that promise the dual a large gain.
2. **Slide** their α along a diagonal of the box, from the hollow dot to the full one. That
   keeps Σαy = 0. Along it the dual is a parabola, with a slope (the **gap**) and a **curvature**.
3. **Stop** at its top, gap / curvature away, where the line just touches a grey contour of the
   dual. If a wall of the box 0 ≤ α ≤ C comes first, stop there.

It ends when no pair with room to move has a gap above {TOLERANCE}. The optimum always lies between
the primal and the dual value, so their meeting proves that it has been found.
"""

NAMES = r"""
A step raises $\alpha_i y_i$, and lowers $\alpha_j y_j$ by as much. So one rule serves both classes.

| In the code | In the mathematics |
|---|---|
| `K` | the kernel matrix, $K_{ij} = K(x_i, x_j)$ |
| `E` | each point's error $f(x) - y$, leaving out $b$ |
| `room_up`, `room_down` | how far $\alpha y$ can move before $\alpha$ meets $0$ or $C$ |
| `i` | the most negative $E$ that has room to go up |
| `gap` | $E_j - E_i$, for each $j$ that has room to go down |
| `curvature` | $K_{ii} + K_{jj} - 2K_{ij}$, kept above 0 |
| `j` | the partner with the largest gain, gap² / curvature |
| `move` | to the parabola's top, or to a wall of the box |
| `b` | $-E$, midway across the widest gap, which closes to `tol` |
| `yield` | hands $\alpha$ and $b$ to the film, and carries on |
"""

PARABOLA = r"""
Add $t$ to $\alpha_i y_i$, and take $t$ from $\alpha_j y_j$. The dual's slope along $\alpha_k y_k$
is $-E_k$, so it gains

$$
\underbrace{(E_j - E_i)}_{\text{gap}}\,t -
\tfrac12\underbrace{(K_{ii} + K_{jj} - 2K_{ij})}_{\text{curvature}}\,t^2
$$

which is largest at $t = \text{gap}/\text{curvature}$. A support vector with $0 < \alpha < C$ has
$f(x) = y$, so its $E$ is $-b$. At the optimum all of these agree, and $b$ is read from them.
"""


def one_step() -> None:
    steps, names = st.columns([5, 6], gap="medium")
    steps.markdown(STEP)
    steps.caption("Moons and circles use the RBF kernel, and blobs the linear one.")
    names.markdown(NAMES)
    lesson.derivation("Why the move is gap / curvature", PARABOLA)
    st.expander("The whole file, ready to copy", icon=":material/code:").code(whole_source())


def history() -> None:
    st.markdown(
        "**History.** The multipliers are Lagrange's (1788). Boser, Guyon and Vapnik put a kernel "
        "into this dual at Bell Labs in 1992; the linear form is older. "
        "Platt published SMO in 1998."
    )
