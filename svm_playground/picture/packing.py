"""Figures as bytes, for the browser. ui/web/modules/unpack.js reads them.

First comes the length of a JSON text, in four bytes. Then come that text, and the arrays that it
points to. Each part starts at a multiple of eight bytes, so the browser can read it in place.
"""

from typing import Any

import msgspec
import numpy as np

DTYPES = {np.float32: "f4", np.uint8: "u1"}  # All other arrays become f8.


def halved(values: np.ndarray) -> np.ndarray:
    """Return coordinates in half the bytes, unless they lie too far from 0 for that, as timestamps
    do.
    """
    known = values[np.isfinite(values)]
    is_safe = not known.size or np.abs(known).max() < min(1000 * np.ptp(known), 1e30)
    return values.astype(np.float32) if is_safe else values


def packed(data: Any) -> bytes:
    arrays = bytearray()

    def plain(value: np.ndarray | np.generic) -> Any:
        if not isinstance(value, np.ndarray):
            return value.item()
        dtype, offset = DTYPES.get(value.dtype.type, "f8"), len(arrays)
        arrays.extend(value.astype(f"<{dtype}", copy=False).tobytes())
        arrays.extend(bytes(-len(arrays) % 8))
        return {"dtype": dtype, "shape": value.shape, "offset": offset}

    text = msgspec.json.encode(data, enc_hook=plain)
    text += b" " * (-(4 + len(text)) % 8)
    return b"".join([len(text).to_bytes(4, "little"), text, arrays])
