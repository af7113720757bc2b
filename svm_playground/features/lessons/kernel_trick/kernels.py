"""Which functions are kernels, and what the RBF kernel is made of."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.wording import count, number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import gram, rbf
from svm_playground.features.lessons.kernel_trick.figures import charts
from svm_playground.features.lessons.kernel_trick.lifts import SOFT_C
from svm_playground.features.lessons.kernel_trick.trick import HEIGHT
from svm_playground.picture.theme import Figure
from svm_playground.ui import canvas, choices, session

FORMULAS = {
    "Linear": r"x \cdot z",
    "Quadratic": r"(x \cdot z)^2",
    "RBF": r"\exp(-\|x - z\|^2)",
    "Sigmoid": r"\tanh(x \cdot z / 2)",
}


@session.fragment
def mercer() -> None:
    left, middle, right = st.columns([7, 6, 7], gap="medium")
    notes = right.container(gap="xsmall")
    with notes:
        name = choices.buttons("Kernel", "gram_kernel", list(gram.KERNELS), "RBF")
    result = gram.gram(name)
    notes.latex(f"K(x, z) = {FORMULAS[name]}")
    with notes:
        lesson.prose(
            f"The **Gram matrix** holds $K$ for every pair of {len(result.y)} points, here two "
            "moons sorted by class. Mercer (1909): if a symmetric $K$ never gives it a negative "
            "eigenvalue, whatever the points, then $K$ has a feature map."
        )
    if result.negative:
        notes.warning(
            f"The lowest eigenvalue is **{number(result.eigenvalues[-1])}**. No lift has these "
            "dot products, so the sigmoid is not a true kernel, and its dual need not be concave."
        )
    else:
        notes.success(
            f"None is negative, and **{result.positive}** are positive: these lifted points span "
            f"{result.positive} dimensions. Now try the sigmoid."
        )
    with left:
        canvas.show("gram", charts.matrix(result), f"The {name} Gram matrix.", "340px")
    with middle:
        summary = f"{result.positive} positive and {result.negative} negative eigenvalues."
        canvas.show("spectrum", charts.spectrum(result), summary, "340px")


def _bumps(notes: DeltaGenerator, sigma: float) -> Figure:
    model = rbf.bumps(sigma)
    with notes:
        lesson.prose(
            r"Each support vector carries a bump of width $\sigma$ and height $\alpha_i$, up for "
            "one class and down for the other. Narrow bumps remember single points; wide ones "
            "blur the groups."
        )
    notes.markdown(
        f"These **{len(model.support)} bumps** and $b = {model.b:.2f}$ add up to $f$, which makes "
        f"{count(model.mistakes, 'mistake')} at $C = {SOFT_C:g}$."
    )
    return charts.bumps(model, sigma)


def _series(notes: DeltaGenerator, sigma: float) -> Figure:
    with notes:
        sums = rbf.series(sigma, choices.slider("Features used", "rbf_terms", range(1, 151), 5))
    notes.markdown(
        r"On a line, feature $k$ is $\varphi_k(x) = e^{-x^2/2\sigma^2} (x/\sigma)^k / \sqrt{k!}$, "
        rf"for $k = 0, 1, 2, \dots$ without end. With {count(len(sums.terms), 'feature')}, the dot "
        f"product misses the bump by up to **{number(sums.error, 2)}**. The kernel uses them all."
    )
    return charts.series(sums)


def _shadow(notes: DeltaGenerator, sigma: float) -> Figure:
    notes.markdown(
        "Nobody can draw infinitely many dimensions, so this is only a **projection** of the two "
        "rings' features. Up is along $w$, so the plane and each distance from it are true. The "
        "floor is the two directions in which the rest spreads most."
    )
    return charts.shadow(rbf.shadow(sigma))


@session.fragment
def radial() -> None:
    figure, notes = lesson.figure_and_notes()
    views = {"Sum of bumps": _bumps, "Endless features": _series, "Projection": _shadow}
    with notes:
        view = choices.buttons("View", "rbf_view", list(views), "Sum of bumps")
        sigma = choices.slider("Width σ", "rbf_sigma", rbf.SIGMAS, 0.4)
    notes.latex(
        r"K = e^{-\gamma \|x - z\|^2}, \quad \gamma = \frac{1}{2\sigma^2} = "
        + number(rbf.gamma(sigma))
    )
    with figure:
        canvas.show("rbf", views[view](notes, sigma), f"RBF at σ = {sigma}: {view}.", HEIGHT)
