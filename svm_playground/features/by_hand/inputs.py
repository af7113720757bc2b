"""The left column: the problem as it is typed."""

import streamlit as st

from svm_playground.features.by_hand.examples import EXAMPLES
from svm_playground.features.by_hand.homework_state import Desk, key
from svm_playground.features.by_hand.problem import SETTINGS, to_query
from svm_playground.features.by_hand.typed import EXAMPLE, MOST_POINTS
from svm_playground.settings import FORMULAS, KERNEL_USES, KERNELS
from svm_playground.ui import sharing, text

POINTS_HELP = (
    f"Up to {MOST_POINTS} lines, each with one to three coordinates and then + or -, such as "
    f"`{EXAMPLE}`. You can paste from a spreadsheet. Nothing is scaled or held out."
)
C_HELP = "The price of slack: any number above 0, or `inf` for a hard margin."
LABELS = {"gamma": "γ", "coef0": "coef0", "degree": "Degree"}


def show(desk: Desk) -> None:
    credit = _examples(desk)
    st.text_area("Points and labels", **desk.widget("pts"), height=190, help=POINTS_HELP)
    kernel = desk.typed["k"]
    with st.container(horizontal=True, wrap=False):
        st.selectbox(
            "Kernel",
            list(KERNELS),
            list(KERNELS).index(kernel),
            KERNELS.__getitem__,
            key=key("k"),
            help=f"$K(x, z) = {FORMULAS[kernel]}$",
        )
        st.text_input("C (inf: hard)", **desk.widget("cost"), help=C_HELP)
    with st.container(horizontal=True, wrap=False):
        for name, setting in SETTINGS.items():
            if setting in KERNEL_USES[kernel]:
                st.text_input(LABELS[setting], **desk.widget(name))
    with st.container(horizontal=True):
        # Pressing it takes the focus from a text box, and that is what sends the text.
        st.button("Solve", type="primary", width="stretch")
        with st.popover("Share", width="stretch").container(width=380):
            st.markdown("**Link to this problem**")
            st.code(sharing.link(to_query(desk.readable)), language=None)
            st.caption("It holds the points and the settings, and not your answer.")
    if desk.fault:
        st.error(f"{text.literal(desk.fault)}\n\nThe results are for the last readable problem.")
    if credit:
        st.caption(f"This example is also in {credit}.")


def _examples(desk: Desk) -> str | None:
    """The menu. Returns the book in which the example on show can be found."""

    def load() -> None:
        if chosen := st.session_state[key("example")]:
            desk.fill(**EXAMPLES[chosen].form)

    shown = None if desk.fault else to_query(desk.readable)
    name = next((name for name, one in EXAMPLES.items() if to_query(one.form) == shown), None)
    st.session_state[key("example")] = name
    st.selectbox(
        "Example", list(EXAMPLES), None, key=key("example"), on_change=load, placeholder="Your own"
    )
    return EXAMPLES[name].also_in if name else None
