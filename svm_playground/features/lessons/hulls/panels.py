"""Drag a point or shrink the hulls, and compare the bridge with the SVM."""

import math
from collections.abc import Callable

from streamlit.delta_generator import DeltaGenerator

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.hulls.figures import picture
from svm_playground.features.lessons.hulls.geometry import OVERLAPPING, Bridge, shortest_bridge
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.linear_svm import UNSETTLED, LinearFit, fit
from svm_playground.features.lessons.margin.geometry import ROUNDS, WINDOW
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.model.split import Split
from svm_playground.server.previews import Frame
from svm_playground.ui.choices import Slider
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

WHOLE = LessonCanvas("hulls", ROUNDS[0], WINDOW)
SHRUNK = LessonCanvas("shrunk_hulls", OVERLAPPING, WINDOW)
# With ten points in a class, the lowest cap gives them equal shares.
CAPS = Scale([step / 100 for step in (*range(10, 50), *range(50, 101, 5))], "{:.0%}".format)
CAP = Slider("The cap on each point's share", Choice("share_cap", 0.25), CAPS)
NUMBERS, REMARK = "figures_hulls", "remark_hulls"


def whole() -> DeltaGenerator:
    labels = "Bridge length", "SVM's width, 2/‖w‖", "Support vectors"
    return _show(WHOLE, _whole_frame, labels, "Drag a point, and push one hull into the other.")


def shrunk() -> DeltaGenerator:
    labels = "Bridge length", "Matching C", "Support vectors"
    return _show(SHRUNK, _shrunk_frame, labels, "Move the cap, or drag any point.", CAP)


def _show(
    area: LessonCanvas,
    draw: Callable[[Workspace], Frame],
    labels: tuple[str, ...],
    hint: str,
    slider: Slider | None = None,
) -> DeltaGenerator:
    frame = area.take_in(draw)
    figure, notes = lesson.figure_and_notes()
    with notes:
        if slider:
            slider.show(area.key, area.sketch)
        numbers(frame, NUMBERS, labels)
        words = remark(frame, REMARK)
    with figure:
        area.show(frame, f"The convex hulls of two classes. {words}", hint)
    return notes


def _whole_frame(workspace: Workspace) -> Frame:
    split = WHOLE.split(workspace)
    bridge = shortest_bridge(split.data)
    found = _fit(split, math.inf) if bridge and bridge.has_gap else None
    if found:
        width = _length(found.line.width)
        words = (
            "**The bridge is as long as the margin is wide.** "
            "The SVM's boundary cuts it in half, at right angles."
        )
    else:
        width, words = "–", _why_no_line(bridge, "No hard margin exists. Move a point, or undo.")
    texts = {NUMBERS: _numbers(bridge, width, found), REMARK: [words]}
    return Frame({WHOLE.key: picture(split, 1, bridge, found)}, texts)


def _shrunk_frame(workspace: Workspace) -> Frame:
    split, cap = SHRUNK.split(workspace), CAP.value(workspace)
    bridge = shortest_bridge(split.data, cap)
    found = _fit(split, bridge.C) if bridge and bridge.has_gap else None
    if found:
        C = wording.number(found.C)
        words = (
            f"**The hulls are apart.** The SVM trained with C = {C} has its boundary at right "
            "angles to the bridge."
        )
    else:
        remedy = "Lower the cap to shrink them." if cap > CAPS.stops[0] else "Move a point."
        C, words = "–", _why_no_line(bridge, remedy)
    texts = {NUMBERS: _numbers(bridge, C, found), REMARK: [words]}
    return Frame({SHRUNK.key: picture(split, cap, bridge, found)}, texts)


def _fit(split: Split, C: float) -> LinearFit | None:
    found = fit(split, C)
    return found if isinstance(found, LinearFit) else None


def _numbers(bridge: Bridge | None, middle: str, found: LinearFit | None) -> list[str]:
    length = _length(bridge.length if bridge.has_gap else 0) if bridge else "–"
    return [length, middle, str(len(found.support)) if found else "–"]


def _length(value: float) -> str:
    """Write a length. A very short one gets more places, so that it does not read as 0."""
    return decimal(value, 4 if 0 < value < 0.01 else 2)


def _why_no_line(bridge: Bridge | None, remedy: str) -> str:
    if bridge is None:
        return "No bridge was found for these points. Press Undo."
    if bridge.has_gap:
        return UNSETTLED
    return f"**The hulls touch or overlap:** the spot ringed in red lies in both. {remedy}"
