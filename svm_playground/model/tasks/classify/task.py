"""The classifier's side of the interface `Task`."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from scipy.stats import rankdata
from sklearn import config_context
from sklearn.multiclass import OneVsRestClassifier

from svm_core import SVC, NuSVC, checks, multiclass
from svm_core.arrays import Bools, Floats, Ints
from svm_core.problems import Problem
from svm_core.progress import Monitor
from svm_playground.data.dataset import CLASSIFY, Dataset, Question
from svm_playground.data.matching import respelling_note
from svm_playground.data.questions import classes_in
from svm_playground.data.reading.label import is_measurement
from svm_playground.data.upload import Upload
from svm_playground.data.wording import level, listed, quoted
from svm_playground.model import ranges
from svm_playground.model.advice import Finding
from svm_playground.model.fits.classification import (
    REST,
    Classification,
    class_pairs,
    side_names,
)
from svm_playground.model.fits.fit import Answers
from svm_playground.model.probe import Probe
from svm_playground.model.ranges import Draws
from svm_playground.model.reports import (
    NO_TEST,
    Number,
    RowReport,
    ScoreReport,
    ScriptParts,
    Sentence,
    named,
)
from svm_playground.model.scores import Score, balanced_accuracy
from svm_playground.model.split import Split
from svm_playground.model.tasks.classify import reports
from svm_playground.model.tasks.classify.diagnosis import findings, guessing
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings

SCRIPT = ScriptParts(
    "y = pd.Categorical(table[LABEL], categories=CLASSES).codes",
    "predicted = model.predict(X)",
    'print("{Side} accuracy:", f"{{(predicted == y)[{rows}].mean():.1%}}")',
)


class Classify(Task[Classification]):
    name, stored_name, estimators = CLASSIFY, "classification", (SVC, NuSVC)
    purpose = "finds a boundary between classes, with wide margins on both sides."
    has_classes, score_name, weight_symbol, script = True, "accuracy", "α·y", SCRIPT
    metric = "accuracy"
    tuning_scores: ClassVar = {
        "accuracy": Score("Accuracy"),
        "balanced": Score("Balanced accuracy"),
        "f1": Score("F1", note="F1 is the mean over the classes."),
        "auc": Score(
            "AUC",
            is_share=False,
            note="AUC is how often f ranks a row of each class correctly. It ignores the boundary, "
            "so a model with a low C can rank well and still misclassify many rows.",
        ),
    }
    loss = Score(
        "Rise in error",
        note="A row beyond its margin counts as right, and one on the boundary as half wrong.",
    )

    def table_data(self, table: Upload) -> Dataset:
        return table.dataset

    def suits(self, table: Upload) -> bool:
        return table.label_column is None or not is_measurement(table.label_column)

    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        return ("nu",) if model.by_nu else ("C",)

    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        with_C = () if model.by_nu else ("hard_margin", "solver")
        return "by_nu", "balanced", "strategy", *with_C

    def parameters(self, model: ModelSettings) -> dict[str, Any]:
        arguments = super().parameters(model)
        if model.balanced:
            arguments["class_weight"] = "balanced"
        if model.hard_margin and not model.by_nu:
            arguments["C"] = math.inf
        if model.solver != "smo" and not model.by_nu:
            arguments["solver"] = model.solver
        return arguments

    def largest_nu(self, split: Split, model: ModelSettings) -> float:
        return checks.largest_nu(_class_sizes(split, model))

    def targets(self, split: Split, model: ModelSettings) -> list[Any]:
        y = split.data.y[split.train]
        if _is_one_vs_rest(split, model):
            return [(y == label).astype(np.intp) for label in split.trained_classes]
        return [y]

    def machine_names(self, split: Split, model: ModelSettings) -> list[str]:
        names = side_names(split)
        pairs = class_pairs(split.trained_classes.tolist(), _is_one_vs_rest(split, model))
        ordered = [(b, a) if a == REST else (a, b) for a, b in pairs]
        return [f"{names[a]} against {names[b]}" for a, b in ordered] if len(pairs) > 1 else []

    def lacks(self, split: Split) -> str | None:
        if not len(split.train):
            return "Nothing to learn from yet. Add points of two classes."
        if len(split.trained_classes) == 1:
            return "One class so far. Add a point of another class."
        if super().lacks(split):
            return "All the points lie on one spot: the features do not vary. Move or add a point."
        return None

    def _fitted(self, split: Split, model: ModelSettings, monitor: Monitor | None) -> Any:
        if not _is_one_vs_rest(split, model):
            return super()._fitted(split, model, monitor)
        if model.by_nu:  # Check all the machines now, so that the message suits every one.
            checks.check_nu_is_feasible(model.nu, _class_sizes(split, model))
        with config_context(enable_metadata_routing=True):  # so that `monitor` is passed on
            estimator = self.estimator(split, model).set_fit_request(monitor=True)
            wrapper = OneVsRestClassifier(estimator)
            return wrapper.fit(split.Z[split.train], split.data.y[split.train], monitor=monitor)

    def _result(
        self, split: Split, model: ModelSettings, fitted: Any, seconds: float
    ) -> Classification:
        return Classification.of(split, model, fitted, seconds)

    def dual_point(
        self, problem: Problem, model: ModelSettings, beta: Floats, sums: Floats, b: float
    ) -> tuple[Floats, Floats, Floats]:
        """With nu, undo the division that put the margin at 1."""
        if not model.by_nu:
            return super().dual_point(problem, model, beta, sums, b)
        level = np.abs(problem.start).sum() / np.abs(beta).sum()
        return level * beta, level * sums, level * np.array([b - 1, b + 1])

    def combine(self, decisions: Iterable[Floats], classes: int, strategy: str) -> Floats:
        """f for two classes. For more, a score for each class on a last axis."""
        if classes == 2:
            return next(iter(decisions))
        if strategy == "ovr":
            return np.stack(list(decisions), axis=-1)
        return multiclass.class_scores(decisions, classes)

    def answers(self, decisions: Floats, classes: int) -> Answers:
        return (decisions > 0).astype(np.intp) if classes == 2 else decisions.argmax(axis=-1)

    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        return named(classes, answers)

    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        return f"{(answers == split.data.y)[rows].mean():.1%}" if rows.any() else NO_TEST

    def estimate(self, actual: Answers, predicted: Answers, draws: Draws) -> ranges.Estimate:
        return ranges.share_of((predicted == actual).mean(axis=0), draws)

    def test_range(self, fit: Classification) -> str:
        return ranges.counted(~fit.wrong[fit.split.is_test], fit.split.draws)

    def guessing(self, fit: Classification) -> str:
        return guessing(fit)

    def losses(self, fit: Classification, rows: Ints, f: Floats) -> Floats:
        """Unlike the share of mistakes, they notice a change that takes no row across."""
        margins = fit.leads(f)[fit.split.data.y[rows], np.arange(len(rows))]
        return np.nan_to_num((1 - margins) / 2, neginf=1).clip(0, 1)

    def effects(self, fit: Classification, f: Floats) -> dict[str, Floats]:
        if len(f) == 1:
            return super().effects(fit, f)
        return dict(zip(fit.classes, fit.leads(f)[fit.split.trained_classes], strict=True))

    def scores_for(self, data: Dataset) -> dict[str, Score]:
        offered = self.tuning_scores.items()
        return {name: score for name, score in offered if name != "auc" or len(data.classes) == 2}

    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        """scikit-learn's own functions would take longer than the fits."""
        y, classes, predicted = split.data.y[rows], len(split.data.classes), answers[:, rows]
        actual = np.bincount(y, minlength=classes)
        claimed = np.array([np.bincount(row, minlength=classes) for row in predicted])
        right = np.array([np.bincount(y[row == y], minlength=classes) for row in predicted])
        recall = (right / np.maximum(actual, 1)).sum(axis=1) / np.count_nonzero(actual)
        both = actual + claimed
        f1 = (2 * right / np.maximum(both, 1)).sum(axis=1) / np.count_nonzero(both, axis=1)
        area = _roc_areas(y == 1, f[:, rows]) if f.size else np.full(len(answers), np.nan)
        return np.column_stack([right.sum(axis=1) / len(y), recall, f1, area])

    def _findings(self, fit: Classification) -> Iterable[Finding | None]:
        return findings(fit)

    def spoken_result(self, fit: Classification) -> str:
        return f"Misclassified: {fit.wrong.sum():,}."

    def numbers(self, fit: Classification, machine: int | None) -> list[Number]:
        return [*super().numbers(fit, machine), reports.margin_width(fit, machine)]

    def meaning_of(self, fit: Classification, probe: Probe) -> str:
        is_above, name = probe.f > fit.threshold, fit.names[probe.answer]
        sign = f"f {'>' if is_above else '≤'} {level(fit.threshold)}"
        if fit.is_one_vs_rest:  # The highest f decides, whatever its sign.
            if probe.answer != probe.pair[1]:
                return (
                    f"{sign} for {fit.names[probe.pair[1]]}. Here {name} wins, with the highest f."
                )
            link = "and" if is_above else "but"
            return f"{sign}, {link} no class has a higher f, so here {name} wins."
        loser, winner = probe.pair[:: 1 if is_above else -1]
        words = f"{sign}, so here {fit.names[winner]} wins over {fit.names[loser]}."
        is_outvoted = len(fit.machines) > 1 and probe.answer != winner
        return f"{words} The vote of all pairs goes to {name}." if is_outvoted else words

    def score_report(self, fit: Classification) -> ScoreReport:
        return reports.scores(fit)

    def mistakes(self, fit: Classification) -> RowReport:
        return reports.mistakes(fit)

    def support_vectors(self, fit: Classification) -> RowReport:
        return reports.support_vectors(fit)

    def aim(self, label: str, classes: Sequence[str]) -> str:
        return f"predicts {quoted(label)} as one of {listed([*map(quoted, classes)], shown=12)}"

    def judge(
        self,
        table: Upload,
        label: str,
        classes: tuple[str, ...],
        question: Question,
        answers: Answers,
        is_new: Bools,
        draws: Draws,
    ) -> Sentence | None:
        if (actual := classes_in(table, label, classes, question)) is None:
            return None
        if not (known := (actual >= 0) & is_new).any():
            return Sentence("No accuracy:", f"{quoted(label)} holds none of the model's classes.")
        y, draws = actual[known], draws.among(known)
        is_right = answers[known] == y
        rest = f"{ranges.counted(is_right, draws)}."
        rest += f" Balanced accuracy {balanced_accuracy(y, is_right, draws)}."
        if others := (is_new & ~known).sum():
            rest += f" The other {others:,} have no label, or one that is new to the model."
        rest += respelling_note(table, label, classes)
        return Sentence(f"Accuracy {is_right.mean():.1%}:", rest)


def _roc_areas(is_positive: Bools, f: Floats) -> Floats:
    """For each row of f, from the mean rank of the positive points."""
    positives, ranks = is_positive.sum(), rankdata(f, axis=1)[:, is_positive]
    if positives in (0, len(is_positive)):  # One period or subject may hold a single class.
        return np.full(len(f), 0.5)
    return (ranks.mean(axis=1) - (positives + 1) / 2) / (len(is_positive) - positives)


def _is_one_vs_rest(split: Split, model: ModelSettings) -> bool:
    return model.strategy == "ovr" and len(split.trained_classes) > 2


def _class_sizes(split: Split, model: ModelSettings) -> Floats:
    """The least even pair of these is the least even contest."""
    sizes = np.unique(split.data.y[split.train], return_counts=True)[1].astype(float)
    if model.balanced or len(sizes) < 2:
        return np.ones(2)
    return np.array([sizes.min(), sizes.sum() - sizes.min()]) if model.strategy == "ovr" else sizes
