"""The model evaluated across a window: values for the heatmap, and lines traced through them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from scipy.interpolate import RegularGridInterpolator

from svm_core import multiclass
from svm_core.arrays import Floats, Ints
from svm_core.pauses import paced
from svm_core.plane import Plane
from svm_playground.model.fits.classification import Classification

NO_LINE = np.empty((0, 2))
TRACING: dict[str, Any] = {
    "corner_mask": True,
    "line_type": LineType.ChunkCombinedNan,
    "fill_type": FillType.OuterOffset,
    "quad_as_tri": False,
    "z_interp": ZInterp.Linear,
}
MOST_TRACED_CLASSES = 10  # Beyond this there are too many pairs to trace every border.


@dataclass(frozen=True)
class Field:
    """Lines are arrays of (x, y), with a row of NaN between their pieces."""

    xs: Floats
    ys: Floats
    f: Floats | None  # None for a vote among several machines
    winner: Ints  # the class at each cell
    boundary: Floats
    margins: Floats
    threshold: float = 0.0  # the value of f at the boundary


def level_lines(xs: Floats, ys: Floats, f: Floats, *levels: float) -> Floats:
    return _tracer(xs, ys, f)(*levels)


def _tracer(xs: Floats, ys: Floats, f: Floats) -> Callable[..., Floats]:
    """Setting up costs several times more than tracing a level, so one tracer can serve many."""
    # contourpy's usual function would spend as long again on a masked array.
    x, y = (np.broadcast_to(ticks, f.shape) for ticks in (xs, ys[:, None]))
    contours = SerialContourGenerator(x, y, f, ~np.isfinite(f), **TRACING)

    def trace(*levels: float) -> Floats:
        lines = [contours.lines(level)[0][0] for level in levels]
        return _joined([line for line in lines if line is not None])

    return trace


def traced(
    xs: Floats, ys: Floats, f: Floats, pair: tuple[int, int] = (0, 1), threshold: float = 0.0
) -> Field:
    """Where f is flat at one of the levels, its rounding errors must not be traced."""
    trace = _tracer(xs, ys, f)
    boundary = NO_LINE if np.ptp(f) <= 1e-12 else trace(threshold)
    winner = np.where(f > threshold, pair[1], pair[0])
    return Field(xs, ys, f, winner, boundary, trace(-1 - 1e-9, 1 + 1e-9), threshold)


# A vote of many machines takes seconds, so the latest is kept for as long as its result lives.
_latest: WeakKeyDictionary[Classification, tuple[list[bytes], Field]] = WeakKeyDictionary()


def field(result: Classification, plane: Plane, machine: int | None) -> Field:
    """Return one machine's f with its boundary and margins, or else the regions that the vote
    gives.
    """
    if machine is not None:
        f = result.machines[machine].decision_on_plane(plane)
        return traced(plane.xs, plane.ys, f, result.pairs[machine], result.threshold)
    where = [array.tobytes() for array in vars(plane).values()]
    if (kept := _latest.get(result)) is None or kept[0] != where:
        kept = _latest[result] = where, _regions(result, plane)
    return kept[1]


def _regions(result: Classification, plane: Plane) -> Field:
    xs, ys, classes = plane.xs, plane.ys, result.model.classes_
    decisions = (machine.decision_on_plane(plane) for machine in paced(result.machines))
    if result.is_one_vs_rest:
        return highest(plane, np.array(list(decisions)), classes)
    if len(classes) > MOST_TRACED_CLASSES:
        # A typed formula may have no value at some spots, which `predict` would refuse.
        if result.settings.kernel_record.draws_fast or result.settings.is_typed:
            winner = classes[multiclass.winners(decisions, len(classes))]
        else:  # With no shortcut for each machine, it is quicker to let them share kernel values.
            winner = np.array([result.model.predict(plane.row(y)) for y in paced(ys.tolist())])
        return Field(xs, ys, None, winner, NO_LINE, NO_LINE)
    fields = np.array(list(decisions))
    winner = classes[multiclass.winners(fields, len(classes))]
    return Field(xs, ys, None, winner, _borders(plane, fields, len(classes)), NO_LINE)


def highest(plane: Plane, fields: Floats, classes: Ints) -> Field:
    """Each cell goes to the class with the highest f."""
    second, first = np.partition(fields, -2, axis=0)[-2:]
    leads = (f - np.where(f == first, second, first) for f in fields[:MOST_TRACED_CLASSES])
    borders = _joined([level_lines(plane.xs, plane.ys, lead, 0) for lead in leads])
    return Field(plane.xs, plane.ys, None, classes[fields.argmax(axis=0)], borders, NO_LINE)


def _borders(plane: Plane, fields: Floats, classes: int) -> Floats:
    """Return the parts of the machines' boundaries where crossing one changes the winner of the
    vote.

    The vote is taken on the line itself, since several boundaries may pass through one cell.
    """
    axes, values, parts = (plane.ys, plane.xs), np.moveaxis(fields, 0, -1), []
    all_f = RegularGridInterpolator(axes, values, bounds_error=False, fill_value=None)
    for machine, own in enumerate(fields):
        line = level_lines(plane.xs, plane.ys, own, 0)
        f = all_f(line[:, ::-1]).T
        f[machine] = -1
        below = multiclass.winners(f, classes)
        f[machine] = 1
        decides = (multiclass.winners(f, classes) != below) & ~np.isnan(line[:, 0])
        decides |= np.roll(decides, 1) | np.roll(decides, -1)  # so that the parts meet
        parts.append(np.where(decides[:, None], line, np.nan))
    return _joined(parts)


def _joined(lines: list[Floats]) -> Floats:
    gap = np.full((1, 2), np.nan)
    return np.concatenate([NO_LINE, *(part for line in lines for part in (line, gap))])
