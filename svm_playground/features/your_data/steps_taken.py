"""Each decision on the way from the file to the model, with the action that takes it back."""

from collections.abc import Iterator
from typing import NamedTuple

from svm_playground.data.grouping import RANDOM
from svm_playground.data.reading.decisions import Decision, few_names
from svm_playground.data.upload import Upload
from svm_playground.data.wording import quoted
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.model_width import most_rows
from svm_playground.model.search.first_model import can_search
from svm_playground.model.tasks import task_of
from svm_playground.workspace.actions import (
    Action,
    Change,
    ReadAgain,
    SearchAnew,
    SetGapMarks,
    SetRoles,
)
from svm_playground.workspace.searching import ALL_COLUMNS
from svm_playground.workspace.workspace import TABLE_TAB, Workspace

FIND = "Find good settings"
WARNINGS_ON_TOP = 3  # of the page


class Step(NamedTuple):
    words: str  # plain text
    button: str = ""
    action: Action | None = None


def steps(workspace: Workspace, table: Upload, outcome: Fit | Failure) -> list[Step]:
    """Return the steps, from those that matter most."""
    settings, is_own = list(_on_settings(workspace, outcome)), workspace.state.has_own_model
    return [
        *(settings if is_own else ()),
        *map(of_decision, table.questions),
        *_on_rows_and_columns(workspace, outcome),
        *map(of_decision, table.decisions),
        *(() if is_own else settings),
        *_on_scales(outcome),
        *(Step(note, "Review", TABLE_TAB.to("columns")) for note in _other_notes(table)),
    ]


def for_report(workspace: Workspace, fit: Fit) -> list[str]:
    """Return the steps that the table's own notes do not tell of."""
    found = *_on_rows_and_columns(workspace, fit), *_on_settings(workspace, fit), *_on_scales(fit)
    return [step.words for step in found]


def of_decision(decision: Decision) -> Step:
    action: Action = SetRoles(decision.roles) if decision.roles else ReadAgain(decision.options)
    action = SetGapMarks(decision.gap_marks) if decision.gap_marks else action
    return Step(decision.words, decision.button, action)


def _on_rows_and_columns(workspace: Workspace, outcome: Fit | Failure) -> Iterator[Step]:
    assert workspace.prepared is not None
    state, data, whole = workspace.state, outcome.split.data, workspace.prepared.whole.data
    is_found = not (data.test_file or state.asked.data.test_on)
    if data.grouping and data.split_kind != RANDOM and is_found:
        words = f"Did not split at random, since {data.grouping.why_random_flatters}."
        yield Step(words, "Undo", _now(test_on=RANDOM))
    if len(data.features) < len(whole.features) and len(whole) <= most_rows(whole):
        why = "" if "view" in state.own else ". All the columns do no better"
        words = f"Used only {few_names([feature.name for feature in data.features])}{why}."
        yield Step(words, f"Use all {len(whole.columns):,}", _now(**ALL_COLUMNS))
    if "class_weight" in task_of(data).parameters(outcome.settings):
        why = "" if "balanced" in state.own else ", because one is rare"
        yield Step(f"Gave each class the same weight{why}.", "Undo", _now(balanced=False))


def _on_settings(workspace: Workspace, outcome: Fit | Failure) -> Iterator[Step]:
    if not can_search(outcome.split):
        return
    name, search = (
        describer_of(outcome.split.data).describe(outcome.settings),
        workspace.state.search,
    )
    if search is None or workspace.state.has_own_model:
        yield Step(f"Used {name}, with settings of your own.", FIND, SearchAnew())
    elif search.found.tried:
        yield Step(f"Chose {name}, the best of {search.found.tried} on the training rows.")
    elif search.is_due:
        yield Step(f"Began with {name}. The search for a better model comes next.")
    else:
        yield Step(f"Took usual settings, with no search: {name}.", FIND, SearchAnew())


def _on_scales(outcome: Fit | Failure) -> Iterator[Step]:
    split, data = outcome.split, outcome.split.data
    numbers = split.preparation.numbers
    if skewed := [data.features[k].name for k in numbers.columns[numbers.log_floor > 0]]:
        yield Step(f"Took the logarithm of {few_names(skewed)}.", "Undo", _now(log_columns=False))
    if split.level.log_floor:
        words = f"Predicted {quoted(data.label)} through its logarithm."
        yield Step(words, "Undo", _now(log_label=False))


def _other_notes(table: Upload) -> list[str]:
    return [*table.warnings[WARNINGS_ON_TOP:], *table.file_notes, *table.column_notes]


def _now(**values: object) -> Change:
    return Change(values, train=True)
