"""The step that builds a kernel from two others."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.features.lessons.kernel_trick import building_text
from svm_playground.features.lessons.kernel_trick.building import (
    BASE_KERNELS,
    Combination,
    combination,
)
from svm_playground.features.lessons.kernel_trick.figures.kernel_values import REACH, kernel_values
from svm_playground.formulas.tree import FormulaError
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, choices, formula_box, session
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.workspace import Workspace

KEY = "built_kernel"
HEIGHT = "min(clamp(420px, 37vw, 100vh - 11rem), 100vw + 50px)"
USUAL = "K1 + K2", "K1 K2", "3 K1", "2 K1 + K1 K2", "K1 - K2", "2 K1 - K1"
FIRST, SECOND = Choice("first_kernel", "Linear"), Choice("second_kernel", "Quadratic")
TYPED = Choice("combination", USUAL[0])
POINTS = Choice("built_points", ((1.0, 2.0), (2.0, 0.5)))


def building() -> DeltaGenerator:
    """Show the step, and return the place beneath its controls."""
    st.html(Path(__file__).with_suffix(".css"))
    workspace = session.workspace()
    canvas.receive(KEY, lambda op: _moved(workspace, op))
    left, figure, right = st.columns([25, 27, 27], gap="small")
    controls, notes = left.container(key="building", gap="xsmall"), right.container(key="notes")
    with controls:
        _controls()
    try:
        built = _built(workspace)
    except FormulaError as error:  # Another base kernel can raise the degree.
        with notes:
            formula_box.mistake("in_use", error)
        return controls
    with notes:
        message = _features(built) if built.is_kernel else _counter_example(built)
    with figure:
        canvas.show(message)
    return controls


def _controls() -> None:
    for index, choice in enumerate((FIRST, SECOND), 1):
        name = choices.buttons(f"K{index}", choice, list(BASE_KERNELS), width="stretch")
        st.markdown(building_text.base(BASE_KERNELS[name], index))

    def checked(typed: str) -> str:
        combination(typed, choices.value_of(FIRST), choices.value_of(SECOND))
        return typed.strip()

    typed = choices.value_of(TYPED)
    usual = typed if typed in USUAL else None
    st.pills(
        "Usual combinations",
        USUAL,
        default=usual,
        format_func=lambda text: text.replace("-", "−"),
        label_visibility="collapsed",
        **session.bound("usual_combination", usual, lambda new: TYPED.to(new or typed)),
    )
    formula_box.show("Or type a combination", TYPED.name, typed, checked, TYPED.to)


def _features(built: Combination) -> CanvasMessage:
    x, z = points = np.array(choices.value_of(POINTS))
    st.markdown(f":green[**A kernel:**] {building_text.heading(built)}")
    st.markdown(building_text.rule(built))
    with st.container(key="built_numbers", gap="xsmall"):
        st.markdown(building_text.points(x, z))
        st.latex(building_text.feature_table(built, x, z))
    canvas.offer_preview(KEY, lambda gesture: _frame(gesture.workspace), _moved)
    summary = "The points x and z, on the kernel's values with z."
    message = CanvasMessage(KEY, kernel_values(built, points, "xz"), summary, HEIGHT, ["move"])
    return replace(message, hint="Drag x or z.", subject=KEY, preview=KEY, is_tied=True)


def _counter_example(built: Combination) -> CanvasMessage:
    st.markdown(f":red[**Not a kernel:**] {building_text.heading(built)}")
    st.markdown(building_text.negative_term(built))
    if example := built.example:
        st.markdown("Here is a counter-example, with a weight $c$ for each point.")
        st.latex(building_text.counter_example(example))
        st.latex(building_text.quadratic_form(example))
        st.markdown(
            "With a feature map, this sum would be a squared length. That is never negative."
        )
        points, names = example.points, building_text.POINT_NAMES[: len(example.points)]
    else:
        st.markdown(
            "That term rules out a feature map, so a counter-example exists. Mercer's test did not "
            "find a small one. As you see, finding none proves nothing."
        )
        points, names = np.array(choices.value_of(POINTS)[1:]), "z"
    summary = f"The points {', '.join(names)}, on the values of K with {names[-1]}."
    return CanvasMessage(KEY, kernel_values(built, points, names), summary, HEIGHT, hint=" ")


def _built(workspace: Workspace) -> Combination:
    return combination(*(workspace.choices[choice] for choice in (TYPED, FIRST, SECOND)))


def _frame(workspace: Workspace) -> Frame:
    built, points = _built(workspace), np.array(workspace.choices[POINTS])
    texts = {"built_numbers": building_text.slots(built, *points)}
    return Frame({KEY: kernel_values(built, points, "xz")}, texts)


def _moved(workspace: Workspace, op: Op) -> Choose | None:
    """A dragged point snaps to tenths, so that its numbers can be checked on paper."""
    if op["op"] != "move" or op["row"] not in (0, 1):
        return None
    across, up = np.clip(op["at"], -REACH, REACH).round(1).tolist()
    x, z = workspace.choices[POINTS]
    return POINTS.to((x, (across, up)) if op["row"] else ((across, up), z))
