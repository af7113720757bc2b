"""How each task is put into words. Each has one object with the interface of `Describer`."""

from typing import Any

from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, Dataset
from svm_playground.model.describers.classify import ClassDescriber
from svm_playground.model.describers.describer import Describer
from svm_playground.model.describers.outliers import OutlierDescriber
from svm_playground.model.describers.regress import RegressionDescriber

DESCRIBERS: dict[str, Describer[Any]] = {
    CLASSIFY: ClassDescriber(),
    REGRESS: RegressionDescriber(),
    OUTLIERS: OutlierDescriber(),
}


def describer_of(data: Dataset) -> Describer[Any]:
    return DESCRIBERS[data.task]
