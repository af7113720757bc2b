"""A regression in words."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import pandas as pd

from svm_core.arrays import Bools, Floats
from svm_playground.data.dataset import REGRESS, Question
from svm_playground.data.matching import column_named
from svm_playground.data.upload import Upload
from svm_playground.data.wording import DUST, number, quoted, ratio
from svm_playground.model import ranges
from svm_playground.model.describers import reports
from svm_playground.model.describers.describer import Describer
from svm_playground.model.describers.reports import (
    Number,
    RowReport,
    ScoreReport,
    ScriptParts,
    Sentence,
)
from svm_playground.model.fits.fit import Answers
from svm_playground.model.fits.regression import CLOSE, Regression
from svm_playground.model.probe import Probe
from svm_playground.model.ranges import Draws
from svm_playground.model.scores import Errors, Score, explained
from svm_playground.model.split import Split
from svm_playground.model.tasks import TASKS

ERRORS = ("R²", "Mean absolute error", "Root mean square error")
SCRIPT = ScriptParts(
    "y = table[LABEL].to_numpy()",
    "predicted = model.predict(X)",
    'print("{Side} R2:", round(model.score(X[{rows}], y[{rows}]), 3))',
    scaled_target="svm = TransformedTargetRegressor(svm, transformer=StandardScaler())",
)


class RegressionDescriber(Describer[Regression]):
    task = TASKS[REGRESS]
    purpose = "fits the flattest prediction that keeps most points inside a tube."
    score_name, weight_symbol, script = "R²", "α−α∗", SCRIPT
    score_help = " R² is the share of the target's variance that the model explains."
    true_colour = f"the picture is within {CLOSE} standard deviations of the real prediction"
    tuning_scores: ClassVar = {
        "r2": Score("R²", is_share=False),
        "error": Score("Mean absolute error", is_share=False, sign=-1),
    }
    nu_ends = "forgiving", "strict"  # A high ν narrows the tube.
    loss = Score("Rise in mean absolute error", is_share=False)

    def score(self, split: Split, answers: Answers, rows: Bools) -> str:
        r2 = explained(split.data.values[rows], split.level.in_units(answers[rows]))
        return reports.NO_TEST if not rows.any() else ratio(r2)

    def numbers(self, fit: Regression, machine: int | None) -> list[Number]:
        # Where the target is standardised, the slider and the picture measure the tube differently.
        scaled = f"ε = {number(fit.model.epsilon_, beside=1)} standard deviations"
        note = scaled if fit.split.standardised else ""
        width = f"± {number(fit.epsilon, beside=fit.spread)}"
        if fit.split.level.log_floor:
            width = f"× or ÷ {number(10**fit.epsilon)}"
        tube = Number("Tube", width, "ε, in the target's own units.", note)
        return [*super().numbers(fit, machine), tube]

    def meaning_of(self, fit: Regression, probe: Probe) -> str:
        value = number(float(fit.in_units(np.array(probe.f))), 4, fit.spread)
        return f"In the target's own units, that predicts {value}."

    def score_report(self, fit: Regression) -> ScoreReport:
        split, rows, values = fit.split, fit.split.scored, fit.split.data.values
        mean = np.full(rows.sum(), values[split.train].mean())
        ours, baseline = (
            Errors.of(values[rows], guesses).texts(fit.spread)
            for guesses in (fit.predicted[rows], mean)
        )
        is_tested = split.is_test.any()
        spans = _ranges(values[rows], fit.predicted[rows], split.draws) if is_tested else [""] * 3
        numbers = [
            Number(label, value, note=f"Baseline {floor}", range=span)
            for label, value, floor, span in zip(ERRORS, ours, baseline, spans, strict=True)
        ]
        caption = (
            f"{reports.scored_on(split)} The baseline "
            "always answers the mean of the training rows. Errors are in the label's own units."
        )
        warning = "There is no test set, so the training rows are scored. That flatters the model."
        return ScoreReport(numbers, caption, "" if split.is_test.any() else warning)

    def mistakes(self, fit: Regression) -> RowReport:
        size = np.abs(fit.errors)
        is_outside = np.abs(fit.split.targets - fit.answers) > fit.model.epsilon_ + 1e-3
        return reports.worst_report("Outside the tube", _findings(fit), size, is_outside)

    def support_vectors(self, fit: Regression) -> RowReport:
        findings = _findings(fit).iloc[fit.support].assign(alpha=np.abs(fit.machines[0].beta))
        return reports.support_report(fit, findings)

    def aim(self, label: str, classes: Sequence[str]) -> str:
        return f"predicts {quoted(label)} as a number"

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
        if (column := column_named(table, label)) is None:
            return None
        actual = np.where(is_new, column.values.numbers, np.nan)
        if not (known := ~np.isnan(actual)).any():
            return None
        errors = Errors.of(actual[known], answers[known])
        r2_span, span, _ = _ranges(actual[known], answers[known], draws.among(known))
        r2 = "" if errors.r2 is None else f"R² {ratio(errors.r2)}"
        rest = ", ".join(filter(None, [span, r2, r2_span, "on those with a label."]))
        return Sentence(
            f"Mean absolute error {number(errors.mean, beside=actual[known].std())},", rest
        )

    def disagreement(self, split: Split, ours: Answers, theirs: Answers) -> str:
        return "f and b are standardised like the target." if split.standardised else ""


def _ranges(actual: Floats, predicted: Floats, draws: Draws) -> list[str]:
    """Write the range of each of the `ERRORS`."""
    sizes = np.abs(actual - predicted)
    sizes[sizes < DUST * actual.std()] = 0
    mean, squared = ranges.mean_size(sizes, draws), ranges.mean_size(sizes**2, draws)
    root = ranges.Estimate(squared.value**0.5, squared.low**0.5, squared.high**0.5, "amount")
    return [each.plausibly for each in (ranges.explained(actual, sizes**2, draws), mean, root)]


def _findings(fit: Regression) -> pd.DataFrame:
    values = {"actual": fit.split.data.values, "predicted": fit.predicted, "error": fit.errors}
    return reports.row_findings(fit.split, slice(None), **values)
