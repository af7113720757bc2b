"""How each task is drawn. Each has one object with the interface of `Painter`."""

from typing import Any

from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, Dataset
from svm_playground.picture.tasks.classify import ClassPainter
from svm_playground.picture.tasks.outliers import OutlierPainter
from svm_playground.picture.tasks.painter import Painter
from svm_playground.picture.tasks.regress import RegressionPainter

PAINTERS: dict[str, Painter[Any]] = {
    CLASSIFY: ClassPainter(),
    REGRESS: RegressionPainter(),
    OUTLIERS: OutlierPainter(),
}


def painter_of(data: Dataset) -> Painter[Any]:
    return PAINTERS[data.task]
