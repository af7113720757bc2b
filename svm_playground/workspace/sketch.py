"""A lesson's own undo history: of its points, and of its sliders and knobs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from svm_playground.workspace.drawing import Drawing


@dataclass(frozen=True)
class Sketch:
    """One step. `before` and `after` hold the choices that it changed; None is "unset"."""

    drawing: Drawing = field(default_factory=Drawing)
    before: Mapping[str, Any] = field(default_factory=dict)
    after: Mapping[str, Any] = field(default_factory=dict)
