"""The sidebar: the data and the model. Rare controls fold away."""

import streamlit as st

from svm_playground.data.toys import TOYS
from svm_playground.kernels import OWN
from svm_playground.model.tasks import TASKS
from svm_playground.settings import SAMPLE, SPECS, UPLOAD, gamma_of, sigma_of
from svm_playground.ui import (
    controls,
    data_menu,
    expander_titles,
    own_features,
    own_kernel,
    question_panel,
    session,
    split_menu,
    table_controls,
    text,
    uploading,
)
from svm_playground.workspace.actions import Change, ResetModel, TestOnSecondTable
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    with st.sidebar.container(key="controls", gap="xsmall"):
        _data(workspace)
        _model(workspace)
        _folded(workspace)


def for_table(workspace: Workspace) -> None:
    """Draw the sidebar of a page whose data is always a table."""
    with st.sidebar.container(key="controls", gap="xsmall"):
        if workspace.shared_names:
            data_menu.show(workspace, [SAMPLE, UPLOAD])
        label, task = st.columns([4, 3], wrap=False, gap="xsmall")
        with label:
            uploading.label_menu(workspace)
        with task:
            controls.menu("task")
        question_panel.show(workspace)
        split_menu.menu(workspace)
        table_controls.show(workspace)
        _model(workspace)
        _folded(workspace)


def strip(workspace: Workspace) -> None:
    """Draw the main controls in one row, for a page that is embedded in another."""
    model, task = workspace.settings.model, TASKS[workspace.settings.data.task]
    names, switches = [*task.knobs(model), *model.kernel_record.uses[:2]], task.switches(model)
    widths = [2.4, *[1] * len(names), 1.7]
    kernel, *places, more = st.container(key="strip").columns(widths, vertical_alignment="center")
    with kernel:
        controls.kernel_tiles()
    for place, name in zip(places, names, strict=True):
        with place:
            _slider(workspace, name)
    with more.container(horizontal=True, vertical_alignment="center"):
        if "hard_margin" in switches:
            controls.toggle("hard_margin", help=None)
        toggles = [
            name for name in ("standardise", "balanced") if name in ("standardise", *switches)
        ]
        title = expander_titles.title("More", workspace.settings, [*toggles, "features"])
        with st.popover(title, type="tertiary", key="strip_more"):
            for name in toggles:
                controls.toggle(name)
            own_features.show(workspace)
            if model.kernel == OWN:
                own_kernel.box(workspace)
                own_kernel.verdict(workspace)


def main_slider(workspace: Workspace) -> None:
    """Draw a copy of the slider that changes the picture most. Only a phone shows it."""
    model, task = workspace.settings.model, TASKS[workspace.settings.data.task]
    with st.container(key="main_slider"):
        if model.kernel_record.bend == "gamma":
            controls.slider("gamma", is_copy=True)
        elif not task.has_hard_margin(model):
            controls.slider(task.knobs(model)[0], is_copy=True)


def _data(workspace: Workspace) -> None:
    data = workspace.settings.data
    source, task = st.columns([4, 3], wrap=False, gap="xsmall")
    with source:
        data_menu.show(workspace, [*TASKS[data.task].datasets(), data.dataset, UPLOAD])
    with task:
        controls.menu("task")
    if data.dataset in TOYS:
        controls.toy_tiles()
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
    question_panel.show(workspace)
    split_menu.menu(workspace)
    table_controls.show(workspace)


def _split(workspace: Workspace) -> None:
    settings = workspace.settings.data
    data = workspace.preparer.source(settings, workspace.state.table)
    names = ["test_share", "seed", "standardise", "max_rows"]
    has_test_file = data is not None and data.test_file is not None
    title = expander_titles.title("Split and scaling", workspace.settings, names[has_test_file:])
    title = expander_titles.marked(title, "test file") if has_test_file else title
    with st.expander(title, type="compact", key="split_open"):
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
    kernel = model.kernel_record
    controls.kernel_tiles()
    if model.kernel == OWN:
        own_kernel.box(workspace)
    for name in (*task.knobs(model), *kernel.uses[:1]):
        _slider(workspace, name)
    if others := kernel.uses[1:]:
        for column, name in zip(st.columns(len(others), wrap=False), others, strict=True):
            with column:
                _slider(workspace, name)
    if "hard_margin" in task.switches(model):
        controls.toggle("hard_margin")
    if model.kernel == OWN:
        own_kernel.verdict(workspace)


def _folded(workspace: Workspace) -> None:
    model, task = workspace.settings.model, TASKS[workspace.settings.data.task]
    with st.container(key="features"):  # The others keep their places as its contents change.
        own_features.show(workspace)
    _split(workspace)
    offered = (*task.switches(model), "live")
    names = [
        name for name in ("by_nu", "balanced", "live", "strategy", "solver") if name in offered
    ]
    with st.expander(
        expander_titles.title("More", workspace.settings, names), type="compact", key="more_open"
    ):
        if model.kernel != OWN:
            st.markdown(f"$K(x, z) = {model.kernel_record.formula}$", text_alignment="center")
        box = st.popover("Type exact values", width="stretch", key="exact", on_change="rerun")
        with box:
            if box.open:
                _exact_values(workspace)
            else:
                st.space(220)  # so that it opens on the side that has room for its boxes
        for name in names:
            (controls.buttons if SPECS[name].options else controls.toggle)(name)
    if workspace.can_reset_model:
        st.button(
            "Reset the model",
            key="reset_model",
            icon=":material/restart_alt:",
            type="tertiary",
            help="The kernel, its settings, the test share and the scaling go back to their "
            "defaults. The data stays.",
            **session.on_click(ResetModel()),
        )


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
