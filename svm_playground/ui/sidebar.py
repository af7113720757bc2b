"""The sidebar: the data and the model. Rare controls fold away."""

import streamlit as st

from svm_playground.data.dataset import CLASSIFY, OUTLIERS
from svm_playground.data.toys import TOYS
from svm_playground.data.upload import Upload
from svm_playground.settings import (
    BEST,
    FORMULAS,
    KERNEL_USES,
    SPECS,
    UPLOAD,
    DataSettings,
    ModelSettings,
    datasets_for,
    gamma_of,
    is_c_svc,
    knobs,
    sigma_of,
)
from svm_playground.ui import (
    controls,
    preparing,
    preset_menu,
    state,
    table_view,
    training,
    uploading,
)
from svm_playground.ui.visitor import Visitor


def show(visitor: Visitor) -> None:
    training.settle(visitor, visitor.settings.data)
    with st.sidebar.container(key="controls", gap="xsmall"):
        task, preset = st.columns(2, wrap=False, gap="xsmall")
        with task:
            controls.menu("task", label_visibility="collapsed")
        with preset:
            preset_menu.menu(visitor)
        _data(visitor)
        _model(visitor)


def strip(visitor: Visitor) -> None:
    """The main controls in one row, for a page that is embedded in another."""
    training.settle(visitor, visitor.settings.data)
    model, task = visitor.settings.model, visitor.settings.data.task
    names = [*knobs(model, task), *KERNEL_USES[model.kernel][:2]]
    kernel, *places, more = st.columns([2.4, *[1] * len(names), 1.7], vertical_alignment="center")
    with kernel:
        controls.buttons("kernel", label_visibility="collapsed")
    for place, name in zip(places, names, strict=True):
        with place:
            _slider(name, model, task)
    with more.container(horizontal=True, vertical_alignment="center"):
        if is_c_svc(model, task):
            controls.toggle("hard_margin", help=None)
        with st.popover("More", type="tertiary"):
            controls.toggle("standardise")
            if task == CLASSIFY:
                controls.toggle("balanced")


def for_table(visitor: Visitor, upload: Upload) -> None:
    """The same, where the data is always the upload."""
    data = visitor.settings.but(dataset=UPLOAD).data
    training.settle(visitor, data)
    with st.sidebar.container(key="controls", gap="xsmall"):
        controls.menu("task")
        uploading.label_menu(visitor, upload)
        table_view.choose(visitor, data)
        _split(visitor, data)
        _model(visitor)


def _data(visitor: Visitor) -> None:
    data = visitor.settings.data
    controls.menu(
        "dataset", datasets_for(data.task), on_change=lambda: visitor.change(x=BEST, y=BEST)
    )
    if data.dataset in TOYS:
        left, right = st.columns(2, wrap=False)
        with left:
            controls.log_slider("points")
        with right:
            controls.slider("noise", 0.01)
        if data.dataset == "multiclass":
            controls.slider("classes", 1)
    else:
        if data.dataset == UPLOAD:
            uploading.in_sidebar(visitor)
        table_view.choose(visitor, data)
    _split(visitor, data)


def _split(visitor: Visitor, settings: DataSettings) -> None:
    data = preparing.source(visitor, settings)
    with st.expander("Split and scaling", type="compact", key="split_open"):
        controls.slider("test_share", 0.05, format="percent")
        controls.whole_number("seed")
        controls.toggle("standardise")
        if data is not None and len(data) > min(settings.max_rows, SPECS["max_rows"].default):
            controls.log_slider("max_rows")


def _model(visitor: Visitor) -> None:
    model, task = visitor.settings.model, visitor.settings.data.task
    uses = KERNEL_USES[model.kernel]
    controls.buttons("kernel")
    st.markdown(f"$K(x, z) = {FORMULAS[model.kernel]}$", text_alignment="center")
    for name in (*knobs(model, task), *uses[:1]):
        _slider(name, model, task)
    if others := uses[1:]:
        for column, name in zip(st.columns(len(others), wrap=False), others, strict=True):
            with column:
                _slider(name, model, task)
    if is_c_svc(model, task):
        controls.toggle("hard_margin")
    box = st.popover("Type exact values", type="tertiary", key="exact", on_change=state.drop_echoes)
    with box:
        if box.open:
            _exact_values(visitor)
        else:
            st.space(220)  # so that it opens on the side that has room for its boxes
    with st.expander("More", type="compact", key="more_open"):
        if task != OUTLIERS:
            controls.toggle("by_nu")
        if task == CLASSIFY:
            controls.toggle("balanced")
        controls.toggle("live")
        if task == CLASSIFY:
            controls.buttons("strategy")
        if is_c_svc(model, task):
            controls.buttons("solver")


def _slider(name: str, model: ModelSettings, task: str) -> None:
    if name == "C" and model.hard_margin and is_c_svc(model, task):
        st.container(key="infinite_C").markdown("C = ∞: no point may enter the margin.")
    elif name in ("degree", "coef0"):
        controls.slider(name, 1 if name == "degree" else 0.1, format="%g")
    else:
        controls.knob(name)


def _exact_values(visitor: Visitor) -> None:
    model, change = visitor.settings.model, visitor.change
    limits = {name: (SPECS[name].low, SPECS[name].high) for name in ("C", "gamma")}
    if "C" in knobs(model, visitor.settings.data.task):
        controls.exact("C", "exact_C", model.C, limits["C"], lambda v: change(C=v))
    if "gamma" in KERNEL_USES[model.kernel]:
        controls.exact("γ", "exact_gamma", model.gamma, limits["gamma"], lambda v: change(gamma=v))
    if model.kernel == "rbf":
        controls.exact(
            "σ = 1 / √(2γ)",
            "sigma",
            sigma_of(model.gamma),
            [sigma_of(gamma) for gamma in limits["gamma"]],
            lambda sigma: change(gamma=gamma_of(sigma)),
        )
