"""Which functions are kernels."""

import numpy as np
import streamlit as st

from svm_playground.data.wording import count
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import gram
from svm_playground.features.lessons.kernel_trick.figures import charts
from svm_playground.formulas.reading import kernel_text
from svm_playground.settings import SPECS
from svm_playground.ui import canvas, choices, formula_box, own_kernel, session
from svm_playground.workspace.actions import Choose

OWN = "Own"


@session.fragment
def mercer() -> None:
    left, middle, right = st.columns([7, 6, 7], gap="medium")
    with right.container(gap="xsmall"):
        name = choices.buttons("Kernel", "gram_kernel", [*gram.KERNELS, OWN], "RBF")
        formula = gram.KERNELS.get(name) or _typed()
        own_kernel.typeset(formula)
        result = gram.gram(formula)
        if result.test.has_passed:
            hint = own_kernel.PROVES_NOTHING if name == OWN else "Now try the sigmoid."
            st.success(
                f"No eigenvalue is negative, and the positive ones count the dimensions: these "
                f"lifted points span **{count(result.positive, 'dimension')}**. {hint}"
            )
        else:
            own_kernel.failure(result.test, np.arange(1, len(result.y) + 1))
    with left:
        canvas.show("gram", charts.matrix(result), f"The {name} Gram matrix.", "340px")
    with middle:
        if result.test.is_symmetric:
            summary = f"{result.positive} positive and {result.negative} negative eigenvalues."
            canvas.show("spectrum", charts.spectrum(result), summary, "340px")
        else:
            st.info(
                "The matrix differs from its mirror image, so the test ends before eigenvalues."
            )
    lesson.prose(
        f"The **Gram matrix** holds $K$ for every pair of {len(result.y)} points, here two "
        "moons sorted by class. Mercer (1909): if a symmetric $K$ never gives it a negative "
        "eigenvalue, whatever the points, then $K$ has a feature map."
    )


def _typed() -> str:
    def checked(typed: str) -> str:
        gram.gram(formula := kernel_text(typed))
        return formula

    spec, formula = SPECS["formula"], choices.value_of("gram_formula", "|x - z|")
    formula_box.show(
        spec.label,
        "gram_formula",
        formula,
        checked,
        lambda f: Choose({"gram_formula": f}),
        spec.help,
    )
    return formula
