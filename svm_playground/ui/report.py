"""How good a model is, and the rows behind that: its mistakes and its support vectors."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.analysis import listings
from svm_playground.analysis.listings import Listing
from svm_playground.analysis.outcomes import Classification, Fit, Outliers, Regression
from svm_playground.analysis.scores import Scores, score
from svm_playground.analysis.verdict import UNCONVERGED
from svm_playground.data.upload import Upload
from svm_playground.figures.scores import confusion_matrix, roc_curve
from svm_playground.ui import canvas, rows, state, task_report, text

SIDE_BY_SIDE = 7  # With more classes, the confusion matrix takes the full width.


def scores(fit: Fit) -> None:
    warn_if_unconverged(fit)
    if isinstance(fit, Regression):
        task_report.regression(fit)
    elif isinstance(fit, Outliers):
        task_report.outliers(fit)
    elif isinstance(fit, Classification):
        _class_scores(fit)


def _class_scores(result: Classification) -> None:
    found = state.visitor().remember("scores", result, lambda: score(result))
    classes, count = result.split.data.classes, found.model.sizes.sum()
    if not found.held_out:
        st.warning(
            f"There is no test set, so the {count:,} training rows are scored instead. That "
            "flatters the model. Raise the test share to see how it does on new rows."
        )
    _headline(found)
    st.caption(
        (f"On {count:,} test rows, which training never saw. " if found.held_out else "")
        + f"The baseline always answers “{text.literal(classes[found.majority])}”, the commonest "
        "class in training."
    )
    is_small = len(classes) <= SIDE_BY_SIDE
    left, right = st.columns(2) if is_small else (st.container(), st.container())
    with left:
        _matrix(found, classes)
    if found.roc:
        with right:
            st.markdown(f"**ROC curve**, with “{text.literal(classes[1])}” as positive")
            summary = f"ROC curve with an area of {found.roc.area:.3f}."
            canvas.show("roc", roc_curve(found.roc), summary, "280px")
    elif len(classes) == 2:
        st.caption("There is no ROC curve, because only one class has test rows.")
    with st.container() if found.roc else right:
        _by_class(found, classes)


def mistakes(result: Fit, upload: Upload | None) -> None:
    warn_if_unconverged(result)
    if not isinstance(result, Classification):
        listing = _listed(listings.mistakes, result, upload)
        what = "Outside the tube" if isinstance(result, Regression) else "Outliers"
        st.markdown(
            f"**{what}:** {len(listing):,} of {len(result.split.data):,} rows, worst first."
        )
        rows.show(listing, "worst_rows.csv")
        return
    wrong, is_test = result.wrong, result.split.is_test
    sets = {"test": wrong[is_test], "training": wrong[~is_test]}
    shares = [f"{w.sum():,} of {len(w):,} {name} rows" for name, w in sets.items() if len(w)]
    st.markdown(f"**Misclassified:** {' and '.join(shares)}.")
    if not wrong.any():
        return
    listing = _listed(listings.mistakes, result, upload)
    st.caption(
        "The worst come first in each set: the further y f is below 0, the deeper a row lies on "
        "the wrong side. A row that is far off may have a wrong label."
    )
    rows.show(listing, "misclassified.csv")


def support_vectors(result: Fit, upload: Upload | None) -> None:
    warn_if_unconverged(result)
    listing = _listed(listings.support_vectors, result, upload)
    st.markdown(
        f"**Support vectors:** {len(listing):,} of {len(result.split.train):,} training rows."
    )
    contest = " Each is shown in its closest contest with another class."
    st.caption(
        "These rows alone shape the model, each with its weight alpha."
        + " y f is 1 on the margin and 0 on the boundary." * isinstance(result, Classification)
        + contest * (len(result.machines) > 1)
    )
    rows.show(listing, "support_vectors.csv")


def warn_if_unconverged(result: Fit) -> None:
    if result.status is not Status.OPTIMAL:
        st.warning(f"**Not converged.** {UNCONVERGED[result.status]}")


def _listed(find: Callable[[Fit, None], Listing], result: Fit, upload: Upload | None) -> Listing:
    """Remembered without the upload, so that a file which has been replaced is freed."""
    listing = state.visitor().remember(find.__name__, result, lambda: find(result, None))
    return listing if upload is None else replace(listing, source=upload)


def _headline(found: Scores) -> None:
    model, baseline = found.model, found.baseline
    title = "Test accuracy" if found.held_out else "Training accuracy"
    numbers = [
        (
            title,
            model.accuracy,
            baseline.accuracy,
            ".1%",
            "The share of rows classified correctly.",
        ),
        (
            "Balanced accuracy",
            model.balanced_accuracy,
            baseline.balanced_accuracy,
            ".1%",
            "The mean of the classes' recalls, so a rare class counts as much as a common one.",
        ),
    ]
    if found.roc:
        meaning = "The area under the ROC curve: how often f ranks a row of each class correctly."
        numbers.append(("AUC", found.roc.area, 0.5, ".3f", meaning))
    with st.container(horizontal=True):
        for label, value, floor, form, meaning in numbers:
            st.metric(
                label,
                f"{value:{form}}",
                f"Baseline {floor:{form}}",
                delta_color="off" if value > floor else "red",
                delta_arrow="off",
                help=meaning,
                width=160,
            )


def _matrix(found: Scores, classes: tuple[str, ...]) -> None:
    counts, height = found.model.counts, max(280, min(130 + 30 * len(classes), 780))
    summary = f"Confusion matrix: {counts.trace():,} of {counts.sum():,} rows are correct."
    st.markdown("**Confusion matrix**")
    canvas.show("confusion", confusion_matrix(found.model, classes), summary, f"{height}px")


def _by_class(found: Scores, classes: tuple[str, ...]) -> None:
    model = found.model
    shares = {
        "Precision": (model.precision, "Of the rows predicted as this class, the share that are."),
        "Recall": (model.recall, "Of this class's rows, the share that the model finds."),
        "F1": (model.f1, "The harmonic mean of precision and recall."),
        "Baseline F1": (found.baseline.f1, "F1 when always answering the commonest class."),
    }
    columns = {name: 100 * values for name, (values, _) in shares.items()}
    st.markdown("**Class by class**")
    rows.grid(
        pd.DataFrame({"Class": classes, "Rows": model.sizes} | columns),
        {
            name: st.column_config.NumberColumn(format="%.1f%%", help=meaning)
            for name, (_, meaning) in shares.items()
        },
    )
    if (absent := int((model.sizes == 0).sum())) > 0:
        st.caption(f"Classes with no test rows, which balanced accuracy leaves out: {absent}.")
