"""The tab What matters."""

from functools import partial

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError, Dataset, columns_of
from svm_playground.data.wording import listed, quoted
from svm_playground.features.your_data import cross_validation, one_case
from svm_playground.features.your_data.matters import effects, figures, own_kinds, words
from svm_playground.features.your_data.matters.importance import Importance, of_workspace
from svm_playground.model.advice.diagnosis import guessing
from svm_playground.model.case_values import case_of
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.model.validation.random_folds import FOLDS
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.theme import Figure
from svm_playground.ui import canvas, choices, long_work, own_case, session, text
from svm_playground.ui.long_work import Refusal
from svm_playground.workspace.actions import Change, KeepColumns, Tell
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.workspace import Workspace

BARS, COLUMN = "column_bars", Choice("effect_column", "")
WEIGHTS = "Weights"
KINDS = WEIGHTS, "Importance"
BAR_KIND = Choice("bar_kind", WEIGHTS)
HINT = "Click a bar to see that column's effect."
MOST_OFFERED = 200  # columns in the menu
EFFECT = Slot[effects.Effect]()
CARD = Slot[str]()
MEASURED = Slot[Importance | Refusal]()


def measured(
    workspace: Workspace, fit: Fit, title: str = "Measure what matters"
) -> Importance | None:
    key, seconds = (
        cross_validation.key_of(workspace, fit),
        FOLDS * cross_validation.fold_seconds(fit),
    )
    return long_work.result(MEASURED, key, title, seconds, partial(of_workspace, workspace, fit))


def show(workspace: Workspace, fit: Fit) -> None:
    if fit.status is not Status.OPTIMAL:
        return
    data = fit.split.data
    if (data.pixels or data.text_columns) and (doubt := guessing(fit)):
        st.warning(text.literal(f"{doubt} So what follows may be chance."))
    if data.pixels:
        _pixels(workspace, fit)
    elif data.text_columns:
        _words(workspace, fit)
    if not has_importance(data):
        return
    top = st.container(horizontal=True, vertical_alignment="center")
    with top:
        is_linear = fit.settings.kernel_record.is_linear
        shows_weights = is_linear and choices.buttons("Bars", BAR_KIND, KINDS) == WEIGHTS
    if shows_weights:  # They are part of the model, and need no further work.
        doubt = guessing(fit)
        summary = f"{doubt} So the weights may be chance." if doubt else words.ON_THE_SUM
        top.markdown(f"**{text.literal(summary)}**")
        _weights(workspace, fit)
    elif found := measured(workspace, fit):
        top.markdown(f"**{text.literal(words.finding(fit, found))}**")
        _importance(workspace, fit, found)


def has_importance(data: Dataset) -> bool:
    """Tell whether shuffling says anything. One pixel, or the only column of text, is no news."""
    return not data.pixels and (len(data.features) > 1 or not data.text_columns)


def _pixels(workspace: Workspace, fit: Fit) -> None:
    machine = fit.one_machine(workspace.settings.display.pair)
    with st.container(horizontal=True, vertical_alignment="center"):
        if names := describer_of(fit.split.data).machine_names(fit.split, fit.settings):
            tied = session.bound("w_of", machine, lambda new: Change({"pair": new}), names)
            st.selectbox(
                "Classes",
                range(len(names)),
                machine,
                names.__getitem__,
                width=260,
                label_visibility="collapsed",
                **tied,
            )
        if not fit.machines[machine].is_linear:
            linear = Change({"kernel": "linear", "C": 1.0}, train=True)
            st.button("See a linear model's w", **session.on_click(linear))
    st.html(
        workspace.cache.remember(
            CARD, (fit, machine), partial(own_kinds.pixel_images, fit, machine)
        )
    )
    st.caption(own_kinds.on_pixels(fit, machine), width=760)


def _words(workspace: Workspace, fit: Fit) -> None:
    model = own_case.model_of(fit)
    column, (left, right) = own_case.main_text(model), st.columns(2, gap="large")
    name = text.literal(quoted(fit.split.data.features[column].name))
    with left.container(gap="xsmall"):
        st.markdown(f"**The words that matter** in {name}")
        st.html(workspace.cache.remember(CARD, fit, partial(own_kinds.word_lists, fit, column)))
        st.caption(own_kinds.on_words(fit))
    with right.container(gap="xsmall"):
        others = (
            ". The other columns have their values from *Predict*."
            if len(model.features) > 1
            else ""
        )
        st.markdown(f"**Type a sentence**{others}")
        try:
            own_case.sentence(case_of(model, one_case.values_for(model)), fit)
        except DataError as error:
            st.warning(text.literal(str(error)))


