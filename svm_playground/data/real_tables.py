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
    image_width: int = 0  # if the columns are pixels


DIGITS = "digits"
REAL_TABLES = {
    "iris": RealTable("Iris flowers (real)", "species", datasets.load_iris),
    "wine": RealTable("Wines (real)", "cultivar", datasets.load_wine),
    "cancer": RealTable("Breast cancer (real)", "diagnosis", datasets.load_breast_cancer),
    DIGITS: RealTable("Digits (real)", "digit", datasets.load_digits, image_width=8),
    "diabetes": RealTable(
        "Diabetes (real)", "progression", datasets.load_diabetes, REGRESS, (("scaled", False),)
    ),
}


@cache
def load_real_table(name: str) -> Dataset:
    table = REAL_TABLES[name].load(**dict(REAL_TABLES[name].options))
    width = REAL_TABLES[name].image_width
    features = (
        Feature(str(title), pixel=divmod(k, width) if width else None)
        for k, title in enumerate(table.feature_names)
    )
    data = Dataset(
        np.ascontiguousarray(table.data),
        table.target.astype(np.intp),
        features=tuple(features),
        classes=tuple(map(str, table.get("target_names", ()))),
        rows=np.arange(1, len(table.target) + 1),
        label=REAL_TABLES[name].label,
    )
    return data if data.classes else data.regressing(table.target)
