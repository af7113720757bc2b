"""The part of By hand that shades typed curves: its boxes, its picture and its values."""

from functools import partial
from typing import Any

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.picture_box import snapped
from svm_playground.features.by_hand.shading import shading_text
from svm_playground.features.by_hand.shading.curve_box import box_for
from svm_playground.features.by_hand.shading.curves import MOST_POINTS
from svm_playground.features.by_hand.shading.shaded_figure import (
    changes_sign,
    fields_of,
    shaded_figure,
)
from svm_playground.features.by_hand.shading.shading_state import (
    CURVES,
    EXAMPLES,
    POINTS,
    Shading,
    filled,
)
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.field import Field
from svm_playground.ui import canvas, session, sharing, text
from svm_playground.workspace.actions import Action, Tell
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.workspace import Workspace

KEY = "shaded_picture"
HEIGHT = "min(clamp(380px, 100vh - 13rem, 720px), max(38vw + 50px, min(100vw + 20px, 440px)))"
CURVE_HELP = (
    "An equation or an inequality of x1 and x2, or of x and y, such as `x2 = 3 x1 + 1` or "
    "`x² + y² <= 4`. Use numbers, sums, products, and whole powers up to 8."
)
POINTS_HELP = f"Up to {MOST_POINTS} points, such as `(1/2, -3)` or `(sqrt(2), 0)`."


def take_in(workspace: Workspace) -> None:
    if canvas.receive(KEY, partial(_action_for, workspace)):
        session.publish()


def show(workspace: Workspace) -> None:
    shading = Shading.of(workspace)
    box = box_for(list(shading.curves.values()), shading.points)
    fields = fields_of(shading.curves, box)
    left, middle, right = st.columns([13, 22, 20], gap="medium")
    with left.container(gap="xsmall"):
        _boxes(workspace, shading)
    with right.container(key="shading_values", gap="xsmall"):
        _values(shading, fields)
    with middle:
        figure = shaded_figure(shading.curves, fields, shading.points, box)
        summary = "The typed curves, the sign on each side of them, and the numbered points."
        hint = "Click to add a point, or to remove one."
        canvas.show(CanvasMessage(KEY, figure, summary, HEIGHT, ["cell"], hint=hint))


def _boxes(workspace: Workspace, shading: Shading) -> None:
    def box(name: str) -> dict[str, Any]:
        value = shading.typed[name]
        tied = session.bound(f"shading_{name}", value, lambda new: filled(workspace, **{name: new}))
        return tied | {"value": value}

    names = list(EXAMPLES)
    shown = next((name for name in names if EXAMPLES[name] == shading.typed), None)
    tied = session.bound(
        "shading_example", shown, lambda new: filled(workspace, **EXAMPLES.get(new, {}))
    )
    index = names.index(shown) if shown else None
    st.selectbox("Example", names, index, placeholder="Your own", **tied)
    st.text_input("Line or curve", **box(CURVES["f"]), help=CURVE_HELP, autocomplete="off")
    st.text_input("A second one", **box(CURVES["g"]), placeholder="none", autocomplete="off")
    st.text_area("Points", **box(POINTS), height=150, placeholder="like (1/2, 3)", help=POINTS_HELP)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Apply", width="stretch")  # It takes the focus from a box, which sends the text.
        with st.popover("Share", width="stretch").container(width=380):
            st.markdown("**Link to these curves and points**")
            st.code(sharing.link(shading.query), language=None)


def _values(shading: Shading, fields: dict[str, Field]) -> None:
    places = {CURVES["f"]: "Line or curve", CURVES["g"]: "The second one", POINTS: "Points"}
    for parameter, fault in shading.faults.items():
        st.error(f"**{places[parameter]}:** {text.literal(fault)}")
    for name, curve in shading.curves.items():
        st.markdown(shading_text.function(name, curve))
        st.caption(shading_text.meaning(name, curve, changes_sign(fields[name])))
    if shading.curves and shading.points:
        try:
            rows = shading_text.table(shading.curves, shading.points)
            st.container(key="hand_table").markdown(text.table(rows))
        except DataError as error:
            st.error(text.literal(str(error)))
    elif not shading.faults:
        st.info(
            "To get the value at a point, type the point or click the picture."
            if shading.curves
            else "Type a line or a curve, such as x1 + 2 x2 = 3."
        )


def _action_for(workspace: Workspace, op: Op) -> Action | None:
    """A click adds the nearest point of the grid, or removes it if it is there."""
    if op["op"] != "cell":
        return None
    shading = Shading.of(workspace)
    if POINTS in shading.faults:
        return Tell("The typed points have a mistake. Mend it first.")
    spot = snapped(op["at"], box_for(list(shading.curves.values()), shading.points))
    points = [point for point in shading.points if point != spot]
    if points == shading.points:
        points.append(spot)
    if len(points) > MOST_POINTS:
        return Tell(f"There are {MOST_POINTS} points already. Remove one first.")
    return filled(workspace, **{POINTS: "\n".join(f"({x1}, {x2})" for x1, x2 in points)})
