"""A lesson's own points to edit, and sliders that act while they are held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons import lesson
from svm_playground.model.split import Split
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View, Window, flat_view
from svm_playground.ui import canvas, editing
from svm_playground.ui.canvas import Op
from svm_playground.workspace.history import History

MOST_POINTS = 150


@dataclass(frozen=True)
class Bench:
    """Two classes in the plane, with no scaling and no test set. Use it inside a fragment."""

    key: str
    history: History
    base: Split
    split: Split  # with the edits
    view: View
    ops: list[Op]  # all that the visitor has just done

    @classmethod
    def of(cls, key: str, data: Dataset, window: Window) -> "Bench":
        """Take in the edits made on the canvas `key`. A row below 1 is a handle, not a point."""
        history = st.session_state.setdefault(f"{key}_{data.fingerprint}", History())
        base = Split.of(data, np.zeros(len(data), dtype=bool), standardise=False)
        view, ops = replace(flat_view(base), home=window), canvas.receive(key)
        return cls(key, history, base, base, view, ops).after(*ops)

    def after(self, *ops: Op) -> "Bench":
        """Carry out edits, which may also come from a page's own buttons."""
        for op in ops:
            if op["op"] == "erase":
                rows = [row for row in op["rows"] if row >= 1]
                editing.apply(self.history, op | {"rows": rows}, self.view)
            elif op.get("row", 1) >= 1:
                editing.apply(self.history, op, self.view)
        split = self.history.drawing.on(self.base)
        return replace(self, split=split, view=self.view.showing(split))

    @property
    def is_held(self) -> bool:
        return canvas.is_held(self.key)

    @property
    def handles(self) -> dict[int, list[float]]:
        """Where each handle has just been dragged to, by its row."""
        return {op["row"]: op["at"] for op in self.ops if op["op"] == "move" and op["row"] < 1}

    def slider(self, label: str, key: str, stops: Mapping[str, float], start: str) -> float:
        """The value of a slider over labelled stops. Name its key in `show(sliders=...)`.

        The widget reports a while after its release, so the last stop seen holds until then.
        """
        at = st.select_slider(label, list(stops), start, key=key, persist_state="session")
        reported, latest = st.session_state.get(f"{key}_seen", (at, at))
        latest = latest if at == reported else at
        for op in self.ops:
            if op["op"] == "slide" and op["name"] == key and op["text"] in stops:
                latest = op["text"]
        st.session_state[f"{key}_seen"] = at, latest
        return stops.get(latest, stops[at])

    def set_slider(self, key: str, stops: Mapping[str, float], value: float) -> None:
        """Move a slider to the stop nearest to `value`, before it is drawn."""
        at = min(stops, key=lambda label: abs(stops[label] - value))
        st.session_state[key], st.session_state[f"{key}_seen"] = at, (at, at)

    def show(
        self, figure: Figure, summary: str, tools: Sequence[str] = ("move",), **options: Any
    ) -> None:
        actions = editing.actions(self.history, self.split)
        del actions["clear"]
        palette = editing.palette(self.history, self.base, self.split, spare=0)
        usual: dict[str, Any] = {"mostPoints": MOST_POINTS, "height": lesson.HEIGHT}
        options = palette | usual | {"actions": actions} | options
        canvas.show(self.key, figure, summary, tools=tools, **options)
