"""The folded derivations of the two steps, each as a title and its steps."""

WIDEST = (
    "Why the bridge gives the widest margin",
    r"""
A dashed line that has a class behind it also has that class's hull behind it. So the bridge crosses
both dashed lines, and no margin is wider than the bridge is long.

Now draw a line through each end, at right angles to the bridge. No part of a hull lies between
them, or a shorter bridge would exist. So that width can be reached.
""",
)

MATCHING_C = (
    "Why a cap matches a C",
    r"""
Give point $i$ the share $s_i$ in its end of the bridge. The bridge is then $\sum s_i y_i x_i$. The
next lesson shows that $w = \sum \alpha_i y_i x_i$, with $0 \le \alpha_i \le C$. One factor turns
the shares into $\alpha$, the bridge into $w$, and the cap into $C$.

The bridge gives only the direction. The boundary need not cut it in half, and the margin can be
wider than the bridge is long.
""",
)
