"""The parts of a film of a straight boundary. Each has a line, or some spots, for every frame."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons.line_figures import REACH, dashed_lines, margins
from svm_playground.features.lessons.linear_svm import Line
from svm_playground.picture import theme
from svm_playground.picture.film import keyed
from svm_playground.picture.theme import NOWHERE, Trace


def moving(trace: Trace, frames: Sequence[Floats]) -> Trace:
    frames = [(xy if len(xy) else NOWHERE).astype(np.float32) for xy in frames]
    return trace | {"x": keyed(xy[:, 0] for xy in frames), "y": keyed(xy[:, 1] for xy in frames)}


def boundary(
    lines: Sequence[Line | None], name: str, colour: str = theme.INK, width: float = 2.4
) -> Trace:
    frames = [line.stretch(REACH) if line else NOWHERE for line in _drawable(lines)]
    return moving(theme.line(NOWHERE, name, colour, width), frames)


def sides(lines: Sequence[Line | None]) -> list[Trace]:
    """Paint each side in its class's colour."""
    return [_side(lines, label) for label in (0, 1)]


def machine(lines: Sequence[Line | None], name: str) -> list[Trace]:
    """Draw a model's two sides, its boundary and its dashed lines."""
    dashes = [dashed_lines(line) for line in _drawable(lines)]
    return [
        *sides(lines),
        boundary(lines, name),
        moving(margins(None, "f = ±1"), dashes) | {"showlegend": False},
    ]


def halo(frames: Sequence[Floats], name: str) -> Trace:
    """Mark the points that a frame is about."""
    look = {"color": theme.ACCENT, "size": 34, "opacity": 0.35}
    return moving(theme.markers(NOWHERE, name, look), frames)


def _side(lines: Sequence[Line | None], label: int) -> Trace:
    def corners(line: Line) -> Floats:
        edge = line.stretch(REACH)
        depth = REACH + abs(line.b) / line.norm
        return np.vstack([edge, edge[::-1] + (2 * label - 1) * depth * line.normal])

    paint = {"fill": "toself", "fillcolor": theme.colour(label, theme.TINT), "showlegend": False}
    frames = [corners(line) if line else NOWHERE for line in _drawable(lines)]
    return moving(theme.line(NOWHERE, f"Side {label}", theme.CLEAR, 0) | paint, frames)


def _drawable(lines: Sequence[Line | None]) -> list[Line | None]:
    """Where w is zero, there is no line to draw."""
    return [line if line and line.norm > 1e-7 else None for line in lines]
