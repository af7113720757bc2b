"""The surface on which a function of three coordinates is zero, by marching tetrahedra."""

from itertools import permutations

import numpy as np

from svm_core.arrays import Floats

# A cube falls into six tetrahedra: one for each order of the steps along its three edges.
STEPS = np.array([np.tri(4, 3, -1, dtype=int)[:, order] for order in permutations(range(3))])
# With the corners sorted by value: the edges that are cut if one, two or three are negative.
CUT_EDGES = np.array([
    [[(0, 1), (0, 2)], [(0, 3), (0, 3)]],
    [[(0, 2), (0, 3)], [(1, 2), (1, 3)]],
    [[(0, 3), (1, 3)], [(2, 3), (2, 3)]],
])  # fmt: skip


def level_surface(spots: Floats, values: Floats) -> Floats:
    """Turn a grid shaped (n, n, n, 3) into a mesh's vertices: quads, with NaN between them."""
    cubes = np.indices(np.array(values.shape) - 1).reshape(3, -1).T
    corners = np.ravel_multi_index(
        (cubes[:, None, None] + STEPS).reshape(-1, 4, 3).T, values.shape
    ).T
    spots, values = spots.reshape(-1, 3), values.ravel()
    below = (values[corners] < 0).sum(axis=1)
    corners, below = corners[below % 4 > 0], below[below % 4 > 0]
    corners = np.take_along_axis(corners, values[corners].argsort(axis=1), axis=1)
    edges = corners[np.arange(len(corners))[:, None, None, None], CUT_EDGES[below - 1]]
    low, high = np.moveaxis(edges, -1, 0)
    share = (values[low] / (values[low] - values[high]))[..., None]
    quads = spots[low] + share * (spots[high] - spots[low])
    return np.pad(quads, ((0, 0), (0, 1), (0, 0), (0, 0)), constant_values=np.nan).reshape(-1, 2, 3)
