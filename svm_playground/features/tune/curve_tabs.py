"""The two tabs with curves of errors: against a setting, and against the number of rows."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from svm_core.arrays import Floats
from svm_playground.features.tune import errors, figures, held_rows, values_panel
from svm_playground.features.tune.error_curve import ErrorCurve, error_curve
from svm_playground.features.tune.learning_curve import SHARES, LearningCurve, learning_curve
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.picture import theme
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.theme import Figure, Trace
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import canvas, choices, long_work, session, text, training
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace.actions import Change
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import Workspace

T = TypeVar("T")

HEIGHT = "min(clamp(280px, 100vh - 23.5rem, 700px), 100vw)"
ERRORS, LEARNING = Slot[ErrorCurve | Refusal](), Slot[LearningCurve | Refusal]()
AGAINST = Choice("error_against", "C")
REVEALED = Choice[Hashable]("revealed_test_rows", None)  # the rows whose test error is on show
BEFORE_REVEALING = "This has a cost: a test score is fair only while it has no say in your choice."


def against_setting(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    grid, folds = values_panel.grid_of(workspace, split), held_rows.dealings(workspace, split)[0]
    axes, rows = {axis.symbol: axis for axis in grid.axes}, held_rows.name(folds)
    top, controls = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with controls:
        symbol = (
            choices.buttons("Against", AGAINST, [*axes], format_func="Against {}".format)
            if len(axes) > 1
            else next(iter(axes))
        )
        values_panel.show(workspace, grid)
        is_revealed = bool(split.is_test.any()) and _reveal_switch(split)
    values_panel.warn(workspace, grid)
    axis, soft = axes[symbol], replace(model, hard_margin=False, solver="smo")
    others = replace(soft, **{axis.name: axis.values[0]})  # type: ignore[arg-type]
    work = partial(error_curve, split, folds, others, axis)
    fits = len(axis.values) * (len(folds) + 1)
    if not (curve := _result(workspace, split, ERRORS, (others, axis), fits, work)):
        return

    score = errors.measure(split, model)
    words = curve.verdict(score, rows)
    best = {axis.name: axis.values[curve.best], "hard_margin": False}
    with top.container(key="verdict", horizontal=True, vertical_alignment="center"):
        st.markdown(words)
        if curve.beats_guessing and replace(model, **best) != model:  # type: ignore[arg-type]
            click = session.on_click(Change(best, train=True))
            st.button(f"Use {curve.at(curve.best)}", type="primary", **click)
    places = np.arange(len(axis.values), dtype=float)
    traces = _lines(places, curve.training, curve.held_out, rows, score)
    if is_revealed:
        traces.append(_line(places, curve.test, "Test rows", theme.COLOURS[1], score))
    place = (
        grid.place_of(model)[1] if axis is grid.across else axis.place_of(getattr(model, axis.name))
    )
    figure = _chart([*traces, figures.current_line(place)], figures.axis_of(axis), score)
    canvas.show(CanvasMessage("error_curve", figure, words.replace("**", ""), HEIGHT))
    if is_revealed:
        st.container(key="cost").warning(curve.cost_of_revealing(score))
    _method(
        f"Only {axis.symbol} changes. The other settings are the sidebar's, with a soft margin.",
        held_rows.method(workspace, folds),
        *folds.notes,
    )


def against_rows(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    dealings = held_rows.dealings(workspace, split)
    work = partial(learning_curve, dealings, model)
    fits = len(dealings) * len(dealings[0]) * sum(SHARES)
    if not (curve := _result(workspace, split, LEARNING, model, fits, work)):
        return
    score, rows = errors.measure(split, model), held_rows.name(dealings[0])
    words = curve.verdict(score, rows)
    st.container(key="verdict", horizontal=True, vertical_alignment="center").markdown(words)
    traces = _lines(curve.rows.round(), curve.training, curve.held_out, rows, score)
    figure = _chart(traces, theme.axis("Rows that trained", rangemode="tozero"), score)
    canvas.show(
        CanvasMessage("learning_curve", figure, words.replace("**", ""), f"calc({HEIGHT} + 5rem)")
    )
    _method(
        f"The model is the sidebar's: {describer_of(split.data).describe(model)}.",
        held_rows.method(workspace, dealings[0]),
        "A point to the left trains on fewer of them, and is scored on the same rows.",
    )


def seconds_per_fit(workspace: Workspace, split: Split) -> float:
    fit = training.fitted(workspace, "model", split, workspace.state.asked.model, st.empty())
    return fit.seconds if isinstance(fit, Fit) else 0.0


def _result(
    workspace: Workspace,
    split: Split,
    slot: Slot[T | Refusal],
    key: Hashable,
    fits: float,
    work: Callable[[], T],
) -> T | None:
    key = held_rows.key_of(workspace, split), key
    seconds = fits * seconds_per_fit(workspace, split)
    return long_work.result(slot, key, "Draw the curve", seconds, work)


def _reveal_switch(split: Split) -> bool:
    """Other test rows are hidden again."""
    rows = split.data.fingerprint, split.is_test.tobytes()
    is_on = choices.value_of(REVEALED) == rows
    tied = session.bound(REVEALED.name, is_on, lambda new: REVEALED.to(rows if new else None))
    st.toggle("Reveal the test error", is_on, **tied)
    if not is_on:
        st.caption(BEFORE_REVEALING)
    return is_on


def _lines(x: Floats, training: Floats, held_out: Floats, rows: str, score: Score) -> list[Trace]:
    return [
        _line(x, training, "Training rows", theme.GREY, score),
        _line(x, held_out, f"{rows.capitalize()} rows", theme.ACCENT, score),
    ]


def _line(x: Floats, y: Floats, name: str, colour: str, score: Score) -> Trace:
    hover = {"hoverinfo": "text", "hovertext": [f"{name}: {score.text(value)}" for value in y]}
    return theme.line(np.column_stack([x, y]), name, colour, 2.5, mode="lines+markers") | hover


def _chart(traces: list[Trace], across: dict[str, Any], score: Score) -> Figure:
    shares = {"tickformat": ".1~%"} if score.is_share else {}
    up = theme.axis(score.title, showgrid=True, rangemode="tozero", **shares)
    margin = {"l": 54, "r": 6, "t": 10, "b": 72}
    layout = theme.layout(xaxis=across, yaxis=up, yaxis2=figures.FULL_HEIGHT, margin=margin)
    return {"data": traces, "layout": layout}


def _method(*lines: str) -> None:
    st.container(key="method").caption(text.literal(" ".join(lines)))
