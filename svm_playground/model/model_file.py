"""A `SavedModel` as JSON, described in docs/formats.md. It must open in every later release."""

import json
import math
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import DecodeError, Meta, Struct
from msgspec.json import decode

from svm_core import multiclass
from svm_core.arrays import Floats
from svm_playground.data.dataset import DataError, Feature, Question
from svm_playground.formulas.reading import columns_in, features_text, kernel_text
from svm_playground.formulas.tree import FormulaError
from svm_playground.kernels import OWN
from svm_playground.model.calibration import Calibration
from svm_playground.model.preparation import Preparation
from svm_playground.model.saved_model import SavedMachine, SavedModel, all_categories
from svm_playground.model.tasks import TASKS
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings

FORMAT, VERSION = "svm-playground-model", 3
STORED_TASKS = {task.stored_name: task for task in TASKS.values()}
WHERE = "Your data saves one, under Download."


class ModelHeader(Struct):
    """This holds what every later version has too."""

    format: str = ""
    version: Annotated[int, Meta(ge=1)] = 1
    task: str = ""


class StoredColumn(Struct):
    name: str
    fill: float | str
    mean: float = math.nan
    scale: Annotated[float, Meta(gt=0)] = math.nan
    categories: list[str] = []


class StoredKernel(Struct):
    name: str
    gamma: Annotated[float, Meta(ge=0)] | None = None
    degree: Annotated[int, Meta(ge=0, lt=64)] | None = None
    coef0: float | None = None
    formula: str = ""


class StoredMachine(Struct):
    classes: tuple[int, ...]
    support: list[Annotated[int, Meta(ge=0)]]
    beta: list[float]
    centre: list[float]
    offset: float
    converged: bool


class StoredCalibration(Struct):
    slope: float
    intercept: float


class StoredModel(Struct):
    """Each version has only added keys. So these defaults are the whole migration of old files."""

    version: int
    label: str
    columns: list[StoredColumn]
    kernel: StoredKernel
    balanced: bool
    training_rows: int
    machines: list[StoredMachine]
    vectors: list[list[float]]
    classes: list[str] = []
    features: str = ""
    decimal: Literal[".", ","] = "."
    C: float | None = 1.0
    nu: float | None = None
    epsilon: float | None = None
    strategy: Literal["ovo", "ovr"] = "ovo"
    level: tuple[float, float] = (0.0, 1.0)
    threshold: float = 0.0
    calibration: StoredCalibration | None = None
    members: tuple[tuple[str, ...], ...] = ()
    cut: float | None = None


