"""The charts of cost, of the Gram matrix and of the RBF kernel."""

from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons.kernel_trick import cost, rbf
from svm_playground.features.lessons.kernel_trick.figures.marks import dots
from svm_playground.features.lessons.kernel_trick.gram import Gram
from svm_playground.picture import points, space, theme
from svm_playground.picture.theme import Figure, Trace, note


def multiplications(dimensions: int, degree: int) -> Figure:
    """Draw the multiplications against the degree, with the other dimensions faint behind."""
    data, notes = [], []
    for each in cost.DIMENSIONS:
        table = np.array([(p, *cost.count(each, p)) for p in cost.DEGREES], dtype=float)
        is_chosen = each == dimensions
        look: dict[str, Any] = {"width": 3} if is_chosen else {"width": 1, "opacity": 0.35}
        routes = (("Explicit features", theme.ALERT), ("Kernel", theme.ACCENT))
        for column, (name, colour) in enumerate(routes, 1):
            xy = table[:, [0, column]]
            data.append(theme.line(xy, name, colour, showlegend=is_chosen, **look))
            if is_chosen:
                spot = {"color": colour, "size": 12}
                data.append(theme.markers(xy[[degree - 1]], name, spot, showlegend=False))
        end, ink = (table[-1, 0], np.log10(table[-1, 1])), theme.INK if is_chosen else theme.GREY
        notes.append(note(end, f"d = {each}", ink, xanchor="left", xshift=6))
    up = theme.axis("Multiplications for one pair", type="log", range=(0, 23.5), showgrid=True)
    layout = theme.layout(
        xaxis=theme.axis("Degree p", range=(0.8, 11.7), tickvals=list(cost.DEGREES)),
        yaxis=up | {"dtick": 3, "exponentformat": "power"},
        annotations=notes,
    )
    return {"data": data, "layout": layout}


def matrix(gram: Gram) -> Figure:
    size, first, limit = len(gram.y), int((gram.y == 0).sum()), float(np.abs(gram.K).max()) or 1
    cells = {"type": "heatmap", "name": "K", "z": gram.K, "x0": 0.5, "y0": 0.5}
    cells |= {"zmin": -limit, "zmax": limit, "hovertemplate": "K = %{z:.3f}<extra></extra>"}
    cells["colorscale"] = [(0, theme.ALERT), (0.5, "#f2f2f5"), (1, "#08707f")]
    cells["colorbar"] = {"thickness": 10, "outlinewidth": 0, "len": 0.8}
    borders = np.array([[first, 0], [first, size], [np.nan, np.nan], [0, first], [size, first]])
    classes = {"tickvals": [first / 2, (first + size) / 2], "ticktext": ["Class A", "Class B"]}
    layout = theme.layout(
        xaxis=theme.axis("", range=(0, size), constrain="domain", **classes),
        yaxis=theme.axis("", range=(size, 0), constrain="domain", scaleanchor="x", **classes),
        margin={"l": 24, "r": 62, "t": 8, "b": 44, "autoexpand": False},
        showlegend=False,
    )
    layout["yaxis"]["tickangle"] = -90
    return {"data": [cells, theme.line(borders, "Classes", theme.GREY, 1.5)], "layout": layout}


def spectrum(gram: Gram) -> Figure:
    values = gram.eigenvalues
    xy = np.column_stack([np.arange(1, len(values) + 1), values])
    data = []
    for at, colour in ((values > 0, theme.ACCENT), (values < 0, theme.ALERT)):
        bars = {"type": "bar", "x": xy[at, 0], "y": values[at], "width": 0.8, "hoverinfo": "y"}
        data.append(bars | {"marker": {"color": colour, "line": {"width": 0}}})
        data.append(theme.markers(xy[at], "Eigenvalues", {"color": colour, "size": 5}))
    words = f"{values[-1]:.2f}".replace("-", "−")
    lowest = note(xy[-1], words, theme.ALERT, xanchor="right", xshift=-6)
    layout = theme.layout(
        xaxis=theme.axis("Eigenvalues, largest first", range=(-2, len(values) + 3)),
        yaxis=theme.axis("", zeroline=True, zerolinecolor=theme.FAINT),
        annotations=[lowest] if gram.negative else [],
        showlegend=False,
    )
    return {"data": data, "layout": layout}


def _curve(heights: Floats, name: str, colour: str, width: float, **options: Any) -> Trace:
    return theme.line(np.column_stack([rbf.AXIS, heights]), name, colour, width, **options)


def _along_x(data: list[Trace], title: str, low: float, high: float) -> Figure:
    up = theme.axis(title, range=(low, high), zeroline=True, zerolinecolor=theme.GREY)
    return {"data": data, "layout": theme.layout(xaxis=theme.axis("x", range=(-3, 3)), yaxis=up)}


def bumps(model: rbf.Bumps, sigma: float) -> Figure:
    data, xy = [], np.column_stack([rbf.POINTS, 0 * rbf.POINTS])
    for label, bump in zip(rbf.LABELS[model.support], model.each, strict=True):
        fill = {"fill": "tozeroy", "fillcolor": theme.colour(label, 0.1), "showlegend": False}
        data.append(_curve(bump, "Bump", theme.colour(label, 0.7), 1.2, **fill))
    data += [_curve(model.f, "f: the bumps added up, plus b", theme.INK, 3)]
    data += [*dots(xy, rbf.LABELS, 10), points.ring(xy[model.support], "Support vectors", 19, 1.4)]
    tallest = np.abs(model.each).max(axis=1).argmax()
    centre = rbf.POINTS[model.support[tallest]]
    edge = centre - np.sign(centre) * sigma
    height = np.interp(edge, rbf.AXIS, model.each[tallest])
    data.append(theme.line(np.array([[centre, height], [edge, height]]), "σ", theme.ACCENT, 4))
    needed = 1.1 * float(np.abs(model.each).max())
    reach = next(
        (size for size in (2, 4, 7) if size >= needed), 11
    )  # Few sizes keep the axis calm.
    return _along_x(data, "f", -reach, reach)


def series(sums: rbf.Series) -> Figure:
    data = [_curve(sums.exact, "K(x, 1)", theme.ACCENT, 9, opacity=0.4)]
    for k, term in enumerate(sums.terms):
        data.append(_curve(term, "One feature's term", theme.GREY, 1, showlegend=k == 0))
    return _along_x([*data, _curve(sums.total, "Their sum", theme.INK, 2.5)], "K", -0.4, 1.1)


def shadow(cast: rbf.Shadow) -> Figure:
    data = [space.points(cast.xyz[cast.y == k], k, f"Class {'AB'[k]}", 9) for k in (0, 1)]
    corners = 0.9 * np.array([[[-1, -1, 0], [1, -1, 0]], [[-1, 1, 0], [1, 1, 0]]])
    data += [space.mesh(corners, "Plane", opacity=0.25), space.key("Boundary, f = 0", theme.ACCENT)]
    box = [(-0.9, 0.9), (-0.9, 0.9), (-0.63, 0.63)]
    figure = space.boxed(data, ("", "", "along w"), box, angles=(-20.0, 11.0))
    title = f"A projection to 3-D, which keeps {cast.share:.0%} of the variance"
    return figure | {"layout": theme.titled(figure["layout"], title)}
