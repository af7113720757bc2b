"""A Python script that trains a result's model again. Users' text enters only through `repr`."""

import math
from typing import Any

from svm_core.solver.solution import Status
from svm_playground.data.dataset import Dataset
from svm_playground.data.upload import Upload
from svm_playground.kernels import OWN
from svm_playground.model.fit import Fit
from svm_playground.model.tasks import task_of
from svm_playground.settings import DataSettings

WIDTH = 88

HOLD_OUT = """\
# Hold out the same share of each group.
rng, is_test = np.random.RandomState({seed}), np.zeros(len(y), dtype=bool)
for label in np.unique(group):
    members = rng.permutation(np.flatnonzero(group == label))
    is_test[members[: min(round({share} * len(members)), len(members) - 1)]] = True
train, test = np.flatnonzero(~is_test), np.flatnonzero(is_test)"""

SAMPLE = '''
def sample(rows, size={size}):
    """At most `size` of the rows, with each group's share."""
    if len(rows) <= size:
        return rows
    place = np.empty(len(rows))
    for label in np.unique(group[rows]):
        members = group[rows] == label
        place[members] = rng.permutation(members.sum()) / members.sum()
    return rows[np.sort(np.argpartition(place, size)[:size])]


train, test = sample(train), sample(test)'''

ENCODE = """\
categories = make_pipeline(
    SimpleImputer(missing_values=-1, strategy="most_frequent", keep_empty_features=True),
    OneHotEncoder(handle_unknown="ignore", sparse_output=False),
)"""

FIT = """\
model = make_pipeline(prepare, svm).fit(X.iloc[train], y[train])
predicted = model.predict(X)"""


def script(fit: Fit, upload: Upload, settings: DataSettings) -> str:
    split, data, own = fit.split, fit.split.data, task_of(fit.split.data).script
    numbers = [feature.name for feature in data.features if not feature.categories]
    categories = [feature.name for feature in data.features if feature.categories]
    is_sampled = split.is_sample
    sides = [("Training", "train"), ("Test", "test")][: 1 + split.is_test.any()]
    parts = [
        _names("NUMBERS", numbers)
        + ("\n" + _names("CATEGORIES", categories) if categories else ""),
        _file(upload, data, bool(categories)),
        HOLD_OUT.format(seed=settings.seed, share=settings.test_share),
        SAMPLE.format(size=settings.max_rows) if is_sampled else "",
        _preparation(split.standardised and bool(numbers), bool(categories)),
        _svm(fit),
        FIT,
        own.after_fit,
        "\n".join(own.score.format(Side=side, rows=rows) for side, rows in sides),
    ]
    title = '"""Trains the model again. Needs SVM Playground: `pip install .` in its folder."""'
    imports = _imports(fit, bool(numbers), bool(categories))
    return "\n\n".join(filter(None, [title, imports, *parts])) + "\n"


def _imports(fit: Fit, has_numbers: bool, encodes: bool) -> str:
    scales = fit.split.standardised and (has_numbers or _scales_target(fit))
    wanted = {
        "compose": [
            *_only_if(_scales_target(fit), "TransformedTargetRegressor"),
            "make_column_transformer",
        ],
        "impute": ["SimpleImputer"],
        "multiclass": _only_if(fit.is_one_vs_rest, "OneVsRestClassifier"),
        "pipeline": ["make_pipeline"],
        "preprocessing": [
            *_only_if(bool(fit.settings.features), "FunctionTransformer"),
            *_only_if(encodes, "OneHotEncoder"),
            *_only_if(scales, "StandardScaler"),
        ],
    }
    ours = _only_if(bool(fit.settings.features), "feature_map")
    ours += [*_only_if(fit.settings.kernel == OWN, "kernel_function"), "read_table"]
    lines = [
        "import numpy as np",
        *(
            f"from sklearn.{part} import {', '.join(names)}"
            for part, names in wanted.items()
            if names
        ),
        f"\nfrom svm_core import {_estimator(fit)}",
        f"from svm_playground import {', '.join(ours)}",
    ]
    return "\n".join(lines)


def _file(upload: Upload, data: Dataset, encodes: bool) -> str:
    task = task_of(data)
    arguments = [
        repr(upload.name),
        *task.script.columns,
        *_only_if(encodes, "categories=CATEGORIES"),
    ]
    arguments += [f"{k}={v!r}" for k, v in vars(upload.options).items() if v is not None]
    lines = [
        *_only_if(task.has_label, f"LABEL = {data.label!r}"),
        _wrapped("table = read_table(", arguments, ")"),
        task.script.targets.format(groups=len(data.classes)),
        "X = table[NUMBERS].join(table[CATEGORIES].apply(lambda column: column.cat.codes))"
        if encodes
        else "X = table[NUMBERS]",
    ]
    return "\n".join(lines)


def _preparation(scales: bool, encodes: bool) -> str:
    numbers = 'SimpleImputer(strategy="median", keep_empty_features=True)'
    lines = [
        "# Filling, scaling and encoding learn from the training rows only.",
        _wrapped("numbers = make_pipeline(", [numbers, *_only_if(scales, "StandardScaler()")], ")"),
    ]
    if encodes:
        lines.append(ENCODE)
    steps = ["(numbers, NUMBERS)", *_only_if(encodes, "(categories, CATEGORIES)")]
    return "\n".join([*lines, f"prepare = make_column_transformer({', '.join(steps)})"])


def _svm(fit: Fit) -> str:
    name, values, lines = _estimator(fit), task_of(fit.split.data).parameters(fit.settings), []
    if fit.status is not Status.OPTIMAL:
        lines.append("# The fit on the page had not converged, so this one may end elsewhere.")
    is_ours = fit.settings.kernel_record.twin or values.get("C") == math.inf or "solver" in values
    if not is_ours and not {"nu", "class_weight"} <= values.keys():
        lines.append(
            f"# sklearn.svm.{name} takes the same arguments, and can stand in for this one."
        )
    arguments = {key: _value(value) for key, value in values.items()}
    if fit.settings.kernel == OWN:
        arguments["kernel"] = f"kernel_function({fit.settings.formula!r})"
    lines.append(_wrapped(f"svm = {name}(", [f"{k}={v}" for k, v in arguments.items()], ")"))
    if fit.is_one_vs_rest:
        lines.append("svm = OneVsRestClassifier(svm)")
    if fit.settings.features:
        lines.append(f"features = FunctionTransformer(feature_map({fit.settings.features!r}))")
        lines.append("svm = make_pipeline(features, svm)")
    if _scales_target(fit):
        lines.append("svm = TransformedTargetRegressor(svm, transformer=StandardScaler())")
    return "\n".join(lines)


def _estimator(fit: Fit) -> str:
    return task_of(fit.split.data).estimators[fit.settings.by_nu].__name__


def _scales_target(fit: Fit) -> bool:
    return fit.split.standardised and fit.split.data.target is not None


def _only_if(condition: bool, item: str) -> list[str]:
    return [item] if condition else []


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
