"""How good a model is: a classifier here, and the other tasks in `task_report`."""

import pandas as pd
import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.features.your_data import rows
from svm_playground.model.diagnosis import UNCONVERGED
from svm_playground.model.fit import Classification, Fit, Outliers, Regression
from svm_playground.model.scores import Scores, score
from svm_playground.picture.score_charts import confusion_matrix, roc_curve
from svm_playground.ui import canvas, state, task_report, text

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


def warn_if_unconverged(result: Fit) -> None:
    if result.status is not Status.OPTIMAL:
        st.warning(f"**Not converged.** {UNCONVERGED[result.status]}")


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
