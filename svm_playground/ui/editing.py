"""Points that can be edited on a canvas: what its tools and buttons do to a drawing."""

import numpy as np

from svm_playground.model.split import Split
from svm_playground.picture.canvas_message import Palette
from svm_playground.picture.points import MOST_POINTS
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.view import View
from svm_playground.workspace.actions import Edit
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.drawing import Drawing, Point


def edit_for(op: Op, on: str, drawing: Drawing, unedited: Split, view: View) -> Edit | None:
    """Return the edit that an operation stands for.

    `view` turns the picture's units into the data's.
    """
    match op["op"]:
        case "put" | "move":
            moved = [(op["row"], *op["at"], op["label"])] if op["op"] == "move" else []
            rows, *xy, labels = zip(*(moved or op["points"]), strict=True)
            spots = view.rounded(view.to_data(np.array(xy, dtype=float).T)).tolist()
            points = [Point(x, y, label) for (x, y), label in zip(spots, labels, strict=True)]
            if unedited.data.has_target_off_axis:
                points = [_with_target(point, op, drawing, unedited) for point in points]
            return Edit(on, put=dict(zip(rows, points, strict=True)))
        case "erase":
            return Edit(on, erase=op["rows"])
        case "clear" | "reset":
            return Edit(on, start=Drawing(cleared=op["op"] == "clear"))
    return None


def palette(drawing: Drawing, unedited: Split, edited: Split, spare: int = 1) -> Palette:
    kinds = painter_of(unedited.data).point_kinds(unedited, edited, spare)
    return Palette(kinds, len(edited.data.classes), drawing.next_row(unedited.data), MOST_POINTS)


def _with_target(point: Point, op: Op, drawing: Drawing, unedited: Split) -> Point:
    """A moved point keeps its value, and a new one takes the one chosen from the palette."""
    if op["op"] == "move" and op["row"] in (data := drawing.on(unedited).data).rows:
        return point._replace(label=0, value=float(data.values[data.rows == op["row"]][0]))
    return point._replace(label=0, value=painter_of(unedited.data).new_value(unedited, point.label))
