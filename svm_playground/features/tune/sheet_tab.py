"""The tab with a sheet of pictures: C by gamma."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from svm_playground.data import wording
from svm_playground.model.model_width import usual_gamma
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.picture import thumbnails
from svm_playground.picture.view import View
from svm_playground.settings import SYMBOLS, ModelSettings
from svm_playground.ui import long_work, model_cards
from svm_playground.workspace.workspace import Workspace

LEVELS = {"C": (0.01, 1.0, 100.0), "nu": (0.5, 0.2, 0.05)}  # each from lenient to strict


def show(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    models, view = variants(model, split), thumbnails.framed(split, view, aspect=1)
    task = task_of(split.data)
    names = [name for name in (task.knobs(model)[0], "gamma") if name in task.parameters(model)]
    titles = (
        ", ".join(f"{SYMBOLS[n]}\u00a0{wording.number(getattr(m, n))}" for n in names)
        for m in models
    )
    cards = partial(
        model_cards.cards, workspace, "sheet", split, view, dict(zip(titles, models, strict=True))
    )
    if long_work.fits_on_page("sheet", split, tuple(models), len(models), cards) is None:
        return
    knob = SYMBOLS[names[0]]
    reading = f"Downwards, {knob} makes the fit stricter. To the right, γ lets it bend more."
    if "gamma" not in names:
        reading = f"It has no γ, so only {knob} changes: the fit gets stricter to the right."
    st.caption(f"The kernel is **{model.kernel_record.title}**. {reading} {model_cards.axes(view)}")
    st.caption(model_cards.key_to(split, view))


def variants(model: ModelSettings, split: Split) -> list[ModelSettings]:
    """Return the models row by row. C, or nu where that steers, runs down, and gamma runs across.

    The levels do not depend on the present values, so choosing a model leaves the sheet still.
    """
    knob = task_of(split.data).knobs(model)[0]
    middle = max(usual_gamma(len(split.data.features)), 1e-4)
    gammas = [float(f"{middle * factor:.2g}") for factor in (0.1, 1, 10)]
    columns = gammas if "gamma" in model.kernel_record.uses else [model.gamma]
    changes: list[dict[str, Any]] = [
        {knob: level, "gamma": gamma} for level in LEVELS[knob] for gamma in columns
    ]
    return [replace(model, hard_margin=False, **change) for change in changes]
