"""The main picture: a model's field, with the points on top."""

from dataclasses import replace
from typing import Any

from svm_core.arrays import Bools, Floats
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.probe import Probe, probe_at_row
from svm_playground.picture import images, layers, points, theme
from svm_playground.picture.look import COARSE, Look, Marks
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.unfolded import SteadyAxes
from svm_playground.picture.unfolding_film import film
from svm_playground.picture.view import View

SHORT_TICKS, MOST_TICKS = 70, 30  # letters that fit side by side along an axis, and names
DOTS_BENEATH_IMAGES = 0.6  # their opacity


def picture(
    outcome: Fit | Failure,
    view: View,
    look: Look,
    probe: Probe | None = None,
    differs: Bools | None = None,
) -> Figure:
    """`differs` marks the rows whose real prediction is not the colour beneath them."""
    if isinstance(outcome, Failure):
        return _framed(_without_model(outcome, view), view, look)
    painter, data = painter_of(outcome.split.data), outcome.split.data
    if surface := painter.surface(outcome, view, look):
        return surface
    if view.is_line:
        view, look = painter.with_second_axis(outcome, view, look)

    shown = points.drawn(outcome.split)
    traces = painter.traces(outcome, view, look, look.plane(outcome, view), shown)
    if differs is not None:
        traces.insert(1, points.frames(view.xy, shown, differs, look.crowd))
    figure = _framed(traces, view, look)
    if probe and look.marks.probe:
        figure["data"] += layers.probe(probe, look.marks.probe, view.xy, data.rows)
        figure["layout"]["annotations"] += layers.probe_labels(probe, view.xy, data.rows)
    figure = _with_images(figure, outcome, view, look, shown)
    return _with_picked_row(figure, outcome, view, look, shown)


def unfolded_picture(
    fit: Fit, view: View, look: Look, steady_axes: SteadyAxes
) -> tuple[Figure, str]:
    """Return the figure, and a line on how to read it."""
    machine, painter = fit.one_machine(look.display.pair), painter_of(fit.split.data)
    look = replace(look, display=replace(look.display, pair=machine, slack=False, regions=False))
    if view.is_line:
        view, look = painter.with_second_axis(fit, view, look)
    end = painter.unfolded(fit, view, machine, steady_axes, look.across)
    plane = end.view.plane(end.view.home, *COARSE)
    colours, *lines = painter.straightened(fit, machine, plane, end.f_at(plane))
    if "colorbar" in colours:  # At full length it would be taken for a second axis.
        colours["colorbar"] |= {"len": 0.55, "y": 1, "yanchor": "top"}
    traces = [colours, *painter.marks(fit, end.view, look, end.shown), *lines]
    caption = view.caption if view.is_whole else "The full model, unfolded"
    caption = caption if look.across is None else ""
    figure = _framed(traces, replace(end.view, caption=caption), Look())
    if fit.split.data.is_real:
        figure["layout"]["annotations"] += layers.end_names(painter.ends(fit, machine))
    figure = _with_images(figure, fit, end.view, replace(look, marks=Marks()), end.shown)
    figure = _with_picked_row(figure, fit, end.view, look, end.shown)
    if look.has_film and not look.is_preview:
        figure["film"] = film(fit, view, end, look)
    return figure, end.note


def main_line(fit: Fit, view: View, look: Look) -> Floats:
    """Return the line to keep when the picture is pinned."""
    plane = replace(look, marks=Marks()).plane(fit, view)
    machine = fit.shown_machine(look.display.pair)
    return painter_of(fit.split.data).main_line(fit, view, plane, machine)


def _with_images(figure: Figure, fit: Fit, view: View, look: Look, shown: Bools) -> Figure:
    """A picture that moves has only its dots."""
    if fit.split.data.pixels and not look.is_preview:
        window = look.marks.zoom or view.home
        figure["layout"]["images"] = images.thumbnails(fit, view.xy, shown, window)
        for trace in figure["data"]:
            if (trace.get("meta") or {}).get("role") == "points":
                trace["opacity"] = DOTS_BENEATH_IMAGES * trace.get("opacity", 1)
        figure["row_images"] = images.sheet(fit.split, shown)
    return figure


def _with_picked_row(figure: Figure, fit: Fit, view: View, look: Look, shown: Bools) -> Figure:
    """Ring the picked row, and link it to those of its strongest support vectors that are drawn."""
    if look.picked is None or not shown[look.picked]:
        return figure
    found = probe_at_row(fit, look.picked, fit.shown_machine(look.display.pair))
    at, spot, rows = shown[found.points], view.xy[look.picked], fit.split.data.rows
    found = replace(
        found, points=found.points[at], weights=found.weights[at], terms=found.terms[at]
    )
    *links, _ = layers.probe(found, (spot[0], spot[1]), view.xy, rows)
    ring = points.ring(spot[None], "Picked", 22, 3, theme.ACCENT) | {"showlegend": False}
    figure["data"] += [*links, ring]
    figure["layout"]["annotations"] += layers.probe_labels(found, view.xy, rows)
    return figure


def _framed(traces: list[Trace], view: View, look: Look) -> Figure:
    """Add axes, a caption and the pinned boundary to some traces."""
    layout = theme.map_layout(view.titles, look.marks.zoom or view.home, view.equal_scale)
    layout, pinned = theme.titled(layout, view.caption), look.marks.pinned
    if view.ticks:
        _name_ticks(layout, view.ticks)
    layout["annotations"] = [layers.pinned_caption(pinned)] if pinned else []
    return {"data": [layers.pinned_line(pinned), *traces] if pinned else traces, "layout": layout}


def _name_ticks(layout: dict[str, Any], names: tuple[str, ...]) -> None:
    """Names that do not fit side by side are turned. Of very many, only some are written."""
    places, longest = range(0, len(names), len(names) // MOST_TICKS + 1), max(map(len, names))
    texts = [theme.literal(names[k]) for k in places]
    layout["xaxis"] |= {"tickvals": list(places), "ticktext": texts}
    if len(texts) * longest > SHORT_TICKS:
        layout["xaxis"] |= {"tickangle": 60, "tickfont": {"size": 11}}
        layout["margin"] |= {"b": layout["margin"]["b"] + 5 * longest}


def _without_model(failure: Failure, view: View) -> list[Trace]:
    split = failure.split
    traces = painter_of(split.data).points(split, view, points.drawn(split))
    if failure.at_fault:
        at_fault = view.xy[list(failure.at_fault)]
        traces.append(points.ring(at_fault, "At fault", 20, 2.5, theme.ALERT))
    return traces
