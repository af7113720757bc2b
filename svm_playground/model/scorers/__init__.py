"""How each task is tested and scored. Each has one object with the interface of `Scorer`."""

from typing import Any

from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, Dataset
from svm_playground.model.scorers.classify import ClassScorer
from svm_playground.model.scorers.outliers import OutlierScorer
from svm_playground.model.scorers.regress import RegressionScorer
from svm_playground.model.scorers.scorer import Scorer

SCORERS: dict[str, Scorer[Any]] = {
    CLASSIFY: ClassScorer(),
    REGRESS: RegressionScorer(),
    OUTLIERS: OutlierScorer(),
}


def scorer_of(data: Dataset) -> Scorer[Any]:
    return SCORERS[data.task]
