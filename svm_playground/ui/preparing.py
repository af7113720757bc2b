"""From a visitor's settings to data that is ready to train on, and axes to show it on.

A step is repeated only if its inputs have changed.
"""

import streamlit as st

from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.samples import SAMPLES, load_sample
from svm_playground.data.toys import TOYS, make_toy
from svm_playground.model.column_pairs import Pair, chosen_columns, rank_pairs
from svm_playground.model.split import Split, split
from svm_playground.picture import projection
from svm_playground.picture.view import View, flat_view
from svm_playground.settings import DataSettings
from svm_playground.ui import text
from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.drawing import MOST_POINTS
from svm_playground.workspace.scene import Marks


def source(visitor: Visitor, settings: DataSettings) -> Dataset | None:
    """The chosen data, or None while there is no usable upload."""
    if settings.dataset in TOYS:
        recipe = settings.dataset, settings.points, settings.noise, settings.seed, settings.classes
        return visitor.remember("toy", recipe, lambda: make_toy(*recipe))
    if settings.dataset in SAMPLES:
        return load_sample(settings.dataset, settings.task)
    try:
        return visitor.upload.dataset_for(settings.task) if visitor.upload else None
    except DataError:
        return None


def has_data(visitor: Visitor, settings: DataSettings | None = None) -> bool:
    """Whether there is data to train on. If not, say what to do."""
    settings = settings or visitor.asked.data
    if source(visitor, settings) is not None:
        return True
    try:
        visitor.upload and visitor.upload.dataset_for(settings.task)
        st.info("Choose a file in the sidebar to see its boundary. A reload forgets it.")
    except DataError as error:
        st.error(text.literal(str(error)))
    return False


def whole_split(visitor: Visitor, settings: DataSettings) -> Split:
    data = source(visitor, settings)
    assert data is not None
    key = data.fingerprint, settings.seed, settings.test_share, settings.standardise
    return visitor.remember("split", (*key, settings.max_rows), lambda: split(data, settings))


def ranking(visitor: Visitor, whole: Split) -> list[Pair]:
    return visitor.remember("ranking", whole.fingerprint, lambda: rank_pairs(whole))


def axis_columns(visitor: Visitor, whole: Split, settings: DataSettings) -> tuple[int, ...]:
    return chosen_columns(whole, ranking(visitor, whole), settings.x, settings.y)


def prepared(visitor: Visitor, settings: DataSettings) -> tuple[Split, View]:
    """The columns to train on, and the axes that show them."""
    whole = whole_split(visitor, settings)
    kind = projection.view_kind(whole.data, settings.view)
    has_axes = whole.data.has_units and kind != "pca"
    columns = axis_columns(visitor, whole, settings) if has_axes else ()

    def prepare() -> tuple[Split, View]:
        if not whole.data.has_units:
            return whole, flat_view(whole)
        if kind == "pca":
            return whole, projection.pca_view(whole)
        if kind == "slice":
            return whole, projection.cut_view(whole, columns, visitor.anchor)
        narrow = whole.select(columns)
        return narrow, projection.pair_view(narrow, len(whole.data.features))

    return visitor.remember("view", (whole, kind, columns, *visitor.anchor.items()), prepare)


def unedited(visitor: Visitor) -> tuple[Split, View]:
    """The same for the Playground, whose edits and marks belong to the data they were made on."""
    settings = visitor.asked.data
    base, view = prepared(visitor, settings)
    if visitor.history.lay_on(base.data.fingerprint, settings):
        st.toast("The data has changed, so your edits are set aside. Undo brings them back.")
    if visitor.marked not in (None, view.titles):
        visitor.marks = Marks()
    visitor.marked = view.titles
    return base, view


def current(visitor: Visitor) -> tuple[Split, View]:
    """The data with the visitor's edits, and where to look at it."""
    base, view = unedited(visitor)
    edited = visitor.history.drawing.on(base) if is_editable(base, view) else base
    return edited, view if edited is base else view.showing(edited)


def is_editable(base: Split, view: View) -> bool:
    return (
        len(base.data) <= MOST_POINTS and view.is_whole and (base.data.is_curve or not view.is_line)
    )
