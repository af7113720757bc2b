"""Lines derived from a field: each point's way back to its margin, and a boundary to keep."""

import numpy as np
from scipy.spatial import KDTree

from svm_core.arrays import Floats
from svm_playground.picture.field import NO_LINE, Field, level_lines


def segments(starts: Floats, ends: Floats) -> Floats:
    """Join separate strokes into one line, with a row of NaN after each."""
    return strokes(np.stack([starts, ends], axis=1, dtype=float))


def strokes(*groups: Floats) -> Floats:
    """Join many lines into one, with a row of NaN after each.

    Groups are (lines, vertices, axes).
    """
    ended = (np.pad(lines, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan) for lines in groups)
    return np.vstack([lines.reshape(-1, lines.shape[-1]) for lines in ended])


def ways_to_level(field: Field, xy: Floats, level: float, unit: Floats) -> Floats:
    """Draw a stroke from each point to the nearest spot where f = level, measured in `unit`s."""
    line = NO_LINE if field.f is None else level_lines(field.xs, field.ys, field.f, level)
    line = line[~np.isnan(line[:, 0])]
    if not len(line):
        return NO_LINE
    ends = line[KDTree(line / unit).query(xy / unit)[1]]
    on_frame = np.isin(ends[:, 0], field.xs[[0, -1]]) | np.isin(ends[:, 1], field.ys[[0, -1]])
    return segments(xy[~on_frame], ends[~on_frame])  # The nearest spot may lie out of sight.


def thinned(line: Floats, most: int = 300) -> Floats:
    """Return about `most` of a line's vertices, with each piece's ends, so that it fits into a
    link.
    """
    gap = np.isnan(line[:, 0])
    keep = ~gap & (np.roll(gap, 1) | np.roll(gap, -1))
    step = np.count_nonzero(~gap) // most + 1
    keep[::step] |= ~gap[::step]
    return line[keep | (gap & ~np.roll(gap, 1))]
