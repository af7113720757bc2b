"""Points that can be edited on a canvas: what its tools and buttons do to a drawing."""

from typing import Any

import numpy as np

from svm_playground.analysis.drawing import MOST_POINTS, Drawing, Point, class_choices
from svm_playground.analysis.history import History
from svm_playground.analysis.split import Split
from svm_playground.analysis.view import View
from svm_playground.figures import points, theme
from svm_playground.ui.canvas import Op

TOOLS = ("move", "add", "brush", "erase", "flip")


def apply(history: History, op: Op, view: View) -> None:
    """Carry out an operation if it is an edit. `view` turns the picture's units into the data's."""
    drawing = history.drawing
    match op["op"]:
        case "put" | "move":
            x, y = view.rounded(view.to_data(np.array(op["at"], dtype=float))).tolist()
            history.edit(drawing.put({op["row"]: Point(x, y, op["label"])}), op.get("gesture"))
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
    names = class_choices(edited.data, spare)
    return {
        "classes": [
            {"name": points.class_name(edited.data, name), "colour": theme.colour(label)}
            for label, name in enumerate(names)
        ],
        "usedClasses": len(edited.data.classes),
        "nextRow": history.drawing.next_row(base.data),
        "mostPoints": MOST_POINTS,
    }
