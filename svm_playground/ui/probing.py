"""The probe's sum, written out."""

import streamlit as st

from svm_playground.analysis.probe import Probe
from svm_playground.data.dataset import Dataset
from svm_playground.ui import text
from svm_playground.ui.state import Visitor


def show(visitor: Visitor, probe: Probe, data: Dataset) -> None:
    lines = ["| row | α·y | K | term |", "|:-|-:|-:|-:|"]
    for point, weight, term in zip(probe.points, probe.weights, probe.terms, strict=True):
        cells = data.rows[point], text.number(weight), text.number(term / weight, 2), _signed(term)
        lines.append("| {} | {} | {} | {} |".format(*cells))
    if probe.others:
        lines.append(f"| {probe.others} more | | | {_signed(probe.rest)} |")
    lines += [f"| b | | | {_signed(probe.b)} |", f"| **f** | | | **{_signed(probe.f)}** |"]
    loser, winner = (text.literal(data.classes[k]) for k in probe.pair[:: 1 if probe.f > 0 else -1])
    with st.container(key="probe", gap=None):
        st.markdown("\n".join(lines))
        st.caption(f"f {'>' if probe.f > 0 else '≤'} 0, so here {winner} wins over {loser}.")
        st.button("Remove the probe", type="tertiary", on_click=lambda: visitor.mark(probe=None))


def _signed(value: float) -> str:
    return f"{value:{'+.3f' if abs(value) < 1e5 else '+.3g'}}".replace("-", "−")
