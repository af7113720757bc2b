"""The sidebar: the data and the model. Rare controls fold away."""

import streamlit as st

from svm_core.solver import slsqp
from svm_playground.data.dataset import Dataset
from svm_playground.data.reading.parts import TEST, VALIDATION
from svm_playground.data.toys import TOYS
from svm_playground.kernels import OWN
from svm_playground.model.tasks import TASKS
from svm_playground.settings import SPECS, UPLOAD
from svm_playground.ui import (
    controls,
    data_choice,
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
from svm_playground.workspace.actions import Change, EndUse, ResetModel
from svm_playground.workspace.workspace import Workspace

WITHOUT = {TEST: "Hold out rows instead", VALIDATION: "Cross-validate instead"}


def show(workspace: Workspace) -> None:
    with st.sidebar.container(key="controls", gap="xsmall"):
        _data(workspace)
        _model(workspace)
        _folded(workspace)


def for_table(workspace: Workspace) -> None:
    """Draw the sidebar of a page whose data is always a table."""
    with st.sidebar.container(key="controls", gap="xsmall"):
        if workspace.shared_names:
            data_choice.tables(workspace)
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
    with st.container(key="task_menu"):
        controls.menu("task", help=None)
    data_choice.tiles(workspace)
    if data.dataset in TOYS:
        left, right = st.columns(2, wrap=False)
        with left:
            controls.slider("points")
        with right:
            controls.slider("noise")
        if data.dataset == "multiclass":
            controls.slider("classes")
        return
    # On a page about models, the table's controls make room for the model's.
    is_folded = workspace.page != workspace.home and workspace.prepared is not None
    with (
        st.expander("Label and columns", type="compact", key="table_fold")
        if is_folded
        else st.container(gap="xsmall", key="table_controls")
    ):
        if data.dataset == UPLOAD:
            uploading.in_sidebar(workspace)
        uploading.label_menu(workspace)
        question_panel.show(workspace)
        split_menu.menu(workspace)
        table_controls.show(workspace)


def _split(workspace: Workspace) -> None:
    settings = workspace.settings.data
    data = workspace.preparer.source(settings, workspace.state.table)
    others = workspace.state.table.others if workspace.state.table else {}
    size = "test_rows" if settings.test_rows else "test_share"
    names = [*([] if TEST in others else [size]), "seed", "standardise", "max_rows"]
    title = expander_titles.title("Split and scaling", workspace.settings, names)
    badges = (f"{purpose} file" for purpose in WITHOUT if purpose in others)
    with st.expander(expander_titles.marked(title, *badges), type="compact", key="split_open"):
        for purpose, label in WITHOUT.items():
            if purpose in others:
                st.caption(f"The {purpose} set is {text.literal(others[purpose].name)}.")
                st.button(label, **session.on_click(EndUse(purpose)))
        if TEST not in others:
            _test_size(workspace, data)
        controls.whole_number("seed")
        controls.toggle("standardise")
        if data is not None and len(data) > min(settings.max_rows, SPECS["max_rows"].default):
            controls.slider("max_rows")


def _test_size(workspace: Workspace, data: Dataset | None) -> None:
    """The share and the count show the same size, whichever of them was given."""
    settings, spec = workspace.settings.data, SPECS["test_rows"]
    if data is None or len(data) < 2:
        controls.slider("test_share")
        return
    rows = int(workspace.preparer.plain(settings, data).is_test.sum())
    controls.slider("test_share", shown=rows / len(data) if settings.test_rows else None)

    def change(new: int) -> Change:
        return Change({"test_rows": new} | ({} if new else {"test_share": 0.0}))

    tied = session.bound("test_rows", rows, change, (len(data), settings.test_rows))
    st.number_input(spec.label, 0, len(data) - 1, rows, help=spec.help, **tied)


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
    offered = {*task.switches(model), "live"} - _idle_switches(workspace)
    names = [
        name for name in ("by_nu", "balanced", "live", "strategy", "solver") if name in offered
    ]
    with st.expander(
        expander_titles.title("More", workspace.settings, names), type="compact", key="more_open"
    ):
        if model.kernel != OWN:
            st.markdown(f"$K(x, z) = {model.kernel_record.formula}$", text_alignment="center")
        if model.kernel_record.has_width:
            controls.sigma()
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


def _idle_switches(workspace: Workspace) -> set[str]:
    """Return the switches that could do nothing useful on this data."""
    prepared = workspace.prepared
    if prepared is None:
        return set()
    split, model = workspace.drawing.on(prepared.split), workspace.settings.model
    is_idle = {"strategy": len(split.trained_classes) <= 2}
    is_idle["solver"] = len(split.train) > slsqp.MOST_POINTS and model.solver == "smo"
    return {name for name in is_idle if is_idle[name]}


def _slider(workspace: Workspace, name: str) -> None:
    settings = workspace.settings
    if name == "C" and TASKS[settings.data.task].has_hard_margin(settings.model):
        st.container(key="infinite_C").markdown("C = ∞: no point may enter the margin.")
    else:
        controls.slider(name)
