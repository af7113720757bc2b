"""The one interface of all tasks' words. All its text is plain, and a page escapes it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from svm_core.arrays import Bools
from svm_playground.data import wording
from svm_playground.data.dataset import Dataset, Question
from svm_playground.data.upload import Upload
from svm_playground.formulas.reading import read_features
from svm_playground.kernels import OWN
from svm_playground.model.advice.diagnosis import diagnosis
from svm_playground.model.describers.reports import (
    Number,
    RowReport,
    ScoreReport,
    ScriptParts,
    Sentence,
    held_out_help,
    support_count,
)
from svm_playground.model.fits.fit import Answers, Failure, Fit
from svm_playground.model.probe import Probe
from svm_playground.model.ranges import Draws
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.model.tasks.task import Task
from svm_playground.settings import SYMBOLS, ModelSettings

F = TypeVar("F", bound=Fit)


class Describer(ABC, Generic[F]):
    task: ClassVar[Task[Any]]
    purpose: ClassVar[str]  # what an SVM does in this task, for a beginner
    label_title: ClassVar[str] = "Label"
    stratum_name: ClassVar[str] = "quarter of the target's values"  # what `Dataset.y` stands for
    score_name: ClassVar[str]
    score_help: ClassVar[str] = ""  # is added to the help of the test score
    on_best_score: ClassVar[str] = "The best of several test scores flatters a little."
    tuning_scores: ClassVar[dict[str, Score]]  # for each of the scorer's
    loss: ClassVar[Score]  # what the scorer's `losses` measure
    weight_symbol: ClassVar[str]  # of a support vector's coefficient
    nu_ends: ClassVar[tuple[str, str]] = "strict", "forgiving"  # words for a low ν, and a high one
    mistakes_title: ClassVar[str] = "Mistakes"
    true_colour: ClassVar[str] = "the colour beneath is the real prediction"  # see `differs_at`
    script: ClassVar[ScriptParts]

    # Before there is a model

    def describe(self, model: ModelSettings) -> str:
        """Return the settings in short, such as "RBF, C 10, γ 2"."""
        values = self.task.parameters(model)
        words = (f"{SYMBOLS[k]} {wording.number(values[k])}" for k in SYMBOLS if k in values)
        title = model.kernel_record.title + (" kernel" if model.kernel == OWN else "")
        if model.features:
            title += f" on {wording.count(len(read_features(model.features)), 'feature')}"
        return ", ".join([title, *words]).replace(" inf", " ∞")

    def machine_names(self, split: Split, model: ModelSettings) -> list[str]:
        """Return a name for each machine, where there are several to choose from."""
        return []

    def lacks(self, split: Split) -> str | None:
        """Say what a drawing still needs before it can be trained on, if anything."""
        X = split.preparation.filled(split.data.X[split.train])
        is_one_spot = (X[:1] == X).all() and not len(split.preparation.gaps.columns)
        return "Too little to learn from. Add more points." if is_one_spot else None

    def points(self, data: Dataset) -> str:
        return wording.count(len(data), "point")

    def scores_for(self, data: Dataset) -> dict[str, Score]:
        """Return the tuning scores that can be measured on this data."""
        return self.tuning_scores

    # Beside the picture

    def as_failure(self, fit: F) -> Failure | None:
        """Return a failure if the optimum is no model worth showing."""
        return None

    def caution(self, fit: F) -> str:
        """Return a warning for a converged model that is shown without its diagnosis."""
        return ""

    @abstractmethod
    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        """Write the score called `score_name`, for some of the rows."""

    def test_range(self, fit: F) -> str:
        return scorer_of(fit.split.data).test_estimate(fit).plausibly

    def lead_name(self, model: ModelSettings) -> str:
        """Name the score that the model is trained for."""
        return self.score_name

    def lead(self, fit: F) -> Number:
        """Return the one number that sums up a table's model, with the score of guessing."""
        split, scorer = fit.split, scorer_of(fit.split.data).aimed_at(fit.settings)
        if not split.is_test.any() or not scorer.deciding_score:
            return self.numbers(fit, None)[0]
        score, actual = scorer.test_estimate(fit), split.data.actual
        floor = scorer.guessing(actual[split.train], actual[split.is_test])
        rows = f"on {wording.count(split.is_test.sum(), 'row')} that it has not seen"
        where = split.tested_on or rows
        return Number(
            f"Test {self.lead_name(fit.settings)}",
            score.text,
            held_out_help(split) + self.score_help,
            f"Guessing gets {score._replace(value=floor).text}.",
            is_poor=not score.value > floor,
            range=", ".join(filter(None, [score.plausibly, where])),
        )

    def spoken_result(self, fit: F) -> str:
        """Sum up the result for a screen reader."""
        return diagnosis(fit)

    def numbers(self, fit: F, machine: int | None) -> list[Number]:
        """Return the numbers that stand beside the picture. A task may add its own."""
        split = fit.split
        test, train = (self.score(split, fit.answers, r) for r in (split.is_test, ~split.is_test))
        has_range = split.data.is_real and split.is_test.any()
        span = self.test_range(fit) if has_range else ""
        meaning = held_out_help(split) + self.score_help
        return [
            Number(f"Test {self.score_name}", test, meaning, split.tested_on, range=span),
            Number(f"Training {self.score_name}", train),
            support_count(fit),
        ]

    @abstractmethod
    def meaning_of(self, fit: F, probe: Probe) -> str:
        """Say what a machine's f means at one spot."""

    # Reports

    @abstractmethod
    def score_report(self, fit: F) -> ScoreReport: ...

    @abstractmethod
    def mistakes(self, fit: F) -> RowReport: ...

    @abstractmethod
    def support_vectors(self, fit: F) -> RowReport: ...

    @abstractmethod
    def aim(self, label: str, classes: Sequence[str]) -> str:
        """Say what a model does, in words that can follow "It"."""

    def on_weights(self, fit: F, machine: int) -> str:
        """Say what the sign of a linear model's weight means, where that is not plain."""
        return ""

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
        """Say how good the answers for a second table's new rows are, if it has the label."""
        return None

    def disagreement(self, split: Split, ours: Answers, theirs: Answers) -> str:
        """Remark on how the answers of two solvers differ."""
        return f"Their answers differ for {(ours != theirs).sum():,} of {len(ours):,} points."
