"""Lesson 2: what if no line splits the classes?"""

import streamlit as st

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.soft_margin import outlier, units
from svm_playground.ui import shell
from svm_playground.ui.heading import heading

st.html(shell.FEATURES / "lessons/straight.css")
heading("Soft margin", "What if one point spoils the gap?")
outlier.show()

lesson.section("Slack, and its price")
st.markdown(
    r"""
A soft margin gives each point its own **slack** $\xi_i$: how far its $y f$ may fall short of 1.
Each unit of slack costs $C$, and the machine finds the lowest total cost. Its first term is small
when the margin is wide, and its second when the points keep out of it:

$$
\min_{w,\,b,\,\xi}\ \Big( \tfrac12 \|w\|^2 + C \sum_i \xi_i \Big)
$$
"""
)
lesson.prose(
    r"""
Every point must have $y_i f(x_i) \ge 1 - \xi_i$ and $\xi_i \ge 0$. With $\xi = 0$ a point is on its
dashed line or clear of it. With $\xi$ between 0 and 1 it is inside the margin, but on its own side.
With $\xi$ above 1 it is a mistake. Slack is not a distance: the red stroke is $\xi / \|w\|$ long.

A low $C$ buys a wide margin that no single point can push far, which may suit new points better.
Too low, and it ignores real structure as well. To choose $C$, try it on points that were held out
from training.
"""
)
lesson.derivation(
    "Why slack is the hinge loss",
    r"""
Slack has a price, so at the optimum each $\xi_i$ is as small as its two constraints allow:
$\xi_i = \max(0,\ 1 - y_i f(x_i))$. That bent line is the **hinge loss**. Put it into the cost, and
no constraints remain:

$$
\tfrac12 \|w\|^2 + C \sum_i \max(0,\ 1 - y_i f(x_i))
$$

The machine minimises slack and not the number of mistakes. So as $C$ rises, the total slack never
grows and the margin never widens, but the mistakes can go either way.
""",
)
lesson.predict(
    "soft_margin_guess",
    "The outlier is among the circles, and no hard margin exists. You raise C higher and higher. "
    "What does the total slack do?",
    ["It falls to zero", "It levels off above zero", "It grows without limit"],
    right=1,
    because="A higher price never buys more slack. But no line splits these points, so at least "
    r"one of them keeps $\xi \ge 1$, whatever that costs.",
)

lesson.section("Why scaling the features matters")
units.show()
lesson.onwards(__file__)
