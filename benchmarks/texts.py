"""From a file of messages to its first picture, beside scikit-learn's TF-IDF and `LinearSVC`."""

import io
import time

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.measuring import heading, in_own_process, peak_megabytes, row
from benchmarks.problems import REAL
from svm_core.warm_up import warm_up
from svm_playground.features.your_data.table_picture import figure_of
from svm_playground.model.fits.classification import Classification
from svm_playground.model.training import train
from svm_playground.workspace.actions import Change, OpenTable
from svm_playground.workspace.lead_score import finish_search, lead
from svm_playground.workspace.workspace import Workspace

SEEDS = (42, 1, 2, 3, 4)


def main() -> None:
    if not REAL.is_dir():
        raise SystemExit(f"This needs the SMS Spam Collection, as sms.tsv in {REAL / 'analysts'}.")
    in_own_process(warm_up)
    warm_up()
    content = (REAL / "analysts" / "sms.tsv").read_bytes()
    heading("Seed", "accuracy", "LinearSVC", "balanced accuracy", "LinearSVC")
    for seed in SEEDS:
        row(seed, *(f"{score:.1%}" for score in scores(content, seed)))
    heading("Messages", "that train", "vocabulary", "ours, s", "its s", "ours, MB", "its MB")
    for file, most in (
        (content, 20_000),
        (ten_times(content), 20_000),
        (ten_times(content), 10**6),
    ):
        (shape, *mine), theirs = in_own_process(ours, file, most), in_own_process(rival, file)
        figures = f"{mine[0]:.1f}", f"{theirs[0]:.1f}", f"{mine[1]:.0f}", f"{theirs[1]:.0f}"
        row(f"{len(table_of(file)):,}", *(f"{size:,}" for size in shape), *figures)


def table_of(content: bytes) -> pd.DataFrame:
    return pd.read_csv(
        io.BytesIO(content), sep="\t", names=["label", "text"], quoting=3, na_filter=False
    )


def ten_times(content: bytes) -> bytes:
    """Each new message joins halves of two of its class. One word in twenty becomes a new word."""
    table, rng, lines = table_of(content), np.random.default_rng(0), []
    for label, texts in table.groupby("label")["text"]:
        known = [text.split() for text in texts]
        for a, b in rng.integers(len(known), size=(10 * len(known), 2)):
            words = known[a][: len(known[a]) // 2] + known[b][len(known[b]) // 2 :]
            changed = (w + chr(97 + rng.integers(26)) if rng.random() < 0.05 else w for w in words)
            lines.append(f"{label}\t{' '.join(changed)}\n")
    return "".join(lines[k] for k in rng.permutation(len(lines))).encode()


def scores(content: bytes, seed: int) -> list[float]:
    workspace = Workspace()
    workspace.apply(OpenTable("sms.tsv", content), Change({"seed": seed}, train=True))
    finish_search(workspace)
    fit, texts = lead(workspace).fit, table_of(content)["text"]
    split, y = fit.split, fit.split.data.y
    model = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(texts[split.train], y[split.train])
    actual, both = y[split.is_test], (fit.predicted, model.predict(texts))
    are_right = [predicted[split.is_test] == actual for predicted in both]
    recalls = (np.bincount(actual, each) / np.bincount(actual) for each in are_right)
    return [float(each.mean()) for each in (*are_right, *recalls)]


def ours(content: bytes, most_rows: int) -> tuple[tuple[int, int], float, float]:
    """Return the training table's shape, and the seconds and megabytes to the first picture."""
    before, start, workspace = peak_megabytes(), time.process_time(), Workspace()
    workspace.apply(OpenTable("sms.tsv", content), Change({"max_rows": most_rows}, train=True))
    prepared = workspace.prepared
    assert prepared is not None
    fit = train(prepared.split, workspace.settings.model)
    assert isinstance(fit, Classification) and fit.model.converged_
    figure_of(workspace, fit, prepared.view({}))
    shape = len(fit.split.train), fit.split.Z.shape[1]
    return shape, time.process_time() - start, peak_megabytes() - before


def rival(content: bytes) -> tuple[float, float]:
    before, start, table = peak_megabytes(), time.process_time(), table_of(content)
    model, rows = make_pipeline(TfidfVectorizer(), LinearSVC()), 3 * len(table) // 4
    model.fit(table["text"][:rows], table["label"][:rows]).predict(table["text"])
    return time.process_time() - start, peak_megabytes() - before
