"""Real tables that come with scikit-learn."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets

from svm_playground.data.dataset import CLASSIFY, REGRESS, Dataset, Feature


class RealTable(NamedTuple):
    title: str
    label: str
    load: Callable[..., Any]
    task: str = CLASSIFY
    options: tuple[tuple[str, Any], ...] = ()  # for `load`


REAL_TABLES = {
    "iris": RealTable("Iris flowers (real)", "species", datasets.load_iris),
    "wine": RealTable("Wines (real)", "cultivar", datasets.load_wine),
    "cancer": RealTable("Breast cancer (real)", "diagnosis", datasets.load_breast_cancer),
    "diabetes": RealTable(
        "Diabetes (real)", "progression", datasets.load_diabetes, REGRESS, (("scaled", False),)
    ),
}


@cache
def load_real_table(name: str) -> Dataset:
    table = REAL_TABLES[name].load(**dict(REAL_TABLES[name].options))
    data = Dataset(
        table.data,
        table.target.astype(np.intp),
        features=tuple(Feature(str(name)) for name in table.feature_names),
        classes=tuple(map(str, table.get("target_names", ()))),
        rows=np.arange(1, len(table.target) + 1),
        label=REAL_TABLES[name].label,
    )
    return data if data.classes else data.regressing(table.target)
