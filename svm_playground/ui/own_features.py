"""The controls for features of one's own: tick-boxes with thumbnails, and a box for any others."""

from dataclasses import replace
from functools import partial

import streamlit as st

from svm_playground.formulas.reading import (
    MOST_CHARACTERS,
    MOST_FEATURES,
    columns_in,
    features_text,
    plain_features,
    read_features,
)
from svm_playground.formulas.typeset import label, latex
from svm_playground.model.chosen_kernel import check_values
from svm_playground.model.model_width import feature_columns
from svm_playground.settings import SPECS
from svm_playground.ui import formula_box, icons, session, text
from svm_playground.workspace.actions import Action, Change, Tell
from svm_playground.workspace.workspace import Workspace

OFFERED = ("x1", "x2", "x1^2", "x2^2", "x1 x2", "x1^2 + x2^2", "sin x1", "sin x2")


def show(workspace: Workspace) -> None:
    settings = workspace.settings
    data = workspace.preparer.source(settings.data, workspace.state.table)
    if data is None or not (columns := feature_columns(data, settings.data.view)):
        return
    panel = st.expander("Features", type="compact", key="features_open", on_change="rerun")
    listed = settings.model.features or plain_features(columns)
    if not panel.open:
        if settings.model.features:
            st.caption(", ".join(f"${latex(node)}$" for node in read_features(listed)))
        return
    with panel:
        offered = [one for one in OFFERED if columns_in(one) <= columns]
        chosen = _by_meaning(listed)
        with st.container(key="feature_boxes"):
            for meaning, typed in (_by_meaning(", ".join(offered)) | chosen).items():
                _tick_box(workspace, columns, meaning, typed, meaning in chosen)
        spec, checked = SPECS["features"], partial(_checked, workspace, columns)
        formula_box.show(spec.label, "features", listed, checked, _use, spec.help)
        if (prepared := workspace.prepared) and prepared.split.data.is_real:
            names = zip(("x₁", "x₂"), prepared.split.data.features, strict=False)
            st.caption(" ".join(f"{x} is {text.literal(column.name)}." for x, column in names))


def _by_meaning(features: str) -> dict[str, str]:
    """Return each feature's text, by its LaTeX. That is the same for x1*x2 and x1 x2."""
    return {latex(node): node.span.text for node in read_features(features)}


def _tick_box(workspace: Workspace, columns: int, meaning: str, typed: str, is_on: bool) -> None:
    def switch(wanted: bool) -> Action:
        chosen = _by_meaning(workspace.settings.model.features or plain_features(columns))
        kept = [one for key, one in chosen.items() if key != meaning] + ([typed] if wanted else [])
        if not kept:
            return Tell("The SVM needs at least one feature. Tick another first.")
        if len(kept) > MOST_FEATURES or len(", ".join(kept)) > MOST_CHARACTERS:
            return Tell("There is no room for another feature. Remove one first.")
        return _use(_plain_as_empty(columns, ", ".join(sorted(kept, key=_place))))

    name = text.literal(label(read_features(typed)[0]))
    shown = f"![]({icons.of_feature(typed)}) {name}"
    st.checkbox(shown, is_on, **session.bound(f"feature {meaning}", is_on, switch))


def _place(typed: str) -> int:
    return OFFERED.index(typed) if typed in OFFERED else len(OFFERED)


def _checked(workspace: Workspace, columns: int, typed: str) -> str:
    features = _plain_as_empty(columns, typed)
    if (prepared := workspace.prepared) is not None:
        model = replace(workspace.settings.model, kernel="linear", features=features)
        check_values(workspace.drawing.on(prepared.split), model)
    return features


def _plain_as_empty(columns: int, typed: str) -> str:
    return "" if typed.strip() == plain_features(columns) else features_text(typed)


def _use(features: str) -> Change:
    return Change({"features": features})
