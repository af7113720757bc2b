"""The probe's sum, written out."""

import streamlit as st

from svm_playground.data.wording import number
from svm_playground.model.fit import Fit
from svm_playground.model.probe import Probe
from svm_playground.model.tasks import task_of
from svm_playground.ui import session, text
from svm_playground.workspace.actions import Mark
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, probe: Probe, fit: Fit) -> None:
    data, task, base = fit.split.data, task_of(fit.split.data), workspace.base
    assert base is not None
    lines = [f"| row | {task.weight_symbol} | K | term |", "|:-|-:|-:|-:|"]
    for point, weight, term in zip(probe.points, probe.weights, probe.terms, strict=True):
        cells = data.rows[point], number(weight), number(term / weight, 2), _signed(term)
        lines.append("| {} | {} | {} | {} |".format(*cells))
    if probe.others:
        lines.append(f"| {probe.others} more | | | {_signed(probe.rest)} |")
    lines += [f"| b | | | {_signed(probe.b)} |", f"| **f** | | | **{_signed(probe.f)}** |"]
    with st.container(key="probe", gap=None):
        st.markdown("\n".join(lines))
        st.caption(text.literal(task.meaning_of(fit, probe.pair, probe.f)))
        remove = Mark(base.subject, {"probe": None})
        st.button("Remove the probe", type="tertiary", **session.on_click(remove))


def _signed(value: float) -> str:
    return f"{value:{'+.3f' if abs(value) < 1e5 else '+.3g'}}".replace("-", "−")
