"""Lesson 5: how is the optimum found?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.solver import (
    derivations,
    descent_panel,
    listing,
    panels,
    race_panel,
)
from svm_playground.ui import shell


def one_step() -> None:
    with panels.pair_in_box():
        lesson.prose(
            """
**Sequential minimal optimisation** (SMO) climbs the dual. One α cannot change alone, as Σαy must
stay 0. So it changes two:

1. **Choose** two points, i and j, that promise the dual a large gain.
2. **Slide** their α along a diagonal of the box, from the hollow dot to the full one. Along it the
   dual is a parabola, with a slope (the **gap**) and a **curvature**.
3. **Stop** at its top, where the line just touches a grey contour of the dual. If a wall of the box
   0 ≤ α ≤ C comes first, stop there.
"""
        )
        lesson.derivation(*derivations.PARABOLA)


def line_by_line() -> None:
    with panels.line_by_line():
        lesson.prose(
            "This code made the film. `K` is the kernel matrix: RBF for moons and circles, and "
            "linear for blobs. A step raises αy at i and lowers it at j, so one rule serves both "
            "classes. Platt published SMO in 1998."
        )
        st.expander("The whole file, ready to copy", icon=":material/code:").code(
            listing.whole_file(), wrap_lines=True
        )


def proof() -> None:
    with panels.closing_in():
        lesson.prose(
            "The optimum always lies between the primal and the dual value, so their meeting "
            "proves that it has been found."
        )
        lesson.predict(
            "solver_guess",
            "The primal should fall, and the dual rise. Which is sure at every step?",
            ["The primal always falls", "The dual always rises", "Both always do"],
            right=1,
            because="Each step climbs the dual along one line. The primal is only read off the "
            "present α, and can get worse on the way: watch the red curve on moons.",
        )


def race() -> None:
    with race_panel.show():
        lesson.prose(
            "SciPy's general optimiser **SLSQP** moves every α at once. That can take fewer steps, "
            "but the work of each grows with the cube of the number of points."
        )
        lesson.prose(
            "**Gradient descent** needs no dual: it walks down the primal cost, with its hinge "
            "loss. But it keeps stepping across the hinge's bend, where the free support vectors "
            "lie, and it cannot tell when it has arrived."
        )
        lesson.derivation(*derivations.RULES)


def descend() -> None:
    with descent_panel.show():
        lesson.prose(
            "In each step of **gradient descent**, the ringed points, which have $y f < 1$, pull "
            "on the line. The **learning rate** sets how far it moves. The **perceptron** corrects "
            "one mistake at a time, and stops at any line that splits the classes."
        )
        lesson.derivation(*derivations.UPDATES)


st.html(shell.FEATURES / "lessons/solver/style.css")
lesson.run(
    {
        "How is the optimum found? Two multipliers at a time": one_step,
        "All of SMO, line by line": line_by_line,
        "Primal and dual meet at the optimum": proof,
        "A race against two general methods": race,
        "Gradient descent and the perceptron": descend,
    }
)
