"""The lesson's folded derivations, each as a title and its steps."""

DOT_PRODUCTS = (
    "Why dot products are enough",
    r"""
Write $K(x, z) = \varphi(x) \cdot \varphi(z)$. The dual of the lifted problem maximises

$$
\sum_i \alpha_i - \tfrac12 \sum_{ij} \alpha_i \alpha_j y_i y_j\, K(x_i, x_j)
$$

with $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$. Its answer is
$w = \sum_i \alpha_i y_i\, \varphi(x_i)$, so

$$
f(x) = \sum_i \alpha_i y_i\, K(x_i, x) + b.
$$

Neither training nor predicting needs $\varphi$ itself. For the cone, multiply out:

$$
\begin{aligned}
&(x \cdot z)^2 = x_1^2 z_1^2 + 2\,x_1 x_2 z_1 z_2 + x_2^2 z_2^2 \\
&= (x_1^2, \sqrt2\,x_1 x_2, x_2^2) \cdot (z_1^2, \sqrt2\,z_1 z_2, z_2^2).
\end{aligned}
$$

Boser, Guyon and Vapnik put kernels into the SVM at Bell Labs in 1992; the linear form is older.
There is a price: $n$ points need $n$ unknowns and an $n \times n$ matrix, so a few explicit
features can be the cheaper way.
""",
)

SERIES = (
    "Where the endless features come from",
    r"""
Multiply out the square, and write the middle factor as its power series:

$$
\begin{aligned}
e^{-\gamma (x - z)^2} &= e^{-\gamma x^2}\, e^{2 \gamma xz}\, e^{-\gamma z^2} \\
&= \sum_{k=0}^\infty \varphi_k(x)\, \varphi_k(z), \\
\varphi_k(x) &= e^{-\gamma x^2}\, x^k \sqrt{(2\gamma)^k / k!}.
\end{aligned}
$$

With so many features, any distinct points can be split. That includes noise, so slack and $C$
matter as much as ever.
""",
)

EIGENVALUES = (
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

RULES = (
    "Why the rules hold",
    r"""
Write $u = \varphi_1(x)$ and $u' = \varphi_1(z)$, and likewise $v$ and $v'$ for $\varphi_2$. Then

$$
\begin{aligned}
K_1 + K_2 &= (u, v) \cdot (u', v'), \\
a K_1 &= \sqrt a\, u \cdot \sqrt a\, u', \\
K_1 K_2 &= \textstyle\sum_{ij} (u_i v_j)(u'_i v'_j).
\end{aligned}
$$

This holds for all kernels, with $a \ge 0$. A difference has no such rule. Mercer's test can
disprove it, but finding no counter-example proves nothing.

The kernels of this step can be decided exactly. Each is a sum of terms $a\, m(x)\, m(z)$, with a
different monomial $m$ in each. If no $a$ is negative, the $\sqrt a\, m$ are its features.

If one $a$ is negative, it is no kernel. Different monomials are linearly independent, so some
points and weights $c$ make $\sum_i c_i\, m(x_i)$ zero for every other $m$, and not for this one.
""",
)
