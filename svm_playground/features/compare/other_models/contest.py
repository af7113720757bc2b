"""The SVM and three other models, each cross-validated on the same folds."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.exceptions import ConvergenceWarning

from svm_core.pauses import paced
from svm_playground.formulas.kernels import FeatureMap
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.held_out import HeldOut, Prediction, by_svm, held_out
from svm_playground.settings import ModelSettings

SVM, FOREST = "SVM", "Random forest"
NAMES = {  # by the start of the estimator's own name
    "LogisticRegression": "Logistic regression",
    "Ridge": "Linear regression",
    "KNeighbors": "Nearest neighbours",
    "RandomForest": FOREST,
}
MOST_NEIGHBOURS = 25

# A thousand steps bring a logistic regression close enough to be scored.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.linear_model")


def others(split: Split, features: str = "") -> dict[str, Any]:
    """Return untrained estimators by their names. All but the forest need standardised columns."""
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    neighbours = min(math.isqrt(len(split.train) // 2) | 1, MOST_NEIGHBOURS)
    found = {
        next(name for start, name in NAMES.items() if type(each).__name__.startswith(start)): each
        for each in scorer_of(split.data).other_estimators(neighbours)
    }
    is_scaled = split.standardised and not features
    return {
        name: each
        if is_scaled or name == FOREST
        else make_pipeline(StandardScaler(with_mean=not issparse(split.Z)), each)
        for name, each in found.items()
    }


def trained(name: str, features: str, split: Split) -> Any:
    """Train another model, on the same typed features as the SVM if there are any."""
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer

    estimator = others(split, features)[name]
    if features:  # A picture also asks about spots where a feature has no value.
        phi = FeatureMap(features).where_defined
        finite = FunctionTransformer(lambda Z: np.nan_to_num(phi(Z)).clip(-1e30, 1e30))
        estimator = make_pipeline(finite, estimator)
    return estimator.fit(split.Z[split.train], split.data.actual[split.train])


def contest(folds: Folds, model: ModelSettings) -> dict[str, HeldOut]:
    predictors: dict[str, Callable[[Split], Prediction]] = {SVM: by_svm(model)}
    predictors |= {name: partial(_predict, name, model.features) for name in others(folds.training)}
    return {name: held_out([folds], predictors[name]) for name in paced(list(predictors))}


def _predict(name: str, features: str, split: Split) -> Prediction:
    estimator = trained(name, features, split)
    if len(task_of(split.data).classes(split.data)) != 2:
        return estimator.predict(split.Z), None
    second = estimator.predict_proba(split.Z)[:, 1]
    return second > 0.5, second
