"""A classifier in words."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from svm_core.arrays import Bools
from svm_playground.data.dataset import CLASSIFY, Dataset, Question
from svm_playground.data.matching import respelling_note
from svm_playground.data.questions import classes_in
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, level, listed, quoted
from svm_playground.model import ranges
from svm_playground.model.describers import class_reports
from svm_playground.model.describers.describer import Describer
from svm_playground.model.describers.reports import (
    NO_TEST,
    Number,
    RowReport,
    ScoreReport,
    ScriptParts,
    Sentence,
)
from svm_playground.model.fits.classification import REST, Classification, class_pairs, side_names
from svm_playground.model.fits.fit import Answers
from svm_playground.model.probe import Probe
from svm_playground.model.ranges import Draws
from svm_playground.model.scores import Score, balanced_accuracy
from svm_playground.model.split import Split
from svm_playground.model.tasks import TASKS
from svm_playground.model.tasks.classify import is_one_vs_rest
from svm_playground.settings import ModelSettings

SCRIPT = ScriptParts(
    "y = pd.Categorical(table[LABEL], categories=CLASSES).codes",
    "predicted = model.predict(X)",
    'print("{Side} accuracy:", f"{{(predicted == y)[{rows}].mean():.1%}}")',
    text_columns="[*CATEGORIES, LABEL]",
)


class ClassDescriber(Describer[Classification]):
    task = TASKS[CLASSIFY]
    purpose = "finds a boundary between classes, with wide margins on both sides."
    stratum_name, score_name, weight_symbol, script = "class", "accuracy", "α·y", SCRIPT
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

    def points(self, data: Dataset) -> str:
        return f"{super().points(data)} of {count(len(set(data.y)), 'class')}"

    def caution(self, fit: Classification) -> str:
        return "" if np.ptp(fit.answers) else "This model gives every row the same class."

    def on_weights(self, fit: Classification, machine: int) -> str:
        first, second = (quoted(fit.names[k]) for k in fit.pairs[machine])
        return f"To the right it pushes towards {second}, and to the left towards {first}."

    def machine_names(self, split: Split, model: ModelSettings) -> list[str]:
        names = side_names(split)
        pairs = class_pairs(split.trained_classes.tolist(), is_one_vs_rest(split, model))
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

    def scores_for(self, data: Dataset) -> dict[str, Score]:
        offered = self.tuning_scores.items()
        return {name: score for name, score in offered if name != "auc" or len(data.classes) == 2}

    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        return f"{(answers == split.data.y)[rows].mean():.1%}" if rows.any() else NO_TEST

    def lead_name(self, model: ModelSettings) -> str:
        return "balanced accuracy" if model.balanced else self.score_name

    def lead(self, fit: Classification) -> Number:
        """Where the classes count equally, it also says how much of the rarest one is found."""
        number, split = super().lead(fit), fit.split
        if not (fit.settings.balanced and split.is_test.any()):
            return number
        tested, sizes = np.unique(split.data.y[split.is_test], return_counts=True)
        rows = split.is_test & (split.data.y == (rare := tested[sizes.argmin()]))
        found = f"It finds {(rows & ~fit.wrong).sum():,} of the {count(rows.sum(), 'row')}"
        alarms = (split.is_test & fit.wrong & (fit.predicted == rare)).sum()
        found += f" of {quoted(fit.names[rare])}, with {count(alarms, 'false alarm')}."
        return number._replace(note=f"{found} {number.note}")

    def test_range(self, fit: Classification) -> str:
        return ranges.counted(~fit.wrong[fit.split.is_test], fit.split.draws)

    def spoken_result(self, fit: Classification) -> str:
        return f"Misclassified: {fit.wrong.sum():,}."

    def numbers(self, fit: Classification, machine: int | None) -> list[Number]:
        return [*super().numbers(fit, machine), class_reports.margin_width(fit, machine)]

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
        return class_reports.scores(fit)

    def mistakes(self, fit: Classification) -> RowReport:
        return class_reports.mistakes(fit)

    def support_vectors(self, fit: Classification) -> RowReport:
        return class_reports.support_vectors(fit)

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
