"""Each digit as a pen would write it, in two or three styles. A stroke is a smooth curve."""

import numpy as np
from scipy.interpolate import make_interp_spline

# Strokes are parted by "|", and a corner inside one by ";". A point is across and down, 0 to 9.
STYLES = {
    "0": ["5,0 2,2 1.5,6 4,9 7,7.5 8,3 5,0", "6,0 3,1.5 2,6 4.5,9 7,6 7.5,2 5,0.3"],
    "1": ["5,0 5,9", "6,0 4.5,9", "3,2 5.5,0; 5.5,0 5.3,9"],
    "2": ["2,2 4.5,0 7,2 5,5.5 2,9; 2,9 8,9", "2,1.5 5,0 6.5,3 4,7.5 1.5,8.5 2.5,6.8 5,8 8,8.8"],
    "3": [
        "2,1 5,0 7,2 4,4.3; 4,4.3 7.3,6.3 5,9 2,8",
        "2,0.5 6,0.3 6.5,2.5 4,4; 4,4 7,5.5 6,8.5 2,8.7",
    ],
    "4": ["2.5,0 1.5,5.5; 1.5,5.5 8,5.3|6.3,0.5 6,9", "6,0 1.5,6; 1.5,6 8,6|6,0 6,9"],
    "5": [
        "3,0 2.5,4; 2.5,4 5.5,3.7 7.2,6.3 5,9 2,8|3,0 7.5,0",
        "7.5,0 3,0.3; 3,0.3 2.5,3.5 6,4.7 6.5,7.5 2,8.8",
    ],
    "6": [
        "6.5,0 3.3,2.5 2,6.5 4.3,9 7,7 5.3,4.7 2.2,6.3",
        "5.5,0 2.8,4 3,8.2 6,8.6 7,6 4.5,5.3 3,7.5",
    ],
    "7": [
        "1.5,0 8,0; 8,0 4,9",
        "2,0.5 7.5,0; 7.5,0 5.5,4.5 4.5,9",
        "2,0 7.5,0; 7.5,0 4,9|3.5,4.7 8,4.5",
    ],
    "8": [
        "7,1.3 4.7,0 2.6,2 5,4.4 7,7 4.7,9 2.4,7 5,4.4 7,1.3",
        "5,0 3,2 5,4 7,2 5,0|5,4 2.5,6.5 5,9 7.5,6.5 5,4",
    ],
    "9": [
        "7,1.3 4.5,0 2.3,2.3 4.3,4.4 7,1.8; 7,1.3 6.3,9",
        "7,2 4.7,0 2.3,2 4.5,4.4 7,2.5; 7,2 7,6.5 5,9 2.5,8.3",
    ],
}


def written(style, rng):
    """Return strokes on a pad of 100 × 100, with a hand's wobble and any size, place and slant."""
    size, slant = rng.uniform(3, 8) * np.array([rng.uniform(0.8, 1.15), 1]), rng.normal(-0.05, 0.1)
    centre, wobble, strokes = rng.uniform(42, 58, 2), {}, []
    for stroke in style.split("|"):
        curves = []
        for part in stroke.split(";"):
            moved = [wobble.setdefault(point, rng.normal(0, 0.2, 2)) for point in part.split()]
            xy = np.array([point.split(",") for point in part.split()], float) + moved - 4.5
            spline = make_interp_spline(np.linspace(0, 1, len(xy)), xy, k=min(len(xy) - 1, 3))
            curves.append(spline(np.linspace(0, 1, 6 * len(xy))))
        xy = np.vstack(curves) @ [[1, 0], [slant, 1]]
        strokes.append((centre + size * xy).clip(0, 100).round(1).tolist())
    return strokes
