"""The flat figures of a lift: the warm-up's film, the data's own view, and a pair of points."""

from typing import Any

import numpy as np

from svm_playground.features.lessons.kernel_trick.figures.marks import crosses, dots
from svm_playground.features.lessons.kernel_trick.lifts import Lifted
from svm_playground.picture import heatmap, points, theme
from svm_playground.picture.lift.stages import Stage, during, levels, moving, since
from svm_playground.picture.lines import segments
from svm_playground.picture.theme import Figure, note


def _layout(model: Lifted, notes: list[dict[str, Any]]) -> dict[str, Any]:
    still = {"automargin": False, "dtick": 1}
    up = theme.axis("x₂", range=(-1.3, 1.3), scaleanchor="x", **still)
    if model.is_line:
        up |= {"title": {"text": ""}, "tickvals": [0], "ticktext": [""], "showgrid": True}
    return theme.layout(
        xaxis=theme.axis("x" if model.is_line else "x₁", range=(-1.5, 1.5), **still),
        yaxis=up,
        margin={"l": 40, "r": 4, "t": 4, "b": 38},
        showlegend=False,
        annotations=notes,
    )


def _corner(text: str) -> dict[str, Any]:
    return note((0.01, 0.99), text, xref="paper", yref="paper", xanchor="left", yanchor="top")


def own_view(model: Lifted) -> Figure:
    """Draw the data's own space, in step with the film. Its boundary is the kernel model's."""
    field, line = model.fields[model.implicit], model.fields[model.flat].boundary
    support = points.ring(model.xy[model.explicit.support_], "Support vectors", 17, 1.6)
    data = [
        heatmap.decision_heatmap(field) | {"showscale": False} | since(Stage.DROP, 0.55),
        theme.line(line, "Straight line", theme.ALERT) | during(Stage.LINE),
        *(trace | since(Stage.DROP) for trace in heatmap.line_traces(field)),
        *dots(model.xy, model.example.y),
        support | since(Stage.MARGINS),
        crosses(model.xy[model.wrong(model.flat)]) | during(Stage.LINE),
        crosses(model.xy[model.wrong(model.implicit)]) | since(Stage.PLANE),
    ]
    return {"data": data, "layout": _layout(model, [_corner("<b>The data's own space</b>")])}


def parabola(model: Lifted) -> Figure:
    """Draw the whole film for points on a line, which are lifted into a plane."""
    axis = np.linspace([-1.4, 0], [1.4, 0], 81)
    low = model.boundary(model.explicit)
    high, plane, y = model.phi(low), model.pane(0, 3), model.example.y
    ticks, up = model.boundary(model.flat), np.array([0, 0.2])
    spot = {"size": 13, "color": theme.ACCENT, "line": {"color": theme.PAPER, "width": 1.5}}
    threads = moving(Stage.DROP, segments(high, high), segments(high, low)) | since(Stage.DROP)
    data = [
        theme.line(axis, "Floor", theme.FAINT),
        theme.line(axis, "Surface", theme.GREY) | moving(Stage.RISE, axis, model.phi(axis)),
        theme.line(segments(ticks - up, ticks + up), "Threshold", theme.ALERT, 3)
        | during(Stage.LINE),
        theme.line(plane, "Plane", theme.ACCENT, 3)
        | moving(Stage.PLANE, model.pane(0, 0), plane)
        | since(Stage.PLANE),
    ]
    notes = []
    for level, text, colour, stage in levels():
        shown = since(stage)
        end = min(model.pane(level, 1.3), key=lambda xy: float(xy[0]))
        notes.append(note(end, text, colour, bgcolor=theme.PAPER, **shown))
        if level:
            margin = theme.line(plane, text, colour, 1.5, dash="5px,4px") | shown
            data.append(margin | moving(Stage.MARGINS, plane, model.pane(level, 3)))
    for label, trace in enumerate(dots(model.xy, y, 12)):
        own = model.xy[y == label]
        data += [
            trace | {"meta": None} | since(Stage.DROP, 0.35),
            trace | moving(Stage.RISE, own, model.phi(own)),
        ]
    support = model.phi(model.xy[model.explicit.support_])
    data += [
        points.ring(support, "Support vectors", 24, 1.8) | since(Stage.MARGINS),
        theme.line(low, "Threads", theme.GREY, 1.5, dash="dot") | threads,
        theme.markers(low, "Boundary", spot | {"color": theme.INK})
        | moving(Stage.DROP, high, low)
        | since(Stage.DROP),
        theme.markers(high, "Cut", spot) | since(Stage.CUT),
    ]
    layout = _layout(model, notes)
    layout["yaxis"] = theme.axis("x²", range=(-0.3, 2), scaleanchor="x", dtick=1, automargin=False)
    return {"data": data, "layout": layout}


def picked(model: Lifted, rows: list[int]) -> Figure:
    """Draw both models' boundaries, one on top of the other, and the two chosen points."""
    explicit, implicit = (model.fields[each].boundary for each in (model.explicit, model.implicit))
    xy = model.xy[rows]
    data = [
        theme.line(explicit, "Linear SVM on the features", theme.ACCENT, 9, opacity=0.4),
        theme.line(implicit, "Kernel SVM on the points", dash="6px,4px"),
        *dots(model.xy, model.example.y, 10),
        points.ring(xy, "Picked", 22, 2.2) | {"showlegend": False},
    ]
    notes = [
        note(at, f"<b><i>{name}</i></b>", yshift=23, bgcolor=theme.PAPER)
        for at, name in zip(xy, "xz", strict=True)
    ]
    layout = _layout(model, notes)
    layout["xaxis"]["automargin"] = True
    return {"data": data, "layout": layout | {"showlegend": True}}
