"""The states that follow from opening a table, or from correcting how it was read."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from svm_playground.data.dataset import OUTLIERS
from svm_playground.data.reading.column import Role
from svm_playground.data.sample_table import sample_table
from svm_playground.data.upload import Upload
from svm_playground.model.model_width import usual_gamma
from svm_playground.model.tasks import TASKS, suited_task
from svm_playground.settings import SAMPLE, SHARED, UPLOAD, Settings, settled_by
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.searching import with_search
from svm_playground.workspace.state import State


@cache
def sample_state() -> State:
    """The sample table opens as an upload would. That is the same for every visitor."""
    return first_state(sample_table(), {}, Preparer(), SAMPLE)


@cache
def shared_state(table: Upload) -> State:
    """Its first model, too, is searched for only once."""
    return first_state(table, {}, Preparer(), SHARED)


def first_state(
    table: Upload, wanted: Mapping[str, Any], preparer: Preparer, dataset: str = UPLOAD
) -> State:
    """A new table starts from the settings that suit it, apart from any that were `wanted`."""
    settings = Settings().but(**{**wanted, "dataset": dataset})
    if not settings.data.cut:
        settings = settings.but(task=suited_task(table, settings.data.task))
    table = TASKS[settings.data.task].with_label(table)
    if wanted.get("gamma", 1) is None:  # The link asks for the usual one.
        data = preparer.source(settings.data, table)
        settings = settings.but(gamma=usual_gamma(data.parts if data else 2))
    state = with_search(State(settings, settings, table, own=settled_by(wanted)), preparer)
    return replace(state, asked=state.settings)


def with_roles(table: Upload, roles: Mapping[str, Role]) -> Upload:
    places = table.positions
    return table.with_roles({places[name]: role for name, role in roles.items() if name in places})


def trimmed(table: Upload, kept: Collection[str]) -> Upload:
    """Return the table with no other features than these."""
    others = (c.name for c in table.columns if c.is_used and c.name not in kept)
    return replace(with_roles(table, dict.fromkeys(others, Role.IGNORED)), is_trimmed=True)


def label_of(table: Upload | None) -> str | None:
    return table.label_column.name if table and table.label_column else None


def corrected(state: State, table: Upload) -> State:
    """Return the state with the same table, read in another way.

    A new label, or none, may call for another task.
    """
    assert state.table is not None
    task = state.settings.data.task
    stays_cut = state.settings.data.cut and label_of(table) == label_of(state.table)
    if table.label_column is not state.table.label_column and not stays_cut:
        if label_of(table) != label_of(state.table) and TASKS[task].label_column(state.table):
            task = Settings().data.task  # The earlier task was for the earlier label.
        task = OUTLIERS if table.label is None and table.is_label_chosen else task
        task = suited_task(table, task)
    return replace(state, table=table, settings=state.settings.but(task=task))
