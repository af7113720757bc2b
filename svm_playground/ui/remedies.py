"""What may help when there is no model, or an unconverged one."""

import math

import streamlit as st

from svm_playground.data.dataset import CLASSIFY
from svm_playground.model import nu
from svm_playground.model.fit import Failure, Fit
from svm_playground.model.training import NO_BOUNDARY, parameters
from svm_playground.ui.visitor import Visitor


def offer(visitor: Visitor, outcome: Fit | Failure) -> None:
    """A button for each change that could help."""
    model, split = outcome.settings, outcome.split
    task = split.data.task
    used = parameters(model, task)
    C = used.get("C", 0)
    overlaps = isinstance(outcome, Failure) and bool(outcome.at_fault)
    most = nu.largest(split, model)
    is_infeasible = "nu" in used and model.nu > most
    lower_nu = math.floor(round(100 * most, 6)) / 100  # on a step of the slider
    is_flat = isinstance(outcome, Failure) and outcome.message == NO_BOUNDARY
    offers: list[tuple[bool, str, dict[str, object]]] = [
        (is_infeasible and lower_nu > 0, f"Lower ν to {lower_nu:g}", {"nu": lower_nu}),
        (is_infeasible, "Balance classes", {"balanced": True}),
        (is_flat, "Use RBF", {"kernel": "rbf"}),
        (task == CLASSIFY and model.by_nu, "Steer by C", {"by_nu": False}),
        (math.isinf(C), "Use a soft margin", {"hard_margin": False}),
        (not overlaps and not split.standardised, "Standardise", {"standardise": True}),
        (100 < C < math.inf, "Lower C to 1", {"C": 1.0}),
        (
            not overlaps and model.kernel == "poly" and model.gamma > 1,
            "Lower γ to 1",
            {"gamma": 1.0},
        ),
        (not overlaps and "solver" in used, "Use the SMO solver", {"solver": "smo"}),
    ]

    for applies, label, changes in offers:
        if applies:
            st.button(label, on_click=visitor.train, kwargs=changes, width="stretch")
