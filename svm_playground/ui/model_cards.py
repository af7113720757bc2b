"""Several models side by side, each on a card. web/model_cards.css lays them out."""

import math
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.data.dataset import Dataset
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.describers import describer_of
from svm_playground.model.describers.reports import held_out_help
from svm_playground.model.fits.fit import Answers, Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.picture import points, theme, thumbnails
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import canvas, session, text, training
from svm_playground.workspace.actions import Change
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

THUMBNAILS = Slot[Figure]()


def scores(split: Split, answers: Answers) -> dict[str, str]:
    """Return the test score, if there are test rows, and then the training score."""
    sides, score = (
        {"Test": split.is_test, "Training": ~split.is_test},
        describer_of(split.data).score,
    )
    return {side: score(split, answers, rows) for side, rows in sides.items() if rows.any()}


def cards(
    workspace: Workspace, name: str, split: Split, view: View, models: dict[str, ModelSettings]
) -> DeltaGenerator:
    """Each card shows as soon as its fit is done, and is kept if a later one is stopped."""
    if view.caption:
        st.markdown(f"**{view.caption}**")
    grid = st.container(key=f"{name}_grid")
    for number, (title, model) in enumerate(models.items()):
        key = f"{name}_{number}"
        card = grid.container(key=f"card_{key}", gap="xsmall")
        picture, words = card.container(key=f"picture_{key}"), card.container(key=f"words_{key}")
        outcome = training.fitted(workspace, key, split, model, words.empty())
        where = outcome, view.fingerprint
        figure = workspace.cache.remember(
            THUMBNAILS, where, partial(thumbnails.thumbnail, outcome, view), key
        )
        lines = _facts(outcome)
        with picture:
            canvas.show(
                CanvasMessage(
                    key, figure, f"{title}: {', '.join(lines)}", height="var(--thumbnail)"
                )
            )
        with words:
            _words(workspace, key, title, outcome, lines)
    return grid


def _facts(outcome: Fit | Failure) -> list[str]:
    if isinstance(outcome, Failure):
        return ["No model"]
    split, score = outcome.split, describer_of(outcome.split.data).score_name
    (side, first), *others = scores(split, outcome.answers).items()
    return [
        *([] if outcome.status is Status.OPTIMAL else ["Not converged"]),
        f"{side} {score} {first}",
        *(f"{side} {value}" for side, value in others),
        wording.count(len(outcome.support), "support vector"),
    ]


def _words(
    workspace: Workspace, key: str, title: str, outcome: Fit | Failure, lines: list[str]
) -> None:
    task, use = task_of(outcome.split.data), Change(vars(outcome.settings), train=True)
    st.markdown(f"**{title}**")
    if isinstance(outcome, Failure) or outcome.status is not Status.OPTIMAL:
        reason = outcome.message if isinstance(outcome, Failure) else diagnosis(outcome)
        warning, *lines = lines
        st.popover(f":red[{warning}]", type="tertiary").markdown(text.literal(reason))
    if lines:
        st.markdown("  \n".join([lines[0], *(f":gray[{line}]" for line in lines[1:])]))
    is_current = task.parameters(outcome.settings) == task.parameters(workspace.state.asked.model)
    label = "✓ Current" if is_current else "Use"
    st.button(
        label,
        key=f"use_{key}",
        type="primary" if is_current else "secondary",
        **session.on_click(use),
    )


def axes(view: View) -> str:
    across, up = (text.literal(title) for title in view.titles)
    return f"Across: {across}, {_span(*view.home[:2])}. Up: {up}, {_span(*view.home[2:])}."


def _span(low: float, high: float) -> str:
    """Write a range, with more digits where its ends are close together for their size."""
    digits = 3 + max(0, round(math.log10(max(abs(low), abs(high)) / (high - low))))
    return f"{wording.number(low, digits)} to {wording.number(high, digits)}"


def key_to(split: Split, view: View) -> str:
    """Say how to read the pictures, and how far to trust their scores."""
    data = split.data
    notes = [
        _class_key(data),
        painter_of(data).thumbnail_key(view),
        *map(text.literal, split.notes),
    ]
    if len(data) > thumbnails.MOST_DOTS:
        notes.append(f"The pictures show {thumbnails.MOST_DOTS} of the {len(data):,} points.")
    if not view.is_whole:
        notes.append("The scores are the full model's, so a point's colour may not be its answer.")
    if split.is_test.any():
        notes.append(f"Hollow points are held out for testing: {split.is_test.sum():,} in all.")
        notes.append(describer_of(data).on_best_score)
    else:
        notes.append(held_out_help(split))
    return " ".join(filter(None, notes))


def _class_key(data: Dataset) -> str:
    if not task_of(data).classes(data):
        return ""
    classes = [
        f':color[●]{{foreground="{colour}"}}\u00a0{text.literal(points.class_name(data, name))}'
        for colour, name in zip(theme.COLOURS, data.classes, strict=False)
    ]
    return " ".join(classes) + (" …" if len(classes) < len(data.classes) else ".")
