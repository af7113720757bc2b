"""Figures as bytes, for the browser. ui/web/modules/unpack.js reads them.

First comes the length of a JSON text, in four bytes. Then come that text, and the arrays that it
points to. Each part starts at a multiple of eight bytes, so the browser can read it in place.
"""

from typing import Any

import msgspec
import numpy as np

DTYPES = {np.float32: "f4", np.uint8: "u1"}  # All other arrays become f8.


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
