"""f as a surface over the plane. Where the plane f = 0 cuts it lies the boundary."""

import numpy as np

from svm_playground.model.tasks.classify.fit import Classification
from svm_playground.picture import points, space, theme
from svm_playground.picture.field import field
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.workspace.window import Window


def landscape(result: Classification, view: View, window: Window, machine: int) -> Figure:
    values, data = field(result, view.plane(window, 90, 90), machine), result.split.data
    assert values.f is not None
    pair, shown = result.pairs[machine], points.drawn(result.split)
    f = result.machines[machine].decision(view.features_at(view.xy))
    reach = max(2.0, 1.3 * float(np.abs(f[result.members(machine)]).max()))
    scale = [(0, theme.colour(pair[0])), (0.5, "#f3f0f5"), (1, theme.colour(pair[1]))]
    colours = {"colorscale": scale, "cmin": -1.6, "cmax": 1.6}
    corners = values.xs[[0, -1]], values.ys[[0, -1]], np.zeros((2, 2))
    traces = [
        space.surface(
            values.xs, values.ys, values.f.clip(-9 * reach, 9 * reach), "f", "", **colours
        ),
        space.surface(*corners, "The plane f = 0", theme.GREY, opacity=0.4, showlegend=True),
        space.raised(theme.line(values.boundary, "Boundary", width=6), 0.0),
    ]
    for label in np.unique(data.y[result.members(machine)]).tolist():
        xyz = np.column_stack([view.xy, f])[shown & (data.y == label)]
        traces.append(space.points(xyz, label, points.class_title(data, label)))
    ranges = [window[:2], window[2:], (-reach, reach)]
    return {"data": traces, "layout": space.layout((*view.titles, "f"), ranges)}
