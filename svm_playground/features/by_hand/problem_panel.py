"""The left column: the problem as it is typed."""

import streamlit as st

from svm_playground.features.by_hand.examples import EXAMPLES
from svm_playground.features.by_hand.homework_state import (
    EXERCISE,
    NO_ANSWERS,
    NUMBER,
    HomeworkState,
)
from svm_playground.features.by_hand.practice import new_problem_panel
from svm_playground.features.by_hand.problem_form import RECORDS, SETTINGS, to_query
from svm_playground.features.by_hand.shading import shading_state
from svm_playground.features.by_hand.typed_points import EXAMPLE, MOST_POINTS
from svm_playground.kernels import OWN
from svm_playground.settings import SPECS
from svm_playground.ui import session, sharing, text
from svm_playground.workspace.actions import Action, Tell

POINTS_HELP = (
    f"Up to {MOST_POINTS} lines, each with one to three coordinates and a label, such as "
    f"`{EXAMPLE}` or `sqrt(2), 0, Red`. The labels are + and -, or any two words. You can paste "
    "from a spreadsheet. Nothing is scaled or held out."
)
C_HELP = "The price of slack: any number above 0, or `inf` for a hard margin."
FEATURES_HELP = (
    "The kernel gets these in place of the coordinates, such as `x1, x1 x2`, or on a line "
    "`1, sqrt(2) x, x^2`."
)
FOR_PRACTICE = "It opens without the solution. This is for practice: anyone can open the answer."
SET_ASIDE = Tell("Your problem is set aside. The browser's Back brings it back.")
PRACTISE, SOLUTION, SHADE = "Practise", "Solution", "Shade a curve"
LABELS = {"gamma": "γ", "coef0": "coef0", "degree": "Degree"}


def mode(homework: HomeworkState) -> None:
    def choose(new: str) -> list[Action]:
        if new == SHADE:
            return [shading_state.switched(is_on=True)]
        return [*homework.practising(new == PRACTISE), shading_state.switched(is_on=False)]

    now = PRACTISE if homework.is_exercise else SOLUTION
    now = SHADE if shading_state.is_on(homework.workspace) else now
    st.segmented_control(
        "What to do",
        [PRACTISE, SOLUTION, SHADE],
        default=now,
        required=True,
        label_visibility="collapsed",
        **session.bound("hand_mode", now, choose),
    )


def show(homework: HomeworkState) -> None:
    number = new_problem_panel.number_of(homework)
    credit = _examples(homework, number)
    st.text_area("Points and labels", **homework.box("pts"), height=150, help=POINTS_HELP)
    _kernel(homework)
    st.text_input("Feature map φ", **homework.box("phi"), placeholder="none", help=FEATURES_HELP)
    with st.container(horizontal=True, gap="xsmall"):
        # Pressing it takes the focus from a text box, and that is what sends the text.
        st.button("Apply" if homework.is_exercise else "Solve", key="solve", width="stretch")
        with st.popover("Share", width="stretch").container(width=380):
            _links(to_query(homework.readable) | ({NUMBER: str(number)} if number else {}))
    new_problem_panel.show(homework)
    if credit and not homework.is_presented:
        st.caption(f"This example is also in {credit}.")


def fault(homework: HomeworkState) -> None:
    """Say what is wrong with the typed problem. The form's own column has no room for it."""
    if homework.fault:
        words = f"{text.literal(homework.fault)}\n\nThe page shows the last readable problem."
        st.container(key="mistake_problem").error(words)


def _kernel(homework: HomeworkState) -> None:
    kernel = homework.typed["k"]
    with st.container(horizontal=True, wrap=False):
        st.selectbox(
            "Kernel",
            list(RECORDS),
            list(RECORDS).index(kernel),
            lambda name: RECORDS[name].title,
            help=None if kernel == OWN else f"$K(x, z) = {RECORDS[kernel].formula}$",
            **homework.bound("k"),
        )
        st.text_input("C (inf: hard)", **homework.box("cost"), help=C_HELP)
    with st.container(horizontal=True, wrap=False):
        for name, setting in SETTINGS.items():
            if setting in RECORDS[kernel].uses:
                st.text_input(LABELS[setting], **homework.box(name))
        if kernel == OWN:
            st.text_input(SPECS["formula"].label, **homework.box("own"), help=SPECS["formula"].help)


def _links(query: dict[str, str]) -> None:
    st.markdown("**As an exercise**")
    st.code(sharing.link(query | {EXERCISE: "1"}), language=None)
    st.caption(FOR_PRACTICE)
    st.markdown("**With its solution**")
    st.code(sharing.link(query), language=None)
    st.caption("Both hold the points and the settings, and not your answer.")


def _examples(homework: HomeworkState, number: int | None) -> str | None:
    """Draw the menu of examples, and return the book that holds the one on show."""
    shown = None if homework.fault else to_query(homework.readable)
    name = next((name for name, one in EXAMPLES.items() if to_query(one.form) == shown), None)
    names = list(EXAMPLES)

    def open_example(new: str | None) -> list[Action]:
        if new is None:
            return []
        notices = [] if name or number else [SET_ASIDE]
        return [*homework.filled(**EXAMPLES[new].form, **NO_ANSWERS), *notices]

    tied = session.bound("hand_example", name, open_example)
    other = f"Problem {number}" if number else "Your own"
    st.selectbox("Example", names, names.index(name) if name else None, placeholder=other, **tied)
    return EXAMPLES[name].also_in if name else None
