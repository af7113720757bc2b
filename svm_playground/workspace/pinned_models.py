"""The models that a visitor has pinned, to compare with. They belong to their data."""

from svm_playground.settings import ModelSettings
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.workspace import Workspace

MOST_PINNED = 4  # The oldest then gives way.
PINNED = Choice[tuple[str, tuple[ModelSettings, ...]]]("pinned_models", ("", ()))


def pinned(workspace: Workspace) -> tuple[ModelSettings, ...]:
    data, models = workspace.choices[PINNED]
    return models if data == _data(workspace) else ()


def pin(workspace: Workspace, model: ModelSettings) -> Choose:
    models = tuple(dict.fromkeys((*pinned(workspace), model)))
    return PINNED.to((_data(workspace), models[-MOST_PINNED:]))


def unpin(workspace: Workspace, model: ModelSettings) -> Choose:
    return PINNED.to((_data(workspace), tuple(each for each in pinned(workspace) if each != model)))


def _data(workspace: Workspace) -> str:
    table = workspace.state.table
    return table.name if table else workspace.state.asked.data.dataset
