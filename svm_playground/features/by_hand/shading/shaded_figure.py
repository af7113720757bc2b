"""The picture of typed curves. Colours show the sign of f, and stripes show where g is above 0."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.ndimage import distance_transform_edt

from svm_core.arrays import Floats
from svm_playground.features.by_hand.figures import POINT_SIZE, grid_over, numbered
from svm_playground.features.by_hand.picture_box import step_of
from svm_playground.features.by_hand.shading.curves import TypedCurve
from svm_playground.features.by_hand.typed_points import Point
from svm_playground.picture import heatmap, theme
from svm_playground.picture.field import NO_LINE, Field, traced
from svm_playground.picture.lines import strokes
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.window import Window

INKS = {"f": theme.INK, "g": theme.ACCENT}
STRIPE_GAP = 10  # in cells of the grid
LEAST_ROOM = 13  # in cells, around a region's words


def fields_of(curves: Mapping[str, TypedCurve], box: Floats) -> dict[str, Field]:
    """Work out each curve's function across the box."""
    xs, ys, spots = grid_over(Window(*box.ravel()))
    values = {name: curve.f_on(spots).reshape(len(ys), -1) for name, curve in curves.items()}
    return {name: replace(traced(xs, ys, f / _size(f)), f=f) for name, f in values.items()}


def _size(f: Floats) -> float:
    return float(np.abs(f).max()) or 1


def changes_sign(field: Field) -> bool:
    assert field.f is not None
    return bool(field.f.min() < 0 < field.f.max())


def shaded_figure(
    curves: Mapping[str, TypedCurve],
    fields: Mapping[str, Field],
    points: Sequence[Point],
    box: Floats,
) -> Figure:
    data = [_colours(field) if name == "f" else _stripes(field) for name, field in fields.items()]
    for name, field in fields.items():
        dash = "7px,5px" if curves[name].relation in "<>" else "solid"
        if changes_sign(field):
            data.append(theme.line(field.boundary, f"{name} = 0", INKS[name], 2.4, dash=dash))
    xy = np.array(points, dtype=float).reshape(-1, 2)
    look = {"size": POINT_SIZE, "color": theme.INK, "line": {"color": theme.PAPER, "width": 1.5}}
    data.append(theme.markers(xy, "Points", look, showlegend=False))
    if points:
        lines = np.vstack([NO_LINE, *(field.boundary for field in fields.values())])
        data.append(numbered(np.pad(xy, ((0, 0), (0, 1))), np.ptp(box[0]), lines)[0])
    layout = theme.map_layout(("x₁", "x₂"), Window(*box.ravel()), True, slots=3, bar=False)
    grid = {"showgrid": True, "constrain": "domain", "dtick": float(step_of(box))}
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= grid | {"zeroline": True, "zerolinecolor": theme.GREY}
    return {
        "data": data,
        "layout": layout | {"annotations": _signs(fields, xy), "showlegend": True},
    }


def _colours(field: Field) -> Trace:
    """Only the sign matters, so each side has one flat colour."""
    sides = [
        (end, theme.colour(side, 0.24)) for side in (0, 1) for end in (side / 2, side / 2 + 0.5)
    ]
    limit = _size(np.asarray(field.f))
    flat = {"zmin": -limit, "zmax": limit, "colorscale": sides, "showscale": False}
    return heatmap.decision_heatmap(field) | flat | {"name": "Sign of f"}


def _stripes(field: Field) -> Trace:
    assert field.f is not None
    spots = np.dstack(np.meshgrid(field.xs, field.ys))
    spots[field.f <= 0] = np.nan
    offsets = range(1 - len(field.ys), len(field.xs), STRIPE_GAP)
    lines = strokes(*(spots.diagonal(offset).T[None] for offset in offsets))
    return theme.line(lines, "g > 0", theme.ACCENT, 1, opacity=0.7, showlegend=False)


def _signs(fields: Mapping[str, Field], xy: Floats) -> list[dict[str, object]]:
    """Write each region's signs at its roomiest spot, away from the points."""
    if not fields:
        return []
    xs, ys = next((field.xs, field.ys) for field in fields.values())
    is_free = np.pad(np.ones((len(ys) - 2, len(xs) - 2), bool), 1)
    for x, y in xy:
        is_free[np.abs(ys - y).argmin(), np.abs(xs - x).argmin()] = False
    notes = []
    for signs in product((1, -1), repeat=len(fields)):
        chosen = dict(zip(fields, signs, strict=True))
        inside = [sign * np.asarray(fields[name].f) > 0 for name, sign in chosen.items()]
        room = distance_transform_edt(np.all([is_free, *inside], axis=0))
        row, column = np.unravel_index(room.argmax(), room.shape)
        if room.max() >= LEAST_ROOM:
            words = (f"<i>{name}</i> {'&gt;' if s > 0 else '&lt;'} 0" for name, s in chosen.items())
            notes.append(theme.note((xs[column], ys[row]), "<br>".join(words), bgcolor=theme.PAPER))
    return notes
