"""The RBF kernel: what γ means, and the features that the kernel stands for."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.wording import count, number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import rbf
from svm_playground.features.lessons.kernel_trick.figures import charts
from svm_playground.features.lessons.kernel_trick.lifts import SOFT_C
from svm_playground.features.lessons.remarks import decimal, remark
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.server.previews import Frame
from svm_playground.settings import sigma_of
from svm_playground.ui import canvas, choices, session
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import Workspace

SERIES, SHADOW = "Add them up", "See a projection"
GAMMA = choices.Slider("γ, gamma", Choice("rbf_gamma", 3), Scale(log_stops(0.1, 50)))
TERMS = choices.Slider(
    "Features used", Choice("rbf_terms", 5), Scale(range(1, 151), is_continuous=False)
)


def bumps(opening: str) -> DeltaGenerator:
    figure, notes = lesson.figure_and_notes()
    frame = _bumps_frame(session.workspace())
    with notes:
        lesson.prose(opening)
        GAMMA.show("rbf")
        st.container(key="rbf_width").latex(_formula(GAMMA.value(session.workspace())))
        remark(frame, "remark_rbf")
    with figure:
        _draw(frame, _bumps_frame, "A bump on each support vector, and their sum f")
    return notes


def features() -> DeltaGenerator:
    figure, notes = lesson.figure_and_notes()
    with notes:
        view = choices.buttons(
            "View", Choice("rbf_view", SERIES), (SERIES, SHADOW), width="stretch"
        )
        frame_of = _series_frame if view == SERIES else _shadow_frame
        frame = frame_of(session.workspace())
        GAMMA.show("rbf")
        if view == SERIES:
            TERMS.show("rbf")
            remark(frame, "remark_rbf")
            lesson.prose(
                r"On a line, feature $k$ is $\varphi_k(x) = e^{-\gamma x^2} x^k "
                r"\sqrt{(2\gamma)^k / k!}$, for $k = 0, 1, 2, \dots$ without end. The more of them "
                "the dot product uses, the nearer it comes to the kernel's bump."
            )
        else:
            st.markdown(
                "Nobody can draw infinitely many dimensions, so this is only a **projection** of "
                "the two rings' features. Up is along $w$, so the plane and each distance from it "
                "are true. The floor is the two directions in which the rest spreads most."
            )
    with figure:
        _draw(frame, frame_of, "The features of the RBF kernel")
    return notes


def _draw(frame: Frame, frame_of: Callable[[Workspace], Frame], subject: str) -> None:
    canvas.offer_preview("rbf", lambda gesture: frame_of(gesture.workspace))
    summary = f"{subject}, at γ = {GAMMA.value(session.workspace()):g}."
    canvas.show(
        CanvasMessage("rbf", frame.figures["rbf"], summary, lesson.CHART_HEIGHT, preview="rbf")
    )


def _formula(gamma: float) -> str:
    return rf"""\begin{{gathered}}
        K(x, z) = e^{{-\gamma \|x - z\|^2}} \\
        \gamma = \frac{{1}}{{2\sigma^2}}, \text{{ so the width is }}
        \sigma = {marked(number(sigma_of(gamma), 2))}
    \end{{gathered}}"""


def _bumps_frame(workspace: Workspace) -> Frame:
    gamma = GAMMA.value(workspace)
    model = rbf.bumps(gamma)
    result = (
        f"These **{len(model.support)} bumps** and b = {decimal(model.b)} add up to f, which "
        f"makes {count(model.mistakes, 'mistake')} at C = {SOFT_C:g}."
    )
    texts = {"rbf_width": numbers_in(_formula(gamma)), "remark_rbf": [result]}
    return Frame({"rbf": charts.bumps(model, sigma_of(gamma))}, texts)


def _series_frame(workspace: Workspace) -> Frame:
    terms = int(TERMS.value(workspace))
    sums = rbf.series(GAMMA.value(workspace), terms)
    result = (
        f"With {count(terms, 'feature')}, the dot product misses the bump by up to "
        f"**{number(sums.error, 2)}**. The kernel uses them all."
    )
    return Frame({"rbf": charts.series(sums)}, {"remark_rbf": [result]})


def _shadow_frame(workspace: Workspace) -> Frame:
    return Frame({"rbf": charts.shadow(rbf.shadow(GAMMA.value(workspace)))}, {})
