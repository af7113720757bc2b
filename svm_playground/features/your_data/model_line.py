"""Which model is on show, and the two quick ways to a better one."""

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.features.your_data.good_settings import Found, find
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.model.model_width import most_rows, views_of
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.model.validation.column_choice import ColumnScore, keeps_up
from svm_playground.ui import data_source, long_work, session, text, training
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace.actions import Change, Tell
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.preparer import PreparedData
from svm_playground.workspace.table_states import ALL_COLUMNS, TWO_COLUMNS
from svm_playground.workspace.workspace import SEARCHED, Workspace

FIND = "Find good settings"
NEWS = Choice[tuple[Hashable, str]]("search_news", (None, ""))  # with the model that it is about
SMALL_GAIN = 0.03
BOTH_SCORES = Slot[list[ColumnScore | None] | Refusal]()


def above_results(workspace: Workspace, fit: Fit) -> None:
    """Name the model, on the tabs where the picture is out of sight."""
    prepared, features = data_source.unedited(workspace)[0], fit.split.data.features
    columns = len(prepared.whole.data.features)
    used = {1: "the one column", 2: "both columns"}.get(columns, f"all {columns:,} usable columns")
    if columns > 1 and workspace.state.table and workspace.state.table.is_trimmed:
        used = f"the {columns:,} columns that were kept"
    if len(features) < columns:
        used = "only " + " and ".join(text.literal(feature.name) for feature in features)
    moved = f", threshold {wording.level(fit.threshold)}" if fit.threshold else ""
    with st.container(horizontal=True, vertical_alignment="center", key="model_line"):
        model = describer_of(fit.split.data).describe(fit.settings)
        st.markdown(f"**{model}{moved}**, trained on {used}.", width="content")
        if len(features) < columns:
            _switch(prepared)
        is_asked = _find_button(prepared)
        if not workspace.settings.display.live:
            training.button(workspace)
    with st.container(gap="xsmall"):
        if is_asked:
            _find(workspace, prepared, st.empty())
        _show_news(workspace, prepared.split)
        for note in fit.split.notes:
            st.caption(text.literal(note))
        if fit.status is not Status.OPTIMAL:
            st.warning(f"**Not converged.** {diagnosis(fit)}")


@contextmanager
def beside_picture(workspace: Workspace, place: DeltaGenerator) -> Iterator[None]:
    """What is drawn inside this comes first, so that the picture waits for no slow work."""
    prepared = data_source.unedited(workspace)[0]
    line = place.container(key="both_scores")
    with place.container(horizontal=True, gap="xsmall", key="better"):
        _switch(prepared)
        is_asked = _find_button(prepared)
    progress = place.empty()
    with place:
        _show_news(workspace, prepared.split)
    yield
    if is_asked:
        _find(workspace, prepared, progress)
    if _can_switch(prepared) and scorer_of(prepared.whole.data).deciding_score:
        with line:
            _both_scores(workspace, prepared)


def _both_scores(workspace: Workspace, prepared: PreparedData) -> None:
    """The model in use is in bold."""
    whole, settings, preparer = prepared.whole, workspace.state.asked.data, workspace.preparer
    key = whole.fingerprint, settings.seed, settings.x, settings.y
    work = partial(preparer.column_scores, whole, settings)
    pair, every = long_work.result(BOTH_SCORES, key, "Compare the columns", 0, work) or (None, None)
    if not (pair and every):
        return
    names = (whole.data.features[k].name for k in preparer.pair(whole, settings))
    two = " and ".join(text.literal(wording.shortened(name, 24)) for name in names) + " alone"
    scored = [
        f"all {len(whole.data.features):,} columns {every.score.text}",
        f"{two} {pair.score.text}",
    ]
    scored[prepared.kind == "pair"] = f"**{scored[prepared.kind == 'pair']}**"
    sample = f" on {every.rows:,} rows" if every.rows < len(whole.train) else ""
    in_score, in_auc = keeps_up(pair, every)
    st.markdown(
        f"Cross-validated {describer_of(whole.data).score_name}{sample}, at the starting settings: "
        f"{scored[0]}{text.span(every.score)}; {scored[1]}{text.span(pair.score)}"
        f"{', but with a lower AUC' if in_score and not in_auc else ''}."
    )


def _can_switch(prepared: PreparedData) -> bool:
    data = prepared.whole.data
    return len(views_of(data)) > 1 and len(data) <= most_rows(data)


def _switch(prepared: PreparedData) -> None:
    data = prepared.whole.data
    few = "two columns" if len(data.numeric) > 1 else "one column"
    label, values = f"Use all {len(data.features):,} columns", ALL_COLUMNS
    if prepared.kind != "pair":
        label, values = f"Use {few}", TWO_COLUMNS
    if _can_switch(prepared):
        st.button(label, key="switch_columns", **session.on_click(Change(values, train=True)))


def _find_button(prepared: PreparedData) -> bool:
    meaning = "Tries three kernels with many values of C and γ, on the training rows only."
    return bool(scorer_of(prepared.split.data).deciding_score) and st.button(
        FIND, key="find", help=meaning
    )


def _find(workspace: Workspace, prepared: PreparedData, slot: DeltaGenerator) -> None:
    asked, split = workspace.state.asked, prepared.split
    axes = (asked.data.x, asked.data.y) if prepared.kind == "pair" else None
    search = partial(find, prepared.whole, asked.model, asked.data.seed, axes=axes)
    found = long_work.run("Trying settings", search, slot)
    if isinstance(found, Refusal):
        slot.warning(text.literal(found.message))
        return
    news = (split.fingerprint, found.model), _news(found)
    workspace.apply(Change(vars(found.model), train=True), NEWS.to(news), SEARCHED.to(True))
    if found.model != asked.model:
        workspace.apply(Tell("The settings have changed. Undo brings the earlier ones back."))
    st.rerun()


def _news(found: Found) -> str:
    if (gain := found.value - found.before) == 0:
        return f"None of {found.tried} other settings did better in cross-validation."
    words = f"These settings did best of {found.tried} in cross-validation"
    if math.isnan(gain):
        return f"{words}."
    size = f"{100 * gain:.1f} points" if found.score.is_share else f"{gain:.3f}"
    doubt = "Part of that is luck, so judge by the test rows."
    doubt = "So small a gain may not show on the test rows." if gain < SMALL_GAIN else doubt
    return f"{words}, by {size} over the earlier ones. {doubt}"


def _show_news(workspace: Workspace, split: Split) -> None:
    """Show the result of the search, for as long as the settings that it found are in use."""
    subject, news = workspace.choices[NEWS]
    if subject == (split.fingerprint, workspace.state.asked.model):
        st.container(key="search_news").caption(news)
