"""What every lesson is made of."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.ui import choices, pages, session

HEIGHT = "min(clamp(400px, 100vh - 12rem, 820px), 100vw + 60px)"  # of a figure on the first screen


def figure_and_notes() -> Sequence[DeltaGenerator]:
    """A figure's column, and one for its controls, numbers and words."""
    figure, notes = st.columns([6, 5], gap="medium")
    return figure, notes.container(gap="xsmall")


def section(title: str) -> None:
    st.header(title, anchor=False, divider="gray")


def prose(words: str) -> None:
    """An explanation, which a presenter gives in their own words."""
    if not session.workspace().settings.display.present:
        st.markdown(words)


def derivation(title: str, steps: str) -> None:
    st.expander(title, icon=":material/function:").markdown(steps)


def predict(key: str, question: str, answers: Sequence[str], right: int, because: str) -> None:
    """A question whose answer shows only once the reader has chosen one."""
    with st.container(border=True):
        guess = choices.radio(f"**Predict.** {question}", key, answers, default=None)
        if guess == answers[right]:
            st.success(f"**Yes.** {because}")
        elif guess is not None:
            st.info(f"**Not quite.** The answer is “{answers[right]}”. {because}")


def onwards(page_file: str) -> None:
    """A link to the next lesson, and from the last to the homework checker."""
    order = [*pages.PAGES["Learn"], ("by_hand", "Check a problem by hand")]
    name, title = order[[name for name, _ in order].index(Path(page_file).stem) + 1]
    pages.link(name, f"**Next: {title}**", icon=":material/arrow_forward:")
