"""A `SavedModel` as JSON, described in docs/formats.md. It must open in every later release."""

import json
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import DecodeError, Meta, Struct, to_builtins
from msgspec.json import decode
from scipy.sparse import csr_array, issparse

from svm_core import multiclass
from svm_core.points import Points
from svm_playground.data.dataset import DataError, Feature, Question
from svm_playground.data.reading.dates import PARTS
from svm_playground.formulas.reading import columns_in, features_text, kernel_text
from svm_playground.formulas.tree import FormulaError
from svm_playground.kernels import OWN
from svm_playground.model.calibration import Calibration
from svm_playground.model.column_kinds.kind import StoredColumn
from svm_playground.model.preparation import Preparation
from svm_playground.model.saved_model import SavedMachine, SavedModel
from svm_playground.model.split import TargetLevel
from svm_playground.model.tasks import TASKS
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings

FORMAT, VERSION = "svm-playground-model", 4
STORED_TASKS = {task.stored_name: task for task in TASKS.values()}
WHERE = "Your data saves one, under Download."


class ModelHeader(Struct):
    """This holds what every later version has too."""

    format: str = ""
    version: Annotated[int, Meta(ge=1)] = 1
    task: str = ""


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


class SparseVector(Struct):
    positions: list[Annotated[int, Meta(ge=0)]]
    values: list[float]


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
    vectors: list[list[float] | SparseVector]
    classes: list[str] = []
    features: str = ""
    decimal: Literal[".", ","] = "."
    C: float | None = 1.0
    nu: float | None = None
    epsilon: float | None = None
    strategy: Literal["ovo", "ovr"] = "ovo"
    level: tuple[float, float] = (0.0, 1.0)
    log_floor: Annotated[float, Meta(ge=0)] = 0.0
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
        "columns": to_builtins(model.preparation.saved(model.features)),
        "features": settings.features,
        "decimal": model.decimal,
        "kernel": {"name": settings.kernel} | uses,
        **{name: getattr(settings, name) for name in model.task.knobs(settings)},
        **({"C": None} if model.task.has_hard_margin(settings) else {}),
        "balanced": "class_weight" in model.task.parameters(settings),
        "strategy": settings.strategy,
        "level": model.level[:2],
        "log_floor": model.level.log_floor,
        "training_rows": model.training_rows,
        "machines": [
            {"classes": pair} | vars(machine)
            for pair, machine in zip(pairs, model.machines, strict=True)
        ],
        "vectors": _written(model.vectors),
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


def _model(task: Task[Any], stored: StoredModel) -> SavedModel:
    """The types are checked by now. This checks that the parts agree with each other."""
    settings, classes = _settings(stored), tuple(stored.classes)
    _require(len(set(classes)) == len(classes) in task.class_counts)
    features, preparation = _features(stored.columns), Preparation.load(stored.columns)
    vectors = _vectors(stored.vectors, width := len(preparation.columns))
    _require(not settings.features or columns_in(settings.features) <= width <= 2)
    _require(len(classes) <= len(stored.machines) + 1)
    _require([m.classes for m in stored.machines] == _contests(len(classes), settings.strategy))
    machines = tuple(_machine(machine, vectors) for machine in stored.machines)
    learned = preparation, settings, vectors, machines, stored.training_rows
    level = TargetLevel(*stored.level, stored.log_floor)
    model = SavedModel(stored.label, classes, features, *learned, task, level, stored.decimal)
    sigmoid, question = stored.calibration, Question(stored.members, stored.cut)
    _require(len(classes) == 2 or not (sigmoid or stored.threshold or stored.cut is not None))
    _require(len(stored.members) in (0, len(classes)))
    calibration = Calibration(sigmoid.slope, sigmoid.intercept) if sigmoid else None
    return replace(model, question=question, threshold=stored.threshold, calibration=calibration)


def _features(columns: list[StoredColumn]) -> tuple[Feature, ...]:
    _distinct([column.name for column in columns])
    for column in columns:
        _distinct(column.categories or [""])
        _require(not column.date or bool(PARTS[column.date.part].names) == bool(column.categories))
        _require(sum(map(bool, (column.categories or column.date, column.pixel, column.words))) < 2)
    return tuple(
        Feature(c.name, c.categories, c.gap_marks, c.date, bool(c.words), c.pixel) for c in columns
    )


def _written(vectors: Points) -> Any:
    if not issparse(vectors):
        return vectors
    rows = (slice(*ends) for ends in pairwise(vectors.indptr))
    return [{"positions": vectors.indices[at], "values": vectors.data[at]} for at in rows]


def _vectors(stored: list[list[float] | SparseVector], width: int) -> Points:
    rows = [row for row in stored if isinstance(row, SparseVector)]
    if not rows:
        _require(all(isinstance(row, list) and len(row) == width for row in stored))
        return np.array(stored).reshape(-1, width)
    _require(len(rows) == len(stored) and all(len(r.positions) == len(r.values) for r in rows))
    which = np.arange(len(rows)).repeat([len(row.values) for row in rows])
    positions = np.concatenate([row.positions for row in rows]).astype(np.intp)
    values = np.concatenate([row.values for row in rows])
    return csr_array((values, (which, positions)), shape=(len(rows), width))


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


def _machine(stored: StoredMachine, vectors: Points) -> SavedMachine:
    _require(max(stored.support, default=-1) < vectors.shape[0])
    _require(len(stored.beta) == len(stored.support))
    _require(len(stored.centre) == vectors.shape[1] or stored.centre == [0])
    support, beta, centre = np.array(stored.support, np.intp), stored.beta, stored.centre
    return SavedMachine(support, np.array(beta), np.array(centre), stored.offset, stored.converged)


def _distinct(names: Sequence[str]) -> None:
    _require(len(set(names)) == len(names) > 0)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not as the format says")
