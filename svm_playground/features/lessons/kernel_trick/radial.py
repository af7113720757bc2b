"""What the RBF kernel is made of, in three views."""

import streamlit as st

from svm_playground.data.wording import count, number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import rbf
from svm_playground.features.lessons.kernel_trick.figures import charts
from svm_playground.features.lessons.kernel_trick.lifts import SOFT_C
from svm_playground.features.lessons.kernel_trick.trick import HEIGHT
from svm_playground.features.lessons.remarks import decimal, remark
from svm_playground.picture.theme import Figure
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, choices, session
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import Workspace

BUMPS, SERIES, SHADOW = "Sum of bumps", "Endless features", "Projection"
SIGMA = choices.Slider("Width σ", "rbf_sigma", Scale(log_stops(0.1, 2)), 0.4)
TERMS = choices.Slider("Features used", "rbf_terms", Scale(range(1, 151), is_continuous=False), 5)


@session.fragment
def show() -> None:
    workspace, (figure, notes) = session.workspace(), lesson.figure_and_notes()
    frame, sigma = _frame(workspace), SIGMA.value(workspace)
    with notes:
        view = choices.buttons("View", "rbf_view", (BUMPS, SERIES, SHADOW), BUMPS)
        SIGMA.show("rbf")
        st.container(key="rbf_gamma").latex(_formula(sigma))
        _explain(view)
        remark(frame, "rbf_result")
    with figure:
        canvas.offer_preview("rbf", lambda trial: _frame(trial.workspace))
        summary = f"RBF at σ = {sigma}: {view}."
        canvas.show("rbf", frame.figures["rbf"], summary, HEIGHT, preview="rbf")


def _explain(view: str) -> None:
    if view == BUMPS:
        lesson.prose(
            r"Each support vector carries a bump of width $\sigma$ and height $\alpha_i$, up for "
            "one class and down for the other. Narrow bumps remember single points; wide ones "
            "blur the groups."
        )
    elif view == SERIES:
        TERMS.show("rbf")
        st.markdown(
            r"On a line, feature $k$ is $\varphi_k(x) = e^{-x^2/2\sigma^2} (x/\sigma)^k / "
            r"\sqrt{k!}$, for $k = 0, 1, 2, \dots$ without end."
        )
    else:
        st.markdown(
            "Nobody can draw infinitely many dimensions, so this is only a **projection** of the "
            "two rings' features. Up is along $w$, so the plane and each distance from it are "
            "true. The floor is the two directions in which the rest spreads most."
        )


def _formula(sigma: float) -> str:
    gamma = marked(number(rbf.gamma(sigma)))
    return r"K = e^{-\gamma \|x - z\|^2}, \quad \gamma = \frac{1}{2\sigma^2} = " + gamma


def _frame(workspace: Workspace) -> Frame:
    sigma = SIGMA.value(workspace)
    figure, result = _view(workspace.choices.get("rbf_view", BUMPS), sigma, TERMS.value(workspace))
    return Frame({"rbf": figure}, {"rbf_gamma": numbers_in(_formula(sigma)), "rbf_result": result})


def _view(view: str, sigma: float, terms: int) -> tuple[Figure, list[str]]:
    if view == BUMPS:
        model = rbf.bumps(sigma)
        return charts.bumps(model, sigma), [
            f"These **{len(model.support)} bumps** and b = {decimal(model.b)} add up to f, which "
            f"makes {count(model.mistakes, 'mistake')} at C = {SOFT_C:g}."
        ]
    if view == SERIES:
        sums = rbf.series(sigma, terms)
        return charts.series(sums), [
            f"With {count(terms, 'feature')}, the dot product misses the bump by up to "
            f"**{number(sums.error, 2)}**. The kernel uses them all."
        ]
    return charts.shadow(rbf.shadow(sigma)), []
