"""The tab with every kernel on the same data."""

from dataclasses import replace
from functools import partial

import streamlit as st

from svm_playground.kernels import KERNELS
from svm_playground.model.describers import describer_of
from svm_playground.model.split import Split
from svm_playground.picture import thumbnails
from svm_playground.picture.view import View
from svm_playground.settings import ModelSettings
from svm_playground.ui import long_work, model_cards
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, split: Split, view: View, model: ModelSettings) -> None:
    models, view = variants(model), thumbnails.framed(split, view, aspect=1.55)
    titled = {m.kernel_record.title: m for m in models}
    cards = partial(model_cards.cards, workspace, "kernels", split, view, titled)
    if (
        grid := long_work.fits_on_page("kernels", split, tuple(models), len(models), cards)
    ) is None:
        return
    shared = (
        describer_of(split.data)
        .describe(max(models, key=lambda m: len(m.kernel_record.uses)))
        .split(", ")[1:]
    )
    values = ", ".join(value.replace(" ", "\u00a0") for value in shared)
    grid.container(key="kernels_note").caption(
        f"Each kernel takes what it needs from the sidebar: **{values}**. "
        f"One that does badly here may do well at other values.\n\n{model_cards.axes(view)}"
    )
    st.caption(model_cards.key_to(split, view))


def variants(model: ModelSettings) -> list[ModelSettings]:
    """Return the model with each named kernel, and with a typed one if that is in use."""
    return [replace(model, kernel=name) for name in dict.fromkeys([*KERNELS, model.kernel])]
