"""The controls that choose a model's columns, and how it is pictured."""

from functools import partial

import numpy as np
import streamlit as st

from svm_playground.data import wording
from svm_playground.model.describers import describer_of
from svm_playground.model.model_width import views_of
from svm_playground.model.split import Split
from svm_playground.picture.projection import anchor_row
from svm_playground.settings import BEST, SPECS
from svm_playground.ui import choices, controls, expander_titles, live_control, session, text
from svm_playground.workspace.actions import Change, MoveSlice, SliceThrough
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.preparer import PreparedData
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.searching import ALL_COLUMNS, TWO_COLUMNS
from svm_playground.workspace.workspace import Workspace

SUGGESTIONS, SLIDERS = 8, 8
UNFOLDED = "unfolded"  # is offered beside the values of the setting `view`
PICTURES = {UNFOLDED: "Unfolded", "pca": "PCA plane", "slice": "Slice"}
PICTURE_HELP = (
    "The unfolded view puts every row at its true distance from the boundary. "
    "The other two are flat cuts through the model, and can misplace rows."
)
PAIRS_PANEL = Choice("column_pairs", False)


def show(workspace: Workspace) -> None:
    if (
        prepared := workspace.preparer.prepared(workspace.settings.data, workspace.state.table)
    ) is None:
        return
    data = prepared.whole.data
    if len(views_of(data)) > 1:
        _columns(prepared)
        if prepared.kind != "pair":
            _picture(workspace, prepared)
    if prepared.kind == "pca":
        return
    if len(data.numeric) >= 2:
        names = {BEST: "Best choice"} | {k: data.features[k].name for k in data.numeric}
        for place, axis in zip(st.columns(2, wrap=False), "xy", strict=True):
            with place:
                controls.menu(axis, names, help=None)
    if len(workspace.preparer.ranking(prepared.whole)) > 1:
        with (
            st.container(key="best_pairs"),
            choices.panel("Best pairs of columns", PAIRS_PANEL, type="tertiary"),
        ):
            _suggestions(workspace, prepared)
    if prepared.kind == "slice":
        title = expander_titles.marked(
            "Where the slice lies", *(["moved"] if workspace.state.anchor else [])
        )
        with st.expander(title, type="compact", key="slice_open"):
            _anchor(workspace, prepared.whole, prepared.columns)


def _columns(prepared: PreparedData) -> None:
    data, spec = prepared.whole.data, SPECS["view"]
    labels = {
        "two": "Two" if len(data.numeric) > 1 else "One",
        "all": f"All {len(data.columns):,}",
    }

    def change(new: str) -> Change:
        return Change(TWO_COLUMNS if new == "two" else ALL_COLUMNS)

    value = "two" if prepared.kind == "pair" else "all"
    controls.row_of_buttons(
        spec.label, spec.help, labels, session.widget("columns", value, change, labels)
    )


def _picture(workspace: Workspace, prepared: PreparedData) -> None:
    def change(new: str) -> Change:
        return Change({"unfolded": True} if new == UNFOLDED else {"unfolded": False, "view": new})

    can_unfold = workspace.page == workspace.home  # The other pages draw only flat pictures.
    offered = {name: title for name, title in PICTURES.items() if can_unfold or name != UNFOLDED}
    value = UNFOLDED if can_unfold and workspace.settings.display.unfolded else prepared.kind
    shown = session.widget("view", value, change, can_unfold)
    controls.row_of_buttons("Picture", PICTURE_HELP, offered, shown)


def _suggestions(workspace: Workspace, prepared: PreparedData) -> None:
    data = prepared.whole.data
    group = describer_of(data).stratum_name
    st.caption(f"Ranked by how many of a training row's nearest neighbours share its {group}.")
    for rank, ((x, y), _) in enumerate(workspace.preparer.ranking(prepared.whole)[:SUGGESTIONS], 1):
        names = " and ".join(text.literal(data.features[k].name) for k in (x, y))
        st.button(
            f"**{rank}** &nbsp; {names}",
            key=f"pair_{rank}",
            type="primary" if {x, y} == set(prepared.columns) else "secondary",
            width="stretch",
            **session.on_click(Change({"x": x, "y": y}), PAIRS_PANEL.to(False)),
        )


def _anchor(workspace: Workspace, split: Split, axes: tuple[int, ...]) -> None:
    data, state = split.data, workspace.state
    at, names = anchor_row(split, state.anchor), [feature.name for feature in data.features]
    row = session.widget("anchor_row", state.anchor_row, SliceThrough)
    st.number_input(
        "Through row", value=row.start, step=1, placeholder="none: the medians", **session.tie(row)
    )
    others = [
        name
        for k, name in enumerate(names)
        if k not in (*axes, *data.text_columns) and not data.features[k].pixel
    ]
    if len(others) > SLIDERS:
        to_set = Choice("slice_columns", others[:3])
        chosen = [name for name in choices.value_of(to_set) if name in others]
        st.multiselect("Columns to set", others, chosen, **choices.bound(to_set, chosen, others))
        others = chosen
    for k in map(names.index, others):
        _column_control(split, k, float(at[k]))


def _column_control(split: Split, k: int, value: float) -> None:
    feature, column = split.data.features[k], split.data.X[:, k]
    known = column[~np.isnan(column)]
    if not feature.categories and not (len(known) and np.ptp(known)):
        return
    move = partial(_move, feature.name)
    if feature.categories:
        shown = session.widget(f"anchor_{k}", value, move, options=split.data.fingerprint)
        places, name_of = range(len(feature.categories)), feature.categories.__getitem__
        label = text.literal(feature.name)
        st.selectbox(label, places, int(value), name_of, **session.tie(shown))
    else:
        stops = np.linspace(known.min(), known.max(), 51).tolist()
        scale = Scale(stops, partial(wording.number, digits=5))
        live_control.show(feature.name, f"anchor_{k}", scale, value, move, controls.PREVIEW)


def _move(name: str, value: float) -> MoveSlice:
    return MoveSlice({name: float(value)})
