"""Lesson 1: of all the lines that split two classes, which is best, and what is its margin?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.margin import anatomy, best_line
from svm_playground.ui import shell
from svm_playground.ui.heading import heading

st.html(shell.FEATURES / "lessons/straight.css")
heading("Margin", "Which line splits the two classes best?")
best_line.show()

lesson.section("The line as numbers")
anatomy.show()

lesson.section("The widest margin is the shortest w")
st.markdown(
    r"""
Rescaling $w$ and $b$ moves no boundary, so we may choose the scale: let the nearest points have
$y f(x) = 1$. The margin is then $1/\|w\|$, and the **margin width**, from one dashed line to the
other, is $2/\|w\|$. To widen it, make $w$ as short as it can be while no point has $y f$ below 1:

$$
\min_{w,\,b}\ \tfrac12 \|w\|^2 \quad \text{with every} \quad y_i (w \cdot x_i + b) \ge 1
$$

That 1 is a value of $y f$ and not a distance. It only fixes the scale of $w$. As the rule allows no
exception, this is called a **hard margin**.
"""
)
lesson.derivation(
    "Why w is at right angles to the line",
    r"""
Take any two points $p$ and $q$ on the line, so that $w \cdot p + b = 0$ and $w \cdot q + b = 0$.
Subtracting gives $w \cdot (p - q) = 0$, and $p - q$ runs along the line. In three dimensions the
same equation gives a plane, and in any number a **hyperplane**.
""",
)
lesson.derivation(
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
lesson.derivation(
    "Why the width is 2 / ‖w‖",
    r"""
Start at $p$ on the boundary, and walk a distance $k$ along $w$ until $f$ is 1:

$$
1 = f\!\left(p + k \frac{w}{\|w\|}\right) = f(p) + k \|w\| = k \|w\|.
$$

So $k = 1/\|w\|$. It is as far again to $f = -1$, which makes $2/\|w\|$ in all.
""",
)
lesson.derivation(
    "Why minimise half the square",
    r"""
The $w$ with the largest $1/\|w\|$ also has the smallest $\|w\|^2$. The square has no root in it, so
the problem is a convex quadratic with linear constraints, and it has just one best line. The half
only tidies the gradient, which is then $w$ itself.
""",
)
lesson.predict(
    "margin_guess",
    "Every coordinate of every point is multiplied by 10, and we train again. What happens?",
    [
        "The margin stays the same",
        "The margin grows tenfold, and w shrinks",
        "The margin and w both grow tenfold",
    ],
    right=1,
    because="The whole picture is ten times larger, and so is its gap. The nearest points must "
    "still have $y f = 1$, so $w$ is a tenth of what it was.",
)
lesson.onwards(__file__)
