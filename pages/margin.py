"""Lesson 1: of all the lines that split two classes, which is best, and what is its margin?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.hulls import panels as hulls
from svm_playground.features.lessons.hulls.derivations import WIDEST
from svm_playground.features.lessons.margin import best_line, derivations, w_and_b


def propose_a_line() -> None:
    with best_line.contest():
        lesson.prose(
            "Many lines can split two classes. A line's **margin** is its distance to the nearest "
            "point: half the width of the tour's street. A **support vector machine** (SVM) picks "
            "the line with the largest, which leaves most room for new points to stray. That line "
            "would score 100%."
        )
        lesson.prose(
            "The few points that hold that line in place are its **support vectors**. "
            "They are ringed once it is revealed. Drag one of them, and then any other point."
        )


def line_as_numbers() -> None:
    with w_and_b.distance():
        lesson.derivation(*derivations.RIGHT_ANGLES)
        lesson.derivation(*derivations.DISTANCE)


def rescale() -> None:
    with w_and_b.rescaling():
        lesson.derivation(*derivations.WIDTH)
        lesson.predict(
            "margin_guess",
            "We multiply every coordinate by 10, and train again. What happens?",
            [
                "The margin stays the same",
                "The margin grows tenfold, and w shrinks",
                "The margin and w both grow tenfold",
            ],
            right=1,
            because="The whole picture is ten times larger, and so is its gap. The nearest points "
            "must still have $y f = 1$, so $w$ is a tenth of what it was.",
        )


def shortest_w() -> None:
    with best_line.shortest_w():
        lesson.prose(
            "Your line is scaled so that its nearest point has $y f = 1$. To widen its margin, "
            "make $w$ as short as it can be while no point has $y f$ below 1:"
        )
        st.latex(
            r"\min_{w,\,b}\ \tfrac12 \|w\|^2 \quad \text{with} \quad y_i (w \cdot x_i + b) \ge 1"
        )
        lesson.prose(
            "That 1 is a value of $y f$ and not a distance. It only fixes the scale of $w$. As the "
            "rule holds for every point, with no exception, this is called a **hard margin**."
        )
        lesson.derivation(*derivations.HALF_SQUARE)


def between_hulls() -> None:
    with hulls.whole():
        lesson.prose(
            "Stretch a rubber band round each class. The shape inside it is that class's **convex "
            "hull**. The **bridge** is the shortest segment from one hull to the other."
        )
        lesson.prose(
            "Finding the bridge and finding the widest margin are the same problem. Each end of "
            "the bridge is a support vector, or lies on an edge between two of them. A point "
            "inside its hull changes nothing."
        )
        lesson.derivation(*WIDEST)


lesson.run(
    {
        "Which line splits the two classes best?": propose_a_line,
        "The line as numbers: w and b": line_as_numbers,
        "Rescaling w and b moves no boundary": rescale,
        "The widest margin is the shortest w": shortest_w,
        "The margin is the gap between two hulls": between_hulls,
    }
)
