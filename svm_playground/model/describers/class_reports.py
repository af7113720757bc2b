"""A classifier's scores, its mistakes and its support vectors."""

import numpy as np
import pandas as pd

from svm_core.arrays import Floats, Ints
from svm_core.pauses import paced
from svm_playground.data.dataset import named
from svm_playground.data.wording import count, number, quoted
from svm_playground.model import ranges
from svm_playground.model.describers import reports
from svm_playground.model.describers.reports import Number, RowReport, ScoreReport, Sentence
from svm_playground.model.fits.classification import Classification
from svm_playground.model.ranges import Estimate
from svm_playground.model.scores import balanced_accuracy, share_among

PLACES = ("on the margin", "inside the margin", "wrong side")
MEANINGS = {
    "Precision": "Of the rows predicted as this class, the share that are.",
    "Recall": "Of this class's rows, the share that the model finds.",
    "F1": "The harmonic mean of precision and recall.",
    "Baseline F1": "F1 when always answering the commonest class.",
}


def margin_width(result: Classification, machine: int | None) -> Number:
    shown = result.machines if machine is None else [result.machines[machine]]
    widths = [m.margin_width for m in shown if m.margin_width is not None]
    space = "" if result.machines[0].is_linear else " in feature space"
    return Number(
        ("Margin width" if len(shown) == 1 else "Least margin width") + space,
        number(min(widths)) if widths else "–",
        "2 / ‖w‖, in the kernel's feature space. For the linear kernel that is the "
        "distance between the dashed lines, in the units that the model trains on.",
        is_detail=bool(space),
    )


def scores(result: Classification) -> ScoreReport:
    found, classes = result.scores, result.split.data.classes
    model, rows = found.model, found.model.sizes.sum()
    caption = (
        f"The baseline always answers {quoted(classes[found.majority])}, the commonest class in "
        "training."
    )
    warning = ""
    if found.held_out:
        caption = f"{reports.scored_on(result.split)} {caption}"
    else:
        warning = (
            f"There is no test set, so the {rows:,} training rows are scored instead. That "
            "flatters the model. Raise the test share to see how it does on new rows."
        )
    if len(classes) == 2 and not found.roc:
        caption += " There is no ROC curve, because only one class has test rows."
    cells = [_class_scores(result, label) for label in range(len(classes))]
    table = pd.DataFrame(cells, columns=list(MEANINGS))
    table = pd.DataFrame({"Class": classes, "Rows": model.sizes}).join(table)
    absent = int((model.sizes == 0).sum())
    note = f"Classes with no test rows, which balanced accuracy leaves out: {absent}."
    return ScoreReport(_headline(result), caption, warning, table, MEANINGS, note if absent else "")


def _class_scores(result: Classification, label: int) -> list[str]:
    split, floor = result.split, result.scores.baseline.f1[label]
    own, claimed = (values[split.scored] == label for values in (split.data.y, result.predicted))
    precision, recall, jaccard = (
        share_among(rows, own & claimed, split.draws) for rows in (claimed, own, own | claimed)
    )
    shares = precision, recall, ranges.f1(jaccard)
    texts = [str(share) if result.scores.held_out else share.text for share in shares]
    return [*texts, "–" if np.isnan(floor) else f"{floor:.1%}"]


def _headline(result: Classification) -> list[Number]:
    found, split = result.scores, result.split
    baseline, is_right = found.baseline, ~result.wrong[split.scored]

    def beside(label: str, score: Estimate, floor: float, meaning: str, span: str = "") -> Number:
        span = (span or score.plausibly) if found.held_out else ""
        note = f"Baseline {score._replace(value=floor).text}"
        return Number(label, score.text, meaning, note, score.value <= floor, span)

    numbers = [
        beside(
            "Test accuracy" if found.held_out else "Training accuracy",
            ranges.share_of(is_right, split.draws),
            baseline.accuracy,
            "The share of rows classified correctly.",
            ranges.counted(is_right, split.draws),
        ),
        beside(
            "Balanced accuracy",
            balanced_accuracy(split.data.y[split.scored], is_right, split.draws),
            baseline.balanced_accuracy,
            "The mean of the classes' recalls, so a rare class counts as much as a common one.",
        ),
    ]
    numbers = numbers[::-1] if result.settings.balanced else numbers  # The lead score is first.
    if found.roc:
        meaning = "The area under the ROC curve: how often f ranks a row of each class correctly."
        numbers.append(beside("AUC", found.roc.area, 0.5, meaning))
    return numbers


def mistakes(result: Classification) -> RowReport:
    """Test rows come first."""
    split, data, points = result.split, result.split.data, result.wrong.nonzero()[0]
    margin = np.full(len(data), np.inf)
    for machine in paced(range(len(result.pairs))):
        at = points[result.members(machine)[points]]
        margin[at] = np.minimum(margin[at], _margins(result, machine, at, result.threshold))
    points = points[np.lexsort((margin[points], ~split.is_test[points]))]
    columns = {
        "actual": named(data.classes, data.y[points]),
        "predicted": named(data.classes, result.predicted[points]),
        "y f": margin[points],
    }
    sets = {"test": result.wrong[split.is_test], "training": result.wrong[split.train]}
    shares = [
        f"{w.sum():,} of {count(len(w), f'{name} row')}" for name, w in sets.items() if len(w)
    ]
    return RowReport(
        Sentence("Misclassified:", f"{' and '.join(shares)}."),
        reports.row_findings(split, points, **columns),
        "misclassified.csv",
        "The worst come first in each set. The column y f is the decision value, with a minus on "
        "the wrong side of the boundary. A row that is far off may have a wrong label."
        + (" Here f is measured from the threshold." if result.threshold else ""),
    )


def support_vectors(result: Classification) -> RowReport:
    """With several classes, each row is described in its closest contest that it supports."""
    split, data = result.split, result.split.data
    alpha, margin = np.zeros(len(data)), np.full(len(data), np.inf)
    is_bounded, rival = np.zeros((2, len(data)), dtype=np.intp)
    for k, (machine, pair) in enumerate(zip(paced(result.machines), result.pairs, strict=True)):
        own = split.train[machine.rows]
        here = _margins(result, k, own)
        closer = here < margin[own]
        at = own[closer]
        alpha[at], margin[at] = np.abs(machine.beta[closer]), here[closer]
        is_bounded[at] = np.isin(machine.rows[closer], machine.bounded)
        rival[at] = np.where(data.y[at] == pair[1], *pair) % len(result.names)
    place = is_bounded * np.where(margin < 0, 2, 1)
    points = np.sort(result.support)
    findings = {
        "row": data.rows[points],
        "actual": named(data.classes, data.y[points]),
        **({"against": named(result.names, rival[points])} if len(result.pairs) > 1 else {}),
        "place": named(PLACES, place[points]),
        "alpha": alpha[points],
        "y f": margin[points],
    }
    note = " y f is 1 on the margin and 0 on the boundary."
    if len(result.pairs) > 1:
        note += " Each is shown in its closest contest with another class."
    return reports.support_report(result, pd.DataFrame(findings), note)


def _margins(result: Classification, machine: int, points: Ints, level: float = 0) -> Floats:
    """Return y f, for points of this machine's two classes."""
    f = result.machines[machine].decision(result.split.Z[points]) - level
    return np.where(result.split.data.y[points] == result.pairs[machine][1], f, -f)
