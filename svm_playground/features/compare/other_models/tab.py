"""The tab that sets the SVM beside other kinds of model."""

from functools import partial

import numpy as np
import streamlit as st

from svm_playground.features.compare.other_models.contest import SVM, contest, others, trained
from svm_playground.features.compare.other_models.verdict import measures, verdict
from svm_playground.model.describers import describer_of
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.held_out import HeldOut
from svm_playground.picture import heatmap, theme, thumbnails
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.field import highest
from svm_playground.picture.score_charts import (
    RocLine,
    roc_curves,
)
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import canvas, long_work, model_cards, text, training
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.lead_score import folds_for
from svm_playground.workspace.workspace import Workspace

COLOURS = (theme.INK, theme.COLOURS[2], theme.COLOURS[3], theme.COLOURS[4])
SECONDS_PER_ROW, SECONDS_PER_VALUE = 8e-4, 2e-6  # a rough guess, for all the fits
VERDICT = Slot[str]()
RESULTS = Slot[dict[str, HeldOut] | Refusal]()


def show(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    data, rows = split.data, len(split.train)
    if not others(split):
        st.info("Without a label, no model can be called right. Choose Classify or Regress.")
        return

    def work() -> dict[str, HeldOut]:
        return contest(folds_for(workspace, split)[0], model)

    seconds = rows * (SECONDS_PER_ROW + SECONDS_PER_VALUE * split.Z.shape[1])
    key = split.fingerprint, model, workspace.state.asked.data
    results = long_work.result(RESULTS, key, "Compare four models", seconds, work)
    if results is None:
        return
    words = workspace.cache.remember(VERDICT, key, lambda: verdict(results))
    st.container(key="diagnosis").markdown(words)
    left, right = st.columns([5, 4], gap="medium")
    with left:
        st.container(key="models_table").markdown(
            _table(results, describer_of(data).describe(model))
        )
        st.caption(
            f"Cross-validated on the same folds of the {rows:,} training rows, with plausible "
            "ranges in brackets. All get the same columns and features. The SVM has the sidebar's "
            "settings, and the others are untuned."
        )
    if results[SVM].f is not None:
        lines = [RocLine(n, results[n].roc, c) for n, c in zip(results, COLOURS, strict=True)]
        with right:
            canvas.show(
                CanvasMessage(
                    "roc_curves", roc_curves(lines[::-1]), "ROC curves of the models.", "270px"
                )
            )
    if task_of(data).classes(data) and view.is_whole and not view.is_line:
        _boundaries(workspace, split, thumbnails.framed(split, view, 1.3), model, list(results))
    else:
        _answers(results)


def _table(results: dict[str, HeldOut], svm: str) -> str:
    shown = measures(results[SVM])
    lines = [
        ["Model", *(m.title[0].upper() + m.title[1:] for m in shown)],
        ["-"] * (len(shown) + 1),
    ]
    for name, found in results.items():
        title = f"**SVM:** {text.literal(svm)}" if name == SVM else name
        scores = [measure.overall(found) for measure in shown]
        lines.append([title, *(score.text + text.span(score) for score in scores)])
    return text.table(lines)


def _boundaries(
    workspace: Workspace, split: Split, view: View, model: ModelSettings, names: list[str]
) -> None:
    """Train each model once more on all the training rows, and draw its boundary."""
    grid, remember = st.container(key="models_grid"), workspace.cache.remember
    for name in names:
        with grid.container(gap="xsmall"):
            st.markdown(f"**{name}**")
            if name == SVM:
                fit = training.fitted(workspace, "model", split, model, st.empty())
                figure = thumbnails.thumbnail(fit, view)
            else:
                where = split.fingerprint, view.fingerprint, model.features
                draw = partial(_regions, name, model.features, split, view)
                figure = remember(model_cards.THUMBNAILS, where, draw, name)
            canvas.show(
                CanvasMessage(
                    f"regions of {name}", figure, f"{name}: its boundary.", "var(--thumbnail)"
                )
            )
    st.caption(model_cards.axes(view))


def _answers(results: dict[str, HeldOut]) -> None:
    """Draw each model's held-out answers beside the actual ones.

    This is for a model that no plane shows whole.
    """
    grid = st.container(key="models_grid")
    for name, found in results.items():
        painter = painter_of(found.data)
        figure = painter.answers_chart(found.data, found.predicted[0], thumbnails.MOST_DOTS)
        with grid.container(gap="xsmall"):
            st.markdown(f"**{name}**")
            canvas.show(
                CanvasMessage(
                    f"answers of {name}", figure, f"{name}: predicted against actual.", "190px"
                )
            )


def _regions(name: str, features: str, split: Split, view: View) -> Figure:
    plane, estimator = thumbnails.plane(view), trained(name, features, split)
    spots = np.dstack(np.meshgrid(plane.xs, plane.ys)).reshape(-1, 2)
    shares = estimator.predict_proba(view.features_at(spots)).T.reshape(-1, *plane.shape)
    field = highest(plane, shares, estimator.classes_)
    colours = heatmap.region_heatmap(field, len(split.data.classes))
    return thumbnails.with_dots([colours, *heatmap.line_traces(field)], split, view)
