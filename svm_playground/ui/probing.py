"""The probe's sum, written out."""

import numpy as np
import streamlit as st

from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.model.fit import Classification, Fit, Regression
from svm_playground.model.probe import Probe
from svm_playground.ui import text
from svm_playground.ui.visitor import Visitor

WEIGHTS = {CLASSIFY: "α·y", REGRESS: "α−α∗", OUTLIERS: "α"}


def show(visitor: Visitor, probe: Probe, fit: Fit) -> None:
    data = fit.split.data
    lines = [f"| row | {WEIGHTS[data.task]} | K | term |", "|:-|-:|-:|-:|"]
    for point, weight, term in zip(probe.points, probe.weights, probe.terms, strict=True):
        cells = data.rows[point], text.number(weight), text.number(term / weight, 2), _signed(term)
        lines.append("| {} | {} | {} | {} |".format(*cells))
    if probe.others:
        lines.append(f"| {probe.others} more | | | {_signed(probe.rest)} |")
    lines += [f"| b | | | {_signed(probe.b)} |", f"| **f** | | | **{_signed(probe.f)}** |"]
    with st.container(key="probe", gap=None):
        st.markdown("\n".join(lines))
        st.caption(_meaning(probe, fit))
        st.button("Remove the probe", type="tertiary", on_click=lambda: visitor.mark(probe=None))


def _meaning(probe: Probe, fit: Fit) -> str:
    if isinstance(fit, Regression):
        value = text.number(float(fit.in_units(np.array(probe.f))), 4)
        return f"In the target's own units, that predicts {value}."
    sign = f"f {'>' if probe.f > 0 else '≤'} 0"
    if not isinstance(fit, Classification):
        return f"{sign}, so this spot is {'inside' if probe.f > 0 else 'outside'} the boundary."
    loser, winner = (text.literal(fit.names[k]) for k in probe.pair[:: 1 if probe.f > 0 else -1])
    return f"{sign}, so here {winner} wins over {loser}."


def _signed(value: float) -> str:
    return f"{value:{'+.3f' if abs(value) < 1e5 else '+.3g'}}".replace("-", "−")
