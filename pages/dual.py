"""Lesson 3: where does alpha come from, and why do only the support vectors matter?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual import derivations, leave_one_out_panel, panels


def multipliers() -> None:
    opening = (
        "Give each point a **multiplier α**: how hard it pushes on the margin. Finding these, "
        "in place of w and b, is the **dual** problem."
    )
    with panels.support(opening):
        lesson.predict(
            "dual_guess",
            "You drag a point with α = 0 away from the boundary. What does w do?",
            ["It turns towards the point", "It gets shorter", "It stays the same"],
            right=2,
            because="The point is still clear of its margin, so it still does not push. "
            "It changes w only once it crosses a dashed line. Try it.",
        )


def derive() -> None:
    left, right = st.container(key="derivation").columns(2, gap="large")
    left.markdown(derivations.LAGRANGIAN)
    right.markdown(derivations.STATIONARITY)


def same_value() -> None:
    with panels.values():
        lesson.prose(
            "No allowed α has a dual value $D$ above the lowest primal cost $P$. The best one "
            "reaches it (**strong duality**), because the primal is convex and its constraints are "
            "linear and can be met. Move C or a point: the two stay equal."
        )
        lesson.prose(
            "The primal was convex already, and the dual, with an unknown for every point, is not "
            "always smaller. Its gift is that the points appear **only in dot products**, as the "
            "next lesson needs."
        )


def balance() -> None:
    panels.balance(
        r"We derived $\sum \alpha_i y_i = 0$ from $\partial L / \partial b = 0$. If $b$ were "
        "fixed at 0, that rule would never arise. Drop it, and see which model you train."
    )


def three_kinds() -> None:
    with panels.kinds():
        lesson.prose(
            "The rules of an optimum, the **KKT conditions**, keep every point on the grey step. "
            "Drag a point towards the other class, and watch it climb: its α is exactly 0 until it "
            "meets the margin, and stops at C when it breaks through."
        )
        lesson.derivation(*derivations.THREE_KINDS)


def leave_one_out() -> None:
    with leave_one_out_panel.show():
        lesson.prose(
            "Leave one point out, and train again on the others: that is a **refit**. Then test it "
            "on the point that it has not seen. Do so for every point. The share of mistakes is "
            "the **leave-one-out error**, which estimates the error on new points."
        )
        lesson.prose(
            "Only a support vector can become a mistake. So a model with few support vectors has a "
            "low leave-one-out error. With many, the error may still be low, but we cannot tell."
        )
        lesson.derivation(*derivations.LEAVE_ONE_OUT)


lesson.run(
    {
        "Why do only the support vectors matter?": multipliers,
        "From the Lagrangian to the dual": derive,
        "The dual reaches the primal's value": same_value,
        "Σαy = 0: both classes push equally hard": balance,
        "Three kinds of point": three_kinds,
        "Back to w and b": panels.recovery,
        "Few support vectors, few mistakes": leave_one_out,
    }
)
