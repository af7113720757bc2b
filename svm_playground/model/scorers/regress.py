"""A regression's scores."""

from typing import Any

import numpy as np
from sklearn.metrics import mean_absolute_error, r2_score

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset
from svm_playground.model import ranges
from svm_playground.model.fits.fit import Answers
from svm_playground.model.fits.regression import Regression
from svm_playground.model.ranges import Draws
from svm_playground.model.scorers.scorer import Scorer
from svm_playground.model.split import Split


class RegressionScorer(Scorer[Regression]):
    metric = deciding_score = "r2"
    tuning_scores = "r2", "error"

    def estimate(self, actual: Answers, predicted: Answers, draws: Draws) -> ranges.Estimate:
        return ranges.explained(actual, ((predicted - actual) ** 2).mean(axis=0), draws)

    def guessing(self, known: Answers, actual: Answers) -> float:
        """R² is measured against the mean."""
        return 0.0

    def beats_guessing(self, actual: Answers, predicted: Answers, draws: Draws) -> bool:
        """R² is above 0 where a model beats the mean.

        With a long tail its range is wide. Absolute errors may then show the gain.
        """
        r2 = ranges.explained(actual, (actual - predicted) ** 2, draws)
        gains = np.abs(actual - np.median(actual)) - np.abs(actual - predicted)
        return bool(r2.low > 0 or (r2.value > 0 and gains.mean() > draws.half_width(gains)))

    def without_drift(
        self, actual: Answers, predicted: Answers, periods: Ints
    ) -> tuple[Answers, Answers]:
        """Each period counts against its own mean, as the test rows do."""
        means = (np.bincount(periods, actual) / np.bincount(periods))[periods]
        return actual - means, predicted - means

    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        predicted = split.level.in_units(answers[:, rows].T)
        actual = np.broadcast_to(split.data.values[rows, None], predicted.shape)
        measures = r2_score, mean_absolute_error
        return np.column_stack([f(actual, predicted, multioutput="raw_values") for f in measures])

    def losses(self, fit: Regression, rows: Ints, f: Floats) -> Floats:
        return np.abs(fit.in_units(f[0]) - fit.split.data.values[rows])

    def effects(self, fit: Regression, f: Floats) -> dict[str, Floats]:
        return {f"Predicted {fit.split.data.label}": fit.in_units(f[0])}

    def errors(self, actual: Answers, predicted: Answers) -> Floats:
        return (predicted - actual) ** 2

    def error_unit(self, data: Dataset) -> float:
        """This is the mean error of answering with the label of a random row."""
        return float(2 * data.values.var() or 1)

    def other_estimators(self, neighbours: int) -> list[Any]:
        from sklearn import ensemble, linear_model, neighbors  # Slow to import, and seldom needed.

        return [
            linear_model.Ridge(),
            neighbors.KNeighborsRegressor(neighbours),
            ensemble.RandomForestRegressor(max_features=0.5, random_state=0),
        ]
