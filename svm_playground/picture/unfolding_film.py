"""The way from a flat picture to its unfolded one. ui/web/modules/morph.js plays it."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from svm_core.arrays import Floats
from svm_playground.model.fits.fit import Fit
from svm_playground.picture import points, theme
from svm_playground.picture.lines import strokes
from svm_playground.picture.look import COARSE, Look
from svm_playground.picture.packing import halved
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Trace
from svm_playground.picture.unfolded import Unfolded
from svm_playground.picture.view import View
from svm_playground.picture.window import Window

GRID_STEP = 8  # cells of the field between two lines of the grid


def film(fit: Fit, flat: View, end: Unfolded, look: Look) -> dict[str, Any]:
    """Return the flat picture's traces. Each has under `to` the places where its vertices end."""
    painter = painter_of(fit.split.data)
    look = replace(look, is_preview=True)  # Nobody hovers over a moving point.
    plane = flat.plane(look.window(flat), *COARSE)
    starts = np.dstack(np.meshgrid(plane.xs, plane.ys))
    ends = np.dstack(end.places_of(plane))
    end_of = RegularGridInterpolator((plane.ys, plane.xs), ends, bounds_error=False)

    def grid(spots: Floats) -> Floats:
        return strokes(spots[::GRID_STEP, ::2], spots[::2, ::GRID_STEP].swapaxes(0, 1))

    sheets, lines = [], [_going(theme.line(grid(starts), "Grid", theme.GREY, 0.6), grid(ends))]
    for trace in painter.model(fit, flat, look, plane):
        if trace["type"] == "heatmap":
            sheets.append(_going(_sheet(trace, starts[::2, ::2]), ends[::2, ::2]))
        else:
            lines.append(_going(trace, end_of(np.c_[trace["y"], trace["x"]])))
    before, after = (painter.marks(fit, view, look, end.shown) for view in (flat, end.view))
    marks = [_going(a, np.c_[b["x"], b["y"]]) for a, b in zip(before, after, strict=True)]
    window = look.marks.zoom or flat.home
    others = points.drawn(fit.split) & ~end.shown
    return {
        "window": window,
        "hasEqualScale": flat.equal_scale,
        "turn": 0.0 if flat.is_line else _turn(flat.xy[end.shown], window, end),
        "sheet": next(iter(sheets), None),
        "grid": lines[0],
        "lines": lines[1:],
        "marks": marks,
        "leaving": painter.points(fit.split, flat, others) if others.any() else [],
    }


def _sheet(heatmap: Trace, spots: Floats) -> Trace:
    """Return the same colours, on vertices that are free to move."""
    colours = {
        "colorscale": heatmap["colorscale"],
        "cmin": heatmap["zmin"],
        "cmax": heatmap["zmax"],
    }
    return {
        "type": "mesh",
        "x": spots[..., 0],
        "y": spots[..., 1],
        "values": heatmap["z"],
    } | colours


def _going(trace: Trace, ends: Floats) -> Trace:
    start = {name: halved(trace[name]) for name in "xy"}
    return (
        trace | start | {"to": {"x": halved(ends[..., 0]), "y": halved(ends[..., 1])}, "meta": None}
    )


def _turn(xy: Floats, window: Window, end: Unfolded) -> float:
    """Return the angle by which the points turn as a whole. On straight ways they would collide."""
    before = xy / window.size @ [1, 1j]
    after = end.view.xy[end.shown] / end.view.home.size @ [1, 1j]
    before, after = before - before.mean(), after - after.mean()
    match = np.vdot(before, after)
    is_clear = abs(match) > 0.4 * np.linalg.norm(before) * np.linalg.norm(after)
    return float(np.angle(match)) if is_clear else 0.0
