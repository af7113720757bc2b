"""The step that tests which functions are kernels."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.wording import count
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import gram
from svm_playground.features.lessons.kernel_trick.figures import charts
from svm_playground.formulas.reading import kernel_text
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.settings import SPECS
from svm_playground.ui import canvas, choices, formula_box, own_kernel
from svm_playground.workspace.choices import Choice

OWN = "Own"
HEIGHT = "min(clamp(300px, 27vw, 480px), 75vw)"
KERNEL, FORMULA = Choice("gram_kernel", "RBF"), Choice("gram_formula", "|x - z|")


def mercer() -> DeltaGenerator:
    """Show Mercer's test of a chosen kernel, and return the place beneath its figures."""
    figure, notes = lesson.figure_and_notes()
    with notes:
        name = choices.buttons("Kernel", KERNEL, [*gram.KERNELS, OWN], width="stretch")
        formula = gram.KERNELS.get(name) or _typed()
        own_kernel.typeset(formula)
        result = gram.gram(formula)
        if result.test.has_passed:
            hint = own_kernel.PROVES_NOTHING if name == OWN else "Now try the sigmoid."
            span = ("at least " if result.fades_out else "") + count(result.positive, "dimension")
            tiny = ", most of them too thin to show in the chart" if result.is_mostly_tiny else ""
            st.success(
                f"No eigenvalue is negative, and the positive ones count the dimensions: these "
                f"lifted points span **{span}**{tiny}. {hint}"
            )
        else:
            own_kernel.failure(result.test, np.arange(1, len(result.y) + 1))
    left, middle = figure.columns([7, 6])
    with left:
        canvas.show(
            CanvasMessage("gram", charts.matrix(result), f"The {name} Gram matrix.", HEIGHT)
        )
    with middle:
        if result.test.is_symmetric:
            summary = f"{result.positive} positive and {result.negative} negative eigenvalues."
            canvas.show(CanvasMessage("spectrum", charts.spectrum(result), summary, HEIGHT))
        else:
            st.info(
                "The matrix differs from its mirror image, so the test ends before eigenvalues."
            )
    return figure


def _typed() -> str:
    def checked(typed: str) -> str:
        gram.gram(formula := kernel_text(typed))
        return formula

    spec, formula = SPECS["formula"], choices.value_of(FORMULA)
    formula_box.show(spec.label, FORMULA.name, formula, checked, FORMULA.to, spec.help)
    return formula