def _weights(workspace: Workspace, fit: Fit) -> None:
    machine = fit.one_machine(workspace.settings.display.pair)
    weights, (left, right) = effects.weights(fit, machine), st.columns(2, gap="medium")
    column = _chosen(fit, weights.columns.tolist())
    with left:
        _bars(figures.weight_bars(weights, fit.pairs[machine], column), weights.names)
        st.caption(text.literal(words.on_weights(fit, machine)))
    with right:
        _effect(workspace, fit, column, weights.columns.tolist())


def _importance(workspace: Workspace, fit: Fit, found: Importance) -> None:
    data, (left, right) = fit.split.data, st.columns(2, gap="medium")
    column, ranked = _chosen(fit, found.columns.tolist()), [data.features[k] for k in found.columns]
    with left:
        _bars(figures.importance_bars(fit, found, column), [feature.name for feature in ranked])
        st.caption(words.method(fit, found))
    with right:
        _effect(workspace, fit, column, found.columns.tolist())
        _keep(columns_of(ranked), len(data.columns), len(found.clear))


def _chosen(fit: Fit, columns: list[int]) -> int:
    """Return the column whose effect is shown. `columns` are those of the bars, in their order."""
    names = [feature.name for feature in fit.split.data.features]
    bars = [names[k] for k in columns[: figures.MOST_BARS]]

    def action_for(op: Op) -> Choose | None:
        place = min(max(round(op["at"][1]), 0), len(bars) - 1) if op["op"] == "cell" else None
        return None if place is None else COLUMN.to(bars[place])

    canvas.receive(BARS, action_for)
    return names.index(choices.among(COLUMN, names, bars[0]))


def _bars(figure: Figure, names: list[str]) -> None:
    summary = f"Bars, from the longest on: {listed(names)}."
    canvas.show(
        CanvasMessage(
            BARS, figure, summary, f"{figures.height(len(names))}px", tools=["cell"], hint=HINT
        )
    )


def _effect(workspace: Workspace, fit: Fit, column: int, ranked: list[int]) -> None:
    features = fit.split.data.features
    name, offered = (
        features[column].name,
        [features[k].name for k in dict.fromkeys([*ranked[:MOST_OFFERED], column])],
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown("**The effect of**", width="content")
        tied = choices.bound(COLUMN, name, offered)
        st.selectbox("Column", offered, offered.index(name), label_visibility="collapsed", **tied)
    if fit.split.data.features[column].is_text:
        st.caption(
            "This column is free text, so it has no curve. Its words have their own effects."
        )
        return
    found = workspace.cache.remember(EFFECT, (fit, column), lambda: effects.effect(fit, column))
    figure = figures.effect_curves(fit, column, found)
    canvas.show(
        CanvasMessage("effect", figure, f"How the model's answer changes with {name}.", "250px")
    )
    note = "Training rows get each value in turn, and keep their other values."
    if len(fit.classes) == 2:
        note += f" A higher f means {quoted(fit.classes[1])}."
    st.caption(text.literal(note))


def _keep(ranked: list[str], total: int, clear: int) -> None:
    if total < 2:
        return
    most = min(len(ranked), total - 1)
    kept = Choice("kept_columns", min(max(clear, 1), max(total // 2, 1), 10))

    def count() -> int:
        return min(choices.value_of(kept), most)

    def keep() -> None:
        session.receive()  # A number that was typed just now comes with the click.
        news = f"Only the best {count()} are in use now. Undo brings the others back."
        session.act(KeepColumns(ranked[: count()]), Tell(news))

    meaning = "They are chosen inside the training rows, so the test score stays a fair one."
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Keep the best", on_click=keep, help=meaning)
        tied = choices.bound(kept, count(), most)
        st.number_input(
            "How many", 1, most, count(), width=130, label_visibility="collapsed", **tied
        )
        st.markdown(f"of {total:,} columns", width="content")
