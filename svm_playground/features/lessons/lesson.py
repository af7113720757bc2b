"""What every lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.features.lessons import steps
from svm_playground.ui import choices, pages, session
from svm_playground.workspace.choices import Choice

LESSONS = [name for name, _ in pages.PAGES["Learn"] if name != pages.TOUR]
HEIGHT = "min(clamp(380px, 100vh - 12.6rem, 820px), 100vw + 20px)"  # of a figure with its tools
CHART_HEIGHT = "min(clamp(380px, 100vh - 9.5rem, 820px), 100vw)"  # of one without
# The height of a figure with its tools and a player.
FILM_HEIGHT = "min(clamp(320px, 100vh - 17.8rem + var(--svm-freed, 0rem) / 3, 740px), 100vw)"


def run(steps_by_title: Mapping[str, Callable[[], object]]) -> None:
    """Draw the present step. The course runs from the tour to the homework checker."""
    page = session.workspace().page or ""
    number, course = LESSONS.index(page) + 1, (pages.TOUR, *LESSONS, "by_hand")
    place = f"Lesson {number} of {len(LESSONS)} · {pages.TITLES[page]}"
    st.html(Path(__file__).with_suffix(".css"))
    step = steps.show(place, list(steps_by_title), course[number + 1], course[number - 1])
    list(steps_by_title.values())[step - 1]()


def figure_and_notes() -> Sequence[DeltaGenerator]:
    """Return a column for a figure, and one for its controls, numbers and words.

    A function that fills them gives the second back, so that its page can add to it.
    """
    figure, notes = st.columns([6, 5], gap="medium")
    return figure, notes.container(key="notes", gap="xsmall")


def prose(words: str) -> None:
    """Show an explanation, except while presenting: a presenter uses their own words."""
    if not session.workspace().settings.display.present:
        st.markdown(words)


def derivation(title: str, steps: str) -> None:
    st.expander(title, icon=":material/function:").markdown(steps)


def predict(key: str, question: str, answers: Sequence[str], right: int, because: str) -> None:
    """Ask a question, and show its answer only once the reader has chosen one."""
    with st.container(key="predict", border=True, gap="xsmall"):
        guess = choices.radio(f"**Predict.** {question}", Choice[str | None](key, None), answers)
        if guess == answers[right]:
            st.success(f"**Yes.** {because}")
        elif guess is not None:
            st.info(f"**Not quite.** The answer is “{answers[right]}”. {because}")
