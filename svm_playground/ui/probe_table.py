"""The probe's sum, written out."""

import streamlit as st

from svm_playground.data.wording import number
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.model.probe import Probe
from svm_playground.picture import images
from svm_playground.ui import cards, session, text
from svm_playground.workspace.actions import Mark
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, probe: Probe, fit: Fit) -> None:
    prepared, symbol = workspace.prepared, describer_of(fit.split.data).weight_symbol
    assert prepared is not None
    rows = [("row", symbol, "K", "term"), (":-", "-:", "-:", "-:"), *_rows(probe, fit)]
    with st.container(key="probe_box", gap=None):
        if fit.split.data.pixels:
            addresses = images.tiles(fit.split, probe.points, bool(fit.classes))
            titles = map(str, fit.split.data.rows[probe.points])
            st.container(key="probe_images").html(
                cards.gallery([*map(cards.Shown, addresses, titles)], "tiny")
            )
        with st.container(key="probe", gap=None):
            st.markdown(text.table(rows))
            st.caption(_meaning(probe, fit))
        remove = Mark(prepared.subject, {"probe": None})
        st.button("Remove the probe", type="tertiary", **session.on_click(remove))


def texts(probe: Probe, fit: Fit) -> list[str]:
    """Return the probe's words and numbers, for a frame."""
    return [*(cell for cells in _rows(probe, fit) for cell in cells), _meaning(probe, fit)]


def _rows(probe: Probe, fit: Fit) -> list[tuple[str, str, str, str]]:
    terms = zip(fit.split.data.rows[probe.points], probe.weights, probe.terms, strict=True)
    rows = [(str(row), number(w), number(term / w, 2), _signed(term)) for row, w, term in terms]
    if probe.others:
        rows.append((f"{probe.others} more", "", "", _signed(probe.rest)))
    return [*rows, ("b", "", "", _signed(probe.b)), ("**f**", "", "", f"**{_signed(probe.f)}**")]


def _meaning(probe: Probe, fit: Fit) -> str:
    return text.literal(describer_of(fit.split.data).meaning_of(fit, probe))


def _signed(value: float) -> str:
    return f"{value:{'+.3f' if abs(value) < 1e5 else '+.3g'}}".replace("-", "−")
