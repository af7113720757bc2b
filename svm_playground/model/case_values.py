"""The values of one case, and what a model makes of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from svm_core.arrays import Floats
from svm_playground.data import wording
from svm_playground.data.dataset import DataError, columns_of
from svm_playground.data.matching import features_like
from svm_playground.data.reading.dates import RUNNING, YEAR
from svm_playground.data.texts import NO_TEXTS, keyed
from svm_playground.data.upload import upload_of
from svm_playground.model.saved_model import SavedModel


class OwnCase(NamedTuple):
    """This is one row that the visitor has made up, with a model that knows its texts."""

    model: SavedModel
    X: Floats

    def with_text(self, column: int, text: str) -> "OwnCase":
        X, (keys, texts) = self.X.copy(), keyed([text])
        X[0, column] = keys[0]
        return OwnCase(self.model.for_texts({**self.model.preparation.words.texts, **texts}), X)

    def with_image(self, image: Floats) -> "OwnCase":
        X, pixels = self.X.copy(), self.model.preparation.pixels
        X[0, pixels.columns] = pixels.values_of(image)
        return OwnCase(self.model, X)


class CaseAnswer(NamedTuple):
    words: str
    chance: str  # a sentence on its probability, if it has one
    beyond: str  # a sentence on a value that lies far outside the training rows, if one does


def usual_values(model: SavedModel) -> dict[str, Any]:
    """Return a typical value for each column but the pixels. A date is text, and may be today's."""
    values: dict[str, Any] = {}
    for feature, usual in zip(model.features, model.preparation.usual.tolist(), strict=True):
        if feature.date:
            is_known = feature.date.part == RUNNING
            day = (
                pd.Timestamp(0).as_unit("s") + YEAR * (usual - 1970)
                if is_known
                else pd.Timestamp.now()
            )
            values.setdefault(feature.column, str(day)[:10])
        elif feature.is_text:
            values[feature.name] = ""
        elif not feature.pixel:
            values[feature.name] = (
                feature.categories[int(usual)] if feature.categories else float(f"{usual:.6g}")
            )
    return values


def steps_of(model: SavedModel) -> dict[str, float]:
    """Return a round step for each number, of at most a tenth of its range in training."""
    numbers = model.preparation.numbers
    spans = np.where(np.isfinite(numbers.low), numbers.high - numbers.low, 4 * numbers.scale)
    steps = 10 ** np.floor(np.log10(np.where(spans > 0, spans, 10) / 10))
    is_whole = (np.nan_to_num([numbers.low, numbers.fill, numbers.high]) % 1 == 0).all(axis=0)
    names = [model.features[k].name for k in numbers.columns]
    return dict(zip(names, np.where(is_whole, steps.clip(min=1), steps).tolist(), strict=True))


def usual_case(model: SavedModel) -> OwnCase:
    return OwnCase(model.for_texts(NO_TEXTS), model.preparation.usual[None])


def case_of(model: SavedModel, values: Mapping[str, Any]) -> OwnCase:
    """The values are read as a file of one row would be. An image stays blank."""
    if not (given := [k for k, feature in enumerate(model.features) if not feature.pixel]):
        return usual_case(model)
    case, X = upload_of(pd.DataFrame([values])), model.preparation.usual[None].copy()
    X[:, given], texts, _ = features_like(case, tuple(model.features[k] for k in given))
    for name in columns_of([feature for feature in model.features if feature.date]):
        typed = case.columns[case.positions[name]].values
        if values[name].strip() and np.isnat(typed.as_dates.moments[0]):
            raise DataError(f"{wording.quoted(values[name])} is no date. Write it like 2024-12-31.")
    return OwnCase(model.for_texts(texts), X)


def answer(case: OwnCase) -> CaseAnswer:
    model, X = case
    decisions = model.decide(X)
    (found,) = model.task.spell(answers := model.answers(decisions), model.classes)
    words, chance, beyond = found if isinstance(found, str) else wording.number(found, 4), "", ""
    if model.calibration:
        second = float(model.calibration.probability(decisions)[0])
        share = min(max(second if answers[0] else 1 - second, 0.01), 0.99)
        chance = f"About {share:.0%} of such cases are {wording.quoted(words)}."
    numbers = model.preparation.numbers
    for k in numbers.are_beyond(X)[0].nonzero()[0][:1]:
        name = wording.quoted(model.features[numbers.columns[k]].name)
        low, high = (wording.number(end[k], 5) for end in (numbers.low, numbers.high))
        beyond = f"In training, {name} ran only from {low} to {high}."
    return CaseAnswer(words, chance, beyond)
