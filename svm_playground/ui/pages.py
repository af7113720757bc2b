"""The app's pages, and links between them."""

from pathlib import Path
from typing import Any

import streamlit as st

from svm_playground.cli import app_path
from svm_playground.workspace.workspace import PLAYGROUND, YOUR_DATA

TOUR, TUNE, COMPARE = "tour", "tune", "compare"
# Each menu's pages, as (file name and URL, title).
PAGES = {
    "": [
        (PLAYGROUND, "Playground"),
        (YOUR_DATA, "Your data"),
        ("by_hand", "By hand"),
        (TUNE, "Tune"),
        (COMPARE, "Compare"),
    ],
    "Learn": [
        (TOUR, "Tour"),
        ("margin", "Margin"),
        ("soft_margin", "Soft margin"),
        ("dual", "Dual"),
        ("kernel_trick", "Kernel trick"),
        ("solver", "Solver"),
    ],
}
TITLES = {name: title for menu in PAGES.values() for name, title in menu}
FOLDER = app_path().parent / "pages"


def file_of(name: str) -> Path:
    return FOLDER / f"{name}.py"


def link(name: str, label: str, **options: Any) -> None:
    st.page_link(file_of(name), label=label, **options)


def heading(title: str, question: str) -> None:
    """Draw the title of a page, with the question that it answers."""
    with st.container(key="heading", horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False, width="content")
        st.markdown(question)
