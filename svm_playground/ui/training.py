"""From a visitor's settings to a trained model, repeating a step only if its inputs changed."""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.estimators import Monitor, Progress
from svm_playground.analysis import experiment
from svm_playground.analysis.experiment import Outcome
from svm_playground.analysis.pairs import chosen_columns, rank_pairs
from svm_playground.analysis.scene import Marks
from svm_playground.analysis.split import Split, split
from svm_playground.analysis.view import View, flat_view
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.samples import SAMPLES, load_sample
from svm_playground.data.toys import TOYS, make_toy
from svm_playground.settings import DataSettings, ModelSettings
from svm_playground.ui import state, text
from svm_playground.ui.state import Visitor

TIME_LIMIT = 30.0  # seconds for one fit
BIG = 5000  # With more rows than this, refitting waits for the Train button.


def source(visitor: Visitor, settings: DataSettings) -> Dataset | None:
    """The chosen data, or None while there is no usable upload."""
    if settings.dataset in TOYS:
        recipe = settings.dataset, settings.points, settings.noise, settings.seed, settings.classes
        return visitor.remember("toy", recipe, lambda: make_toy(*recipe))
    if settings.dataset in SAMPLES:
        return load_sample(settings.dataset)
    try:
        return visitor.upload.dataset if visitor.upload else None
    except DataError:
        return None


def settle(visitor: Visitor) -> None:
    """Decide which settings apply in this run. Big data gets one fit, then a Train button."""
    data = source(visitor, visitor.settings.data)
    is_big = data is not None and len(data) > BIG
    if visitor.settings.display.live or visitor.applied is None or data is None:
        visitor.applied = visitor.settings
    elif visitor.applied != visitor.trained:  # The visitor has moved on from an unfinished fit.
        can_go_back = visitor.trained and visitor.trained.data == visitor.applied.data
        visitor.applied = visitor.trained if can_go_back else visitor.settings
    if is_big != visitor.is_big:
        visitor.is_big, visitor.applied = is_big, visitor.settings
        state.change_now(visitor, live=not is_big)


def has_data(visitor: Visitor) -> bool:
    """Whether there is data to train on. If not, say what to do."""
    if source(visitor, (visitor.applied or visitor.settings).data) is not None:
        return True
    try:
        visitor.upload and visitor.upload.dataset  # noqa: B018
        st.info("Choose a CSV file in the sidebar to see its boundary. A reload forgets it.")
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
) -> Outcome:
    key = data.fingerprint, model
    outcome = visitor.remember(name, key, lambda: experiment.train(data, model, _monitor(slot)))
    slot.empty()
    return outcome


def unedited(visitor: Visitor) -> tuple[Split, View]:
    """The two columns to draw, before any edits, and the axes that show them."""
    settings = (visitor.applied or visitor.settings).data
    base = whole = whole_split(visitor, settings)
    if whole.data.has_units:
        ranking = visitor.remember("ranking", whole.fingerprint, lambda: rank_pairs(whole))
        columns = chosen_columns(whole, ranking, settings.x, settings.y)
        base = visitor.remember(
            "narrow", (whole.fingerprint, columns), lambda: whole.select(columns)
        )
    view = visitor.remember("view", base.fingerprint, lambda: flat_view(base))
    if visitor.history.lay_on(base.data.fingerprint, settings):
        st.toast("The data has changed, so your edits are set aside. Undo brings them back.")
    if visitor.marked not in (None, view.titles):
        visitor.marks = Marks()
    visitor.marked = view.titles
    return base, view


def pictured(visitor: Visitor, slot: DeltaGenerator) -> tuple[Outcome, View]:
    """The model to draw, and where to look at it."""
    settings = visitor.applied = visitor.applied or visitor.settings
    base, view = unedited(visitor)
    edited = visitor.history.drawing.on(base)
    outcome = fitted(visitor, "model", edited, settings.model, slot)
    visitor.trained = settings
    return outcome, view.showing(edited)


def _monitor(slot: DeltaGenerator) -> Monitor:
    """Shows a long fit's progress, and stops it at the time limit.

    Writing to the page is also where Streamlit ends a run that the visitor has moved on from.
    """
    start = shown = time.monotonic()

    def monitor(progress: Progress) -> bool:
        nonlocal shown
        now = time.monotonic()
        if now - shown > 0.25:
            shown = now
            slot.progress(
                _share_done(progress),
                f"Training: {progress.steps:,} steps, {now - start:.0f} s of {TIME_LIMIT:.0f}. "
                "Change any control to stop.",
            )
        return now - start > TIME_LIMIT

    return monitor


def _share_done(progress: Progress) -> float:
    """The violation starts at 2 and has to fall to 0.001. A fourth root spreads that evenly."""
    return float(progress.pair + 1 - min(progress.violation / 4, 1) ** 0.25) / progress.pairs
