"""The task of finding the points that are unlike the rest."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from svm_core import OneClassSVM
from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import OUTLIERS, Dataset
from svm_playground.data.reading.assembly import without_label
from svm_playground.data.samples import SAMPLES, load_sample
from svm_playground.data.upload import Upload
from svm_playground.model import ranges, reports
from svm_playground.model.advice import Finding
from svm_playground.model.fits.fit import Answers, Failure
from svm_playground.model.fits.outliers import ON_BOUNDARY, Outliers, is_outlier
from svm_playground.model.probe import Probe
from svm_playground.model.reports import Number, RowReport, ScoreReport, ScriptParts
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.model.stock_settings import curved, round_gamma, suited_gamma
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings, Wanted

DECOYS = 1000
NO_BOUNDARY = (
    "There is no boundary: this kernel can only part the points from the origin, and the origin "
    "lies among them, so f is 0 everywhere."
)
SCRIPT = ScriptParts(
    "y = np.zeros(len(table))  # There are no labels.",
    f"""\
# A point within the solver's tolerance of the boundary counts as an inlier.
is_outlier = model.decision_function(X) < -{ON_BOUNDARY}""",
    'print("{Side} outliers:", f"{{is_outlier[{rows}].mean():.1%}}")',
)


class FindOutliers(Task[Outliers]):
    name, stored_name, estimators = OUTLIERS, "outliers", (OneClassSVM, OneClassSVM)
    purpose = "draws a boundary round the usual points, and leaves outliers outside."
    has_label, score_name, mistakes_title = False, "outliers", "Outliers"
    weight_symbol, script = "α", SCRIPT
    metric = "outliers"
    tuning_scores: ClassVar = {
        "balanced": Score(
            "Balanced accuracy against noise",
            note="Outliers have no labels. The score is how well a model tells held-out rows from "
            f"{DECOYS:,} uniform random points in the data's box. Real outliers may differ.",
        )
    }
    loss = Score("Mean change in f", is_share=False)

    def datasets(self) -> list[str]:
        """Any real table can be searched, with its label left out."""
        return [*super().datasets(), *SAMPLES]

    def sample_data(self, name: str) -> Dataset:
        return load_sample(name).unlabelled()

    def table_data(self, table: Upload) -> Dataset:
        return without_label(table.columns, table.rows, table.notes)

    def suits(self, table: Upload) -> bool:
        return True

    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        return ("nu",)

    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        return ()

    def mild_settings(self, split: Split, model: ModelSettings) -> Wanted:
        return (
            super().mild_settings(split, model)
            if model.kernel_record.is_local
            else curved(split, model)
        )

    def _result(
        self, split: Split, model: ModelSettings, fitted: Any, seconds: float
    ) -> Outliers | Failure:
        fit = Outliers.of(split, model, fitted, seconds)
        if fit.is_flat:
            return Failure(split, model, NO_BOUNDARY, wanted=curved(split, model))
        return fit

    def answers(self, decisions: Floats, classes: int) -> Answers:
        return is_outlier(decisions)

    def answers_of(self, estimator: Any, Z: Floats) -> Answers:
        return is_outlier(estimator.decision_function(Z))

    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        return reports.named(("inlier", "outlier"), answers)

    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        return f"{answers[rows].mean():.1%}" if rows.any() else reports.NO_TEST

    def estimate(self, actual: Answers, predicted: Answers, draws: ranges.Draws) -> ranges.Estimate:
        return ranges.share_of(predicted.mean(axis=0), draws)

    def losses(self, fit: Outliers, rows: Ints, f: Floats) -> Floats:
        """With no labels, the best that can be asked is how far f moves."""
        return np.abs(f[0] - fit.f[rows])

    def decoys(self, split: Split, seed: int) -> Floats:
        """Stand-ins for outliers: uniform in the training rows' box, as the model sees them."""
        X, rng = split.preparation.filled(split.data.X[split.train]), np.random.default_rng(seed)
        points = rng.uniform(X.min(axis=0), X.max(axis=0), (DECOYS, X.shape[1]))
        for column, seen in enumerate(split.preparation.seen):
            if seen:
                points[:, column] = rng.choice(seen, DECOYS)
        return split.preparation.apply(points)

    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        kept, caught = 1 - answers[:, rows].mean(axis=1), answers[:, -DECOYS:].mean(axis=1)
        return (kept + caught)[:, None] / 2

    def _findings(self, fit: Outliers) -> Iterator[Finding]:
        split, model, new = fit.split, fit.settings, fit.answers[fit.split.is_test]
        has_bumps = model.kernel_record.is_local
        if not (has_bumps or model.is_typed):
            words = "This kernel parts the points from the origin, and cannot surround them."
            yield Finding(words, curved(split, model), "cannot surround")
        # A support vector would be flagged if it were new, so their share foretells new points.
        is_tight = len(fit.support) / len(split.train) > model.nu + 0.15
        if has_bumps and is_tight and (not len(new) or new.mean() > model.nu):
            words = "The boundary hugs the training points, so it flags too many new ones."
            gamma = round_gamma(split, min(suited_gamma(split), model.gamma / 4))
            yield Finding(words, {"gamma": min(gamma, model.gamma)}, "too tight")
        if len(new) and new.mean() >= 0.95:
            yield Finding(f"It flags {new.mean():.0%} of the test points as outliers.")
        if not has_bumps:
            yield Finding("The boundary parts the points from the origin of their feature space.")
        yield Finding(
            "The boundary surrounds the dense part of the data. ν sets how much is left outside."
        )

    def meaning_of(self, fit: Outliers, probe: Probe) -> str:
        sign, side = (">", "inside") if probe.f > 0 else ("≤", "outside")
        return f"f {sign} 0, so this spot is {side} the boundary."

    def score_report(self, fit: Outliers) -> ScoreReport:
        sides = {"Test": fit.answers[fit.split.is_test], "Training": fit.answers[fit.split.train]}
        numbers = [
            Number(
                f"{name} outliers", f"{found.mean():.1%}", note=f"{found.sum():,} of {len(found):,}"
            )
            for name, found in sides.items()
            if len(found)
        ]
        if fit.split.is_test.any():
            numbers[0] = numbers[0]._replace(range=self.test_range(fit))
        caption = (
            f"With no labels there is no accuracy. At most ν = {fit.settings.nu:.0%} of the "
            "training rows are outliers. If far more of the test rows are, the boundary is too "
            "tight."
        )
        return ScoreReport(numbers, caption)

    def mistakes(self, fit: Outliers) -> RowReport:
        findings = reports.row_findings(fit.split, f=fit.f)
        return reports.worst_report("Outliers", findings, -fit.f, fit.answers)

    def support_vectors(self, fit: Outliers) -> RowReport:
        at, alpha = fit.support, np.abs(fit.machines[0].beta)
        findings = reports.row_findings(fit.split, at, f=fit.f[at], alpha=alpha)
        return reports.support_report(fit, findings)

    def aim(self, label: str, classes: Sequence[str]) -> str:
        return "tells outliers from inliers"
