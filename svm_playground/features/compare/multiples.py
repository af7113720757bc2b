"""The tabs of small multiples: every kernel, and C by gamma."""

import math
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.data.dataset import Dataset
from svm_playground.features.compare import common, frame, variants
from svm_playground.features.compare.thumbnail import thumbnail
from svm_playground.model.diagnosis import UNCONVERGED
from svm_playground.model.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.picture import points, theme
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.view import View
from svm_playground.settings import SYMBOLS, ModelSettings
from svm_playground.ui import canvas, session, text, training
from svm_playground.workspace.actions import Change
from svm_playground.workspace.workspace import Workspace


def kernels(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    models, view = variants.kernels(model), frame.framed(split, view, aspect=1.55)
    titled = {m.kernel_record.title: m for m in models}
    cards = partial(_cards, workspace, "kernels", split, view, titled)
    if (grid := common.go_ahead("kernels", split, tuple(models), len(models), cards)) is None:
        return
    shared = (
        task_of(split.data)
        .describe(max(models, key=lambda m: len(m.kernel_record.uses)))
        .split(", ")[1:]
    )
    values = ", ".join(value.replace(" ", "\u00a0") for value in shared)
    grid.container(key="kernels_note").caption(
        f"Each kernel takes what it needs from the sidebar: **{values}**. "
        f"One that does badly here may do well at other values.\n\n{_axes(view)}"
    )
    st.caption(_key(split, view))


def sheet(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    models, view = variants.sheet(model, split), frame.framed(split, view, aspect=1)
    task = task_of(split.data)
    names = [name for name in (task.knobs(model)[0], "gamma") if name in task.parameters(model)]
    titles = (
        ", ".join(f"{SYMBOLS[n]}\u00a0{wording.number(getattr(m, n))}" for n in names)
        for m in models
    )
    cards = partial(_cards, workspace, "sheet", split, view, dict(zip(titles, models, strict=True)))
    if common.go_ahead("sheet", split, tuple(models), len(models), cards) is None:
        return
    knob = SYMBOLS[names[0]]
    reading = f"Downwards, {knob} makes the fit stricter. To the right, γ lets it bend more."
    if "gamma" not in names:
        reading = f"It has no γ, so only {knob} changes: the fit gets stricter to the right."
    st.caption(f"The kernel is **{model.kernel_record.title}**. {reading} {_axes(view)}")
    st.caption(_key(split, view))


def _cards(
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
        figure = workspace.preparer.remember(
            f"{key}_figure", where, partial(thumbnail, outcome, view)
        )
        lines = _facts(outcome)
        with picture:
            canvas.show(key, figure, f"{title}: {', '.join(lines)}", height="var(--thumbnail)")
        with words:
            _words(workspace, key, title, outcome, lines)
    return grid


def _facts(outcome: Fit | Failure) -> list[str]:
    if isinstance(outcome, Failure):
        return ["No model"]
    split, score = outcome.split, task_of(outcome.split.data).score_name
    (side, first), *others = common.scores(split, outcome.answers).items()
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
        reason = outcome.message if isinstance(outcome, Failure) else UNCONVERGED[outcome.status]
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


def _axes(view: View) -> str:
    across, up = (text.literal(title) for title in view.titles)
    return f"Across: {across}, {_span(*view.home[:2])}. Up: {up}, {_span(*view.home[2:])}."


def _span(low: float, high: float) -> str:
    """With more digits where the ends are close together for their size."""
    digits = 3 + max(0, round(math.log10(max(abs(low), abs(high)) / (high - low))))
    return f"{wording.number(low, digits)} to {wording.number(high, digits)}"


def _key(split: Split, view: View) -> str:
    """How to read the pictures, and how far to trust their scores."""
    data = split.data
    notes = [
        _class_key(data),
        painter_of(data).thumbnail_key(view),
        *map(text.literal, split.notes),
    ]
    if len(data) > frame.MOST_DOTS:
        notes.append(f"The pictures show {frame.MOST_DOTS} of the {len(data):,} points.")
    if not view.is_whole:
        notes.append("The scores are the full model's, so a point's colour may not be its answer.")
    if split.is_test.any():
        notes.append(f"Hollow points are held out for testing: {split.is_test.sum():,} in all.")
        if task_of(data).has_label:
            notes.append("The best of several test scores flatters a little. Tune cross-validates.")
    else:
        notes.append("No points are held out. For test scores, see Split and scaling.")
    return " ".join(filter(None, notes))


def _class_key(data: Dataset) -> str:
    if not data.has_classes:
        return ""
    classes = [
        f':color[●]{{foreground="{colour}"}}\u00a0{text.literal(points.class_name(data, name))}'
        for colour, name in zip(theme.COLOURS, data.classes, strict=False)
    ]
    return " ".join(classes) + (" …" if len(classes) < len(data.classes) else ".")
