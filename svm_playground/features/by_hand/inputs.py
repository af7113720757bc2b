"""The left column: the problem as it is typed."""

import streamlit as st

from svm_playground.features.by_hand.examples import EXAMPLES
from svm_playground.features.by_hand.homework_state import NO_ANSWERS, HomeworkState
from svm_playground.features.by_hand.problem import SETTINGS, to_query
from svm_playground.features.by_hand.typed import EXAMPLE, MOST_POINTS
from svm_playground.kernels import KERNELS
from svm_playground.ui import session, sharing, text
from svm_playground.workspace.actions import Action, Tell

POINTS_HELP = (
    f"Up to {MOST_POINTS} lines, each with one to three coordinates and then + or -, such as "
    f"`{EXAMPLE}`. You can paste from a spreadsheet. Nothing is scaled or held out."
)
C_HELP = "The price of slack: any number above 0, or `inf` for a hard margin."
SET_ASIDE = Tell("Your problem is set aside. The browser's Back brings it back.")
LABELS = {"gamma": "γ", "coef0": "coef0", "degree": "Degree"}


def show(homework: HomeworkState) -> None:
    credit = _examples(homework)
    st.text_area("Points and labels", **homework.box("pts"), height=190, help=POINTS_HELP)
    kernel = homework.typed["k"]
    with st.container(horizontal=True, wrap=False):
        st.selectbox(
            "Kernel",
            list(KERNELS),
            list(KERNELS).index(kernel),
            lambda name: KERNELS[name].title,
            help=f"$K(x, z) = {KERNELS[kernel].formula}$",
            **homework.bound("k"),
        )
        st.text_input("C (inf: hard)", **homework.box("cost"), help=C_HELP)
    with st.container(horizontal=True, wrap=False):
        for name, setting in SETTINGS.items():
            if setting in KERNELS[kernel].uses:
                st.text_input(LABELS[setting], **homework.box(name))
    with st.container(horizontal=True):
        # Pressing it takes the focus from a text box, and that is what sends the text.
        st.button("Solve", type="primary", width="stretch")
        with st.popover("Share", width="stretch").container(width=380):
            st.markdown("**Link to this problem**")
            st.code(sharing.link(to_query(homework.readable)), language=None)
            st.caption("It holds the points and the settings, and not your answer.")
    if homework.fault:
        st.error(
            f"{text.literal(homework.fault)}\n\nThe results are for the last readable problem."
        )
    if credit:
        st.caption(f"This example is also in {credit}.")


def _examples(homework: HomeworkState) -> str | None:
    """The menu. Returns the book in which the example on show can be found."""
    shown = None if homework.fault else to_query(homework.readable)
    name = next((name for name, one in EXAMPLES.items() if to_query(one.form) == shown), None)
    names = list(EXAMPLES)

    def open_example(new: str | None) -> list[Action]:
        if new is None:
            return []
        notices = [] if name else [SET_ASIDE]
        return [*homework.filled(**EXAMPLES[new].form, **NO_ANSWERS), *notices]

    tied = session.bound("hand_example", name, open_example)
    st.selectbox(
        "Example", names, names.index(name) if name else None, placeholder="Your own", **tied
    )
    return EXAMPLES[name].also_in if name else None
