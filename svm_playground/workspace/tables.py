"""The states that follow from opening a table, or from correcting how it was read."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from svm_playground.data.upload import Role, Upload
from svm_playground.model.columns import trained_columns, usual_gamma
from svm_playground.model.tasks import suited_task
from svm_playground.settings import UPLOAD, Settings
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.state import State


def first_state(table: Upload, wanted: Mapping[str, Any], preparer: Preparer) -> State:
    """A new table starts from the settings that suit it, apart from any that were `wanted`."""
    settings = Settings().but(**{**wanted, "dataset": UPLOAD})
    settings = settings.but(task=suited_task(table, settings.data.task))
    if "gamma" not in wanted and (data := preparer.source(settings.data, table)):
        settings = settings.but(gamma=usual_gamma(trained_columns(data, settings.data.view)))
    return State(settings, settings, table)


def with_roles(table: Upload, roles: Mapping[str, Role]) -> Upload:
    for name, role in roles.items():
        if name in table.column_names:
            table = table.with_role(table.column_names.index(name), role)
    return table


def corrected(state: State, table: Upload) -> State:
    """The same table, read in another way. A new label may call for another task."""
    assert state.table is not None
    table, task = table.with_fallback_label(), state.settings.data.task
    if table.label_column is not state.table.label_column:
        task = suited_task(table, task)
    return replace(state, table=table, settings=state.settings.but(task=task))
