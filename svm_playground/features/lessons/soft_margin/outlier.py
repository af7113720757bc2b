"""Drag an outlier, set C, and see which points have slack."""

import math
from typing import Any

import streamlit as st

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.features.lessons.soft_margin.figures import (
    hinge_chart,
    slack_picture,
    sweep_chart,
)
from svm_playground.features.lessons.soft_margin.slack import OUTLIER, POINTS, WINDOW, sweep
from svm_playground.features.lessons.straight import LinearFit, fit
from svm_playground.model.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture.theme import Figure
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, choices, session
from svm_playground.workspace.actions import Edit
from svm_playground.workspace.drawing import Point
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

FINITE = [float(f"{m}e{power}") for power in range(-2, 2) for m in (1, 1.5, 2, 3, 5, 7)] + [100.0]
PRICES = Scale([*FINITE, math.inf], lambda C: f"{C:g}".replace("inf", "∞"))
PRICE = choices.Slider("C, the price of slack (∞ is a hard margin)", "price", PRICES, math.inf)
AREA = LessonCanvas("outlier", POINTS, WINDOW)
STEP = 0.6  # of the outlier, for each press of a button
CHARTS = {
    "Each point's slack (the hinge loss)": "Each point's slack, on the hinge-loss curve.",
    "As C sweeps": "The margin's width and the mistakes at each C.",
}
HINGE = next(iter(CHARTS))
CHART_HEIGHT = "clamp(220px, 100vh - 28.5rem, 520px)"
COST = """<div class="svm-cost">Cost: <span class="svm-formula">
<span class="svm-width">½‖<i>w</i>‖²</span><data>{}</data><data class="svm-slack">{}</data>
<data>{}</data><data class="svm-width">{}</data><data>{}</data><data class="svm-slack">{}</data>
<data>{}</data></span><progress aria-hidden="true" value="{}"></progress></div>""".replace("\n", "")


@session.fragment
def show() -> None:
    frame = AREA.take_in(_frame)
    figure, notes = lesson.figure_and_notes()
    with notes:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            PRICE.show(AREA.key, AREA.sketch)
            _outlier_buttons()
        numbers(frame, "figures_slack", ("Margin width", "Total slack", "Mistakes"))
        words = remark(frame, "remark_slack")
        st.container(key="cost").html(COST.format(*frame.texts["cost"]))
        choice = choices.radio(
            "Chart", "chart", list(CHARTS), HINGE, horizontal=True, label_visibility="collapsed"
        )
        chart = frame.figures["slack_chart"]
        canvas.show("slack_chart", chart, CHARTS[choice], CHART_HEIGHT, preview=AREA.key)
    with figure:
        hint = "Drag the outlier to the left, in among the circles. Then lower C."
        AREA.show(frame, f"Two classes and an outlier. {words}", hint=hint)


def _frame(workspace: Workspace) -> Frame:
    split, C = AREA.split(workspace), PRICE.value(workspace)
    found = fit(split, C)
    return Frame(
        {AREA.key: slack_picture(split, found), "slack_chart": _chart(workspace, split, found, C)},
        {
            "figures_slack": _numbers(found),
            "remark_slack": [_remark(found)],
            "cost": _cost(found, C),
        },
    )


def _outlier_buttons() -> None:
    """They move the outlier without a pointer."""
    data = AREA.split(session.workspace()).data
    spots = data.X[data.rows == OUTLIER].tolist()

    def step(across: float) -> dict[str, Any]:
        if not spots:
            return {"disabled": True}
        x, y = spots[0]
        x = min(max(x + across, WINDOW.left + 0.2), WINDOW.right - 0.2)
        return session.on_click(Edit(AREA.sketch, put={OUTLIER: Point(x, y, 1)}, is_sketch=True))

    with st.container(horizontal=True, gap="xxsmall", width="content"):
        st.button("← Outlier", **step(-STEP))
        st.button("→", help="Move the outlier to the right", **step(STEP))


def _numbers(found: LinearFit | Failure) -> list[str]:
    if isinstance(found, Failure):
        return ["–"] * 3
    return [decimal(found.line.width), decimal(found.slack.sum()), str(found.mistakes)]


def _remark(found: LinearFit | Failure) -> str:
    if isinstance(found, Failure):
        return found.message + (" **Lower C** to allow slack." if found.at_fault else "")
    if math.isinf(found.C):
        return (
            "A **hard margin** allows no **slack**: no point may cross its own dashed line. "
            "So one outlier can squeeze the margin to nothing."
        )
    paying = int((found.slack > 0).sum())
    if not paying:
        return "At this price no slack is worth buying, so the line is that of the hard margin."
    return (
        f"A **soft margin** gives {wording.count(paying, 'point')} **slack** ξ, drawn in red, at C "
        "for each unit. Make C low enough, and the margin widens."
    )


def _cost(found: LinearFit | Failure, C: float) -> list[str]:
    """The slots of `COST`. The last is the first term's share. A hard margin has no other term."""
    symbols = ["", ""] if math.isinf(C) else [" + ", "C Σ ξᵢ"]
    if isinstance(found, Failure):
        return [*symbols, "", "", "", "", "", "0"]
    width, slack, total = (
        decimal(x, 2 if x < 1000 else 0) for x in (*found.terms, sum(found.terms))
    )
    rest = ["", "", ""] if math.isinf(C) else [" + ", slack, f" ≈ {total}"]
    return [*symbols, " = ", width, *rest, f"{found.terms[0] / sum(found.terms):.3f}"]


def _chart(workspace: Workspace, split: Split, found: LinearFit | Failure, C: float) -> Figure:
    if workspace.choices.get("chart", HINGE) == HINGE:
        return hinge_chart(split, found)
    rows = workspace.preparer.remember("prices", split.fingerprint, lambda: sweep(split, FINITE))
    return sweep_chart(rows, C)
