"""The sidebar: the data and the model. Rare controls fold away."""

import streamlit as st

from svm_playground.data.toys import TOYS
from svm_playground.kernels import OWN
from svm_playground.model.tasks import TASKS
from svm_playground.settings import DATASETS, SPECS, UPLOAD, gamma_of, sigma_of
from svm_playground.ui import (
    controls,
    own_features,
    own_kernel,
    preset_menu,
    question,
    session,
    table_controls,
    text,
    uploading,
)
from svm_playground.workspace.actions import Change, TestOnSecondTable
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    with st.sidebar.container(key="controls", gap="xsmall"):
        task, preset = st.columns(2, wrap=False, gap="xsmall")
        with task:
            controls.menu("task", label_visibility="collapsed")
        with preset:
            preset_menu.menu(workspace)
        _data(workspace)
        _split(workspace)
        _model(workspace)


def for_table(workspace: Workspace) -> None:
    """The same, where the data is always a table."""
    with st.sidebar.container(key="controls", gap="xsmall"):
        controls.menu("task")
        uploading.label_menu(workspace)
        question.show(workspace)
        table_controls.show(workspace)
        _split(workspace)
        _model(workspace)


def strip(workspace: Workspace) -> None:
    """The main controls in one row, for a page that is embedded in another."""
    model, task = workspace.settings.model, TASKS[workspace.settings.data.task]
    names, switches = [*task.knobs(model), *model.kernel_record.uses[:2]], task.switches(model)
    kernel, *places, more = st.columns([2.4, *[1] * len(names), 1.7], vertical_alignment="bottom")
    with kernel:
        controls.kernel_buttons()
    for place, name in zip(places, names, strict=True):
        with place:
            _slider(workspace, name)
    with more.container(horizontal=True, vertical_alignment="center"):
        if "hard_margin" in switches:
            controls.toggle("hard_margin", help=None)
        with st.popover("More", type="tertiary"):
            controls.toggle("standardise")
            if "balanced" in switches:
                controls.toggle("balanced")
            own_features.show(workspace)
            if model.kernel == OWN:
                own_kernel.box(workspace)
                own_kernel.verdict(workspace)


def _data(workspace: Workspace) -> None:
    data = workspace.settings.data
    names = [*TASKS[data.task].datasets(), data.dataset, UPLOAD]
    controls.menu("dataset", {name: DATASETS[name] for name in names})
    if data.dataset in TOYS:
        left, right = st.columns(2, wrap=False)
        with left:
            controls.slider("points")
        with right:
            controls.slider("noise")
        if data.dataset == "multiclass":
            controls.slider("classes")
        return
    if data.dataset == UPLOAD:
        uploading.in_sidebar(workspace)
    uploading.label_menu(workspace)
    question.show(workspace)
    table_controls.show(workspace)


def _split(workspace: Workspace) -> None:
    settings = workspace.settings.data
    data = workspace.preparer.source(settings, workspace.state.table)
    with st.expander("Split and scaling", type="compact", key="split_open"):
        if data is not None and data.test_file:
            st.caption(f"The test set is {text.literal(data.test_file.name)}.")
            st.button("Hold out rows instead", **session.on_click(TestOnSecondTable(is_on=False)))
        else:
            controls.slider("test_share")
        controls.whole_number("seed")
        controls.toggle("standardise")
        if data is not None and len(data) > min(settings.max_rows, SPECS["max_rows"].default):
            controls.slider("max_rows")


def _model(workspace: Workspace) -> None:
    model, task = workspace.settings.model, TASKS[workspace.settings.data.task]
    kernel, switches = model.kernel_record, task.switches(model)
    own_features.show(workspace)
    controls.kernel_buttons()
    if model.kernel == OWN:
        own_kernel.box(workspace)
    else:
        st.markdown(f"$K(x, z) = {kernel.formula}$", text_alignment="center")
    for name in (*task.knobs(model), *kernel.uses[:1]):
        _slider(workspace, name)
    if others := kernel.uses[1:]:
        for column, name in zip(st.columns(len(others), wrap=False), others, strict=True):
            with column:
                _slider(workspace, name)
    if "hard_margin" in switches:
        controls.toggle("hard_margin")
    if model.kernel == OWN:
        own_kernel.verdict(workspace)
    box = st.popover("Type exact values", type="tertiary", key="exact", on_change="rerun")
    with box:
        if box.open:
            _exact_values(workspace)
        else:
            st.space(220)  # so that it opens on the side that has room for its boxes
    with st.expander("More", type="compact", key="more_open"):
        for name in ("by_nu", "balanced", "live", "strategy", "solver"):
            if name in (*switches, "live"):
                (controls.buttons if SPECS[name].options else controls.toggle)(name)


def _slider(workspace: Workspace, name: str) -> None:
    settings = workspace.settings
    if name == "C" and TASKS[settings.data.task].has_hard_margin(settings.model):
        st.container(key="infinite_C").markdown("C = ∞: no point may enter the margin.")
    else:
        controls.slider(name)


def _exact_values(workspace: Workspace) -> None:
    model, task = workspace.settings.model, TASKS[workspace.settings.data.task]
    Cs, gammas = ((SPECS[name].low, SPECS[name].high) for name in ("C", "gamma"))
    if "C" in task.knobs(model):
        controls.exact("C", "exact_C", model.C, Cs, lambda C: Change({"C": C}))
    if "gamma" in model.kernel_record.uses:
        controls.exact("γ", "exact_gamma", model.gamma, gammas, lambda g: Change({"gamma": g}))
    if model.kernel_record.has_width:
        controls.exact(
            "σ = 1 / √(2γ)",
            "sigma",
            sigma_of(model.gamma),
            [sigma_of(gamma) for gamma in gammas],
            lambda sigma: Change({"gamma": gamma_of(sigma)}),
        )
