"""Which functions are kernels."""

import streamlit as st

from svm_playground.data.wording import number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import gram
from svm_playground.features.lessons.kernel_trick.figures import charts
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
