"""Figures as bytes, for the browser. ui/web/modules/unpack.js reads them.

First comes the length of a JSON text, in four bytes. Then come that text, and the arrays that it
points to. Each part starts at a multiple of eight bytes, so the browser can read it in place.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from svm_playground.picture.canvas_message import CanvasMessage

DTYPES = {np.float32: "f4", np.uint8: "u1"}  # All other arrays become f8.
# Across the usual values of a rounded array. A line needs more than a field of soft colours.
LINE_LEVELS, FIELD_LEVELS = 2000, 500
FEWEST_ROUNDED = 20


def halved(values: np.ndarray) -> np.ndarray:
    """Return coordinates in half the bytes, unless they lie too far from 0 for that, as timestamps
    do.
    """
    known = values[np.isfinite(values)]
    is_safe = not known.size or np.abs(known).max() < min(1000 * np.ptp(known), 1e30)
    return values.astype(np.float32) if is_safe else values


def packed(data: Any) -> bytes:
    return _packed(data, _exact)


def packed_small(data: Any) -> bytes:
    """Pack many figures for a file that is then compressed. Only what can be seen is kept."""
    return _packed(_within_colours(data), _in_steps)


def _packed(data: Any, encode: Callable[[np.ndarray], tuple[dict[str, Any], bytes]]) -> bytes:
    arrays, offsets = bytearray(), dict[bytes, int]()

    def plain(value: np.ndarray | np.generic) -> Any:
        if not isinstance(value, np.ndarray):
            return value.item()
        head, content = encode(value)
        if content not in offsets:  # Equal arrays share their bytes.
            offsets[content] = len(arrays)
            arrays.extend(content + bytes(-len(content) % 8))
        return head | {"shape": value.shape, "offset": offsets[content]}

    text = msgspec.json.encode(data, enc_hook=plain)
    text += b" " * (-(4 + len(text)) % 8)
    return b"".join([len(text).to_bytes(4, "little"), text, arrays])


def _exact(values: np.ndarray) -> tuple[dict[str, Any], bytes]:
    dtype = DTYPES.get(values.dtype.type, "f8")
    return {"dtype": dtype}, values.astype(f"<{dtype}", copy=False).tobytes()


def _in_steps(values: np.ndarray) -> tuple[dict[str, Any], bytes]:
    """Round to `low + step * level`, with level 0 for NaN, and store how the levels' slope changes.

    Along a smooth field or line those changes are nearly all -1, 0 or 1, which compresses well.
    """
    known = values[np.isfinite(values)].astype(float)
    if values.dtype.kind != "f" or len(known) < FEWEST_ROUNDED or not np.ptp(known):
        return _exact(values)
    usual = np.ptp(np.quantile(known, [0.1, 0.9]))  # A few far values must not blur the rest.
    step = max(usual / (LINE_LEVELS if values.ndim == 1 else FIELD_LEVELS), np.ptp(known) / 65_000)
    low = (known.min() // step - 0.5) * step  # So no value changes its sign, or its class's colour.
    levels = np.where(np.isfinite(values), np.round((values - low) / step), 0).astype(np.int64)
    changes = np.diff(levels.ravel(), 2, prepend=[0, 0]) + 128  # Small ones then need one byte.
    low_bytes_first = changes.astype("<u2").view(np.uint8).reshape(-1, 2).T
    return {"dtype": "steps", "low": low, "step": step}, low_bytes_first.tobytes()


def _within_colours(part: Any) -> Any:
    """Return the part with each heatmap cut off where its colours end."""
    if isinstance(part, CanvasMessage):
        return replace(part, figure=_within_colours(part.figure))
    if isinstance(part, list):
        return [*map(_within_colours, part)]
    if not isinstance(part, dict):
        return part
    if part.get("type") == "heatmap" and part["z"].dtype.kind == "f":
        return part | {"z": part["z"].clip(part["zmin"], part["zmax"])}
    return {name: _within_colours(value) for name, value in part.items()}
