"""The tab Download. Files are built when they are asked for."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import (
    cross_validation,
    final_model,
    score_cautions,
    scores_tab,
    steps_taken,
    table_picture,
)
from svm_playground.features.your_data.file_prediction import all_rows
from svm_playground.features.your_data.handover.report import Report
from svm_playground.features.your_data.handover.script import package, script
from svm_playground.features.your_data.matters.tab import has_importance, measured
from svm_playground.model import model_file
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit
from svm_playground.ui import data_source, downloads, plane_warning, readouts
from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, tested: Fit, table: Upload) -> None:
    with st.container(gap="xsmall"):
        final = final_model.choose(workspace, tested)
    rows = workspace.preparer.all_rows(workspace.state.asked.data, table)
    report, predictions, model, code = st.columns(4)
    with predictions:
        listing = partial(all_rows, final.saved, final.fit.split, rows)
        _button("Predictions (CSV)", lambda: listing().csv(), "predictions.csv")
        extra = ", its probability" if final.saved.calibration else ""
        st.caption(f"For each of the {len(rows):,} rows, the answer{extra} and whether it trained.")
    with model:
        _button("Model (JSON)", lambda: model_file.save(final.saved), "model.json")
        words = ", and **every word of the training texts**" * final.saved.preparation.has_words
        st.caption(
            "Opens again under Predict, or with `svm_playground.load_model`. It holds the "
            f"support vectors, which are rows of your data{words}."
        )
    with code:
        _button("Script and table (ZIP)", lambda: package(final.fit), "train_svm.zip")
        st.caption(
            "A Python script that trains this model again, beside the cleaned table. "
            "It needs only pandas and scikit-learn."
        )
    st.expander("Read the script").code(script(final.fit), language="python")
    with report:  # Last, since it takes longest.
        _report(workspace, tested, table, is_refitted=final.fit.split is not tested.split)


def _report(workspace: Workspace, fit: Fit, table: Upload, is_refitted: bool) -> None:
    button, held, importance, cautions = st.empty(), None, None, ""
    data = fit.split.data
    holds = [
        "What was read, the picture, the scores and what matters. It opens offline, and prints.",
        "It shows some of your images." * bool(data.pixels),
        "It quotes words from your data." * bool(data.text_columns),
    ]
    st.caption(" ".join(filter(None, holds)))
    if fit.status is Status.OPTIMAL:
        if cross_validation.is_worth_showing(fit):
            held = cross_validation.cross_validated(workspace, fit, "Add cross-validation")
        if has_importance(fit.split.data):
            importance = measured(workspace, fit, "Add what matters")
        found = (
            score_cautions.without_giveaways(workspace, fit),
            score_cautions.at_random(workspace, fit),
        )
        cautions = " ".join(filter(None, found))
    view = data_source.unedited(workspace)[1]
    picture, note = table_picture.figure_of(workspace, fit, view)
    note = " ".join(
        [note, *map(str, plane_warning.sentences(workspace, fit, view)), *readouts.notes(fit.split)]
    )
    numbers = scores_tab.numbers(fit, describer_of(fit.split.data).score_report(fit), held)
    steps = steps_taken.for_report(workspace, fit)
    found_out = numbers, cautions, importance, is_refitted
    report = Report(table, workspace.state.asked, fit, picture, note, steps, *found_out)
    with button:
        _button("Report (HTML)", report.html, "svm_report.html")


def _button(label: str, build: Callable[[], str | bytes], file_name: str) -> None:
    downloads.button(label, build, file_name, icon=":material/download:", width="stretch")
