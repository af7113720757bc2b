"""A form for one case, whose answer follows its values."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.dataset import DataError, Feature
from svm_playground.model.case_values import answer, case_of, steps_of, usual_values
from svm_playground.model.fits.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.scorers import SCORERS
from svm_playground.ui import choices, own_case, session, text
from svm_playground.workspace.choices import Choose
from svm_playground.workspace.workspace import CASE

AT_FIRST, MOST_FIELDS = 12, 200


def show(model: SavedModel, fit: Fit | None) -> None:
    """`fit` is the model's own, unless that was opened from a file."""
    features = {feature.column: feature for feature in model.features}
    usual, values = usual_values(model), values_for(model)
    if model.preparation.has_words or len(model.preparation.pixels.columns):
        _with_pad_or_box(model, fit, features, values)
        return
    form, result = st.container(key="one_case").columns([5, 2], gap="medium")
    with result.container(key="case_answer", border=True, gap="xsmall"):
        _answer(model, values)
        if values != usual:
            st.button("Back to typical values", type="tertiary", **session.on_click(CASE.reset()))
    with form:
        _form(model, [features[name] for name in values], values)


def values_for(model: SavedModel) -> dict[str, Any]:
    """Return the form's values. They are typical ones until the visitor changes them."""
    features, given = {f.column: f for f in model.features}, choices.value_of(CASE)
    return {
        name: given[name] if name in given and _suits(features[name], given[name]) else value
        for name, value in usual_values(model).items()
    }


def _with_pad_or_box(
    model: SavedModel, fit: Fit | None, features: Mapping[str, Feature], values: Mapping[str, Any]
) -> None:
    """The image is drawn, or else the main text is typed. The other columns stand beneath."""
    is_image = bool(len(model.preparation.pixels.columns))
    typed = None if is_image else model.features[own_case.main_text(model)].name
    with st.container(key="one_case", gap="xsmall", width=930 if is_image else 760):
        if typed:
            st.markdown(f"**Type a sentence** for {text.literal(wording.quoted(typed))}")
        try:
            case = case_of(model, values)
        except DataError as error:
            st.warning(text.literal(str(error)))
        else:
            own_case.pad(case) if is_image else own_case.sentence(case, fit)
        _form(model, [features[name] for name in values if name != typed], values)


def _form(model: SavedModel, features: list[Feature], values: Mapping[str, Any]) -> None:
    if not features:
        return
    steps = steps_of(model)
    _fields(features[:AT_FIRST], values, steps)
    if others := features[AT_FIRST:MOST_FIELDS]:
        fold = st.expander(
            f"{len(others)} more columns", type="compact", key="more_fields", on_change="rerun"
        )
        if fold.open:
            with fold:
                _fields(others, values, steps)


def _answer(model: SavedModel, values: Mapping[str, Any]) -> None:
    try:
        found, has_label = answer(case_of(model, values)), SCORERS[model.task.name].deciding_score
    except DataError as error:
        st.warning(text.literal(str(error)))
        return
    title = f"Predicted {text.literal(model.label)}" if has_label else "The model says"
    st.metric(title, text.literal(found.words))
    if found.beyond:
        st.warning(text.literal(f"Do not trust this answer. {found.beyond}"))
    elif found.chance:
        st.markdown(text.literal(found.chance))


def _fields(features: list[Feature], values: Mapping[str, Any], steps: Mapping[str, float]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for feature in features:
            name, value = feature.column, values[feature.column]
            label = text.literal(wording.without_middle(name, 21))
            tied = session.bound(
                f"case_{list(values).index(name)}", value, partial(_set, name), feature
            )
            tied["width"] = 150
            if feature.date or feature.is_text:
                st.text_input(label, value, **tied)
            elif feature.categories:
                st.selectbox(label, feature.categories, feature.categories.index(value), **tied)
            else:
                st.number_input(
                    label,
                    value=value,
                    step=steps[name],
                    format="%g",
                    placeholder="unknown",
                    **tied,
                )


def _set(name: str, value: Any) -> Choose:
    return CASE.to({**choices.value_of(CASE), name: value})


def _suits(feature: Feature, value: Any) -> bool:
    """A value may have been given to an earlier model, whose column was of another kind."""
    if feature.date or feature.is_text:
        return isinstance(value, str)
    return value in feature.categories if feature.categories else not isinstance(value, str)
