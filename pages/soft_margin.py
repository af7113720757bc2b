"""Lesson 2: what if no line splits the classes?"""

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.hulls import panels as hulls
from svm_playground.features.lessons.hulls.derivations import MATCHING_C
from svm_playground.features.lessons.soft_margin import derivations, outlier, units


def spoil_the_gap() -> None:
    with outlier.hard_margin():
        lesson.prose(
            r"A soft margin gives each point its own **slack** $\xi_i \ge 0$: how far its $y f$ "
            r"may fall short of 1. The rule becomes $y_i f(x_i) \ge 1 - \xi_i$."
        )
        lesson.prose(
            r"""
| Slack | The point is |
|---|---|
| $\xi = 0$ | on its dashed line, or clear of it |
| $0 < \xi < 1$ | inside the margin, but on its own side |
| $\xi > 1$ | on the wrong side: a mistake |
"""
        )
        lesson.prose(r"Slack will show as a red stroke. That is $\xi / \|w\|$ long, not $\xi$.")


def price_of_slack() -> None:
    with outlier.cost():
        lesson.prose(
            "Each unit of slack costs $C$, and the machine finds the lowest total cost. Its first "
            "term is small when the margin is wide, and its second when the points keep out of it."
        )
        lesson.prose(
            "A low $C$ buys a wide margin that no single point can push far, which may suit new "
            "points better. Too low, and it ignores real structure as well. To choose $C$, try it "
            "on points that were held out from training."
        )


def sweep_c() -> None:
    with outlier.trade():
        lesson.prose(
            "As $C$ rises, the margin never widens. The mistakes can go either way, because the "
            "machine minimises slack and does not count them."
        )
        lesson.predict(
            "soft_margin_guess",
            "Put the outlier among the circles, so that no hard margin exists. You raise C higher "
            "and higher. What does the total slack do?",
            ["It falls to zero", "It levels off above zero", "It grows without limit"],
            right=1,
            because="A higher price never buys more slack. But no line splits these points, so at "
            r"least one of them keeps $\xi \ge 1$, whatever that costs.",
        )


def hinge_loss() -> None:
    with outlier.losses():
        lesson.prose(
            r"At the optimum a point's slack is its **hinge loss**, $\max(0,\ 1 - y f)$. The "
            "**0–1 loss** counts mistakes, but it is flat, so no slope leads to its minimum. The "
            r"**logistic loss**, $\log_2(1 + e^{-yf})$, never reaches 0, so every point pulls on "
            "that model. The hinge is exactly 0 beyond the margin: those points do not pull at all."
        )
        lesson.derivation(*derivations.HINGE)


def shrink_hulls() -> None:
    with hulls.shrunk():
        lesson.prose(
            "Every spot of a convex hull is a mix of its points, whose **shares** add up to 100%. "
            "Put a **cap** on each share, and the hull shrinks: one far point can no longer "
            "stretch it alone. It is now a **reduced convex hull**."
        )
        lesson.prose(
            "The dotted hulls are the whole ones. A lower cap acts like a lower $C$. At the lowest "
            "cap all shares are equal, and each hull is just the mean of its class."
        )
        lesson.derivation(*MATCHING_C)


lesson.run(
    {
        "What if one point spoils the gap?": spoil_the_gap,
        "Slack has a price, C": price_of_slack,
        "C trades width for slack": sweep_c,
        "Slack is the hinge loss": hinge_loss,
        "Why scaling the features matters": units.show,
        "A soft margin shrinks the hulls": shrink_hulls,
    }
)
