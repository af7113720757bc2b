"""Tune: which C and gamma should I use?"""

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.features.lessons import lesson
from svm_playground.features.tune import choosing, findings, running
from svm_playground.model.split import Split
from svm_playground.picture.view import View
from svm_playground.ui import preparing, shell, sidebar, state, text, training

NEWS_SECONDS = 0.5

shell.enter(__file__)
visitor = state.visitor()
sidebar.show(visitor)
lesson.heading("Tune", "Which settings do best on rows that the model has not seen?")


def tune(desk: running.Desk, split: Split, view: View, was_running: bool) -> None:
    state.sync(visitor)
    search = desk.search
    if search.is_running != was_running:  # Only a whole run can set or clear the fragment's timer.
        st.rerun()
    if search.problem:
        st.error(text.literal(search.problem))
    left, right = (column.container(gap="xsmall") for column in st.columns(2))
    with left.container(horizontal=True, gap="xsmall"):
        score, layer = findings.menus(visitor, split.data.task)
    found = search.map(score)
    cell = choosing.chosen(desk, found)
    with left:
        findings.draw(search, found, layer, cell)
        running.switch(visitor, desk)
    with right.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        choosing.controls(visitor, desk, found, cell)
    findings.notes(visitor, search, found)
    with right:
        choosing.preview(visitor, found, cell, split, view)


training.reminder(visitor)
if preparing.has_data(visitor):
    try:
        desk, split, view = running.current(visitor)
    except DataError as error:
        st.info(text.literal(str(error)))
    else:
        is_running = desk.search.is_running
        timed = st.fragment(tune, run_every=NEWS_SECONDS if is_running else None)
        timed(desk, split, view, is_running)
