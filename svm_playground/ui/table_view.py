"""The controls that choose how a table is pictured, and a word on how far to trust the picture."""

import numpy as np
import streamlit as st

from svm_core.arrays import Bools
from svm_playground.data import wording
from svm_playground.data.dataset import OUTLIERS, REGRESS
from svm_playground.model.fit import CLOSE, Classification, Failure, Fit
from svm_playground.model.split import Split
from svm_playground.picture import projection
from svm_playground.picture.view import View
from svm_playground.settings import BEST, DataSettings
from svm_playground.ui import controls, preparing, state, text
from svm_playground.ui.visitor import Visitor

SUGGESTIONS, SLIDERS = 8, 8


def choose(visitor: Visitor, settings: DataSettings) -> None:
    if preparing.source(visitor, settings) is None:
        return
    split = preparing.whole_split(visitor, settings)
    data = split.data
    if len(projection.views_of(data)) > 1:
        controls.buttons("view")
    kind = projection.view_kind(data, settings.view)
    if kind == "pca":
        return
    columns = preparing.axis_columns(visitor, split, settings)
    if len(data.numeric) >= 2:
        names = {BEST: "Best choice"} | {k: data.features[k].name for k in data.numeric}
        for place, axis in zip(st.columns(2, wrap=False), "xy", strict=True):
            with place:
                controls.menu(axis, names, help=None)
    if len(data.numeric) > 2 and data.task != OUTLIERS:
        with st.popover(
            "Best pairs of columns", type="tertiary", key="pairs", on_change=state.drop_echoes
        ):
            _suggestions(visitor, split, columns)
    if kind == "slice":
        with st.expander("Where the slice lies", type="compact", key="slice_open"):
            _anchor(visitor, split, columns)


def _suggestions(visitor: Visitor, split: Split, shown: tuple[int, ...]) -> None:
    def take(x: int, y: int) -> None:
        visitor.change(x=x, y=y)
        st.session_state["pairs"] = False

    group = "quarter of the target's values" if split.data.task == REGRESS else "class"
    st.caption(f"Ranked by how many of a training row's nearest neighbours share its {group}.")
    for rank, (pair, _) in enumerate(preparing.ranking(visitor, split)[:SUGGESTIONS], 1):
        names = " and ".join(text.literal(split.data.features[k].name) for k in pair)
        st.button(
            f"**{rank}** &nbsp; {names}",
            key=f"pair_{rank}",
            type="primary" if set(pair) == set(shown) else "secondary",
            on_click=take,
            args=pair,
            width="stretch",
        )


def _anchor(visitor: Visitor, split: Split, axes: tuple[int, ...]) -> None:
    data, at = split.data, projection.anchor_row(split, visitor.anchor)

    def through_row() -> None:
        if (row := st.session_state["anchor_row"]) is None:
            visitor.anchor = {}
        elif row in data.rows:
            values = split.preparation.filled(data.X[data.rows == row])[0].tolist()
            visitor.anchor = {f.name: v for f, v in zip(data.features, values, strict=True)}
        else:
            st.session_state["anchor_row"] = None
            first, last = data.rows[[0, -1]]
            visitor.notices.append(f"Row {row} is not in use. The rows run from {first} to {last}.")

    def move(k: int) -> None:
        visitor.anchor = visitor.anchor | {data.features[k].name: st.session_state[f"anchor_{k}"]}
        st.session_state["anchor_row"] = None

    st.number_input(
        "Through row",
        value=None,
        step=1,
        placeholder="none: the medians",
        key="anchor_row",
        on_change=through_row,
    )
    others = [k for k in range(len(data.features)) if k not in axes]
    if len(others) > SLIDERS:
        names = [feature.name for feature in data.features]
        others = st.multiselect("Columns to set", others, others[:3], format_func=names.__getitem__)
    for k in others:
        feature, known = data.features[k], data.X[~np.isnan(data.X[:, k]), k]
        shared = {"key": f"anchor_{k}", "on_change": move, "args": (k,)}
        label, names = text.literal(feature.name), list(feature.categories)
        if names:
            st.session_state[f"anchor_{k}"] = int(at[k])
            st.selectbox(label, range(len(names)), format_func=names.__getitem__, **shared)  # type: ignore[call-overload]
        elif len(known) and np.ptp(known):
            st.session_state[f"anchor_{k}"] = value = float(at[k])
            stops = {
                text.number(v, 5): v for v in [*np.linspace(known.min(), known.max(), 51), value]
            }
            values = sorted(map(float, stops.values()))
            st.select_slider(label, values, value, lambda v: text.number(v, 5), **shared)  # type: ignore[call-overload]


def differing(visitor: Visitor, outcome: Fit | Failure, view: View) -> Bools | None:
    """The rows that the picture misrepresents, or None if it shows the whole model."""
    if view.is_whole or isinstance(outcome, Failure):
        return None
    machine = outcome.shown_machine(visitor.settings.display.pair)
    return visitor.remember(
        "differing",
        (outcome, view, machine),
        lambda: projection.colour_differs(outcome, view, machine),
    )


def trust(visitor: Visitor, outcome: Fit | Failure, view: View) -> None:
    differs = differing(visitor, outcome, view)
    if differs is None or isinstance(outcome, Failure):
        return
    share = np.floor(1000 * (1 - differs.mean())) / 1000  # so that 100% means every row
    what = "the colour beneath is the real prediction"
    if outcome.split.data.task == REGRESS:
        what = f"the picture is within {CLOSE} standard deviations of the real prediction"
    words = f"**This is one cut through the model.** For {share:.1%} of the rows, {what}."
    if differs.any():
        words += f" Teal frames mark the other {differs.sum():,}."
    if isinstance(outcome, Classification) and (
        hidden := projection.hidden_classes(outcome, differs)
    ):
        names = ", ".join(f"“{name}”" for name in hidden[:5])
        words += f" This plane hides {wording.count(len(hidden), 'class')}: {text.literal(names)}."
    st.container(key="trust").markdown(words)
