"""The main picture: a model's field, with the points on top."""

from dataclasses import dataclass, replace
from dataclasses import field as default

import numpy as np

from svm_core.arrays import Bools
from svm_playground.analysis import roles as role
from svm_playground.analysis.experiment import Failure, Outcome, Result
from svm_playground.analysis.field import Field, field
from svm_playground.analysis.probe import Probe
from svm_playground.analysis.scene import Marks
from svm_playground.analysis.view import View, Window
from svm_playground.figures import curve, heatmap, layers, points, theme
from svm_playground.figures.landscape import landscape
from svm_playground.figures.theme import Figure, Trace
from svm_playground.settings import DisplaySettings

FINE, COARSE = (421, 361), (169, 145)  # the field's columns and rows, at rest and while held


@dataclass(frozen=True)
class Look:
    """How a model is to be drawn."""

    display: DisplaySettings = default(default_factory=DisplaySettings)
    marks: Marks = default(default_factory=Marks)
    aspect: float = 1.15  # the plot's width over its height, in the visitor's browser
    held: bool = False  # While something is held, the browser keeps the points that it has.

    def window(self, view: View) -> Window:
        """All that can be seen. At equal scale, the plot's shape reveals more than was asked."""
        wanted = self.marks.zoom or view.home
        return wanted.covering(self.aspect).widened(0.05, 0.05) if view.equal_scale else wanted


def picture(
    outcome: Outcome,
    view: View,
    look: Look,
    probe: Probe | None = None,
    differs: Bools | None = None,
) -> Figure:
    """`differs` marks the rows whose real prediction is not the colour beneath them."""
    if isinstance(outcome, Failure):
        return _framed(_without_model(outcome, view), view, look)
    split, display = outcome.split, look.display
    machine = outcome.shown_machine(display.pair)
    if display.surface and not view.is_line:
        return landscape(outcome, view, look.marks.zoom or view.home, machine or 0)

    roles, shown = role.roles(outcome, machine), points.drawn(split)
    if view.is_line:
        heights = roles.margin if machine is None else roles.f
        home = curve.tall_enough(view.home, heights)
        view = replace(view, xy=np.column_stack([view.xy[:, 0], heights]), home=home)
        look = replace(look, marks=Marks())
    plane = view.plane(look.window(view), *_resolution(outcome, view, look))
    values = field(outcome, plane, machine)
    traces = [_colours(outcome, values, machine, display)]
    traces += curve.curves(outcome, plane, machine) if view.is_line else heatmap.line_traces(values)
    if display.slack and machine is not None and view.is_whole and not view.is_line:
        traces.append(layers.slack(values, view, roles, split.data.y == outcome.pairs[machine][1]))
    if not look.held:
        hover = points.hover_texts(split, shown, outcome, roles)
        traces += points.class_traces(split, view.xy, shown, hover, roles.role == role.BYSTANDER)
    traces += points.role_traces(outcome, roles, view.xy, shown, display.alpha)
    if differs is not None:
        traces.append(points.squares(view.xy[shown & differs], int(shown.sum())))
    figure = _framed(traces, view, look)
    if probe and look.marks.probe:
        figure["data"] += layers.probe(probe, look.marks.probe, view.xy, split.data.rows)
        figure["layout"]["annotations"] += layers.probe_labels(probe, view.xy, split.data.rows)
    return figure


def _framed(traces: list[Trace], view: View, look: Look) -> Figure:
    """With axes, a caption and the pinned boundary."""
    layout = theme.map_layout(view.titles, look.marks.zoom or view.home, view.equal_scale)
    layout, ghost = theme.titled(layout, view.caption), look.marks.ghost
    layout["annotations"] = [layers.ghost_caption(ghost)] if ghost else []
    return {"data": [layers.ghost(ghost), *traces] if ghost else traces, "layout": layout}


def _resolution(result: Result, view: View, look: Look) -> tuple[int, int]:
    if view.is_line:
        return FINE[0], 7
    has_shortcut = result.settings.kernel in ("linear", "poly", "rbf")
    is_costly = not has_shortcut and result.model.support_vectors_.size > 4000
    return COARSE if look.held or is_costly else FINE


def _colours(result: Result, values: Field, machine: int | None, display: DisplaySettings) -> Trace:
    if machine is None or display.regions:
        return heatmap.region_heatmap(values, len(result.split.data.classes))
    return heatmap.decision_heatmap(values, result.pairs[machine])


def _without_model(failure: Failure, view: View) -> list[Trace]:
    split, shown = failure.split, points.drawn(failure.split)
    hover = points.hover_texts(split, shown, None, None)
    traces = points.class_traces(split, view.xy, shown, hover)
    if failure.at_fault:
        traces.append(
            points.ring(view.xy[list(failure.at_fault)], "At fault", 20, 2.5, theme.ALERT)
        )
    return traces
