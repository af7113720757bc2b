"""The scores of a regression, and of a search for outliers."""

import streamlit as st

from svm_playground.model.fit import Outliers, Regression
from svm_playground.model.scores import regression_errors
from svm_playground.picture.score_charts import f_histogram, predicted_against_actual
from svm_playground.ui import canvas, text

ERRORS = ("R²", "Mean absolute error", "Root mean square error")


def regression(fit: Regression) -> None:
    is_test = fit.split.is_test
    scored = is_test if is_test.any() else ~is_test
    model, baseline = regression_errors(fit, scored)
    if not is_test.any():
        st.warning(
            "There is no test set, so the training rows are scored. That flatters the model."
        )
    with st.container(horizontal=True):
        for label, value, floor in zip(ERRORS, model, baseline, strict=True):
            shown, least = ("–" if v is None else text.number(v) for v in (value, floor))
            st.metric(label, shown, f"Baseline {least}", "off", delta_arrow="off", width=190)
    st.caption(
        f"On {scored.sum():,} {'test' if is_test.any() else 'training'} rows. The baseline always "
        "answers the mean of the training rows. Errors are in the label's own units."
    )
    summary = f"Predicted against actual values for {scored.sum():,} rows."
    canvas.show("residuals", predicted_against_actual(fit, scored), summary, "340px")


def outliers(fit: Outliers) -> None:
    is_test = fit.split.is_test
    with st.container(horizontal=True):
        for name, rows in (("Test", is_test), ("Training", ~is_test)):
            if rows.any():
                flagged = fit.flagged[rows]
                count = f"{flagged.sum():,} of {len(flagged):,}"
                share = f"{flagged.mean():.1%}"
                st.metric(f"{name} outliers", share, count, "off", delta_arrow="off", width=190)
    st.caption(
        f"With no labels there is no accuracy. At most ν = {fit.settings.nu:.0%} of the training "
        "rows are outliers. If far more of the test rows are, the boundary is too tight: lower γ."
    )
    summary = f"The values of f. {fit.flagged.sum():,} rows lie below zero."
    canvas.show("f_values", f_histogram(fit), summary, "340px")
