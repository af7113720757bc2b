"""A `SavedModel` as JSON, described in docs/formats.md. It must open in every later release."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from svm_core import multiclass
from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError, Feature
from svm_playground.formulas.reading import columns_in, features_text, kernel_text
from svm_playground.formulas.tree import FormulaError
from svm_playground.kernels import OWN
from svm_playground.model.preparation import Preparation
from svm_playground.model.saved_model import SavedMachine, SavedModel, all_categories
from svm_playground.model.tasks import TASKS
from svm_playground.settings import ModelSettings

FORMAT, VERSION = "svm-playground-model", 2  # Version 1 is the same without formulas.
STORED_TASKS = {task.stored_name: task for task in TASKS.values()}
WHERE = "Your data saves one, under Download."


def save(model: SavedModel) -> str:
    settings, pairs = model.settings, _contests(len(model.classes), model.settings.strategy)
    uses = {name: getattr(settings, name) for name in settings.kernel_record.uses}
    uses |= {"formula": settings.formula} if settings.kernel == OWN else {}
    stored = {
        "format": FORMAT,
        "version": VERSION if settings.is_typed else 1,
        "task": model.task.stored_name,
        "label": model.label,
        "classes": model.classes,
        "columns": [_column(model, k) for k in range(len(model.features))],
        **({"features": settings.features} if settings.features else {}),
        "kernel": {"name": settings.kernel} | uses,
        **{name: getattr(settings, name) for name in model.task.knobs(settings)},
        **({"C": None} if model.task.has_hard_margin(settings) else {}),
        "balanced": "class_weight" in model.task.parameters(settings),
        "strategy": settings.strategy,
        "level": model.level,
        "training_rows": model.training_rows,
        "machines": [
            {"classes": pair} | vars(machine)
            for pair, machine in zip(pairs, model.machines, strict=True)
        ],
        "vectors": model.vectors,
    }
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, allow_nan=False, default=lambda a: a.tolist())}"
        for key, value in stored.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load(content: bytes) -> SavedModel:
    try:
        stored = json.loads(content)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise DataError(f"This file is not a saved model. {WHERE}")
        if _typed(stored["version"], int) > VERSION or stored["task"] not in STORED_TASKS:
            raise DataError("This model is from a newer release. Update the app to open it.")
        return _model(stored)
    except FormulaError:
        raise DataError(f"This model's formula cannot be read. {WHERE}") from None
    except DataError:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise DataError(f"This file is damaged, or is not a saved model. {WHERE}") from None


def _contests(classes: int, strategy: str) -> Sequence[tuple[int, ...]]:
    """The classes of each machine, the positive one last."""
    if not classes:
        return [()]
    _require(strategy in ("ovo", "ovr"))
    return multiclass.pairs(classes) if strategy == "ovo" else [(k,) for k in range(classes)]


def _column(model: SavedModel, k: int) -> dict[str, Any]:
    (name, categories), learned = vars(model.features[k]).values(), model.preparation
    if categories:
        return {"name": name, "categories": categories, "fill": categories[int(learned.fill[k])]}
    return {"name": name} | {key: getattr(learned, key)[k] for key in ("fill", "mean", "scale")}


def _model(stored: dict[str, Any]) -> SavedModel:
    task, settings = STORED_TASKS[stored["task"]], _settings(stored)
    classes = _names(stored["classes"]) if task.has_classes else ()
    features, preparation = _columns(stored["columns"])
    mean, scale = _numbers(stored.get("level", [0, 1]), 2).tolist()
    width = sum(len(feature.categories) or 1 for feature in features)
    vectors = _numbers(stored["vectors"] or np.empty((0, width)), len(stored["vectors"]), width)
    _require(not settings.features or columns_in(settings.features) <= width <= 2)
    machines, count = stored["machines"], len(classes)
    _require(stored["version"] >= 1 and count != 1 and count <= len(machines) + 1)
    _require(
        [tuple(machine["classes"]) for machine in machines] == _contests(count, settings.strategy)
    )
    return SavedModel(
        _text(stored["label"]),
        classes,
        features,
        preparation,
        settings,
        vectors,
        tuple(_machine(machine, vectors) for machine in machines),
        _typed(stored["training_rows"], int),
        task,
        (mean, scale),
    )


def _columns(columns: list[Any]) -> tuple[tuple[Feature, ...], Preparation]:
    features, learned = [], []
    for name, column in zip(_names([c["name"] for c in columns]), columns, strict=True):
        if "categories" in column:
            features.append(Feature(name, _names(column["categories"])))
            learned.append([column["categories"].index(column["fill"]), 0, 1])
        else:
            features.append(Feature(name))
            learned.append([column["fill"], column["mean"], column["scale"]])
    fill, mean, scale = _numbers(learned, len(columns), 3).T
    _require((scale > 0).all())
    return tuple(features), Preparation(fill, mean, scale, all_categories(features))


def _settings(stored: dict[str, Any]) -> ModelSettings:
    kernel, strategy = stored["kernel"], _text(stored.get("strategy", "ovo"))
    uses: dict[str, Any] = {
        name: _typed(kernel[name], int) if name == "degree" else float(_numbers(kernel[name]))
        for name in ModelSettings(kernel["name"]).kernel_record.uses
    }
    uses["features"] = features_text(_text(stored.get("features", "")))
    if kernel["name"] == OWN:
        uses["formula"] = kernel_text(_text(kernel["formula"]))
    _require(uses.get("gamma", 0) >= 0 and 0 <= uses.get("degree", 0) < 64)
    prices = (name for name in ("C", "nu", "epsilon") if stored.get(name) is not None)
    uses |= {name: float(_numbers(stored[name])) for name in prices}
    uses |= {
        "hard_margin": stored.get("C", 1) is None,
        "by_nu": "nu" in stored,
        "strategy": strategy,
    }
    return ModelSettings(kernel["name"], balanced=_typed(stored["balanced"], bool), **uses)


def _machine(stored: dict[str, Any], vectors: Floats) -> SavedMachine:
    support = np.array([_typed(k, int) for k in stored["support"]], dtype=np.intp)
    _require(((support >= 0) & (support < len(vectors))).all())
    return SavedMachine(
        support,
        _numbers(stored["beta"], len(support)),
        _numbers(stored["centre"], vectors.shape[1]),
        float(_numbers(stored["offset"])),
        _typed(stored["converged"], bool),
    )


def _numbers(values: Any, *shape: int) -> Floats:
    array = np.array(values)
    _require(array.dtype.kind in "if" and array.shape == shape and np.isfinite(array).all())
    return array.astype(float)


def _names(values: Any) -> tuple[str, ...]:
    _require(len(set(_typed(values, list))) == len(values) > 0)
    return tuple(map(_text, values))


def _text(value: Any) -> str:
    """JSON can hold half of a surrogate pair, which no page or file can."""
    return _typed(value, str).encode().decode()


def _typed(value: Any, kind: type) -> Any:
    _require(type(value) is kind)
    return value


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not as the format says")
