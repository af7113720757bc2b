"""The lesson's folded derivations, each as a title and its steps."""

RIGHT_ANGLES = (
    "Why w is at right angles to the line",
    r"""
Take any two points $p$ and $q$ on the line, so that $w \cdot p + b = 0$ and $w \cdot q + b = 0$.
Subtracting gives $w \cdot (p - q) = 0$, and $p - q$ runs along the line. In three dimensions the
same equation gives a plane, and in any number a **hyperplane**.
""",
)

DISTANCE = (
    "Why the distance is f(x) / ‖w‖",
    r"""
The projection of $x$ on $w$ is the vector $\frac{w \cdot x}{\|w\|} \frac{w}{\|w\|}$, which reaches
$w \cdot x / \|w\|$ along $w$. Every point of the line has $w \cdot x = c$, so it reaches
$c / \|w\|$: the line lies $|b| / \|w\|$ from the origin. The signed distance is the difference,

$$
\frac{w \cdot x}{\|w\|} - \frac{c}{\|w\|} = \frac{f(x)}{\|w\|}.
$$
""",
)

WIDTH = (
    "Why the width is 2 / ‖w‖",
    r"""
Start at $p$ on the boundary, and walk a distance $k$ along $w$ until $f$ is 1:

$$
1 = f\!\left(p + k \frac{w}{\|w\|}\right) = f(p) + k \|w\| = k \|w\|.
$$

So $k = 1/\|w\|$. It is as far again to $f = -1$, which makes $2/\|w\|$ in all.
""",
)

HALF_SQUARE = (
    "Why minimise half the square",
    r"""
The $w$ with the largest $1/\|w\|$ also has the smallest $\|w\|^2$. The square has no root in it, so
the problem is a convex quadratic with linear constraints, and it has just one best line. The half
only tidies the gradient, which is then $w$ itself.
""",
)
