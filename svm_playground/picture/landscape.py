"""f as a surface over the plane. Where the plane f = 0 cuts it lies the boundary."""

import numpy as np

from svm_playground.model.fits.classification import Classification
from svm_playground.picture import points, space, theme
from svm_playground.picture.field import field
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.picture.window import Window


def landscape(result: Classification, view: View, window: Window, machine: int) -> Figure:
    values, data = field(result, view.plane(window, 81, 81), machine), result.split.data
    assert values.f is not None
    pair, members = result.pairs[machine], result.members(machine)
    shown = points.drawn(result.split) & members & window.holds(view.xy)
    f = result.machines[machine].decision(view.features_at(view.xy[shown]))
    reach = max(2.0, 1.3 * float(np.nanmax(np.abs(f), initial=0)))
    heights = values.f.clip(-2 * reach, 2 * reach)
    spots = np.dstack([*np.meshgrid(values.xs, values.ys), heights])
    scale = [(0, theme.colour(pair[0], 0.6)), (0.5, "#dedce6"), (1, theme.colour(pair[1], 0.6))]
    colours = {"values": heights.astype(np.float32), "colorscale": scale, "cmin": -1.6, "cmax": 1.6}
    traces = [
        space.mesh(spots, "f", within=(-reach, reach), isSolid=True, opacity=0.8) | colours,
        space.mesh(spots[::80, ::80] * [1, 1, 0], "The plane f = 0", opacity=0.18),
        space.raised(theme.line(values.boundary, "Boundary", width=2.4, legendrank=1001), 0.0),
    ]
    xyz, size = np.column_stack([view.xy[shown], f]), 0.9 * points.point_size(len(f))
    for label in np.unique(data.y[members]).tolist():
        own = xyz[data.y[shown] == label]
        traces.append(space.points(own, label, points.class_title(data, label), size))
    traces.append(space.key("Plane f = 0", theme.ACCENT))
    return space.boxed(
        traces, (*view.titles, "f"), [window[:2], window[2:], (-reach, reach)], 0.6, (-24, 30)
    )
