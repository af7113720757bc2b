"""Whether the first model's score, verdict and named columns can be believed."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.metrics import accuracy_score, balanced_accuracy_score, r2_score

from benchmarks.honest_tables import KINDS, made
from benchmarks.measuring import heading, row
from svm_playground.data.grouping import RANDOM
from svm_playground.data.matching import features_like
from svm_playground.data.upload import open_upload, upload_of
from svm_playground.features.your_data.matters.importance import of_workspace
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.tasks import task_of
from svm_playground.workspace.first_model import opened
from svm_playground.workspace.lead_score import lead

TABLES = 200  # of each kind with signal, and as many without
GUESSING = "does not clearly beat guessing"


class Outcome(NamedTuple):
    split: str
    excess: float  # of the lead score over the true one
    holds_truth: bool
    is_praised: bool  # Any verdict counts that does not say that the model may only guess.
    names_column: bool


def outcome(kind: str, has_signal: bool, seed: int) -> Outcome:
    table, fresh = made(kind, has_signal, seed)
    content = table.to_csv(index=False, float_format="%.4f").encode()
    workspace = opened(open_upload("table.csv", content))
    fit, score = lead(workspace)
    data, task = fit.split.data, task_of(fit.split.data)
    model = SavedModel.of(fit)
    X = features_like(upload_of(fresh), model.features)[0]
    answers = task.spell(model.answers(model.decide(X)), data.classes)
    accuracy = balanced_accuracy_score if fit.settings.balanced else accuracy_score
    truth = (accuracy if fit.classes else r2_score)(fresh["target"], answers)
    return Outcome(
        data.split_kind,
        score.value - truth,
        score.low <= truth <= score.high,
        GUESSING not in diagnosis(fit),
        bool(len(of_workspace(workspace, fit).clear)),
    )


def main() -> None:
    heading(
        "tables", "signal", "not split at random", "range holds the truth",
        "score less truth, points", "beats guessing", "names a column",
    )  # fmt: skip
    with ProcessPoolExecutor() as pool:
        for kind in KINDS:
            for has_signal in (True, False):
                found = pool.map(partial(outcome, kind, has_signal), range(TABLES))
                split, excess, *shares = map(np.array, zip(*found, strict=True))
                held, praised, named = (f"{share.mean():.1%}" for share in shares)
                start = kind, "yes" if has_signal else "no", f"{np.mean(split != RANDOM):.1%}"
                row(*start, held, f"{100 * np.median(excess):+.1f}", praised, named)
