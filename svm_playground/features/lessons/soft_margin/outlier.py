"""Drag an outlier, set C, and see which points have slack."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.arrays import Floats
from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.linear_svm import LinearFit, fit
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.features.lessons.soft_margin.figures import (
    LOGISTIC,
    ZERO_ONE,
    hinge_chart,
    slack_picture,
    sweep_chart,
)
from svm_playground.features.lessons.soft_margin.slack import OUTLIER, POINTS, WINDOW, sweep
from svm_playground.model.fits.fit import Failure
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, session
from svm_playground.workspace.actions import Edit
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.drawing import Point
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

FINITE = [float(f"{m}e{power}") for power in range(-2, 2) for m in (1, 1.5, 2, 3, 5, 7)] + [100.0]
PRICES = Scale([*FINITE, math.inf], lambda C: f"{C:g}".replace("inf", "∞"))
PRICE = choices.Slider(
    "C, the price of slack (∞ is a hard margin)", Choice("price", math.inf), PRICES
)
SOFT_PRICE = replace(PRICE, choice=Choice("price", 0.1))  # for the steps that need slack to show
AREA = LessonCanvas("outlier", POINTS, WINDOW)
STEP = 0.6  # of the outlier, for each press of a button
OTHER_LOSSES = {LOGISTIC: Choice("logistic_loss", False), ZERO_ONE: Choice("zero_one_loss", False)}
HINGE_HEIGHT = "clamp(230px, 100vh - 30rem + var(--svm-freed, 0rem), min(480px, 65vw))"
SWEEP_HEIGHT = "clamp(250px, 100vh - 30.5rem + 0.8 * var(--svm-freed, 0rem), min(420px, 60vw))"
COST = """<div class="svm-cost">Cost: <span class="svm-formula">
<span class="svm-width">½‖<i>w</i>‖²</span><data>{}</data><data class="svm-slack">{}</data>
<data>{}</data><data class="svm-width">{}</data><data>{}</data><data class="svm-slack">{}</data>
<data>{}</data></span><progress aria-hidden="true" value="{}"></progress></div>""".replace("\n", "")
NUMBERS = "figures_slack", "remark_slack"
FIT = Slot[LinearFit | Failure]()
SWEEP = Slot[Floats]()


def hard_margin() -> DeltaGenerator:
    hint = "Drag the outlier to the left, in among the circles. Then lower C."
    return _show(PRICE, NUMBERS, _numbers_and_remark, hint)


def cost() -> DeltaGenerator:
    def readouts(frame: Frame) -> None:
        _numbers_and_remark(frame)
        st.latex(r"\min_{w,\,b,\,\xi}\ \Big( \tfrac12 \|w\|^2 + C \sum_i \xi_i \Big)")
        st.container(key="cost").html(COST.format(*frame.texts["cost"]))

    hint = "Move C, and watch the two terms of the cost."
    return _show(SOFT_PRICE, (*NUMBERS, "cost"), readouts, hint)


def trade() -> DeltaGenerator:
    def readouts(frame: Frame) -> None:
        summary = "The margin's width, the total slack and the mistakes at each C."
        AREA.show_chart(frame, "sweep", summary, SWEEP_HEIGHT)

    hint = "Drag the outlier, and the curves for every C follow."
    return _show(SOFT_PRICE, ["sweep"], readouts, hint)


def losses() -> DeltaGenerator:
    def readouts(frame: Frame) -> None:
        with st.container(horizontal=True, gap="medium"):
            for label, is_on in OTHER_LOSSES.items():
                choices.toggle(label, is_on)
        AREA.show_chart(frame, "hinge", "Each point's slack, on the hinge loss.", HINGE_HEIGHT)

    return _show(SOFT_PRICE, ["hinge"], readouts, "Drag a point, and it slides along the hinge.")


def _show(
    price: choices.Slider, parts: Sequence[str], readouts: Callable[[Frame], None], hint: str
) -> DeltaGenerator:
    """Draw one step. `parts` are the keys of the charts and texts that `readouts` draws."""
    frame = AREA.take_in(partial(_frame, price, parts))
    found = _fit(price, session.workspace())
    if isinstance(found, Failure) and found.at_fault:  # Not every step has a remark that says so.
        hint = "No line splits these points. Lower C to allow slack."
    figure, notes = lesson.figure_and_notes()
    with notes:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            price.show(AREA.key, AREA.sketch)
            _outlier_buttons()
        readouts(frame)
    with figure:
        words = _remark(found).replace("*", "")
        AREA.show(frame, f"Two classes and an outlier. {words}", hint=hint)
    return notes


def _numbers_and_remark(frame: Frame) -> None:
    numbers(frame, "figures_slack", ("Margin width", "Total slack", "Mistakes"))
    remark(frame, "remark_slack")


def _fit(price: choices.Slider, workspace: Workspace) -> LinearFit | Failure:
    split, C = AREA.split(workspace), price.value(workspace)
    return workspace.cache.remember(FIT, (split.fingerprint, C), lambda: fit(split, C))


def _frame(price: choices.Slider, parts: Sequence[str], workspace: Workspace) -> Frame:
    split, C = AREA.split(workspace), price.value(workspace)
    found = _fit(price, workspace)
    figures = {AREA.key: slack_picture(split, found)}
    if "hinge" in parts:
        others = [label for label, is_on in OTHER_LOSSES.items() if workspace.choices[is_on]]
        figures["hinge"] = hinge_chart(split, found, others)
    if "sweep" in parts:
        rows = workspace.cache.remember(SWEEP, split.fingerprint, lambda: sweep(split, FINITE))
        figures["sweep"] = sweep_chart(rows, C)
    texts = {
        "figures_slack": _numbers(found),
        "remark_slack": [_remark(found)],
        "cost": _cost(found, C),
    }
    return Frame(figures, {key: texts[key] for key in parts if key in texts})


def _outlier_buttons() -> None:
    """Draw two buttons that move the outlier without a pointer."""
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
        st.button("Outlier →", **step(STEP))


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
    """Return the texts that fill `COST`. The last is the share of the cost's first term.

    A hard margin has no second term.
    """
    symbols = ["", ""] if math.isinf(C) else [" + ", "C Σ ξᵢ"]
    if isinstance(found, Failure):
        return [*symbols, "", "", "", "", "", "0"]
    places = 2 if sum(found.terms) < 1000 else 0
    terms = [round(term, places) for term in found.terms]  # so that the digits add up
    width, slack, total = (decimal(x, places) for x in (*terms, sum(terms)))
    rest = ["", "", ""] if math.isinf(C) else [" + ", slack, f" ≈ {total}"]
    return [*symbols, " = ", width, *rest, f"{found.terms[0] / sum(found.terms):.3f}"]
