"""The linear kernel's f, written out with its present numbers."""

import streamlit as st

from svm_playground.data.wording import number
from svm_playground.formulas.reading import read_features
from svm_playground.formulas.typeset import latex
from svm_playground.model.equation import equation
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.picture.lift.own_features import fits_three_axes
from svm_playground.picture.tasks import painter_of
from svm_playground.ui import controls
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, outcome: Fit | Failure) -> None:
    if not (written := _written(workspace, outcome)):
        return
    split, meaning = outcome.split, "w·φ(x) + b, in the units that the model trains on."
    with st.container(key="equation_box", gap=None):
        st.container(key="equation").markdown(written, help=meaning)
        if split.standardised and (split.data.is_real or split.level[:2] != (0, 1)):
            st.caption("In standardised units.")
    has_lift = painter_of(split.data).offers_lift(split, outcome.settings)
    if has_lift and not workspace.settings.display.unfolded:
        is_too_many = not fits_three_axes(outcome.settings)
        controls.toggle("lift", disabled=is_too_many)
        if is_too_many:
            st.caption("Three dimensions hold three features. Untick some, or use Unfold.")


def texts(workspace: Workspace, outcome: Fit | Failure) -> dict[str, list[str]]:
    """Return the equation's numbers, for a frame."""
    return {"equation": numbers_in(_written(workspace, outcome))}


def _written(workspace: Workspace, outcome: Fit | Failure) -> str:
    """Each term is a formula of its own, so that a line can end between two."""
    if isinstance(outcome, Failure):
        return ""
    machine = outcome.shown_machine(workspace.settings.display.pair)
    if machine is None or (found := equation(outcome, machine)) is None:
        return ""
    box = r"\,\boxed{{{}}}" if outcome.settings.features else r"\,{}"
    features = [box.format(latex(node)) for node in read_features(found.phi.text)]
    signs = ["", *["+"] * len(features)]
    terms = [
        "{" + marked(_number(value, sign)) + feature + "}"
        for value, sign, feature in zip([*found.w, found.b], signs, [*features, ""], strict=True)
    ]
    return " ".join(f"${part}$" for part in ["f(x) =", *terms])


def _number(value: float, plus: str) -> str:
    return ("-" if value < 0 else plus) + number(abs(value)).replace(",", "{,}").replace("−", "-")
