"""A program that turns a .mat file on its input into plain arrays on its output. See matlab.py.

It writes a line with their size in bytes. If that is within its argument, an .npz file follows.
"""

import io
import math
import sys
from typing import Any

import numpy as np
from scipy import sparse
from scipy.io import loadmat, whosmat


def plain(value: Any) -> Any:
    """A matrix of real numbers or of words, or None."""
    array = value.toarray() if sparse.issparse(value) else value
    if array.dtype == object and all(cell.dtype.kind == "U" for cell in array.flat):
        array = np.array(["".join(cell.flat) for cell in array.flat])
    array = array[:, None] if array.ndim == 1 else array
    return array if array.dtype.kind in "biufU" and array.ndim == 2 and array.size else None


def main(limit: int) -> None:
    file, output = io.BytesIO(sys.stdin.buffer.read()), sys.stdout.buffer
    shapes = {name: shape for name, shape, kind in whosmat(file) if kind != "struct"}
    size = sum(8 * math.prod(shape) for shape in shapes.values())
    output.write(b"%d\n" % size)
    if size <= limit:
        found = loadmat(file, variable_names=list(shapes))
        # The mark in front keeps a name apart from the arguments of `savez`.
        arrays = {f"_{name}": plain(found[name]) for name in shapes if not name.startswith("_")}
        np.savez(packed := io.BytesIO(), **{k: a for k, a in arrays.items() if a is not None})
        output.write(packed.getbuffer())


if __name__ == "__main__":
    main(int(sys.argv[1]))
