"""How good the model is, for any task."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svm_playground.features.your_data import cross_validation, listing_grid, threshold
from svm_playground.model.advice.diagnosis import guessing
from svm_playground.model.advice.shared_rules import giveaway
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import Number, ScoreReport
from svm_playground.model.fits.fit import Fit
from svm_playground.model.validation.held_out import HeldOut
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.tasks.painter import Chart
from svm_playground.server.previews import Frame, Gesture
from svm_playground.ui import canvas, readouts, session, text, training
from svm_playground.workspace.workspace import TABLE_TAB, Workspace

CHART = "score_chart"


def show(workspace: Workspace, fit: Fit) -> None:
    report, has_threshold = describer_of(fit.split.data).score_report(fit), fit.ranking is not None
    held = None
    with st.container(gap="xsmall"):  # These come and go, and the numbers must keep their place.
        if report.warning:
            st.warning(report.warning)
        if words := giveaway(fit.split.data) or guessing(fit):
            st.warning(text.literal(words))
        if cross_validation.is_worth_showing(fit):
            held = cross_validation.cross_validated(workspace, fit)
        elif has_threshold:
            held = cross_validation.cross_validated(workspace, fit, threshold.TITLE)
    with st.container(horizontal=True, key="score_numbers"):
        for number in numbers(fit, report, held):
            readouts.metric(number)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="tested"):
        st.caption(text.literal(report.caption), width="content")
        if not fit.split.data.test_file:
            elsewhere = session.on_click(TABLE_TAB.to("predict"))
            st.button("Test on a second file", type="tertiary", **elsewhere)
    charts = painter_of(fit.split.data).charts(fit)
    if held and has_threshold:
        canvas.offer_preview(threshold.KEY, _frame, threshold.action_for)
        matrix, curve, controls = st.columns([5, 6, 5])
        with controls:
            threshold.controls(fit, held)
        _by_class(report)
        with matrix:
            _chart(0, charts[0], preview=threshold.KEY)
        with curve:  # Last, because its arrival ends a preview.
            threshold.chart(fit, held)
        return
    panels: list[Callable[[], None]] = [partial(_chart, k, chart) for k, chart in enumerate(charts)]
    panels += [] if report.by_class is None else [partial(_by_class, report)]
    columns = st.columns(2) if len(charts) > 1 else []
    for k, panel in enumerate(panels):
        with columns[k] if k < len(columns) else st.container():
            panel()


def numbers(fit: Fit, report: ScoreReport, held: HeldOut | None) -> list[Number]:
    if held and cross_validation.is_worth_showing(fit):
        return [*report.numbers, cross_validation.number(held, fit.threshold)]
    return report.numbers


def _frame(gesture: Gesture) -> Frame:
    if (held := threshold.on_show(gesture.workspace)) is None or gesture.workspace.prepared is None:
        return Frame()
    if not isinstance(fit := training.previewed(gesture)[0], Fit) or fit.ranking is None:
        return Frame()
    found = numbers(fit, describer_of(fit.split.data).score_report(fit), held)
    figures = {f"{CHART}_0": painter_of(fit.split.data).charts(fit)[0].figure}
    texts = {"score_numbers": readouts.slots(found), "by_class": []}
    texts[threshold.WORDS] = threshold.words(fit, held)
    return Frame(figures | {threshold.KEY: threshold.figure(fit, held)}, texts)


def _chart(number: int, chart: Chart, preview: str | None = None) -> None:
    if chart.title:
        st.markdown(f"**{text.literal(chart.title)}**")
    with st.container(width="stretch" if chart.is_wide else 520):
        canvas.show(
            CanvasMessage(
                f"{CHART}_{number}",
                chart.figure,
                chart.summary,
                f"{chart.height}px",
                preview=preview,
            )
        )


def _by_class(report: ScoreReport) -> None:
    formats = {name: st.column_config.TextColumn(help=why) for name, why in report.meanings.items()}
    with st.container(key="by_class"):
        st.markdown("**Class by class,** with plausible ranges in brackets")
        listing_grid.grid(report.by_class, formats)
        if report.note:
            st.caption(report.note)
