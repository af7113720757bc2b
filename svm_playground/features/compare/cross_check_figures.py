"""Two solvers' answers: one over the other, and their difference."""

import numpy as np

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_playground.features.compare.cross_check import Duel
from svm_playground.model.fits.fit import Fit
from svm_playground.picture import heatmap, points, theme, thumbnails
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import NOWHERE, Figure
from svm_playground.picture.view import View

BLUE, RED = 6, 7  # in theme.COLOURS, and unlike those of the first classes
FAINTEST = 0.01  # The colours span at least this, so that rounding does not look like discord.


def figures(duel: Duel, view: View) -> tuple[Figure, Figure]:
    fit, plane = duel.contest.fit, thumbnails.plane(view)
    ours, theirs = (duel.contest.on_plane(answer, plane) for answer in duel.answers)
    lines = [
        theme.line(_line(fit, view, plane, theirs), "scikit-learn", theme.ACCENT, 4, legendrank=2),
        theme.line(_line(fit, view, plane, ours), "Ours", width=1.4, legendrank=1),
    ]
    in_ours, in_theirs = (answer.beta != 0 for answer in duel.answers)
    spots, most = view.xy[duel.contest.positions], thumbnails.MOST_DOTS
    shared = spots[in_ours & in_theirs][: None if len(spots) <= most else 0]
    rings = [
        points.ring(shared, "Support vector", 10, 0.7, theme.GREY),
        points.ring(spots[in_ours & ~in_theirs][:most], "Only ours", 11, 1.1),
        points.ring(spots[in_theirs & ~in_ours][:most], "Only theirs", 11, 1.3, theme.ACCENT),
    ]
    unlisted = {"showlegend": False}
    dots = [trace | unlisted for trace in thumbnails.dots(fit.split, view, size=5.5)]
    layout = thumbnails.layout(view, labelled=True)
    layout["margin"] = {"l": 46, "r": 4, "t": 4, "b": 108, "autoexpand": False}  # so they align
    layout["legend"] |= {"xref": "container", "entrywidth": 0.5, "entrywidthmode": "fraction"}
    overlay = {
        "data": [*dots, *(ring for ring in rings if np.isfinite(ring["x"]).any()), *lines],
        "layout": layout | {"showlegend": True},
    }
    change = ours - theirs
    if view.is_line:
        curve = theme.line(np.c_[plane.xs, change[0]], "Difference")
        upwards = theme.axis("Our f − their f", zeroline=True, automargin=False)
        upwards |= {"zerolinecolor": theme.FAINT, "tickfont": {"size": 10}, "tickformat": ".2~g"}
        return overlay, {"data": [curve], "layout": layout | {"yaxis": upwards}}
    reach = float(np.nanmax(np.abs(change), initial=FAINTEST))
    bar = {"orientation": "h", "thickness": 8, "outlinewidth": 0, "tickfont": {"size": 10}}
    bar |= {"y": 0, "yref": "container", "yanchor": "bottom", "ypad": 16, "nticks": 5}
    scale = [(0, theme.colour(RED, 0.9)), (0.5, theme.colour(RED, 0))]
    scale += [(0.5, theme.colour(BLUE, 0)), (1, theme.colour(BLUE, 0.9))]
    look = {"name": "Difference", "zmin": -reach, "zmax": reach, "colorscale": scale}
    colours = heatmap.values(plane, change) | look | {"colorbar": bar}
    return overlay, {"data": [colours, lines[1] | {"opacity": 0.5}], "layout": layout}


def _line(fit: Fit, view: View, plane: Plane, f: Floats) -> Floats:
    return np.vstack([NOWHERE, painter_of(fit.split.data).lines(fit, view, plane, f)])
