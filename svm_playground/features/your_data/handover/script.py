"""A script that trains the model again with pandas and scikit-learn, and the table that it reads.

Users' text enters the script only through `repr`.
"""

import inspect
import io
import json
import math
import zipfile
from typing import Any

import pandas as pd

from svm_core.solver.solution import Status
from svm_playground.data.dataset import named
from svm_playground.data.grouping import COPIES, GROUPS, RANDOM, RUNS, TIME
from svm_playground.data.spreadsheet import Convention, as_written, to_csv
from svm_playground.data.texts import spelled
from svm_playground.features.your_data.listings import unused
from svm_playground.formulas.python_source import source
from svm_playground.formulas.reading import read_features, read_kernel
from svm_playground.kernels import OWN
from svm_playground.model.column_kinds.kind import Twin
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.model.tasks import task_of

SCRIPT, TABLE, VOCABULARY = "train_svm.py", "table.csv", "vocabulary.json"
WIDTH = 88
ALMOST_HARD = 1e10  # the C that stands in for a hard margin
SPLITS = {
    COPIES: "Copies of a row share a UNIT, and stay on one side.",
    GROUPS: "A subject's rows share a UNIT, and stay on one side.",
    RUNS: "A run of alike rows shares a UNIT, and stays on one side.",
    TIME: "UNIT counts the moments, and only earlier ones train.",
}
# Each name that a script may use, with its module.
IMPORTS = {
    "TransformedTargetRegressor": "compose", "make_column_transformer": "compose",
    "TfidfVectorizer": "feature_extraction.text",
    "MissingIndicator": "impute", "SimpleImputer": "impute", "balanced_accuracy_score": "metrics",
    "pairwise_distances": "metrics",
    "OneVsRestClassifier": "multiclass", "make_pipeline": "pipeline",
    "FunctionTransformer": "preprocessing", "OneHotEncoder": "preprocessing",
    "StandardScaler": "preprocessing",
}  # fmt: skip

BALANCED = """\
score = balanced_accuracy_score(y[{rows}], predicted[{rows}])
print("{Side} balanced accuracy:", f"{{score:.1%}}")"""

READ = f"""\
table = pd.read_csv(
    Path(__file__).with_name("{TABLE}"),
    dtype=dict.fromkeys(WORDS, str),
    keep_default_na=False,
    na_values=[""],
)
train = (table[SET] == "training").to_numpy()"""


