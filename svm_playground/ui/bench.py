"""A lesson's own points to edit, and sliders that act while they are held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from svm_playground.analysis.history import History
from svm_playground.analysis.split import Split
from svm_playground.analysis.view import View, Window, flat_view
from svm_playground.data.dataset import Dataset
from svm_playground.figures.theme import Figure
from svm_playground.ui import canvas, editing, lesson
from svm_playground.ui.canvas import Op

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
        for op in ops:
            if op.get("row", 1) >= 1:
                editing.apply(history, op, view)
        split = history.drawing.on(base)
        return cls(key, history, base, split, view.showing(split), ops)

    @property
    def is_held(self) -> bool:
        return canvas.is_held(self.key)

    def slider(self, label: str, key: str, stops: Mapping[str, float], start: str) -> float:
        """The value of a slider over labelled stops. Name its key in `show(sliders=...)`."""
        at = st.select_slider(label, list(stops), start, key=key, persist_state="session")
        held = st.session_state.setdefault(f"{self.key}_held", {})
        held |= {op["name"]: op["text"] for op in self.ops if op["op"] == "slide"}
        if not self.is_held:
            held.clear()
        return stops.get(held.get(key, at), stops[at])

    def show(
        self, figure: Figure, summary: str, tools: Sequence[str] = ("move",), **options: Any
    ) -> None:
        actions = editing.actions(self.history, self.split)
        del actions["clear"]
        palette = editing.palette(self.history, self.base, self.split, spare=0)
        usual: dict[str, Any] = {"mostPoints": MOST_POINTS, "height": lesson.HEIGHT}
        options = palette | usual | {"actions": actions} | options
        canvas.show(self.key, figure, summary, tools=tools, **options)
