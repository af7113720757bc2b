"""Figures that move. They are played in the browser, by ui/web/film.js."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


def keyed(frames: Iterable[Any]) -> dict[str, list[Any]]:
    """Stands anywhere in a figure for a value that changes. The last frame holds to the end."""
    return {"keys": list(frames)}


def skipping(frame: int, part: Any) -> Any:
    """A figure, or any part of one, without one of its frames."""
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
