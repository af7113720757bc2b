"""Tune: which C and gamma should I use?"""

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.tune import cell_panel, map_panel, search_panel, sheet_tab
from svm_playground.model.split import Split
from svm_playground.picture.view import View
from svm_playground.ui import choices, data_source, pages, session, shell, sidebar, text, training

NEWS_SECONDS = 0.5

workspace = session.workspace()
sidebar.show(workspace)
st.html(shell.WEB / "model_cards.css")
pages.heading("Tune", "Which settings do best on rows that the model has not seen?")


def tune(state: search_panel.SearchState, split: Split, view: View, was_running: bool) -> None:
    search = state.search
    if search.is_running != was_running:  # Only a whole run can set or clear the fragment's timer.
        st.rerun()
    if search.problem:
        st.error(text.literal(search.problem))
    left, right = (column.container(gap="xsmall") for column in st.columns(2))
    with left.container(horizontal=True, gap="xsmall"):
        score, layer = map_panel.menus(workspace, split)
    found = search.map(score)
    cell = cell_panel.chosen(state, found)
    with left:
        map_panel.draw(state, found, layer, cell)
        search_panel.switch(workspace, state)
    with right.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        cell_panel.controls(workspace, state, found, cell)
    map_panel.notes(workspace, search, found)
    with right:
        picture = st.container(gap="xsmall")
        map_panel.curves(found, cell)
    with picture:
        cell_panel.preview(workspace, found, cell, split, view)


def search() -> None:
    try:
        state, split, view = search_panel.current(workspace)
    except DataError as error:
        st.info(text.literal(str(error)))
    else:
        is_running = state.search.is_running
        timed = session.fragment(tune, run_every=NEWS_SECONDS if is_running else None)
        timed(state, split, view, is_running)


if data_source.has_data(workspace):
    name, tab = choices.linked_tabs(pages.TUNE, {"search": "Search", "sheet": "C by γ"})
    with tab:
        training.reminder(workspace)
        if name == "search":
            search()
        else:
            sheet_tab.show(workspace, *data_source.edited(workspace), workspace.state.asked.model)
