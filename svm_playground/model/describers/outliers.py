"""A search for outliers in words."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from svm_core.arrays import Bools
from svm_playground.data.dataset import OUTLIERS
from svm_playground.model.advice.safe_settings import curved
from svm_playground.model.describers import reports
from svm_playground.model.describers.describer import Describer
from svm_playground.model.describers.reports import Number, RowReport, ScoreReport, ScriptParts
from svm_playground.model.fits.fit import Answers, Failure
from svm_playground.model.fits.outliers import ON_BOUNDARY, Outliers
from svm_playground.model.probe import Probe
from svm_playground.model.scorers.outliers import DECOYS
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.model.tasks import TASKS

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


class OutlierDescriber(Describer[Outliers]):
    task = TASKS[OUTLIERS]
    purpose = "draws a boundary round the usual points, and leaves outliers outside."
    label_title, score_name, mistakes_title = "Label, left out", "outliers", "Outliers"
    on_best_score, weight_symbol, script = "", "α", SCRIPT
    tuning_scores: ClassVar = {
        "balanced": Score(
            "Balanced accuracy against noise",
            note="Outliers have no labels. The score is how well a model tells held-out rows from "
            f"{DECOYS:,} uniform random points in the data's box. Real outliers may differ.",
        )
    }
    loss = Score("Mean change in f", is_share=False)

    def as_failure(self, fit: Outliers) -> Failure | None:
        if not fit.is_flat:
            return None
        return Failure(fit.split, fit.settings, NO_BOUNDARY, wanted=curved(fit.split, fit.settings))

    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        return f"{answers[rows].mean():.1%}" if rows.any() else reports.NO_TEST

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
