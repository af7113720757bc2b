"""Points that can be edited on a canvas: what its tools and buttons do to a drawing."""

from typing import Any

import numpy as np

from svm_playground.data.dataset import CLASSIFY, REGRESS
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.tasks import old as tasks
from svm_playground.picture.view import View
from svm_playground.ui import text
from svm_playground.ui.canvas import Op
from svm_playground.workspace.drawing import MOST_POINTS, Drawing, Point, class_choices
from svm_playground.workspace.history import History


def tools(edited: Split) -> list[str]:
    return ["move", "add", "brush", "erase", *["flip"] * (edited.data.task == CLASSIFY)]


def valued(op: Op, history: History, base: Split) -> Op:
    """Where no axis shows the target, a moved point keeps its value and a new one takes a level."""
    if op["op"] not in ("put", "move") or base.data.task != REGRESS or base.data.is_curve:
        return op
    data = history.drawing.on(base).data
    if op["op"] == "move" and op["row"] in data.rows:
        return op | {"label": 0, "value": float(data.values[data.rows == op["row"]][0])}
    return op | {"label": 0, "value": tasks.levels(base)[op["label"]][0]}


def apply(history: History, op: Op, view: View) -> None:
    """Carry out an operation if it is an edit. `view` turns the picture's units into the data's."""
    drawing = history.drawing
    match op["op"]:
        case "put" | "move":
            x, y = view.rounded(view.to_data(np.array(op["at"], dtype=float))).tolist()
            point = Point(x, y, op["label"], op.get("value", 0.0))
            history.edit(drawing.put({op["row"]: point}), op.get("gesture"))
        case "erase":
            history.edit(drawing.erase(op["rows"]), op.get("gesture"))
        case "clear":
            history.edit(Drawing(cleared=True))
        case "reset":
            history.edit(Drawing())
        case "undo":
            history.undo()
        case "redo":
            history.redo()


def actions(history: History, edited: Split) -> dict[str, bool]:
    """The buttons, and whether each has anything to do."""
    return {
        "undo": bool(history.past),
        "redo": bool(history.future),
        "clear": len(edited.data) > 0,
        "reset": bool(history.drawing),
    }


def palette(history: History, base: Split, edited: Split, spare: int = 1) -> dict[str, Any]:
    """What the canvas needs in order to add and flip points."""
    data = edited.data
    choices = [
        {"name": points.class_name(data, name), "colour": theme.colour(label)}
        for label, name in enumerate(class_choices(data, spare))
    ]
    if data.task == REGRESS and not data.is_curve:
        choices = [
            {"name": f"{data.label} = {value:g}", "colour": colour, "glyph": "●"}
            | {"caption": text.number(value)}
            for value, colour in tasks.levels(base)
        ]
    return {
        "classes": choices,
        "usedClasses": len(edited.data.classes),
        "nextRow": history.drawing.next_row(base.data),
        "mostPoints": MOST_POINTS,
    }
