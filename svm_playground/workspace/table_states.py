"""The states that follow from opening a table, or from correcting how it was read."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from svm_playground.data.dataset import OUTLIERS, Dataset
from svm_playground.data.reading.column import FEATURE_ROLES, Role
from svm_playground.data.sample_table import sample_table
from svm_playground.data.upload import Upload
from svm_playground.model.model_width import most_rows, trained_columns, usual_gamma, views_of
from svm_playground.model.scorers import scorer_of
from svm_playground.model.tasks import TASKS, suited_task
from svm_playground.model.validation.column_choice import does_as_well, is_quick
from svm_playground.settings import ALL_CLASSES, SAMPLE, UPLOAD, Settings
from svm_playground.workspace.preparer import Preparer
from svm_playground.workspace.state import State

ALL_COLUMNS = {"view": "pca", "unfolded": True}
TWO_COLUMNS = {"view": "pair", "unfolded": False, "pair": ALL_CLASSES}


@cache
def sample_state() -> State:
    """The sample table opens as an upload would. That is the same for every visitor."""
    return first_state(sample_table(), {}, Preparer()).but(dataset=SAMPLE)


def first_state(table: Upload, wanted: Mapping[str, Any], preparer: Preparer) -> State:
    """A new table starts from the settings that suit it, apart from any that were `wanted`."""
    settings = Settings().but(**{**wanted, "dataset": UPLOAD})
    if not settings.data.cut:
        settings = settings.but(task=suited_task(table, settings.data.task))
    table = TASKS[settings.data.task].with_label(table)
    if data := preparer.source(settings.data, table):
        settings = settings if "view" in wanted else with_first_view(settings, data, preparer)
        if "gamma" not in wanted:
            settings = settings.but(gamma=usual_gamma(trained_columns(data, settings.data.view)))
    return State(settings, settings, table)


def with_first_view(settings: Settings, data: Dataset, preparer: Preparer) -> Settings:
    """Choose all the columns, unfolded, unless two of them do as well."""
    if len(views_of(data)) == 1:
        return settings if data.numeric else settings.but(**ALL_COLUMNS)
    if not scorer_of(data).deciding_score:
        return with_view_for_task(settings, data)
    whole = preparer.whole(settings.data, data)
    is_pair = len(whole.data) > most_rows(data) or (
        is_quick(whole) and does_as_well(*preparer.column_scores(whole, settings.data))
    )
    return settings.but(**TWO_COLUMNS if is_pair else ALL_COLUMNS)


def with_view_for_task(settings: Settings, data: Dataset) -> Settings:
    """If no score says which two columns matter, the model gets them all."""
    is_narrow = trained_columns(data, settings.data.view) < len(data.features)
    if is_narrow and not scorer_of(data).deciding_score:
        return settings.but(**ALL_COLUMNS)
    return settings


def with_roles(table: Upload, roles: Mapping[str, Role]) -> Upload:
    places = table.positions
    return table.with_roles({places[name]: role for name, role in roles.items() if name in places})


def trimmed(table: Upload, kept: Collection[str]) -> Upload:
    """Return the table with no other features than these."""
    others = (c.name for c in table.columns if c.role in FEATURE_ROLES and c.name not in kept)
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
        usual = Settings().data.task
        if TASKS[task].label_column(state.table) and not TASKS[usual].suits(state.table):
            task = usual  # Only the earlier label called for another.
        task = OUTLIERS if table.label is None and table.is_label_chosen else task
        task = suited_task(table, task)
    return replace(state, table=table, settings=state.settings.but(task=task))
