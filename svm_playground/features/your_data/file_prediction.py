"""A model's answers for every row of a file, and how good they are."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svm_playground.data.dataset import named
from svm_playground.data.matching import features_like
from svm_playground.data.upload import Upload
from svm_playground.features.your_data.known_rows import Known
from svm_playground.features.your_data.listings import Listing
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.describers.reports import Sentence
from svm_playground.model.ranges import Draws
from svm_playground.model.saved_model import SavedModel, beyond_notes
from svm_playground.model.split import Split


@dataclass(frozen=True, eq=False)
class Prediction:
    listing: Listing
    counts: dict[str, int]  # of the rows that got each answer, unless the answers are numbers
    score: Sentence | None  # on the rows that have a label
    notes: tuple[str, ...]
    warning: str  # on rows that lie far outside the training rows


def predict(model: SavedModel, upload: Upload, known: Known | None = None) -> Prediction:
    """Every row of a file, whether or not it has a label. Rows that are known are not scored."""
    X, texts, notes = features_like(upload, model.features)
    decisions = model.for_texts(texts).decide(X)
    answers, counts = model.answers(decisions), {}
    findings = pd.DataFrame(
        {"row": upload.rows, "predicted": model.task.spell(answers, model.classes)}
    )
    if not pd.api.types.is_numeric_dtype(findings["predicted"]):
        counts = findings["predicted"].value_counts().to_dict()
        if decisions.ndim == 1:
            findings["f"] = decisions
        if model.calibration:
            findings[f"probability of {model.classes[1]}"] = model.probabilities(X, decisions)
    if far := beyond_notes(beyond := model.beyond(X), upload.rows):
        findings["beyond training in"] = pd.array(beyond, dtype="str")
    is_new, score = ~known.rows if known else np.ones(len(upload), bool), None
    together = known.draws if known else None
    draws = Draws.independent(len(upload)) if together is None else Draws(together)
    if is_new.any():
        score = DESCRIBERS[model.task.name].judge(
            upload, model.label, model.classes, model.question, answers, is_new, draws
        )
    return Prediction(Listing(findings, upload), counts, score, tuple(notes), " ".join(far))


def all_rows(model: SavedModel, split: Split, upload: Upload) -> Listing:
    """Return a prediction for every row of the file, also for those outside a training sample."""
    # A category that only test rows have must not be taken for a misspelling of another.
    listing = predict(model.for_rows_of(split), upload).listing
    sets = pd.Series(named(("training", "test"), split.is_test), index=split.data.rows)
    listing.findings.insert(1, "set", listing.findings["row"].map(sets).fillna("not used"))
    return listing
