"""Lesson 4: how can a flat plane draw a circle?"""

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import film, kernels, radial, trick
from svm_playground.ui.heading import heading

heading("Kernel trick", "How can a flat plane draw a circle?")
model = film.show()
lesson.prose(
    r"A **feature map** $\varphi$ lifts each point into more dimensions, and the SVM up there is "
    r"the ordinary linear one, $f(x) = w \cdot \varphi(x) + b$. In the fitted $f$ above, read "
    "each box as a coordinate, and $f = 0$ is flat. Read what is "
    f"inside the boxes, and the same equation gives {film.shape(model)}. "
    "Turn a 3-D scene to look along its plane, and move the points to see the plane tilt."
)
lesson.predict(
    "off_centre",
    "If the two rings slide as far right as they go, which lift still lets a plane split them?",
    ["Both", "Only the bowl", "Only the cone"],
    right=1,
    because="A tilted plane cuts the bowl in a circle with any centre. The cone sends x and −x to "
    "one spot, so its boundary is symmetric about the origin. A lift does not promise a split. "
    "Try both with the slider above.",
)

lesson.section("The trick: skip the lift")
trick.two_routes(model)
lesson.derivation(
    "Why dot products are enough",
    r"""
The dual of the lifted problem maximises
$\sum_i \alpha_i - \frac12 \sum_{ij} \alpha_i \alpha_j y_i y_j\, \varphi(x_i) \cdot \varphi(x_j)$
with $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$. Its answer is
$w = \sum_i \alpha_i y_i\, \varphi(x_i)$, so

$$
f(x) = w \cdot \varphi(x) + b = \sum_i \alpha_i y_i\, K(x_i, x) + b,
\qquad K(x, z) = \varphi(x) \cdot \varphi(z).
$$

Neither training nor predicting needs $\varphi$ itself. For the cone, multiply out:

$$
(x \cdot z)^2 = x_1^2 z_1^2 + 2\,x_1 x_2 z_1 z_2 + x_2^2 z_2^2
= (x_1^2,\ \sqrt2\,x_1 x_2,\ x_2^2) \cdot (z_1^2,\ \sqrt2\,z_1 z_2,\ z_2^2).
$$

Boser, Guyon and Vapnik put kernels into the SVM at Bell Labs in 1992. There is a price: $n$ points
need $n$ unknowns and an $n \times n$ matrix, so a few explicit features can be the cheaper way.
""",
)

lesson.section("What it saves")
trick.costs()

lesson.section("Not every similarity is a kernel")
kernels.mercer()
lesson.derivation(
    "Why a negative eigenvalue rules out a lift",
    r"""
If $K_{ij} = \varphi(x_i) \cdot \varphi(x_j)$, then for any weights $c$

$$
\sum_{ij} c_i c_j K_{ij} = \Big\| \sum_i c_i\, \varphi(x_i) \Big\|^2 \ge 0.
$$

For an eigenvector of length 1, the left side is its eigenvalue. So one negative eigenvalue
disproves a kernel, while passing on one set of points proves nothing about other points.
""",
)

lesson.section("RBF: infinitely many features")
radial.show()
lesson.derivation(
    "Where the endless features come from",
    r"""
Multiply out the square, and write the middle factor as its power series:

$$
e^{-(x - z)^2 / 2\sigma^2} = e^{-x^2 / 2\sigma^2}\, e^{xz / \sigma^2}\, e^{-z^2 / 2\sigma^2}
= \sum_{k=0}^\infty \varphi_k(x)\, \varphi_k(z),
\qquad \varphi_k(x) = e^{-x^2 / 2\sigma^2} \frac{(x/\sigma)^k}{\sqrt{k!}}.
$$

With so many features, any distinct points can be split. That includes noise, so slack and $C$
matter as much as ever.
""",
)
lesson.onwards(__file__)
