"""The boxes in which the visitor has an answer checked, or a new point classified."""

from collections.abc import Callable

import streamlit as st

from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import solution_text
from svm_playground.features.by_hand.checking import judgement
from svm_playground.features.by_hand.checking.alphas import check_alphas
from svm_playground.features.by_hand.checking.boundary import check_equation, check_weights
from svm_playground.features.by_hand.homework_state import HomeworkState
from svm_playground.features.by_hand.notation import example_numbers
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.typed_points import read_point
from svm_playground.ui import text

WEIGHTS, EQUATION, ALPHAS = "w and b", "Equation", "Alphas"
BOXES = {judgement.RIGHT: st.success, judgement.WRONG: st.error}


def check(homework: HomeworkState, solution: HandSolution) -> Callable[[Floats], Floats] | None:
    """Judge the typed answer. If its boundary is wrong, return its function, to be drawn."""
    offered = {WEIGHTS: solution.w, EQUATION: solution.polynomial, ALPHAS: True}
    kinds = [kind for kind, is_offered in offered.items() if is_offered]
    usual = EQUATION if solution.polynomial and solution.problem.kernel != "linear" else kinds[0]
    kind = homework.typed["kind"] if homework.typed["kind"] in kinds else usual
    tied = homework.bound("kind", kind, options=kinds)
    st.segmented_control("**Check your answer**", kinds, default=kind, required=True, **tied)
    try:
        found = _ask(homework, solution, kind)
    except DataError as error:
        st.info(text.literal(str(error)))
        return None
    if found:
        verdict(found)
    else:
        st.caption("Fractions, rounded decimals and sqrt(2) all work. Press Enter to check.")
    return found.typed if found else None


def verdict(found: judgement.Judgement) -> None:
    BOXES.get(found.kind, st.warning)(f"**{found.kind}.** {found.why}")
    if found.reading:
        st.container(key="hand_reading").caption(f"Read as ${found.reading}$")


def _ask(homework: HomeworkState, solution: HandSolution, kind: str) -> judgement.Judgement | None:
    def box(label: str, name: str, example: str) -> str:
        st.text_input(label, **homework.box(name), placeholder=f"like {example}")
        return homework.typed[name].strip()

    dimensions = solution.problem.dimensions
    if kind == WEIGHTS:
        with st.container(horizontal=True, wrap=False):
            w, b = box("w", "w", example_numbers(len(solution.w))), box("b", "b", "-3/2")
        if not solution.problem.is_linear:
            st.caption(f"One weight for each feature of ${solution_text.feature_map(solution)}$")
        return check_weights(solution, w, b) if w and b else None
    if kind == EQUATION:
        typed = box(
            "The boundary, or f(x)",
            "equation",
            "3x - 1 = 0" if dimensions == 1 else "x1 - 3x2 = 1/2",
        )
        return check_equation(solution, typed) if typed else None
    typed = box("One α for each point, in order", "alphas", "1/2, 0, 0.33, …")
    return check_alphas(solution, typed) if typed else None


def classify(homework: HomeworkState, solution: HandSolution) -> None:
    dimensions = solution.problem.dimensions
    left, right = st.columns([2, 3], vertical_alignment="bottom")
    typed = homework.typed["new"]
    left.text_input(
        "**Classify a new point**",
        **homework.box("new"),
        placeholder=f"like {example_numbers(dimensions)}",
    )
    try:
        if typed.strip():
            right.markdown(solution_text.classified(solution, read_point(typed, dimensions)))
    except DataError as error:
        right.caption(text.literal(str(error)))
