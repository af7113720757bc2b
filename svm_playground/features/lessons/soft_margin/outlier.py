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
from svm_playground.picture import theme
from svm_playground.ui import canvas, choices, session
from svm_playground.workspace.actions import Edit
from svm_playground.workspace.drawing import Point

FINITE = [float(f"{m}e{power}") for power in range(-2, 2) for m in (1, 1.5, 2, 3, 5, 7)] + [100.0]
PRICES = {f"{C:g}": C for C in FINITE} | {"∞": math.inf}
STEP = 0.6  # of the outlier, for each press of a button
CHARTS = ("Each point's slack (the hinge loss)", "As C sweeps")
CHART_HEIGHT = "clamp(220px, 100vh - 28.5rem, 520px)"


@session.fragment
def show() -> None:
    area = LessonCanvas.of("outlier", POINTS, WINDOW)
    figure, notes = lesson.figure_and_notes()
    with notes:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            C = area.slider("C, the price of slack (∞ is a hard margin)", "price", PRICES, "∞")
            _outlier_buttons(area)
        found = fit(area.split, C)
        _numbers(found)
        words = _remark(found)
        remark("slack", words)
        _objective(found, C)
        _chart(area, found, C)
    with figure:
        area.show(
            slack_picture(area.split, found),
            f"Two classes and an outlier. {words.replace('*', '')}",
            sliders=("price",),
            hint="Drag the outlier to the left, in among the circles. Then lower C.",
        )


def _outlier_buttons(area: LessonCanvas) -> None:
    """They move the outlier without a pointer."""
    data = area.split.data
    spots = data.X[data.rows == OUTLIER].tolist()

    def step(across: float) -> dict[str, Any]:
        if not spots:
            return {"disabled": True}
        x, y = spots[0]
        x = min(max(x + across, WINDOW.left + 0.2), WINDOW.right - 0.2)
        return session.on_click(Edit(area.sketch, put={OUTLIER: Point(x, y, 1)}, is_sketch=True))

    with st.container(horizontal=True, gap="xxsmall", width="content"):
        st.button("← Outlier", **step(-STEP))
        st.button("→", help="Move the outlier to the right", **step(STEP))


def _numbers(found: LinearFit | Failure) -> None:
    values = ["–"] * 3
    if isinstance(found, LinearFit):
        values = [decimal(found.line.width), decimal(found.slack.sum()), str(found.mistakes)]
    numbers("slack", dict(zip(("Margin width", "Total slack", "Mistakes"), values, strict=True)))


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


def _objective(found: LinearFit | Failure, C: float) -> None:
    """The two terms, in a formula and as shares of a bar. A hard margin has only the first."""
    colours, bar, worked = (theme.ACCENT, theme.ALERT), "", ""

    def added(*terms: str) -> str:
        tinted = [rf"\textcolor{{{c}}}{{{t}}}" for c, t in zip(colours, terms, strict=True)]
        return tinted[0] if math.isinf(C) else " + ".join(tinted)

    if isinstance(found, LinearFit):
        values = (_latex(term) for term in found.terms)
        total = "" if math.isinf(C) else rf" \approx {_latex(sum(found.terms))}"
        worked = f" = {added(*values)}{total}"
        for colour, term in zip(colours, found.terms, strict=True):
            bar += f'<div style="width:{term / sum(found.terms):.1%};background:{colour}"></div>'
    formula = added(r"\tfrac12 \|w\|^2", r"C \sum \xi_i")
    st.markdown(f"Cost: ${formula}{worked}$")
    st.html(f'<div class="svm-terms" aria-hidden="true">{bar}</div>')


def _latex(value: float) -> str:
    return f"{value:.2f}" if value < 1000 else f"{value:.0f}"


def _chart(area: LessonCanvas, found: LinearFit | Failure, C: float) -> None:
    split = area.split
    choice = choices.radio(
        "Chart", "chart", CHARTS, CHARTS[0], horizontal=True, label_visibility="collapsed"
    )
    if choice == CHARTS[0]:
        chart, summary = hinge_chart(split, found), "Each point's slack, on the hinge-loss curve."
    else:
        rows = session.workspace().preparer.remember(
            "prices", split.fingerprint, lambda: sweep(split, FINITE)
        )
        chart, summary = sweep_chart(rows, C), "The margin's width and the mistakes at each C."
    canvas.show("slack_chart", chart, summary, CHART_HEIGHT)
