"""A Python script that trains a result's model again. Users' text enters only through `repr`."""

import math
from typing import Any

from svm_core.solver.solution import Status
from svm_playground.analysis.experiment import Result, parameters
from svm_playground.data.dataset import Dataset
from svm_playground.data.samples import SAMPLES
from svm_playground.data.upload import Upload
from svm_playground.settings import DataSettings

WIDTH = 88

HOLD_OUT = """\
# Hold out the same share of each class.
chance, is_test = np.random.RandomState({seed}), np.zeros(len(y), dtype=bool)
for label in range(len(classes)):
    members = chance.permutation(np.flatnonzero(y == label))
    is_test[members[: min(round({share} * len(members)), len(members) - 1)]] = True
train, test = np.flatnonzero(~is_test), np.flatnonzero(is_test)"""

SAMPLE = '''
def sample(rows, size={size}):
    """At most `size` of the rows, with each class's share."""
    if len(rows) <= size:
        return rows
    place = np.empty(len(rows))
    for label in np.unique(y[rows]):
        members = y[rows] == label
        place[members] = chance.permutation(members.sum()) / members.sum()
    return rows[np.sort(np.argpartition(place, size)[:size])]


train, test = sample(train), sample(test)'''

ENCODE = """\
categories = make_pipeline(
    SimpleImputer(missing_values=-1, strategy="most_frequent", keep_empty_features=True),
    OneHotEncoder(handle_unknown="ignore", sparse_output=False),
)"""

FIT = """\
model = make_pipeline(prepare, svm).fit(X.iloc[train], y[train])
predicted = model.predict(X)
print("Training accuracy:", f"{(predicted == y)[train].mean():.1%}")"""
TEST = '\nprint("Test accuracy:", f"{(predicted == y)[test].mean():.1%}")'


def script(result: Result, upload: Upload | None, settings: DataSettings) -> str:
    split, data = result.split, result.split.data
    numbers = [feature.name for feature in data.features if not feature.categories]
    categories = [feature.name for feature in data.features if feature.categories]
    is_sampled = upload is not None and len(data) < len(upload.dataset)
    parts = [
        '"""Trains the model from SVM Playground again. Needs the package svm-playground."""',
        _imports(split.standardised and bool(numbers), bool(categories), upload is not None),
        _names("NUMBERS", numbers)
        + ("\n" + _names("CATEGORIES", categories) if categories else ""),
        _sample_table(data) if upload is None else _file(upload, data.label, bool(categories)),
        HOLD_OUT.format(seed=settings.seed, share=settings.test_share),
        SAMPLE.format(size=settings.max_rows) if is_sampled else "",
        _preparation(split.standardised and bool(numbers), bool(categories)),
        _svm(result),
        FIT + (TEST if split.is_test.any() else ""),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _imports(scales: bool, encodes: bool, has_file: bool) -> str:
    steps = ["OneHotEncoder"] * encodes + ["StandardScaler"] * scales
    lines = [
        "import numpy as np",
        "from sklearn import datasets\n" * (not has_file)
        + "from sklearn.compose import make_column_transformer",
        "from sklearn.impute import SimpleImputer",
        "from sklearn.pipeline import make_pipeline",
        *([f"from sklearn.preprocessing import {', '.join(steps)}"] if steps else []),
        "\nfrom svm_core import SVC",
        *(["from svm_playground import read_table"] if has_file else []),
    ]
    return "\n".join(lines)


def _sample_table(data: Dataset) -> str:
    loader = next(sample.load for sample in SAMPLES.values() if sample.label == data.label)
    return (
        f"table = datasets.{loader.__name__}(as_frame=True)\n"
        "X, y, classes = table.data[NUMBERS], table.target.to_numpy(), table.target_names"
    )


def _file(upload: Upload, label: str, encodes: bool) -> str:
    arguments = [repr(upload.name), "label=LABEL", "numbers=NUMBERS"]
    arguments += ["categories=CATEGORIES"] * encodes
    arguments += [f"{k}={v!r}" for k, v in vars(upload.options).items() if v is not None]
    lines = [
        f"LABEL = {label!r}",
        _wrapped("table = read_table(", arguments, ")"),
        "table = table.dropna(subset=[LABEL])",
        "y, classes = table[LABEL].cat.codes.to_numpy(), table[LABEL].cat.categories",
        "X = table[NUMBERS].join(table[CATEGORIES].apply(lambda column: column.cat.codes))"
        if encodes
        else "X = table[NUMBERS]",
    ]
    return "\n".join(lines)


def _preparation(scales: bool, encodes: bool) -> str:
    numbers = 'SimpleImputer(strategy="median", keep_empty_features=True)'
    lines = [
        "# Filling, scaling and encoding learn from the training rows only.",
        _wrapped("numbers = make_pipeline(", [numbers] + ["StandardScaler()"] * scales, ")"),
    ]
    if encodes:
        lines.append(ENCODE)
    steps = ["(numbers, NUMBERS)"] + ["(categories, CATEGORIES)"] * encodes
    return "\n".join([*lines, f"prepare = make_column_transformer({', '.join(steps)})"])


def _svm(result: Result) -> str:
    settings, lines = result.settings, []
    if result.status is not Status.OPTIMAL:
        lines.append("# The fit on the page had not converged, so this one may end elsewhere.")
    if settings.kernel != "laplacian" and not settings.hard_margin and settings.solver == "smo":
        lines.append("# sklearn.svm.SVC takes the same arguments, and can stand in for this one.")
    arguments = [f"{name}={_value(value)}" for name, value in parameters(settings).items()]
    return "\n".join([*lines, _wrapped("svm = SVC(", arguments, ")")])


def _value(value: Any) -> str:
    return "np.inf" if value == math.inf else repr(value)


def _names(variable: str, names: list[str]) -> str:
    return _wrapped(f"{variable} = [", [repr(name) for name in names], "]")


def _wrapped(opening: str, items: list[str], closing: str) -> str:
    """On one line if they fit, and otherwise broken between items, never inside one."""
    if len(line := opening + ", ".join(items) + closing) <= WIDTH:
        return line
    lines = [opening]
    for item in items:
        if len(lines) == 1 or len(lines[-1]) + len(item) + 2 > WIDTH:
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([*lines, closing])
