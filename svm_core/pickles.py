"""Everything that lets an estimator open which an earlier release pickled.

Version 1 has no number. It lacks some parameters, and holds a list of machines, each with its own
copy of its vectors. A pickle also names each class and its module, so those names must stay.
"""

from typing import Any

from svm_core.machine import Machine
from svm_core.machines import Machines

VERSION, KEY = 2, "_svm_core_version"
DERIVED = ("support_vectors_", "dual_coef_")  # from the machines, when they are read
ADDED_IN_2 = {"shrinking": True, "verbose": False}
ADDED_TO_CLASSIFIERS_IN_2 = {"break_ties": False, "probability": False, "random_state": None}


def to_store(state: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in state.items() if name not in DERIVED} | {KEY: VERSION}


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """Turn the state that any release stored into that of today's estimator."""
    state = dict(stored)
    version = state.pop(KEY, 1)
    if version > VERSION:
        raise ValueError("This estimator was pickled by a later release. Upgrade svm-playground.")
    return _from_version_1(state) if version == 1 else state


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    is_classifier = "decision_function_shape" in old
    state: dict[str, Any] = ADDED_IN_2 | (ADDED_TO_CLASSIFIERS_IN_2 if is_classifier else {}) | old
    if "machines_" in old:
        state["machines_"], state["_sparse_type"] = _shared(old), None
        state["fit_status_"] = int(not old["converged_"])
    return state


def _shared(state: dict[str, Any]) -> Machines:
    order = state["support_"].argsort()
    pool, rows, machines = state["support_vectors_"][order], state["support_"][order], []
    for old in map(vars, state["machines_"]):
        kept = {name: value for name, value in old.items() if name != "vectors"}
        machines.append(Machine(**kept, pool=pool, places=rows.searchsorted(old["rows"])))
    return Machines.of(machines, len(state.get("classes_", ())))
