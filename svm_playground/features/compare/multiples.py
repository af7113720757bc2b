"""The tabs of small multiples: every kernel, and C by gamma."""

import math
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.features.compare import common, frame, variants
from svm_playground.features.compare.thumbnail import thumbnail
from svm_playground.model.diagnosis import UNCONVERGED
from svm_playground.model.fit import Failure, Fit
from svm_playground.model.split import Split
from svm_playground.model.training import parameters
from svm_playground.picture import points, theme
from svm_playground.picture.view import View
from svm_playground.settings import KERNELS, SYMBOLS, ModelSettings, knobs
from svm_playground.ui import canvas, text, training
from svm_playground.ui.visitor import Visitor


def kernels(visitor: Visitor, split: Split, view: View, model: ModelSettings) -> None:
    models, view = variants.kernels(model), frame.framed(split, view, aspect=1.55)
    with common.go_ahead("kernels", split, tuple(models), len(models)):
        grid = _cards(visitor, "kernels", split, view, {KERNELS[m.kernel]: m for m in models})
    shared = text.model(models[1], split.data.task).split(", ")[1:]
    values = ", ".join(value.replace(" ", "\u00a0") for value in shared)
    grid.container(key="kernels_note").caption(
        f"Each kernel takes what it needs from the sidebar: **{values}**. "
        f"One that does badly here may do well at other values.\n\n{_axes(view)}"
    )
    st.caption(_key(split, view))


def sheet(visitor: Visitor, split: Split, view: View, model: ModelSettings) -> None:
    models, view = variants.sheet(model, split), frame.framed(split, view, aspect=1)
    task = split.data.task
    names = [name for name in (knobs(model, task)[0], "gamma") if name in parameters(model, task)]
    titles = (
        ", ".join(f"{SYMBOLS[n]}\u00a0{text.number(getattr(m, n))}" for n in names) for m in models
    )
    with common.go_ahead("sheet", split, tuple(models), len(models)):
        _cards(visitor, "sheet", split, view, dict(zip(titles, models, strict=True)))
    knob = SYMBOLS[names[0]]
    reading = f"Downwards, {knob} makes the fit stricter. To the right, γ lets it bend more."
    if "gamma" not in names:
        reading = f"It has no γ, so only {knob} changes: the fit gets stricter to the right."
    st.caption(f"The kernel is **{KERNELS[model.kernel]}**. {reading} {_axes(view)}")
    st.caption(_key(split, view))


def _cards(
    visitor: Visitor, name: str, split: Split, view: View, models: dict[str, ModelSettings]
) -> DeltaGenerator:
    """Each card shows as soon as its fit is done, and is kept if a later one is stopped."""
    if view.caption:
        st.markdown(f"**{view.caption}**")
    grid = st.container(key=f"{name}_grid")
    for number, (title, model) in enumerate(models.items()):
        key = f"{name}_{number}"
        card = grid.container(key=f"card_{key}", gap="xsmall")
        picture, words = card.container(key=f"picture_{key}"), card.container(key=f"words_{key}")
        outcome = training.fitted(visitor, key, split, model, words.empty())
        where = outcome, view.fingerprint
        figure = visitor.remember(f"{key}_figure", where, partial(thumbnail, outcome, view))
        lines = _facts(outcome)
        with picture:
            canvas.show(key, figure, f"{title}: {', '.join(lines)}", height="var(--thumbnail)")
        with words:
            _words(visitor, key, title, outcome, lines)
    return grid


def _facts(outcome: Fit | Failure) -> list[str]:
    if isinstance(outcome, Failure):
        return ["No model"]
    split, score = outcome.split, common.SCORES[outcome.split.data.task]
    (side, first), *others = common.scores(split, variants.predictions(outcome)).items()
    return [
        *["Not converged"] * (outcome.status is not Status.OPTIMAL),
        f"{side} {score} {first}",
        *(f"{side} {value}" for side, value in others),
        wording.count(len(outcome.support), "support vector"),
    ]


def _words(
    visitor: Visitor, key: str, title: str, outcome: Fit | Failure, lines: list[str]
) -> None:
    use = partial(visitor.train, **vars(outcome.settings))
    st.markdown(f"**{title}**")
    if isinstance(outcome, Failure) or outcome.status is not Status.OPTIMAL:
        reason = outcome.message if isinstance(outcome, Failure) else UNCONVERGED[outcome.status]
        warning, *lines = lines
        st.popover(f":red[{warning}]", type="tertiary").markdown(text.literal(reason))
    if lines:
        st.markdown("  \n".join([lines[0], *(f":gray[{line}]" for line in lines[1:])]))
    is_current = variants.is_same(outcome.settings, visitor.asked.model, outcome.split.data.task)
    label = "✓ Current" if is_current else "Use"
    st.button(label, key=f"use_{key}", on_click=use, type="primary" if is_current else "secondary")


def _axes(view: View) -> str:
    across, up = (text.literal(title) for title in view.titles)
    return f"Across: {across}, {_span(*view.home[:2])}. Up: {up}, {_span(*view.home[2:])}."


def _span(low: float, high: float) -> str:
    """With more digits where the ends are close together for their size."""
    digits = 3 + max(0, round(math.log10(max(abs(low), abs(high)) / (high - low))))
    return f"{text.number(low, digits)} to {text.number(high, digits)}"


def _key(split: Split, view: View) -> str:
    """How to read the pictures, and how far to trust their scores."""
    data = split.data
    classes = [
        f':color[●]{{foreground="{colour}"}}\u00a0{text.literal(points.class_name(data, name))}'
        for colour, name in zip(theme.COLOURS, data.classes, strict=False)
    ]
    colours = {
        CLASSIFY: " ".join(classes) + (" …" if len(classes) < len(data.classes) else "."),
        REGRESS: "The band is the tube." if view.is_line else "Purple is low, and orange high.",
        OUTLIERS: "Purple is inside. Without labels there is no accuracy, only the share of "
        "outliers, which should be near ν.",
    }
    notes = [colours[data.task], *map(text.literal, split.notes)]
    if len(data) > frame.MOST_DOTS:
        notes.append(f"The pictures show {frame.MOST_DOTS} of the {len(data):,} points.")
    if not view.is_whole:
        notes.append("The scores are the full model's, so a point's colour may not be its answer.")
    if split.is_test.any():
        notes.append(f"Hollow points are held out for testing: {split.is_test.sum():,} in all.")
        if data.task != OUTLIERS:
            notes.append("The best of several test scores flatters a little. Tune cross-validates.")
    else:
        notes.append("No points are held out. For test scores, see Split and scaling.")
    return " ".join(notes)
