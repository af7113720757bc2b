"""Two cross-checks at a click: one where the solvers agree, and one where they do not."""

import streamlit as st

from svm_playground.settings import Settings
from svm_playground.ui import session
from svm_playground.workspace.actions import OpenPreset
from svm_playground.workspace.presets import PRESETS
from svm_playground.workspace.scene import Scene
from svm_playground.workspace.workspace import Workspace

CUBIC = PRESETS["cubic"]
DISCORD = Settings().but(points=300, noise=0.4, C=1e6)
PIPELINE = f"""\
from sklearn.datasets import make_moons
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC  # or ours: from svm_core import SVC

X, y = make_moons({CUBIC.settings.data.points}, noise={CUBIC.settings.data.noise}, \
random_state={CUBIC.settings.data.seed})
svm = SVC(kernel="poly", degree={CUBIC.settings.model.degree}, \
coef0={CUBIC.settings.model.coef0:g}, C={CUBIC.settings.model.C:g})
model = make_pipeline(StandardScaler(), svm).fit(X, y)"""


def offer() -> None:
    with st.container(key="examples", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Examples", width="content")
        st.button("A cubic pipeline", **session.on_click(OpenPreset(CUBIC.scene)))
        st.button("Where they disagree", **session.on_click(OpenPreset(Scene(DISCORD))))


def pipeline(workspace: Workspace) -> None:
    """Show the cubic example as code, for as long as it is in use."""
    if CUBIC.matches(workspace.state.asked, workspace.drawing):
        st.code(PIPELINE)
        st.caption(
            'The default, `gamma="scale"`, is one over the number of standardised features: '
            f"{CUBIC.settings.model.gamma:g}."
        )
