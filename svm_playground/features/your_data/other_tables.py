"""The tables that come with the first: several files, further sheets, and a second file."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.reading.assembly import written
from svm_playground.data.reading.parts import PREDICT, TEST, UNUSED, USES, VALIDATION
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, listed, quoted
from svm_playground.ui import choices, pages, session, text
from svm_playground.workspace.actions import Action, ReadAgain, UseSecondTable, UseSheet
from svm_playground.workspace.choices import Choose
from svm_playground.workspace.workspace import DRAFT_USES, TABLE_TAB

MEANINGS = {
    TEST: "All the rows of the first table then train, and every test score is of these rows.",
    VALIDATION: "The page Tune then chooses C and γ by these rows, in place of cross-validation.",
}
MOST_SHEETS = 2


def overview(table: Upload) -> None:
    """Say in one line what the other tables are for, and offer the sheets that are left."""
    sizes = {use: count(len(other), "row") for use, other in table.others.items()}
    uses = {TEST: "to test on", VALIDATION: "for Tune to validate on", PREDICT: "under Predict"}
    lines = [
        f"{quoted(other.name)} has {sizes[use]} {uses[use]}." for use, other in table.others.items()
    ]
    if unused := [quoted(name) for name, use in table.parts if use == UNUSED]:
        lines.append(f"Not used: {listed(unused)}.")
    if lines or table.parts:
        with _line("other_tables"):
            used = len(table.parts) - len(unused)
            start = [f"Put together from {count(used, 'part')}."] if used > 1 else []
            st.caption(text.literal(" ".join(start + lines)), width="content")
            if table.parts:
                st.button("See how", type="tertiary", **session.on_click(TABLE_TAB.to("columns")))
    for k, sheet in enumerate(table.spare_sheets[:MOST_SHEETS]):
        with _line(f"spare_sheet_{k}"):
            st.caption(text.literal(f"The file also holds {quoted(sheet)}."), width="content")
            _offers(f"sheet_{k}", partial(UseSheet, sheet), type="tertiary")


def offer_second(first: Upload, second: Upload, can_score: bool) -> None:
    if first.test_file is second:
        st.markdown(":material/check: This is the test set. Its results are under Scores.")
    elif first.others.get(VALIDATION) is second:
        pages.link(pages.TUNE, "This is the validation set: go to Tune", icon=":material/check:")
    elif can_score:
        with st.container(horizontal=True):
            _offers("second", UseSecondTable)


def menus(table: Upload) -> None:
    """Draw a menu for each file. A swap takes several changes, so they wait for a button."""
    present = dict(table.parts)
    draft = {name: choices.value_of(DRAFT_USES).get(name, use) for name, use in table.parts}

    def choose(name: str, use: str) -> Choose:
        return DRAFT_USES.to({**choices.value_of(DRAFT_USES), name: use})

    st.markdown("**How the files were put together**")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for k, (name, use) in enumerate(draft.items()):
            tied = session.bound(f"use_{k}", use, partial(choose, name), options=name)
            st.selectbox(
                text.literal(name), USES, list(USES).index(use), USES.__getitem__, width=165, **tied
            )
        if draft != present:
            st.button(
                "Apply", type="primary", **session.on_click(ReadAgain({"uses": written(draft)}))
            )


def _line(key: str) -> DeltaGenerator:
    return st.container(key=key, horizontal=True, vertical_alignment="center", gap="xsmall")


def _offers(key: str, action_for: Callable[[str], Action], **options: Any) -> None:
    for purpose, meaning in MEANINGS.items():
        click = session.on_click(action_for(purpose)) | options
        st.button(f"Use it as the {purpose} set", key=f"{key}_{purpose}", help=meaning, **click)
