"""The panel that makes a new problem, or a sheet of several."""

from functools import partial

import streamlit as st

from svm_playground.features.by_hand.homework_state import NO_ANSWERS, HomeworkState, practising
from svm_playground.features.by_hand.practice.new_problems import LEVELS, new_problem
from svm_playground.features.by_hand.practice.sheet import sheet
from svm_playground.ui import choices, session
from svm_playground.workspace.actions import Choose

PANEL, LEVEL, SEED, COUNT = "new_problem", "problem_level", "problem_seed", "sheet_count"
FIRST_LEVEL, MOST_SEEDS, MOST_ON_SHEET = "hard", 999_999, 12


def practise_next(homework: HomeworkState) -> None:
    session.receive()  # A number that was typed just now comes with the click.
    level, seed = choices.value_of(LEVEL, FIRST_LEVEL), choices.value_of(SEED, 1)
    filled = homework.filled(**new_problem(level, seed)[0], **NO_ANSWERS)
    session.act(*filled, practising(True), Choose({PANEL: False, SEED: seed % MOST_SEEDS + 1}))


def show(homework: HomeworkState) -> None:
    with choices.panel("New problem", PANEL, width="stretch", icon=":material/casino:").container(
        width=300, gap="xsmall"
    ):
        level = choices.radio(
            "Level", LEVEL, list(LEVELS), FIRST_LEVEL, format_func=lambda name: LEVELS[name].title
        )
        seed, count = choices.value_of(SEED, 1), choices.value_of(COUNT, 3)
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            same = "The same level and number give the same problem."
            st.number_input("Number", 1, MOST_SEEDS, seed, help=same, **choices.bound(SEED, seed))
            st.button("Practise it", type="primary", on_click=practise_next, args=[homework])
        st.number_input(
            "Or print this many, from that number on",
            1,
            MOST_ON_SHEET,
            count,
            **choices.bound(COUNT, count),
        )
        with st.container(horizontal=True, wrap=False):
            for label, is_key in (("Sheet", False), ("Key", True)):
                st.download_button(
                    label,
                    partial(sheet, level, range(seed, seed + count), is_key),
                    f"svm_{label.lower()}.html",
                    "text/html",
                    on_click="ignore",
                    icon=":material/download:",
                    width="stretch",
                )
