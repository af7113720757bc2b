"""The states that follow from opening a table, or from correcting how it was read."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from svm_playground.data.dataset import Dataset
from svm_playground.data.upload import Role, Upload
from svm_playground.model.columns import trained_columns, usual_gamma
from svm_playground.model.tasks import TASKS, WITHOUT_LABEL, suited_task
from svm_playground.settings import UPLOAD, Settings
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.state import State


def first_state(table: Upload, wanted: Mapping[str, Any], preparer: Preparer) -> State:
    """A new table starts from the settings that suit it, apart from any that were `wanted`."""
    settings = Settings().but(**{**wanted, "dataset": UPLOAD})
    settings = settings.but(task=suited_task(table, settings.data.task))
    table = table.with_guessed_label(TASKS[settings.data.task].has_label)
    if data := preparer.source(settings.data, table):
        settings = settings if "view" in wanted else with_view_for_task(settings, data)
        if "gamma" not in wanted:
            settings = settings.but(gamma=usual_gamma(trained_columns(data, settings.data.view)))
    return State(settings, settings, table)


def with_view_for_task(settings: Settings, data: Dataset) -> Settings:
    """With no label, nothing says which two columns matter. So the model gets them all."""
    is_narrow = trained_columns(data, settings.data.view) < len(data.features)
    if is_narrow and not TASKS[settings.data.task].has_label:
        return settings.but(view="pca", unfolded=True)
    return settings


def with_roles(table: Upload, roles: Mapping[str, Role]) -> Upload:
    places = table.positions
    return table.with_roles({places[name]: role for name, role in roles.items() if name in places})


def corrected(state: State, table: Upload) -> State:
    """The same table, read in another way. A new label, or none, may call for another task."""
    assert state.table is not None
    task = state.settings.data.task
    if table.label_column is not state.table.label_column:
        task = WITHOUT_LABEL if table.label is None and table.is_label_chosen else task
        task = suited_task(table, task)
    return replace(state, table=table, settings=state.settings.but(task=task))
