"""A typed function beside the optimal one, and the reason why it is not that."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.by_hand.checking.judgement import about
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import listed, number, root, total
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import Exact, ExactArray


@dataclass(frozen=True)
class Guess:
    """A guess is a typed function w · features(x) + b, with the optimal w for those features."""

    features: Callable[[Floats], Floats]
    names: list[str]  # of the features, in LaTeX
    w: list[Interval]
    b: Interval
    true: list[Exact]
    is_in_feature_space: bool  # whether the length of w gives the margin
    has_scale: bool = True  # An equation has none, and neither has a sign.
    shift: Exact = Fraction(0)  # what the optimal constant holds beside b

    @property
    def numbers(self) -> list[Interval]:
        return [*self.w, self.b]

    @property
    def written(self) -> str:
        parts = zip([each.value for each in self.numbers], [*self.names, ""], strict=True)
        return total(parts, exact=not any(each.error for each in self.numbers))

    def on(self, points: Floats) -> Floats:
        """Return the function's values, times a positive factor that prevents overflow."""
        values = [each.value for each in self.numbers]
        *w, b = (float(value / (max(map(abs, values)) or 1)) for value in values)
        return self.features(points) @ w + b

    def margins(self, problem: HandProblem) -> ExactArray:
        """Return y f at each point."""
        features = self.features(np.array(problem.X, dtype=float))
        w = [each.value for each in self.w]
        return problem.y * (
            np.array([[*map(Fraction, row)] for row in features]) @ w + self.b.value
        )

    def facing(self, problem: HandProblem) -> "Guess":
        """Return this guess or its negative, whichever puts more points on their own side."""
        margins, values = self.margins(problem), [each.value for each in self.numbers]
        lead = int((margins > 0).sum() - (margins < 0).sum())
        if next(filter(None, (lead, margins.sum(), *values)), 0) >= 0:
            return self
        return replace(self, w=[-each for each in self.w], b=-self.b)


def fault(solution: HandSolution, guess: Guess) -> str:
    """Say why a function whose w points the wrong way is not optimal."""
    problem, w = solution.problem, np.array([each.value for each in guess.w])
    if not any(w):
        return "Your $f$ is a constant, so it has no boundary."
    margins = guess.margins(problem)
    if problem.C is None and max(margins) < 0:
        return "It puts every point on the other class's side. The + side has $f > 0$."
    if problem.C is None and min(margins) <= 0:
        failed = listed((margins <= 0).nonzero()[0])
        return f"It does not separate the classes: it fails on {failed}."
    if not guess.is_in_feature_space:
        worst = int(abs(w - guess.true).argmax())
        return (
            f"It is no multiple of the optimal $f$, where ${guess.names[worst]}$ "
            f"has the coefficient {about(guess.true[worst], solution.is_exact)}."
        )
    if problem.C is None:
        yours, best = min(margins) ** 2 / (w @ w), 1 / solution.squared_norm
        return (
            f"It separates the classes, but its margin is only ${root(yours, False)}$, at "
            f"{listed([int(margins.argmin())])}. The widest is ${root(best, False)}$."
        )
    scales = [Fraction(1)] if guess.has_scale else _promising_scales(margins, w @ w, problem.C)
    cost = min(
        k**2 * (w @ w) / 2 + problem.C * np.maximum(1 - k * margins, 0).sum() for k in scales
    )
    start = "Its cost" if guess.has_scale else "At its best scale, its cost"
    return (
        rf"{start} $\tfrac12 \lVert w \rVert^2 + C \sum \xi_i$ is ${number(cost, False)}$, and "
        f"the least possible is ${number(solution.primal, False)}$."
    )


def _promising_scales(margins: ExactArray, squared_norm: Exact, C: Fraction) -> list[Exact]:
    """The cost of k f is least where a point meets its margin, or where its slope in k is 0."""
    level = C * np.cumsum(sorted(margins)) / squared_norm
    return [Fraction(0), *(1 / m for m in margins if m > 0), *(k for k in level if k > 0)]
