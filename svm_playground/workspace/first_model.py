"""The model that the page Your data opens a table with, for `svm-playground inspect --model`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import Role
from svm_playground.data.upload import Upload
from svm_playground.model.scorers import scorer_of
from svm_playground.model.tasks import task_of
from svm_playground.workspace.actions import OpenLink, SetRoles
from svm_playground.workspace.lead_score import finish_search, lead
from svm_playground.workspace.workspace import YOUR_DATA, Workspace


def opened(table: Upload, label: str | None = None, query: Mapping[str, str] = {}) -> Workspace:
    """Return the workspace of a visitor who uploads the table, and then chooses the label."""
    workspace = Workspace(table)
    workspace.apply(OpenLink(YOUR_DATA, query), *([SetRoles({label: Role.LABEL})] if label else []))
    if workspace.prepared is None:
        assert workspace.state.table is not None
        raise DataError(workspace.preparer.problem(workspace.settings.data, workspace.state.table))
    finish_search(workspace)
    return workspace


def described(workspace: Workspace) -> dict[str, Any]:
    fit, score = lead(workspace)
    data, is_test, task = fit.split.data, fit.split.is_test, task_of(fit.split.data)
    table = workspace.state.table
    value, low, high = (None if math.isnan(each) else float(each) for each in score[:3])
    return {
        "task": data.task,
        "label": data.label if table and task.label_column(table) else None,
        "columns": data.columns,
        "kernel": fit.settings.kernel,
        "split": data.split_kind,
        "metric": scorer_of(data).aimed_at(fit.settings).metric,
        "score": value,
        "range": [low, high],
        "test_rows": data.rows[is_test].tolist(),
        "predicted": np.asarray(task.spell(fit.predicted[is_test], data.classes)).tolist(),
    }
