"""A Python script that trains a result's model again. Users' text enters only through `repr`."""

import math
from typing import Any

from svm_core.solver.solution import Status
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, Dataset
from svm_playground.data.upload import Upload
from svm_playground.model.fit import ON_BOUNDARY, Fit
from svm_playground.model.training import ESTIMATORS, parameters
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

# For each task: how y and the groups to split by come from the table, and what is printed.
TARGETS = {
    CLASSIFY: """\
table = table.dropna(subset=[LABEL])
y, classes = table[LABEL].cat.codes.to_numpy(), table[LABEL].cat.categories
group = y""",
    REGRESS: """\
table = table.dropna(subset=[LABEL])
y = table[LABEL].to_numpy()
group = y.argsort(kind="stable").argsort() * {groups} // len(y)  # from low values to high""",
    OUTLIERS: "y = group = np.zeros(len(table))  # There are no labels.",
}
SCORES = {
    CLASSIFY: 'print("{Side} accuracy:", f"{{(predicted == y)[{rows}].mean():.1%}}")',
    REGRESS: 'print("{Side} R²:", round(model.score(X.iloc[{rows}], y[{rows}]), 3))',
    OUTLIERS: 'print("{Side} outliers:", f"{{is_outlier[{rows}].mean():.1%}}")',
}
FLAG = f"""\
# A point within the solver's tolerance of the boundary counts as an inlier.
is_outlier = model.decision_function(X) < -{ON_BOUNDARY}"""


def script(fit: Fit, upload: Upload, settings: DataSettings) -> str:
    split, data = fit.split, fit.split.data
    numbers = [feature.name for feature in data.features if not feature.categories]
    categories = [feature.name for feature in data.features if feature.categories]
    is_sampled = len(data) < len(upload.dataset_for(data.task))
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
        FLAG * (data.task == OUTLIERS),
        "\n".join(SCORES[data.task].format(Side=side, rows=rows) for side, rows in sides),
    ]
    title = '"""Trains the model again. Needs SVM Playground: `pip install .` in its folder."""'
    imports = _imports(fit, bool(numbers), bool(categories))
    return "\n\n".join(filter(None, [title, imports, *parts])) + "\n"


def _imports(fit: Fit, has_numbers: bool, encodes: bool) -> str:
    scales = fit.split.standardised and (has_numbers or _scales_target(fit))
    wanted = {
        "compose": ["TransformedTargetRegressor"] * _scales_target(fit)
        + ["make_column_transformer"],
        "impute": ["SimpleImputer"],
        "multiclass": ["OneVsRestClassifier"] * fit.is_one_vs_rest,
        "pipeline": ["make_pipeline"],
        "preprocessing": ["OneHotEncoder"] * encodes + ["StandardScaler"] * scales,
    }
    lines = [
        "import numpy as np",
        *(
            f"from sklearn.{part} import {', '.join(names)}"
            for part, names in wanted.items()
            if names
        ),
        f"\nfrom svm_core import {_estimator(fit)}",
        "from svm_playground import read_table",
    ]
    return "\n".join(lines)


def _file(upload: Upload, data: Dataset, encodes: bool) -> str:
    columns = {
        CLASSIFY: ["label=LABEL", "numbers=NUMBERS"],
        REGRESS: ["numbers=[*NUMBERS, LABEL]"],
        OUTLIERS: ["numbers=NUMBERS"],
    }
    arguments = [repr(upload.name), *columns[data.task], *["categories=CATEGORIES"] * encodes]
    arguments += [f"{k}={v!r}" for k, v in vars(upload.options).items() if v is not None]
    lines = [
        *[f"LABEL = {data.label!r}"] * (data.task != OUTLIERS),
        _wrapped("table = read_table(", arguments, ")"),
        TARGETS[data.task].format(groups=len(data.classes)),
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


def _svm(fit: Fit) -> str:
    name, values, lines = _estimator(fit), parameters(fit.settings, fit.split.data.task), []
    if fit.status is not Status.OPTIMAL:
        lines.append("# The fit on the page had not converged, so this one may end elsewhere.")
    is_ours = values["kernel"] == "laplacian" or values.get("C") == math.inf or "solver" in values
    if not is_ours and not {"nu", "class_weight"} <= values.keys():
        lines.append(
            f"# sklearn.svm.{name} takes the same arguments, and can stand in for this one."
        )
    lines.append(_wrapped(f"svm = {name}(", [f"{k}={_value(v)}" for k, v in values.items()], ")"))
    if fit.is_one_vs_rest:
        lines.append("svm = OneVsRestClassifier(svm)")
    if _scales_target(fit):
        lines.append("svm = TransformedTargetRegressor(svm, transformer=StandardScaler())")
    return "\n".join(lines)


def _estimator(fit: Fit) -> str:
    return ESTIMATORS[fit.split.data.task][fit.settings.by_nu].__name__


def _scales_target(fit: Fit) -> bool:
    return fit.split.standardised and fit.split.data.task == REGRESS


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
