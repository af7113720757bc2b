"""A lesson's own points to edit, and sliders that act while they are held."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons import lesson
from svm_playground.model.split import Split
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import flat_view
from svm_playground.ui import canvas, choices, editing, session
from svm_playground.workspace.actions import Action, Redo, Undo
from svm_playground.workspace.inputs import Op
from svm_playground.workspace.window import Window

MOST_POINTS = 150

# From a handle's row, which is below 1, and the spot that it was dragged to.
HandleAction = Callable[[int, list[float]], Action]


@dataclass(frozen=True)
class LessonCanvas:
    """Two classes in the plane, with no scaling and no test set. Use it inside a fragment."""

    key: str
    sketch: str  # the name of its edits in the workspace
    base: Split
    split: Split  # with the edits

    @classmethod
    def of(
        cls, key: str, data: Dataset, window: Window, on_handle: HandleAction | None = None
    ) -> "LessonCanvas":
        """Take in what was done on the canvas `key`."""
        workspace, sketch = session.workspace(), f"{key}_{data.fingerprint[:8]}"
        base = Split.of(data, np.zeros(len(data), dtype=bool), standardise=False)
        view = replace(flat_view(base), home=window)

        def action_for(op: Op) -> Action | None:
            if op["op"] in ("undo", "redo"):
                return Undo(sketch) if op["op"] == "undo" else Redo(sketch)
            if op.get("row", 1) < 1:
                return on_handle(op["row"], op["at"]) if on_handle else None
            on = op.get("subject", sketch)
            edit = editing.edit_for(op, on, workspace.sketch(on).now, base, view)
            return edit and replace(edit, is_sketch=True)

        canvas.receive(key, action_for)
        return cls(key, sketch, base, workspace.sketch(sketch).now.on(base))

    def slider(self, label: str, name: str, stops: Mapping[str, float], start: str) -> float:
        """The value of a slider over labelled stops. Give its name to `show(sliders=...)`."""
        return self._held(name, stops, choices.slider(label, name, list(stops), start))

    def mirror(
        self,
        label: str,
        name: str,
        stops: Mapping[str, float],
        value: float,
        action_for: Callable[[float], Action],
    ) -> float | None:
        """A slider for a value that a handle also sets. Gives its value while it is held."""
        at = nearest(stops, value)
        tied = session.bound(name, at, lambda new: action_for(stops[new]))
        st.select_slider(label, list(stops), at, **tied)
        held = self._held(name, stops, at)
        return None if held == stops[at] else held

    def show(
        self, figure: Figure, summary: str, tools: Sequence[str] = ("move",), **options: Any
    ) -> None:
        history = session.workspace().sketch(self.sketch)
        buttons = {
            "undo": bool(history.past),
            "redo": bool(history.future),
            "reset": bool(history.now),
        }
        usual: dict[str, Any] = {
            "mostPoints": MOST_POINTS,
            "height": lesson.HEIGHT,
            "actions": buttons,
        }
        options = editing.palette(history.now, self.base, self.split, spare=0) | usual | options
        canvas.show(self.key, figure, summary, tools=tools, subject=self.sketch, **options)

    def _held(self, name: str, stops: Mapping[str, float], at: str) -> float:
        thumb, label = canvas.inbox(self.key).thumb or (None, at)
        return stops.get(label if thumb == name else at, stops[at])


def nearest(stops: Mapping[str, float], value: float) -> str:
    return min(stops, key=lambda label: abs(stops[label] - value))
