"""The one interface of all tasks. Code outside `tasks/` never asks which task it has."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_core.problems import Problem
from svm_core.progress import Monitor
from svm_core.solver.solution import Status
from svm_playground.data import wording
from svm_playground.data.dataset import Dataset, Question
from svm_playground.data.samples import SAMPLES, load_sample
from svm_playground.data.toys import TOYS
from svm_playground.data.upload import Upload
from svm_playground.formulas.reading import read_features
from svm_playground.kernels import OWN
from svm_playground.model.advice import Finding, Remedy, remedy
from svm_playground.model.diagnosis import NOT_CONVEX, UNCONVERGED, giveaway
from svm_playground.model.fits.fit import Answers, Failure, Fit
from svm_playground.model.kernel import tested_kernel
from svm_playground.model.probe import Probe
from svm_playground.model.ranges import UNKNOWN, Draws, Estimate
from svm_playground.model.reports import (
    Number,
    RowReport,
    ScoreReport,
    ScriptParts,
    Sentence,
    held_out_help,
    support_count,
)
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.model.stock_settings import mild
from svm_playground.settings import SYMBOLS, ModelSettings, Settings, Wanted

F = TypeVar("F", bound=Fit)


class Task(ABC, Generic[F]):
    name: ClassVar[str]  # in links
    stored_name: ClassVar[str]  # in saved models
    purpose: ClassVar[str]  # what an SVM does in it, for a beginner
    estimators: ClassVar[tuple[Any, Any]]  # without nu, and with it
    has_label: ClassVar[bool] = True
    has_classes: ClassVar[bool] = False
    score_name: ClassVar[str]
    metric: ClassVar[str]  # the same, as `inspect --model` calls it
    score_help: ClassVar[str] = ""  # is added to the help of the test score
    tuning_scores: ClassVar[dict[str, Score]]  # by their names in links
    weight_symbol: ClassVar[str]  # of a support vector's coefficient
    nu_ends: ClassVar[tuple[str, str]] = "strict", "forgiving"  # words for a low ν, and a high one
    mistakes_title: ClassVar[str] = "Mistakes"
    true_colour: ClassVar[str] = "the colour beneath is the real prediction"  # see `differs_at`
    script: ClassVar[ScriptParts]
    loss: ClassVar[Score]  # what `losses` measures

    # Data

    def datasets(self) -> list[str]:
        """The names of the built-in data that suit this task."""
        return [name for name, source in (TOYS | SAMPLES).items() if source.task == self.name]

    def sample_data(self, name: str) -> Dataset:
        return load_sample(name)

    @abstractmethod
    def table_data(self, table: Upload) -> Dataset:
        """Raises DataError if the table cannot serve."""

    @abstractmethod
    def suits(self, table: Upload) -> bool:
        """False if the table's label plainly calls for another task."""

    # Settings

    @abstractmethod
    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        """The settings that say how much slack the machine allows."""

    @abstractmethod
    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        """The other settings that have an effect, apart from the kernel's."""

    def parameters(self, model: ModelSettings) -> dict[str, Any]:
        """The estimator's arguments, leaving out those that the kernel and the task ignore."""
        names = ("kernel", *self.knobs(model), *model.kernel_record.uses)
        return {name: getattr(model, name) for name in names}

    def has_hard_margin(self, model: ModelSettings) -> bool:
        return self.parameters(model).get("C") == math.inf

    def describe(self, model: ModelSettings) -> str:
        """Such as "RBF, C 10, γ 2"."""
        values = self.parameters(model)
        words = (f"{SYMBOLS[k]} {wording.number(values[k])}" for k in SYMBOLS if k in values)
        title = model.kernel_record.title + " kernel" * (model.kernel == OWN)
        if model.features:
            title += f" on {wording.count(len(read_features(model.features)), 'feature')}"
        return ", ".join([title, *words]).replace(" inf", " ∞")

    def controls(self, model: ModelSettings) -> set[str]:
        """The names of all the settings that have an effect."""
        names = {*self.knobs(model), *self.switches(model), *model.kernel_record.uses}
        unused = {"C"} if self.has_hard_margin(model) else set()
        return (names | {"standardise", "features", "kernel"}) - unused

    def remedy(
        self, split: Split, model: ModelSettings, wanted: Mapping[str, Any]
    ) -> Remedy | None:
        """Those of the wanted values that are new, and that have an effect once all are set."""
        present = Settings(model=model).but(standardise=split.standardised)
        after = present.but(**wanted).model
        values = {name: value for name, value in wanted.items() if name in self.controls(after)}
        if "nu" in values:  # It keeps to the feasible stops of its slider.
            most = math.floor(round(100 * self.largest_nu(split, after), 6)) / 100
            values["nu"] = min(values["nu"], most) or model.nu
        return remedy(present.values(), self.controls(model), values)

    def mild_settings(self, split: Split, model: ModelSettings) -> Wanted:
        """For a solver that gave no model, or did not converge."""
        return mild(split, model)

    def largest_nu(self, split: Split, model: ModelSettings) -> float:
        return 1.0

    # Training

    def estimator(self, split: Split, model: ModelSettings) -> Any:
        """Raises DataError if a typed formula cannot serve these points."""
        typed = {"kernel": tested_kernel(split, model)} if model.is_typed else {}
        return self.estimators[model.by_nu](**self.parameters(model) | typed)

    def targets(self, split: Split, model: ModelSettings) -> list[Any]:
        """The training rows' y, for each estimator that has to be fitted."""
        return [split.targets[split.train]]

    def machine_names(self, split: Split, model: ModelSettings) -> list[str]:
        """A name for each machine, where there are several to choose from."""
        return []

    def lacks(self, split: Split) -> str | None:
        """What a drawing still needs before it can be trained on, if anything."""
        X = split.Z[split.train]
        return "Too little to learn from. Add more points." if (X[:1] == X).all() else None

    def train(self, split: Split, model: ModelSettings, monitor: Monitor | None) -> F | Failure:
        """Raises ValueError where the estimator does."""
        start = time.perf_counter()
        estimator = self._fitted(split, model, monitor)
        return self._result(split, model, estimator, time.perf_counter() - start)

    def _fitted(self, split: Split, model: ModelSettings, monitor: Monitor | None) -> Any:
        (y,) = self.targets(split, model)
        return self.estimator(split, model).fit(split.Z[split.train], y, monitor=monitor)

    @abstractmethod
    def _result(
        self, split: Split, model: ModelSettings, fitted: Any, seconds: float
    ) -> F | Failure:
        """The fit, with its answer for every point."""

    def dual_point(
        self, problem: Problem, model: ModelSettings, beta: Floats, sums: Floats, b: float
    ) -> tuple[Floats, Floats, Floats]:
        """A machine's beta, its K beta and its b, as the dual problem's variables and offsets."""
        return beta, sums, np.array([b])

    # Answers

    def combine(self, decisions: Iterable[Floats], classes: int, strategy: str) -> Floats:
        """The model's decision from its machines' f."""
        return next(iter(decisions))

    @abstractmethod
    def answers(self, decisions: Floats, classes: int) -> Answers:
        """From what `combine` gives. A class is a position among those that training saw."""

    def answers_of(self, estimator: Any, Z: Floats) -> Answers:
        """By a fitted estimator, ours or scikit-learn's."""
        return estimator.predict(Z)

    @abstractmethod
    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        """The answers as a table shows them: text, or numbers."""

    @abstractmethod
    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        """The score called `score_name` on some rows, as text."""

    @abstractmethod
    def estimate(self, actual: Answers, predicted: Answers, draws: Draws) -> Estimate:
        """The same score with its range. `predicted` has a row for each repeat of the test."""

    def test_estimate(self, fit: F) -> Estimate:
        split, rows = fit.split, fit.split.is_test
        if not rows.any():
            return UNKNOWN
        return self.estimate(split.data.actual[rows], fit.predicted[None, rows], split.draws)

    def test_range(self, fit: F) -> str:
        return self.test_estimate(fit).plausibly

    def guessing(self, fit: F) -> str:
        """Words for a model that does not clearly beat guessing on its test rows. Else none."""
        return ""

    @abstractmethod
    def losses(self, fit: F, rows: Ints, f: Floats) -> Floats:
        """How badly each row fares with these values of f, which has a row for each machine."""

    def effects(self, fit: F, f: Floats) -> dict[str, Floats]:
        """What those values say, as named curves."""
        return {"f": f[0]}

    def scores_for(self, data: Dataset) -> dict[str, Score]:
        """Those of `tuning_scores` that this data has."""
        return self.tuning_scores

    def decoys(self, split: Split, seed: int) -> Floats:
        """Made-up points that tuning needs answers for."""
        return split.Z[:0]

    @abstractmethod
    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        """Several models' `tuning_scores` on some rows, shaped (models, scores).

        `answers` has a row for each model, with the answers for any decoys last. So has `f`,
        but its rows are empty unless there are two classes.
        """

    # Words

    def diagnosis(self, fit: F) -> str:
        """The finding in words, with its remedy. What makes the score hollow comes first."""
        found, is_optimal = self.finding(fit), fit.status is Status.OPTIMAL
        parts = [giveaway(fit.split.data), self.guessing(fit)] if is_optimal else []
        words = " ".join(filter(None, [*parts, found.words]))
        return _joined(words, self.remedy(fit.split, fit.settings, found.wanted))

    def with_mild_remedy(self, split: Split, model: ModelSettings, trouble: str) -> str:
        """Some solver's trouble in words, with the way to `mild_settings` if they are not on."""
        return _joined(trouble, self.remedy(split, model, self.mild_settings(split, model)))

    def finding(self, fit: F) -> Finding:
        """What most needs saying of a model."""
        if fit.status is not Status.OPTIMAL:
            wanted = self.mild_settings(fit.split, fit.settings)
            return Finding(UNCONVERGED[fit.status], wanted, "not converged")
        split, model = fit.split, fit.settings
        found = next(
            each
            for each in filter(None, self._findings(fit))
            if not each.wanted or self.remedy(split, model, each.wanted)
        )
        if fit.machines[0].kernel.is_positive_semidefinite:
            return found
        return Finding(NOT_CONVEX, found.wanted and {**found.wanted, "kernel": "rbf"}, found.kind)

    @abstractmethod
    def _findings(self, fit: F) -> Iterable[Finding | None]:
        """Of a converged fit, from the most pressing to a plain observation.

        One whose wanted values already hold has blamed the wrong thing, and is passed over.
        """

    def spoken_result(self, fit: F) -> str:
        """For a screen reader."""
        return self.diagnosis(fit)

    def numbers(self, fit: F, machine: int | None) -> list[Number]:
        """Those beside the picture. A task may add its own."""
        split = fit.split
        test, train = (self.score(split, fit.answers, r) for r in (split.is_test, ~split.is_test))
        has_range = split.data.has_units and split.is_test.any()
        span = self.test_range(fit) if has_range else ""
        meaning = held_out_help(split) + self.score_help
        return [
            Number(f"Test {self.score_name}", test, meaning, split.tested_on, range=span),
            Number(f"Training {self.score_name}", train),
            support_count(fit),
        ]

    @abstractmethod
    def meaning_of(self, fit: F, probe: Probe) -> str:
        """What a machine's f says at one spot."""

    @abstractmethod
    def score_report(self, fit: F) -> ScoreReport: ...

    @abstractmethod
    def mistakes(self, fit: F) -> RowReport: ...

    @abstractmethod
    def support_vectors(self, fit: F) -> RowReport: ...

    @abstractmethod
    def aim(self, label: str, classes: Sequence[str]) -> str:
        """What a model does, after the word "It"."""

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
        """How good the answers for a second table's new rows are, if it has the label."""
        return None

    def disagreement(self, split: Split, ours: Answers, theirs: Answers) -> str:
        """A remark on two solvers' answers."""
        return f"Their answers differ for {(ours != theirs).sum():,} of {len(ours):,} points."


def _joined(words: str, offer: Remedy | None) -> str:
    return f"{words} {offer.sentence}" if offer else words
