"""Figures that move. They are played in the browser, by ui/web/film.js."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


def keyed(frames: Iterable[Any]) -> dict[str, list[Any]]:
    """Stands anywhere in a figure for a value that changes. The last frame holds to the end."""
    return {"keys": list(frames)}


@dataclass(frozen=True)
class Film:
    name: str  # Canvases that show the same name move together.
    captions: Sequence[str]  # one for each frame
    seconds: float = 1.0  # from one frame to the next
    smooth: bool = False  # whether numbers glide between frames; their arrays must keep one shape
    take: str = ""  # Only a change of this sends the film back to `start`.
    start: int = 0
    plays: bool = False  # whether it starts by itself
