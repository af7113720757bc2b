"""How good a model is: its scores, its mistakes and its support vectors, for any task."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import rows
from svm_playground.features.your_data.listings import Listing
from svm_playground.model.diagnosis import UNCONVERGED
from svm_playground.model.fit import Fit
from svm_playground.model.reports import RowReport, ScoreReport, Sentence
from svm_playground.model.tasks import task_of
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.tasks.painter import Chart
from svm_playground.ui import canvas, session, text, training
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import Workspace


def model_line(workspace: Workspace, fit: Fit, columns: int) -> None:
    """Which model the results are about, where its picture is out of sight."""
    features = fit.split.data.features
    used = f"all {columns:,} usable columns" if columns > 1 else "the one column"
    if len(features) < columns:
        used = "only " + " and ".join(text.literal(feature.name) for feature in features)
    with st.container(horizontal=True, vertical_alignment="center"):
        model = task_of(fit.split.data).describe(fit.settings)
        st.markdown(f"**{model}**, trained on {used}.", width="content")
        if len(features) < columns:
            widen = session.on_click(Change({"view": "pca"}, train=True))
            st.button(f"Train on all {columns:,} columns", **widen)
        if not workspace.settings.display.live:
            training.button(workspace)
    for note in fit.split.notes:
        st.caption(text.literal(note))
    if fit.status is not Status.OPTIMAL:
        st.warning(f"**Not converged.** {UNCONVERGED[fit.status]}")


def scores(fit: Fit) -> None:
    report = task_of(fit.split.data).score_report(fit)
    if report.warning:
        st.warning(report.warning)
    with st.container(horizontal=True):
        for label, value, meaning, note, is_poor in report.numbers:
            colour: Literal["red", "off"] = "red" if is_poor else "off"
            st.metric(label, value, note, colour, delta_arrow="off", help=meaning, width=180)
    st.caption(text.literal(report.caption))
    charts = painter_of(fit.split.data).charts(fit)
    panels: list[Callable[[], None]] = [partial(_chart, k, chart) for k, chart in enumerate(charts)]
    panels += [] if report.by_class is None else [partial(_by_class, report)]
    columns = [] if charts[0].is_wide else st.columns(2)
    for k, panel in enumerate(panels):
        with columns[k] if k < len(columns) else st.container():
            panel()


def mistakes(fit: Fit, table: Upload) -> None:
    _rows("mistakes", fit, table, task_of(fit.split.data).mistakes)


def support_vectors(fit: Fit, table: Upload) -> None:
    _rows("support vectors", fit, table, task_of(fit.split.data).support_vectors)


def say(sentence: Sentence) -> None:
    st.markdown(f"**{sentence.lead}** {text.literal(sentence.rest)}")


def _chart(number: int, chart: Chart) -> None:
    if chart.title:
        st.markdown(f"**{text.literal(chart.title)}**")
    canvas.show(f"score_chart_{number}", chart.figure, chart.summary, f"{chart.height}px")


def _by_class(report: ScoreReport) -> None:
    formats = {
        name: st.column_config.NumberColumn(format="%.1f%%", help=meaning)
        for name, meaning in report.meanings.items()
    }
    st.markdown("**Class by class**")
    rows.grid(report.by_class, formats)
    if report.note:
        st.caption(report.note)


def _rows(name: str, fit: Fit, table: Upload, find: Callable[[Fit], RowReport]) -> None:
    report = session.workspace().preparer.remember(name, fit, lambda: find(fit))
    say(report.summary)
    if len(report.findings):
        if report.caption:
            st.caption(report.caption)
        rows.show(Listing(report.findings, table), report.file_name)
