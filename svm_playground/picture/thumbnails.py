"""Small pictures of several models. Axes and colours depend on the data alone, so all match."""

from dataclasses import replace

from svm_core.plane import Plane
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.look import COARSE
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.view import View, window_around

MOST_DOTS = 500


def framed(split: Split, view: View, aspect: float) -> View:
    """Return the view with a window that lies close round the points."""
    if view.is_line:
        view = painter_of(split.data).in_strips(split, view)
    window = window_around(view.xy)
    return replace(view, home=window.covering(aspect) if view.equal_scale else window)


def plane(view: View) -> Plane:
    return view.plane(view.home, COARSE[0], 7 if view.is_line else COARSE[1])


def dots(split: Split, view: View, size: float) -> list[Trace]:
    """Draw solid training points and hollow test points: a sample, if there are many."""
    traces = painter_of(split.data).points(split, view, points.drawn(split, MOST_DOTS))
    for trace in traces:
        marker = trace["marker"]
        marker |= {"size": size, "line": marker["line"] | {"width": 0.6 * marker["line"]["width"]}}
    return traces


def layout(view: View, labelled: bool) -> Figure:
    """The axes show exactly the view's window, whatever the shape of their box."""
    look = {"constrain": "domain", "tickfont": {"size": 10}, "nticks": 6, "automargin": False}
    look |= {} if labelled else {"ticks": "", "showticklabels": False}
    square = {"scaleanchor": "x"} if view.equal_scale else {}
    across, up = (theme.literal(title) if labelled else "" for title in view.titles)
    return theme.layout(
        font={"color": theme.INK, "size": 12},
        margin={"l": 1, "r": 1, "t": 1, "b": 1},
        showlegend=False,
        xaxis=theme.axis(across, range=view.home[:2], **look),
        yaxis=theme.axis(up, range=view.home[2:], **look | square),
    )


def thumbnail(outcome: Fit | Failure, view: View) -> Figure:
    painter = painter_of(outcome.split.data)
    model = [] if isinstance(outcome, Failure) else painter.thumbnail(outcome, view, plane(view))
    return with_dots(model, outcome.split, view)


def with_dots(model: list[Trace], split: Split, view: View) -> Figure:
    """Make a thumbnail from a model's colours and lines, and the points."""
    for trace in model:
        if trace["type"] == "heatmap":
            trace["showscale"] = False
        else:
            trace["line"]["width"] *= 0.7
    traces = [*dots(split, view, size=4.5), *model]
    return {"data": traces, "layout": layout(view, labelled=False)}