def save(model: SavedModel) -> str:
    settings, pairs = model.settings, _contests(len(model.classes), model.settings.strategy)
    uses = {name: getattr(settings, name) for name in settings.kernel_record.uses}
    uses |= {"formula": settings.formula} if settings.kernel == OWN else {}
    stored = {
        "format": FORMAT,
        "version": VERSION,
        "task": model.task.stored_name,
        "label": model.label,
        "classes": model.classes,
        **model.question._asdict(),
        "threshold": model.threshold,
        "calibration": model.calibration and model.calibration._asdict(),
        "columns": [_column(model, k) for k in range(len(model.features))],
        "features": settings.features,
        "decimal": model.decimal,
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


def is_model(content: bytes) -> bool:
    """Tell whether the file is meant to be a saved model.

    Only `load` finds out whether it is sound.
    """
    is_json = content[:100].removeprefix(BOM_UTF8).lstrip().startswith(b"{")
    return is_json and f'"{FORMAT}"'.encode() in content


def load(content: bytes) -> SavedModel:
    content = content.removeprefix(BOM_UTF8)
    try:
        head = decode(content, type=ModelHeader)
        if head.format != FORMAT:
            raise DataError(f"This file is not a saved model. {WHERE}")
        if head.version > VERSION or head.task not in STORED_TASKS:
            raise DataError("This model is from a newer release. Update the app to open it.")
        return _model(STORED_TASKS[head.task], decode(content, type=StoredModel))
    except FormulaError:
        raise DataError(f"This model's formula cannot be read. {WHERE}") from None
    except DataError:
        raise
    except (DecodeError, ValueError, LookupError, OverflowError, RecursionError):
        raise DataError(f"This file is damaged, or is not a saved model. {WHERE}") from None


def _contests(classes: int, strategy: str) -> Sequence[tuple[int, ...]]:
    """Return the classes of each machine, the positive one last."""
    if not classes:
        return [()]
    return multiclass.pairs(classes) if strategy == "ovo" else [(k,) for k in range(classes)]


def _column(model: SavedModel, k: int) -> dict[str, Any]:
    (name, categories), learned = vars(model.features[k]).values(), model.preparation
    if categories:
        return {"name": name, "categories": categories, "fill": categories[int(learned.fill[k])]}
    return {"name": name} | {key: getattr(learned, key)[k] for key in ("fill", "mean", "scale")}


def _model(task: Task[Any], stored: StoredModel) -> SavedModel:
    """The types are checked by now. This checks that the parts agree with each other."""
    settings, classes = _settings(stored), tuple(stored.classes)
    _require(len(set(classes)) == len(classes) in task.class_counts)
    features, preparation = _columns(stored.columns)
    width = sum(len(feature.categories) or 1 for feature in features)
    _require(all(len(vector) == width for vector in stored.vectors))
    vectors = np.array(stored.vectors).reshape(-1, width)
    _require(not settings.features or columns_in(settings.features) <= width <= 2)
    _require(len(classes) <= len(stored.machines) + 1)
    _require([m.classes for m in stored.machines] == _contests(len(classes), settings.strategy))
    machines = tuple(_machine(machine, vectors) for machine in stored.machines)
    learned = preparation, settings, vectors, machines, stored.training_rows
    model = SavedModel(
        stored.label, classes, features, *learned, task, stored.level, stored.decimal
    )
    sigmoid, question = stored.calibration, Question(stored.members, stored.cut)
    _require(len(classes) == 2 or not (sigmoid or stored.threshold or stored.cut is not None))
    _require(len(stored.members) in (0, len(classes)))
    calibration = Calibration(sigmoid.slope, sigmoid.intercept) if sigmoid else None
    return replace(model, question=question, threshold=stored.threshold, calibration=calibration)


def _columns(columns: list[StoredColumn]) -> tuple[tuple[Feature, ...], Preparation]:
    _distinct([column.name for column in columns])
    features, learned = [], []
    for column in columns:
        if isinstance(column.fill, str):
            features.append(Feature(column.name, _distinct(column.categories)))
            learned.append([column.categories.index(column.fill), 0.0, 1.0])
        else:
            features.append(Feature(column.name))
            learned.append([column.fill, column.mean, column.scale])
    _require(np.isfinite(learned).all())
    fill, mean, scale = np.array(learned).T
    return tuple(features), Preparation(fill, mean, scale, all_categories(features))


def _settings(stored: StoredModel) -> ModelSettings:
    kernel = stored.kernel
    uses = {name: getattr(kernel, name) for name in ModelSettings(kernel.name).kernel_record.uses}
    _require(None not in uses.values())
    uses |= {"formula": kernel_text(kernel.formula)} if kernel.name == OWN else {}
    prices = {"C": stored.C, "nu": stored.nu, "epsilon": stored.epsilon}
    uses |= {name: value for name, value in prices.items() if value is not None}
    return ModelSettings(
        kernel.name,
        features=features_text(stored.features),
        balanced=stored.balanced,
        hard_margin=stored.C is None,
        by_nu=stored.nu is not None,
        strategy=stored.strategy,
        **uses,
    )


def _machine(stored: StoredMachine, vectors: Floats) -> SavedMachine:
    _require(max(stored.support, default=-1) < len(vectors))
    _require((len(stored.beta), len(stored.centre)) == (len(stored.support), vectors.shape[1]))
    support, beta, centre = np.array(stored.support, np.intp), stored.beta, stored.centre
    return SavedMachine(support, np.array(beta), np.array(centre), stored.offset, stored.converged)


def _distinct(names: list[str]) -> tuple[str, ...]:
    _require(len(set(names)) == len(names) > 0)
    return tuple(names)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not as the format says")
