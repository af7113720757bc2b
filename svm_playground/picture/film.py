"""Figures that move. They are played in the browser, by ui/web/modules/film.js."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


def keyed(frames: Iterable[Any]) -> dict[str, list[Any]]:
    """Return a value that changes from frame to frame.

    It can stand anywhere in a figure. The last frame holds to the end.
    """
    return {"keys": list(frames)}


def gliding(before: Any, after: Any) -> Any:
    """Return a figure, or any part of one, whose numbers start at those of another with the same
    parts.
    """
    if isinstance(before, dict) and isinstance(after, dict):
        return {name: gliding(before.get(name), value) for name, value in after.items()}
    if isinstance(after, list):
        return [gliding(*pair) for pair in zip(before, after, strict=True)]
    is_moving = isinstance(after, float | np.ndarray) and not np.array_equal(before, after)
    return keyed([before, after]) if is_moving else after


def skipping(frame: int, part: Any) -> Any:
    """Return a figure, or any part of one, without one of its frames."""
    if isinstance(part, list):
        return [skipping(frame, item) for item in part]
    if not isinstance(part, dict):
        return part
    if "keys" in part:
        return keyed(key for k, key in enumerate(part["keys"]) if k != frame)
    return {name: skipping(frame, value) for name, value in part.items()}


@dataclass(frozen=True)
class Film:
    name: str  # Canvases that show the same name move together.
    captions: Sequence[str]  # one for each frame
    seconds: float = 1.0  # from one frame to the next
    smooth: bool = False  # whether numbers glide between frames; their arrays must keep one shape
    take: str = ""  # Only a change of this sends the film back to `start`.
    start: int = 0
    plays: bool = False  # whether it starts by itself
    still: int | None = None  # the frame for a visitor who wants no motion, if that is not `start`
    lines: Sequence[int] = ()  # for each frame, the line to light in a listing on the page
