"""The versions of a pickled estimator.

Version 1 has no number. It holds a list of machines, each with its own copy of its vectors.
"""

from typing import Any

from svm_core.machine import Machine
from svm_core.machines import Machines

VERSION, KEY = 2, "_svm_core_version"
DERIVED = ("support_vectors_", "dual_coef_")  # from the machines, when they are read


def to_store(state: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in state.items() if name not in DERIVED} | {KEY: VERSION}


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """The state of today's estimator."""
    state = dict(stored)
    version = state.pop(KEY, 1)
    if version > VERSION:
        raise ValueError("This estimator was pickled by a later release. Upgrade svm-playground.")
    if version == 1 and "machines_" in state:
        state |= {"machines_": _shared(state), "fit_status_": int(not state["converged_"])}
    return state


def _shared(state: dict[str, Any]) -> Machines:
    order = state["support_"].argsort()
    pool, rows, machines = state["support_vectors_"][order], state["support_"][order], []
    for old in map(vars, state["machines_"]):
        kept = {name: value for name, value in old.items() if name != "vectors"}
        machines.append(Machine(**kept, pool=pool, places=rows.searchsorted(old["rows"])))
    return Machines.of(machines, len(state.get("classes_", ())))
