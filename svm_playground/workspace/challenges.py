"""Goals to reach on fixed points. A challenge is on for as long as its points are in use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from svm_core.solver.solution import Status
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.fit import Fit
from svm_playground.settings import Settings
from svm_playground.workspace.scene import Scene

EDITED = "Edited points do not count. Undo, or reset the data."


class Challenge(NamedTuple):
    title: str
    goal: str
    lesson: str  # said once it is won
    is_met: Callable[[Classification, float], bool]  # by a fit with this test accuracy
    scene: Scene

    def is_won(self, fit: Fit, is_edited: bool) -> bool:
        if is_edited or not isinstance(fit, Classification) or fit.status is not Status.OPTIMAL:
            return False
        return self.is_met(fit, round(fit.test_accuracy or 0, 9))

    def sentence(self, fit: Fit, is_edited: bool) -> str:
        if self.is_won(fit, is_edited):
            return f"**You won!** {self.lesson}"
        return f"Challenge: {EDITED if is_edited else self.goal}"


def active(settings: Settings) -> str | None:
    points = replace(settings.data, standardise=True)
    return next((k for k, one in CHALLENGES.items() if one.scene.settings.data == points), None)


def _start(**values: Any) -> Scene:
    return Scene(Settings().but(**values))


CHALLENGES = {
    "spirals": Challenge(
        "Untangle the spirals",
        "reach a test accuracy of 95%. Try the sliders γ and C.",
        "A higher γ or C lets the boundary follow the arms.",
        lambda fit, test: test >= 0.95,
        _start(dataset="spirals", points=400, noise=0.36, seed=101, gamma=0.2),
    ),
    "circles": Challenge(
        "Circles with a line",
        "keep the Linear kernel, and reach a test accuracy of 98%. Open Features in the sidebar.",
        "In your features the boundary is straight. Press Unfold to see it.",
        lambda fit, test: test >= 0.98 and fit.settings.kernel == "linear",
        _start(dataset="circles", noise=0.1, seed=102, kernel="linear"),
    ),
    "few": Challenge(
        "Few support vectors",
        "reach a test accuracy of 95% with at most 12 support vectors.",
        "A strict, smooth boundary rests on very few points.",
        lambda fit, test: test >= 0.95 and len(fit.support) <= 12,
        _start(noise=0.12, seed=103),
    ),
    "memory": Challenge(
        "Overfit on purpose",
        "get every training point right, with a test accuracy under 75%.",
        "It has learnt its training points by heart, and nothing about new ones.",
        lambda fit, test: test < 0.75 and fit.train_accuracy == 1,
        _start(noise=0.3, seed=104),
    ),
}