def package(fit: Fit) -> bytes:
    """Return a zip file of the script and its table."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(SCRIPT, script(fit))
        archive.writestr(TABLE, to_csv(cleaned(fit), Convention()))
        if words := {twin.name: twin.vocabulary for twin in _twins(fit) if twin.vocabulary}:
            archive.writestr(VOCABULARY, json.dumps(words, indent=1))
    return file.getvalue()


def cleaned(fit: Fit) -> pd.DataFrame:
    """Return the rows and columns in use, as they were read. Gaps are blank."""
    split, data = fit.split, fit.split.data
    columns: dict[str, Any] = {_set_column(fit): named(("training", "test"), split.is_test)}
    if data.split_kind != RANDOM:
        columns[_unit_column(fit)] = data.units
    for feature, values in zip(data.features, data.X.T, strict=True):
        cells = spelled(values, data.texts) if feature.is_text else values
        columns[feature.name] = named(feature.categories, values) if feature.categories else cells
    if describer_of(data).script.uses("LABEL"):
        columns[data.label] = task_of(data).spell(data.actual, data.classes)
    return pd.DataFrame(columns)


def script(fit: Fit) -> str:
    task, own = task_of(fit.split.data), describer_of(fit.split.data).script
    predict = own.predict
    if fit.threshold:
        predict = f"predicted = model.decision_function(X) > {fit.threshold!r}  # the threshold"
    sides = [("Training", "train"), ("Test", "~train")][: 1 + fit.split.is_test.any()]
    scores = [own.score, *[BALANCED] * ("class_weight" in task.parameters(fit.settings))]
    body = [
        f"{READ}\nX = table.drop(columns={_other_columns(fit)})\n{own.targets}",
        _preparation(fit),
        _svm(fit),
        f"model = make_pipeline(prepare, svm).fit(X[train], y[train])\n{predict}",
        "\n".join(score.format(Side=side, rows=rows) for score in scores for side, rows in sides),
    ]
    estimator = task.estimators[fit.settings.by_nu].__name__
    title = f'"""Trains the model again on {TABLE}. It needs only pandas and scikit-learn."""'
    parts = [title, _imports("\n".join(body), estimator), _constants(fit), *body]
    return "\n\n".join(parts) + "\n"


def _twins(fit: Fit) -> list[Twin]:
    """Return the steps that prepare the columns, without those that have none."""
    preparation = fit.split.preparation
    given = fit.split.standardised, preparation.is_sparse
    return [twin for kind in preparation.kinds for twin in kind.twins(*given) if len(twin.columns)]


def _preparation(fit: Fit) -> str:
    twins = _twins(fit)
    steps = [f"({twin.name}, {twin.name.upper()})" for twin in twins]
    lines = ["# Filling, scaling and encoding learn from the training rows only."]
    lines += [f"{twin.name} = {twin.code}" for twin in twins]
    return "\n".join([*lines, _wrapped("prepare = make_column_transformer(", steps, ")")])


def _imports(code: str, estimator: str) -> str:
    modules: dict[str, list[str]] = {}
    for name, module in IMPORTS.items():
        if f"{name}(" in code:
            modules.setdefault(module, []).append(name)
    lines = ["import json"] * ("VOCABULARY[" in code)
    lines += ["from pathlib import Path", "", *(["import numpy as np"] if "np." in code else [])]
    lines.append("import pandas as pd")
    for module, names in (modules | {"svm": [estimator]}).items():
        lines.append(f"from sklearn.{module} import {', '.join(names)}")
    return "\n".join(lines)


def _constants(fit: Fit) -> str:
    data, own = fit.split.data, describer_of(fit.split.data).script
    lists = {t.name.upper(): [data.features[k].name for k in t.columns] for t in _twins(fit)}
    lists.setdefault("CATEGORIES", [])
    lists |= {"CLASSES": list(data.classes)} if own.uses("CLASSES") else {}
    lines = [
        _wrapped(f"{key} = [", [*map(repr, as_written(names))], "]") for key, names in lists.items()
    ]
    for key, numbers in (item for twin in _twins(fit) for item in twin.constants.items()):
        lines.append(_wrapped(f"{key} = [", [*map(repr, numbers)], "]"))
    set_column, label = as_written([_set_column(fit), data.label])
    lines += [f"LABEL = {label!r}"] if own.uses("LABEL") else []
    if (kind := data.split_kind) != RANDOM:
        lines += [f"# {SPLITS[kind]}", "# Keep to that in any split or fold of your own."]
        lines.append(f"UNIT = {_unit_column(fit)!r}")
    lines.append(f"SET = {set_column!r}  # the column that says which rows train")
    texts = "".join(f" + {twin.name.upper()}" for twin in _twins(fit) if twin.vocabulary)
    lines.append(f"WORDS = {own.text_columns}{texts}")
    if texts:
        lines.append(
            "# These are the words of the training rows. Set a vocabulary to None to learn it anew."
        )
        lines.append(
            f'VOCABULARY = json.loads(Path(__file__).with_name("{VOCABULARY}").read_text())'
        )
    return "\n".join(lines)


def _svm(fit: Fit) -> str:
    settings, task, lines = fit.settings, task_of(fit.split.data), []
    values = {k: repr(v) for k, v in task.parameters(settings).items() if k != "solver"}
    if fit.status is not Status.OPTIMAL:
        lines.append("# The fit on the page had not converged, so this one may end elsewhere.")
    if values.get("C") == repr(math.inf):
        lines.append("# scikit-learn has no hard margin. A huge C comes close.")
        values["C"] = f"{ALMOST_HARD:g}"
    if {"nu", "class_weight"} <= values.keys():
        lines.append("# scikit-learn's NuSVC ignores class_weight, so its answers will differ.")
    if settings.kernel == OWN:
        formula = source(read_kernel(settings.formula))
        row = f"np.broadcast_to({formula}, (len(z), 1))[:, 0]"
        lines.append(f"\ndef kernel(A, z):\n    return np.array([{row} for x in A])\n\n")
        values["kernel"] = "kernel"
    elif twin := settings.kernel_record.twin:
        lines.append(f"\n{inspect.getsource(twin)}\n")
        used = ", ".join(f"{name}={values.pop(name)}" for name in settings.kernel_record.uses)
        values["kernel"] = f"lambda A, B: {twin.__name__}(A, B, {used})"
    name = task.estimators[settings.by_nu].__name__
    lines.append(_wrapped(f"svm = {name}(", [f"{k}={v}" for k, v in values.items()], ")"))
    if fit.is_one_vs_rest:
        lines.append("svm = OneVsRestClassifier(svm)")
    if settings.features:
        formulas = ["x[:, [0]]", *map(source, read_features(settings.features))]
        stacked = f"np.hstack(np.broadcast_arrays({', '.join(formulas)})[1:])"
        lines.append(f"features = FunctionTransformer(lambda x: {stacked})")
        lines.append("svm = make_pipeline(features, svm)")
    if fit.split.standardised and (line := describer_of(fit.split.data).script.scaled_target):
        lines.append(line)
    if floor := fit.split.level.log_floor:
        log = f"func=lambda y: np.log10(np.maximum(y, {floor!r}))"
        steps = ["svm", log, "inverse_func=lambda f: 10**f", "check_inverse=False"]
        lines.append(_wrapped("svm = TransformedTargetRegressor(", steps, ")"))
    return "\n".join(lines)


def _other_columns(fit: Fit) -> str:
    """Write the constants that name the table's columns which are no features."""
    has = {"UNIT": fit.split.data.split_kind != RANDOM, "SET": True}
    has["LABEL"] = describer_of(fit.split.data).script.uses("LABEL")
    return f"[{', '.join(name for name in has if has[name])}]"


def _unit_column(fit: Fit) -> str:
    return _set_column(fit, "unit")


def _set_column(fit: Fit, name: str = "set") -> str:
    data = fit.split.data
    return unused(name, {data.label, *(feature.name for feature in data.features)})


def _wrapped(opening: str, items: list[str], closing: str) -> str:
    """Write items on one line if they fit.

    Otherwise break the line between items, and never inside one.
    """
    if len(line := opening + ", ".join(items) + closing) <= WIDTH:
        return line
    lines = [opening]
    for item in items:
        if len(lines) == 1 or len(lines[-1]) + len(item) + 2 > WIDTH:
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([*lines, closing])
