"""Lesson 4: how can a flat plane draw a circle?"""

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import (
    building_panel,
    derivations,
    lift_panels,
    mercer_panel,
    rbf_panels,
    trick_panels,
)


def slide_the_points() -> None:
    with lift_panels.slide():
        lesson.predict(
            "off_centre",
            "The rings slide as far right as they go. Which lift still lets a plane split them?",
            ["Both", "Only the bowl", "Only the cone"],
            right=1,
            because="A tilted plane cuts the bowl in a circle with any centre. The cone sends x "
            "and −x to one spot, so its boundary is symmetric about the origin. Try both.",
        )


def skip_the_lift() -> None:
    with trick_panels.two_routes():
        lesson.derivation(*derivations.DOT_PRODUCTS)


def gamma() -> None:
    opening = (
        r"The **RBF kernel** says how alike two points are: 1 if they coincide, and nearly 0 "
        r"if they lie far apart. **γ** sets what counts as far."
    )
    with rbf_panels.bumps(opening):
        lesson.prose(
            r"So each support vector carries a bump of width $\sigma$ and height $\alpha_i$, up "
            "for one class and down for the other. A high γ makes narrow bumps, which remember "
            "single points. A low γ makes wide ones, which blur the groups."
        )


def endless_features() -> None:
    with rbf_panels.features():
        lesson.derivation(*derivations.SERIES)


def mercers_test() -> None:
    with mercer_panel.mercer():
        lesson.prose(
            "The **Gram matrix** holds $K$ for every pair of points, here two moons sorted by "
            "class. Mercer (1909): if a symmetric $K$ never gives it a negative eigenvalue, "
            "whatever the points, then $K$ has a feature map."
        )
        lesson.derivation(*derivations.EIGENVALUES)


def build_a_kernel() -> None:
    with building_panel.building():
        lesson.prose(
            "Sums, products and positive multiples of kernels are kernels, because each has a "
            "feature map. A difference may have none."
        )
        lesson.derivation(*derivations.RULES)


lesson.run(
    {
        "How can a flat plane draw a circle?": lift_panels.lift,
        "A lift does not promise a split": slide_the_points,
        "The trick: skip the lift": skip_the_lift,
        "What the trick saves": trick_panels.costs,
        "The RBF kernel: γ sets each point's reach": gamma,
        "RBF has infinitely many features": endless_features,
        "Not every similarity is a kernel": mercers_test,
        "Building kernels from kernels": build_a_kernel,
    }
)
