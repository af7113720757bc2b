"""Predict a second file, with the present model or a saved one."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.dataset import DataError, columns_of
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import (
    columns_tab,
    final_model,
    listing_grid,
    one_case,
    other_tables,
)
from svm_playground.features.your_data.file_prediction import Prediction, predict
from svm_playground.features.your_data.known_rows import Known, known_rows
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.fits.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.tasks import TASKS
from svm_playground.ui import choices, session, text, uploading
from svm_playground.workspace.actions import (
    ClosePredict,
    OpenSavedModel,
    OpenSecondTable,
    ReadSecondAgain,
)
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.predict_state import PredictState
from svm_playground.workspace.workspace import Workspace

MOST_NAMES = 12
KNOWN_ROWS = Slot[Known]()
PREDICTION = Slot[Prediction]()


def show(workspace: Workspace, fit: Fit | None) -> None:
    files, remember = workspace.predict, workspace.cache.remember
    top, boxes = st.container(), st.container()
    left, right = boxes.columns(2)
    with left:
        choices.file_box("A table to predict, or to test on", "second_file", OpenSecondTable)
    with right:
        label = "A saved model, in place of the present one"
        choices.file_box(label, "model_file", OpenSavedModel, takes_several=False)
    if files.problem:
        uploading.dismissible(text.literal(files.problem), "predict", ClosePredict("problem"))
    model, table = files.model, files.table
    if model is None and fit is not None:
        fit, model = final_model.choose(workspace, fit)
    if model is None:
        st.info("There is no model yet. Train one, or open a saved one.")
    elif files.model or table:
        _describe(files, model)
    if table is None:
        if model is not None:
            with top:
                one_case.show(model, None if files.model else fit)
        return
    _table_controls(table)
    if model is None:
        return
    try:
        known = remember(
            KNOWN_ROWS, (model, table), lambda: known_rows(workspace, model, fit, table)
        )
        found = remember(PREDICTION, (model, table), lambda: predict(model, table, known))
    except DataError as error:
        st.error(text.literal(f"{table.name}: {error}"))
    else:
        _results(workspace, found, table, known.words)


def _describe(files: PredictState, model: SavedModel) -> None:
    which = (
        f"the saved model {text.literal(files.model_name)}" if files.model else "the present model"
    )
    names = columns_of(model.features)
    columns = wording.listed([*map(wording.quoted, names)], shown=MOST_NAMES)
    with st.container(border=True, gap="xsmall"):
        st.markdown(
            f"**Using {which}:** {DESCRIBERS[model.task.name].describe(model.settings)}"
            f"{', balanced classes' if model.settings.balanced else ''}. Trained on "
            f"{model.training_rows:,} rows, "
            f"with {wording.count(model.vectors.shape[0], 'support vector')}."
        )
        aim = DESCRIBERS[model.task.name].aim(model.label, model.classes)
        needs = f"It needs the column{'s' if len(names) > 1 else ''} {columns}."
        lines = [f"It {aim}.", *_on_f(model), needs]
        st.caption("  \n".join(map(text.literal, lines)))
        if files.model:
            if not model.converged:
                st.warning("**Not converged.** This model's training ended before the optimum.")
            st.button("Close the saved model", **session.on_click(ClosePredict("model")))


def _on_f(model: SavedModel) -> list[str]:
    if len(model.classes) != 2:
        return []
    second, level = wording.quoted(model.classes[1]), wording.level(model.threshold)
    return [f"It answers {second} where its decision value f is above {level}."]


def _table_controls(table: Upload) -> None:
    with st.container(
        key="second_table", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        size = wording.count(len(table), "row")
        st.markdown(f"**{text.literal(table.name)}** has {size}.", width="content")
        close = session.on_click(ClosePredict("table"))
        st.button("Close it", key="close_second_file", type="tertiary", **close)
    with st.expander("How it was read", type="compact", key="second_reading"):
        columns_tab.options(table, "second", ReadSecondAgain)
    lost = [one.warning for one in table.left_out_warnings if "keep_rows" in one.options]
    columns_tab.warnings(table, lost, ReadSecondAgain)


def _results(workspace: Workspace, found: Prediction, table: Upload, on_known: str) -> None:
    given = [
        f"{text.literal(wording.quoted(name))} for {wording.count(rows, 'row')}"
        for name, rows in found.counts.items()
    ]
    shares = wording.listed(given, shown=MOST_NAMES) or wording.count(len(table), "row")
    st.markdown(f"**Predicted:** {shares}.")
    if found.warning:
        st.warning(text.literal(found.warning), icon=":material/warning:")
    first = None if workspace.predict.model else workspace.state.table
    if found.score:
        st.markdown(text.markdown(found.score))
    if on_known:
        st.markdown(text.literal(on_known))
    if first:
        has_labels = found.score or not TASKS[workspace.settings.data.task].label_column(first)
        other_tables.offer_second(first, table, can_score=bool(has_labels))
    if notes := (*table.file_notes, *found.notes):
        st.caption("  \n".join(map(text.literal, notes)))
    listing_grid.show(found.listing, "new_predictions.csv")
