"""What a model can be asked to do. Each task is one object with the interface of `Task`."""

from typing import Any

from svm_playground.data.dataset import Dataset
from svm_playground.data.upload import Upload
from svm_playground.model.tasks.classify import Classify
from svm_playground.model.tasks.outliers import FindOutliers
from svm_playground.model.tasks.regress import Regress
from svm_playground.model.tasks.task import Task

_ALL: tuple[Task[Any], ...] = Classify(), Regress(), FindOutliers()
TASKS = {task.name: task for task in _ALL}


def task_of(data: Dataset) -> Task[Any]:
    return TASKS[data.task]


def suited_task(table: Upload, wanted: str) -> str:
    """Return the wanted task, unless the table's label plainly calls for another."""
    return next(name for name in (wanted, *TASKS) if TASKS[name].suits(table))
