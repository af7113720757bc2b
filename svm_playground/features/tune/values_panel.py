"""The boxes in which the values of a search are typed."""

from functools import partial

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.tune import typed_values
from svm_playground.features.tune.grid import Axis, Grid
from svm_playground.features.tune.typed_values import LONGEST_TEXT, SIGMA, parameter
from svm_playground.model.split import Split
from svm_playground.ui import session, text
from svm_playground.ui.expander_titles import marked
from svm_playground.ui.pages import TUNE
from svm_playground.workspace.actions import SetPageQuery
from svm_playground.workspace.workspace import Workspace


def grid_of(workspace: Workspace, split: Split) -> Grid:
    usual = Grid.around(workspace.state.asked.model, split.data.task, len(split.data.features))
    return typed_values.with_typed(usual, workspace.page_query)


def show(workspace: Workspace, grid: Grid) -> None:
    query = workspace.page_query
    is_typed = any(parameter(axis) in query for axis in grid.axes)
    title = marked("Values", *["typed"] * is_typed)
    with st.popover(title, key="tuning_values").container(width=420, gap="xsmall"):
        for axis in grid.axes:
            typed = query.get(parameter(axis), "")[:LONGEST_TEXT]
            st.text_input(
                f"Values of {axis.symbol} to try, with commas between",
                typed,
                LONGEST_TEXT,
                placeholder=", ".join(map(axis.text, axis.values[:: -1 if axis.is_sigma else 1])),
                **session.bound(parameter(axis), typed, partial(_keep, parameter(axis))),
            )
            if problem := _problem(axis, typed):
                st.error(problem)
        if grid.base.kernel_record.has_width:
            is_on = grid.up.is_sigma
            tied = session.bound(
                "sigma_switch", is_on, lambda new: _keep(SIGMA, "1" if new else "")
            )
            st.toggle("Give the width σ = 1 / √(2γ) in place of γ", is_on, **tied)


def warn(workspace: Workspace, grid: Grid) -> None:
    """A list that cannot be read must not go unnoticed once its box is closed."""
    for axis in grid.axes:
        if problem := _problem(axis, workspace.page_query.get(parameter(axis), "")):
            st.warning(
                f"{problem} Until you correct that under *Values*, the usual ones are tried."
            )


def _problem(axis: Axis, typed: str) -> str:
    try:
        if typed:
            typed_values.typed_axis(axis, typed)
    except DataError as error:
        return text.literal(str(error))
    return ""


def _keep(name: str, typed: str) -> SetPageQuery:
    return SetPageQuery(TUNE, {name: typed.strip() or None})
