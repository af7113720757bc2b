"""The main picture: a model's field, with the points on top."""

from dataclasses import dataclass, replace
from dataclasses import field as default

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_core.plane import Plane
from svm_playground.data.dataset import CLASSIFY
from svm_playground.model import roles as role
from svm_playground.model.fit import Classification, Failure, Fit, Outliers, Regression
from svm_playground.model.probe import Probe
from svm_playground.picture import curve, heatmap, layers, points, theme
from svm_playground.picture.field import Field, field
from svm_playground.picture.landscape import landscape
from svm_playground.picture.tasks import old as tasks
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.view import View, Window
from svm_playground.settings import DisplaySettings
from svm_playground.workspace.scene import Marks

# The field's columns and rows: for sharp detail, and for a gentle curve or while something is held.
FINE, COARSE = (421, 361), (161, 137)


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
    outcome: Fit | Failure,
    view: View,
    look: Look,
    probe: Probe | None = None,
    differs: Bools | None = None,
) -> Figure:
    """`differs` marks the rows whose real prediction is not the colour beneath them."""
    if isinstance(outcome, Failure):
        return _framed(_without_model(outcome, view), view, look)
    machine = outcome.shown_machine(look.display.pair)
    if isinstance(outcome, Classification) and look.display.surface and not view.is_line:
        return landscape(outcome, view, look.marks.zoom or view.home, machine or 0)
    if view.is_line and not isinstance(outcome, Regression):
        view, look = _with_f_upwards(outcome, view, machine), replace(look, marks=Marks())

    plane = view.plane(look.window(view), *_resolution(outcome, view, look))
    rows, shown = outcome.split.data.rows, points.drawn(outcome.split)
    if isinstance(outcome, Classification):
        traces = _classes(outcome, view, look, plane, shown)
    else:
        traces = _without_classes(outcome, view, look, plane, shown)
    if differs is not None:
        traces.insert(1, points.frames(view.xy[shown & differs], int(shown.sum())))
    figure = _framed(traces, view, look)
    if probe and look.marks.probe:
        figure["data"] += layers.probe(probe, look.marks.probe, view.xy, rows)
        figure["layout"]["annotations"] += layers.probe_labels(probe, view.xy, rows)
    return figure


def main_line(fit: Fit, view: View, look: Look) -> Floats:
    """The line to keep when the picture is pinned."""
    window = replace(look, marks=Marks()).window(view)
    plane = view.plane(window, *_resolution(fit, view, look))
    if isinstance(fit, Classification):
        return field(fit, plane, fit.shown_machine(look.display.pair)).boundary
    return tasks.main_line(fit, view, plane)


def _classes(
    result: Classification, view: View, look: Look, plane: Plane, shown: Bools
) -> list[Trace]:
    split, display, machine = result.split, look.display, result.shown_machine(look.display.pair)
    values, roles = field(result, plane, machine), role.roles(result, machine)
    lines = curve.curves(result, plane, machine) if view.is_line else heatmap.line_traces(values)
    traces = [_colours(result, values, machine, display)]
    if display.slack and machine is not None and view.is_whole and not view.is_line:
        traces.append(layers.slack(values, view, roles, split.data.y == result.pairs[machine][1]))
    if not look.held:
        hover = points.hover_texts(split, shown, result, roles)
        traces += points.class_traces(split, view.xy, shown, hover, roles.role == role.BYSTANDER)
    return traces + points.role_traces(result, roles, view.xy, shown, display.alpha) + lines


def _without_classes(fit: Fit, view: View, look: Look, plane: Plane, shown: Bools) -> list[Trace]:
    if isinstance(fit, Outliers):
        traces = tasks.territory(fit, view, plane)
    else:
        assert isinstance(fit, Regression)
        slack = look.display.slack
        traces = tasks.tube(fit, view, plane, slack) if view.is_line else tasks.relief(fit, plane)
    if not look.held:
        traces += tasks.dots(fit.split, view, shown, fit)
    return traces + tasks.rings(fit, view, shown, look.display.alpha)


def _with_f_upwards(fit: Fit, view: View, machine: int | None) -> View:
    if machine is None and isinstance(fit, Classification):
        heights = role.roles(fit).margin
    else:
        heights = fit.machines[machine or 0].decision(fit.split.Z)
    home = curve.tall_enough(view.home, heights)
    return replace(view, xy=np.column_stack([view.xy[:, 0], heights]), home=home)


def _framed(traces: list[Trace], view: View, look: Look) -> Figure:
    """With axes, a caption and the pinned boundary."""
    layout = theme.map_layout(view.titles, look.marks.zoom or view.home, view.equal_scale)
    layout, ghost = theme.titled(layout, view.caption), look.marks.ghost
    layout["annotations"] = [layers.ghost_caption(ghost)] if ghost else []
    return {"data": [layers.ghost(ghost), *traces] if ghost else traces, "layout": layout}


def _resolution(result: Fit, view: View, look: Look) -> tuple[int, int]:
    if view.is_line:
        return FINE[0], 7
    has_shortcut = result.settings.kernel in ("linear", "poly", "rbf")
    is_costly = not has_shortcut and len(result.support) * result.split.Z.shape[1] > 4000
    if look.held or is_costly:
        return COARSE
    model, is_one_f = result.settings, len(result.machines) == 1 and not look.display.regions
    is_gentle = model.kernel == "linear" or (model.kernel == "rbf" and model.gamma <= 5)
    return COARSE if is_gentle and is_one_f and view.equal_scale and not look.marks.zoom else FINE


def _colours(
    result: Classification, values: Field, machine: int | None, display: DisplaySettings
) -> Trace:
    if machine is None or display.regions:
        return heatmap.region_heatmap(values, len(result.split.data.classes))
    return heatmap.decision_heatmap(values, result.pairs[machine])


def _without_model(failure: Failure, view: View) -> list[Trace]:
    split, shown = failure.split, points.drawn(failure.split)
    if split.data.task != CLASSIFY:
        return tasks.dots(split, view, shown, None)
    hover = points.hover_texts(split, shown, None, None)
    traces = points.class_traces(split, view.xy, shown, hover)
    if failure.at_fault:
        traces.append(
            points.ring(view.xy[list(failure.at_fault)], "At fault", 20, 2.5, theme.ALERT)
        )
    return traces
