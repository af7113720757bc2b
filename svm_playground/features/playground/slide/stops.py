"""The values at which a slide's sliders stop, and the picture and numbers at each."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from svm_core.pauses import paced
from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.features.playground import main_picture
from svm_playground.model.advice.diagnosis import doubts
from svm_playground.model.describers import DESCRIBERS, describer_of
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.tasks import TASKS
from svm_playground.model.training import train
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.figure import picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.unfolded import SteadyAxes
from svm_playground.picture.view import View
from svm_playground.server.jobs import TIME_LIMIT
from svm_playground.settings import SPECS, ModelSettings
from svm_playground.ui import controls, data_source, plane_warning, readouts
from svm_playground.workspace.workspace import Workspace

ASPECT = 1.15  # the width over the height of a picture at equal scale
NUS = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9]
HALF_DECADES = [float(f"{digit}e{power}") for power in range(-5, 7) for digit in (1, 3)]
# A slider's stops, by the most values in the table. Many classes count extra. The rest get three.
STOPS = {1000: 7, 20_000: 5}


class SlideControl(NamedTuple):
    name: str
    values: list[float]
    start: int  # the position of the scene's own value

    def for_page(self, task: str) -> dict[str, Any]:
        ends = DESCRIBERS[task].nu_ends if self.name == "nu" else controls.KNOBS[self.name]
        texts = [wording.number(value, 4) for value in self.values]
        return {"label": SPECS[self.name].label, "texts": texts, "start": self.start, "ends": ends}


def sliders(workspace: Workspace) -> list[SlideControl]:
    """Return one for C, or for the ν that stands in for it, and one for γ, as far as they act."""
    settings, split = workspace.state.asked, data_source.edited(workspace)[0]
    task, model = TASKS[settings.data.task], settings.model
    names = [] if task.has_hard_margin(model) else [task.knobs(model)[0]]
    names += ["gamma"] if "gamma" in model.kernel_record.uses else []
    machines = math.comb(len(task.classes(split.data)), 2)
    size = len(split.data) * split.Z.shape[1] * max(machines // 3, 1)
    count = next((stops for most, stops in STOPS.items() if size <= most), 3)
    # With few stops, C takes long strides, because it changes the picture more slowly than γ.
    usual = {"nu": NUS, "gamma": HALF_DECADES, "C": HALF_DECADES[:: len(names) or 1]}
    count = count if len(names) > 1 else 2 * count - 1
    return [_slider(name, getattr(model, name), usual[name], count) for name in names]


def _slider(name: str, value: float, usual: list[float], count: int) -> SlideControl:
    """The scene's own value takes the place of the nearest usual one."""
    allowed = (other for other in usual if SPECS[name].low <= other <= SPECS[name].high)
    others = sorted(allowed, key=lambda other: abs(math.log(other / value)))[1:count]
    values = sorted([value, *others])
    return SlideControl(name, values, values.index(value))


def stops(workspace: Workspace, sliders: list[SlideControl]) -> list[dict[str, Any]]:
    """Train a model at every combination of the sliders' values. The last slider runs fastest."""
    (split, view), asked = data_source.edited(workspace), workspace.state.asked
    workspace, found = workspace.copy(), []  # The page's remembered results stay as they are.
    names = [slider.name for slider in sliders]
    by_machine = defaultdict[int, SteadyAxes](SteadyAxes)  # Each stop may unfold another.
    for values in paced(list(product(*(slider.values for slider in sliders)))):
        settings: ModelSettings = asked.but(**dict(zip(names, values, strict=True))).model
        outcome = train(split, settings, TIME_LIMIT)
        if isinstance(outcome, Fit) and settings == asked.model:  # It was chosen for this f alone.
            outcome = outcome.at_threshold(asked.display.threshold)
        machine = outcome.one_machine(asked.display.pair) if isinstance(outcome, Fit) else 0
        steady_axes = by_machine[machine]
        steady_axes.window = None  # Stops are far apart, and are visited in any order.
        found.append(
            _pictures(workspace, outcome, view, steady_axes) | _words(workspace, outcome, view)
        )
    return found


def _pictures(
    workspace: Workspace, outcome: Fit | Failure, view: View, steady_axes: SteadyAxes
) -> dict[str, CanvasMessage | None]:
    display, marks = replace(workspace.settings.display, unfolded=False), workspace.state.marks
    look, probe = Look(display, marks, ASPECT), main_picture.probe_of(workspace, outcome, view)
    figure = picture(outcome, view, look, probe, plane_warning.differing(workspace, outcome, view))
    flat = CanvasMessage("slide", figure, readouts.summary(outcome), "", is_unfolded=False)
    if isinstance(outcome, Fit) and "space" in figure["layout"]:
        flat = main_picture.with_lift(replace(flat, is_unfolded=None), outcome, look)
        return {"flat": flat, "unfolded": None}
    window = marks.zoom or view.home
    if view.equal_scale:  # The page cannot ask for a wider field, so the axes end where this does.
        window, layout = window.covering(ASPECT), figure["layout"]
        layout["xaxis"] |= {"range": window[:2], "constrain": "domain"}
        layout["yaxis"] |= {"range": window[2:], "constrain": "domain"}
    if isinstance(outcome, Failure):
        return {"flat": flat, "unfolded": None}
    figure, note = unfolded_picture(outcome, view, look, steady_axes)
    if view.equal_scale:
        figure["film"]["window"] = window
    flat = replace(flat, has_model=True)
    return {"flat": flat, "unfolded": replace(flat, figure=figure, hint=note, is_unfolded=True)}


def _words(workspace: Workspace, outcome: Fit | Failure, view: View) -> dict[str, Any]:
    if isinstance(outcome, Failure):
        return {"numbers": [], "warning": outcome.message, "flatNote": ""}
    machine = outcome.shown_machine(workspace.settings.display.pair)
    numbers = describer_of(outcome.split.data).numbers(outcome, machine)
    return {
        "numbers": [[n.label, n.value, n.range, n.note] for n in numbers if not n.is_detail],
        "warning": _warning(outcome),
        "flatNote": " ".join(map(str, plane_warning.on_the_plane(workspace, outcome, view))),
    }


def _warning(fit: Fit) -> str:
    """The app's advice names controls that a slide lacks, but its doubts on a score still hold."""
    if fit.status is not Status.OPTIMAL:
        return "Not converged: this fit has not reached its optimum."
    return doubts(fit)
