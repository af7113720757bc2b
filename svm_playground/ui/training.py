"""From a visitor's settings to a trained model, repeating a step only if its inputs changed."""

import time
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.base import Monitor, Progress
from svm_playground.analysis import projection
from svm_playground.analysis.drawing import MOST_POINTS
from svm_playground.analysis.experiment import train
from svm_playground.analysis.outcomes import Failure, Fit
from svm_playground.analysis.pairs import Pair, chosen_columns, rank_pairs
from svm_playground.analysis.scene import Marks
from svm_playground.analysis.split import Split, split
from svm_playground.analysis.turns import Turn
from svm_playground.analysis.view import View, flat_view
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.samples import SAMPLES, load_sample
from svm_playground.data.toys import TOYS, make_toy
from svm_playground.settings import DataSettings, ModelSettings
from svm_playground.ui import state, text
from svm_playground.ui.state import Visitor

TIME_LIMIT = 30.0  # seconds of work for one fit
STOP = "Change any control to stop."
BIG = 5000  # With more rows than this, refitting waits for the Train button.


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


def settle(visitor: Visitor, settings: DataSettings) -> None:
    """Decide which settings apply in this run. Big data gets one fit, then a Train button."""
    data = source(visitor, settings)
    if data is not None:
        _follow_width(visitor, projection.trained_columns(data, settings.view))
    is_big = data is not None and len(data) > BIG
    if visitor.settings.display.live or visitor.applied is None or data is None:
        visitor.applied = visitor.settings
    elif visitor.applied != visitor.trained:  # The visitor has moved on from an unfinished fit.
        can_go_back = visitor.trained and visitor.trained.data == visitor.applied.data
        visitor.applied = visitor.trained if can_go_back else visitor.settings
    if is_big != visitor.is_big:
        visitor.is_big, visitor.applied = is_big, visitor.settings
        state.change_now(visitor, live=not is_big)


def _follow_width(visitor: Visitor, width: int) -> None:
    """A gamma that the visitor has left alone follows the number of columns in the model."""
    before, visitor.width = visitor.width or width, width
    if before != width and visitor.settings.model.gamma == projection.usual_gamma(before):
        state.change_now(visitor, gamma=projection.usual_gamma(width))


def has_data(visitor: Visitor, settings: DataSettings | None = None) -> bool:
    """Whether there is data to train on. If not, say what to do."""
    settings = settings or (visitor.applied or visitor.settings).data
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


def fitted(
    visitor: Visitor, name: str, data: Split, model: ModelSettings, slot: DeltaGenerator
) -> Fit | Failure:
    def in_turn() -> Fit | Failure:
        turn = Turn()
        fit = turn.run(
            lambda: train(data, model, _monitor(slot, turn)),
            waiting=lambda: slot.progress(0, f"Waiting for other visitors' fits to end. {STOP}"),
        )
        return replace(fit, seconds=fit.seconds - turn.waited) if isinstance(fit, Fit) else fit

    outcome = visitor.remember(name, (data.fingerprint, model), in_turn)
    slot.empty()
    return outcome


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
    settings = (visitor.applied or visitor.settings).data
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


def pictured(visitor: Visitor, slot: DeltaGenerator) -> tuple[Fit | Failure, View]:
    """The model to draw, and where to look at it."""
    settings = visitor.applied = visitor.applied or visitor.settings
    edited, view = current(visitor)
    outcome = fitted(visitor, "model", edited, settings.model, slot)
    visitor.trained = settings
    return outcome, view


def is_editable(base: Split, view: View) -> bool:
    return (
        len(base.data) <= MOST_POINTS and view.is_whole and (base.data.is_curve or not view.is_line)
    )


def _monitor(slot: DeltaGenerator, turn: Turn) -> Monitor:
    """Shows a long fit's progress, makes it take turns, and stops it at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    shown = time.monotonic()

    def monitor(progress: Progress) -> bool:
        nonlocal shown
        if time.monotonic() - shown > 0.25:
            shown = time.monotonic()
            work = f"{progress.steps:,} steps, {turn.seconds:.0f} s of {TIME_LIMIT:.0f}"
            slot.progress(_share_done(progress), f"Training: {work}. {STOP}")
        turn.give_way()
        return turn.seconds > TIME_LIMIT

    return monitor


def _share_done(progress: Progress) -> float:
    """The violation starts at 2 and has to fall to 0.001. A fourth root spreads that evenly."""
    return float(progress.pair + 1 - min(progress.violation / 4, 1) ** 0.25) / progress.pairs
