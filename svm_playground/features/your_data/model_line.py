"""Which model is on show, for the tabs where the picture is out of sight."""

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.ui import data_source, text, training
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, fit: Fit) -> None:
    names, columns = (
        fit.split.data.columns,
        len(data_source.unedited(workspace)[0].whole.data.columns),
    )
    used = {1: "the one column", 2: "both columns"}.get(columns, f"all {columns:,} usable columns")
    if columns > 1 and workspace.state.table and workspace.state.table.is_trimmed:
        used = f"the {columns:,} columns that were kept"
    if len(names) < columns:
        used = "only " + " and ".join(map(text.literal, names))
    moved = f", threshold {wording.level(fit.threshold)}" if fit.threshold else ""
    with st.container(horizontal=True, vertical_alignment="center", key="model_line"):
        model = describer_of(fit.split.data).describe(fit.settings)
        st.markdown(f"**{model}{moved}**, trained on {used}.", width="content")
        if workspace.state.is_stale:
            training.button(workspace)
    with st.container(gap="xsmall"):
        for note in fit.split.notes:
            st.caption(text.literal(note))
        if fit.status is not Status.OPTIMAL:
            st.warning(f"**Not converged.** {diagnosis(fit)}")
