"""A program that turns a .mat file on its input into plain arrays on its output. See matlab.py.

It writes a line with their size in bytes, and the number of variables that only MATLAB can read.
If the size is within its argument, an .npz file follows. Words are stored there as the bytes of a
JSON list, because an array of text would make every word as long as the longest.
"""

import io
import json
import math
import sys
import zlib
from typing import Any

import numpy as np
from scipy import sparse
from scipy.io.matlab import loadmat, varmats_from_mat, whosmat

HEADER, TAG, COMPRESSED = 128, 8, 15  # two lengths in bytes, and the type that a tag can name
OPAQUE = "opaque"  # the class of a string, a table or any other object that only MATLAB can read


def class_of(variable: io.BytesIO) -> str:
    try:
        return whosmat(variable)[0][2]
    except TypeError:  # An object has no shape for SciPy to give.
        return OPAQUE


def unpacked_size(variable: io.BytesIO, limit: int) -> int:
    """Count the bytes that a variable takes once unpacked. Counting stops above the limit."""
    content, ((_, shape, _),) = variable.getvalue()[HEADER:], whosmat(variable)
    if COMPRESSED in (content[0], content[3]):  # A file may have either order of bytes.
        content = zlib.decompressobj().decompress(content[TAG:], limit + 1)
    return max(len(content), 8 * math.prod(shape))


def plain(name: str, value: Any) -> dict[str, Any]:
    """Return a matrix of real numbers or a list of words, under a name that says which.

    Any other value gives an empty dictionary.
    """
    array = value.toarray() if sparse.issparse(value) else value
    if not array.size:
        return {}
    if array.dtype.kind in "biuf":
        return {f"numbers {name}": array} if array.ndim == 2 else {}
    if not all(np.asarray(cell).dtype.kind == "U" for cell in array.flat):
        return {}
    words = json.dumps(["".join(np.ravel(cell)) for cell in array.flat])
    return {f"words {name}": np.frombuffer(words.encode(), np.uint8)}


def main(limit: int) -> None:
    found, output = varmats_from_mat(io.BytesIO(sys.stdin.buffer.read())), sys.stdout.buffer
    classes = [class_of(file) for _, file in found]
    variables = {
        name: file
        for (name, file), kind in zip(found, classes, strict=True)
        if name and kind not in (OPAQUE, "struct")
    }
    size = 0
    for file in variables.values():
        size += unpacked_size(file, limit) if size <= limit else 0
    output.write(b"%d %d\n" % (size, classes.count(OPAQUE)))
    if size <= limit:
        arrays: dict[str, Any] = {}
        for name, file in variables.items():
            arrays |= plain(name, loadmat(file)[name])
        np.savez(packed := io.BytesIO(), **arrays)
        output.write(packed.getbuffer())


if __name__ == "__main__":
    main(int(sys.argv[1]))
