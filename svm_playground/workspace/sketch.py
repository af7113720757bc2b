"""A lesson's own undo history: of its points, and of its sliders and knobs."""

from dataclasses import dataclass, field

from svm_playground.workspace.choices import Choose
from svm_playground.workspace.drawing import Drawing


@dataclass(frozen=True)
class Sketch:
    """This is one step.

    `before` takes back the choices that it changed, and `after` makes them again.
    """

    drawing: Drawing = field(default_factory=Drawing)
    before: Choose = field(default_factory=Choose)
    after: Choose = field(default_factory=Choose)
