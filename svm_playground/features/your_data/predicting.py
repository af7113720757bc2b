"""Predict a second file, with the present model or a saved one."""

from dataclasses import dataclass

import streamlit as st

from svm_playground.data import wording
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, DataError
from svm_playground.data.upload import Options, Upload, open_upload
from svm_playground.features.your_data import rows
from svm_playground.features.your_data.prediction import Prediction, predict
from svm_playground.model import model_file
from svm_playground.model.fit import Fit
from svm_playground.model.saved_model import Predictor
from svm_playground.ui import text
from svm_playground.ui.visitor import Visitor

MOST_NAMES = 12


@dataclass
class Desk:
    """The files that were opened here. An uploader forgets its own once it is out of sight."""

    table: Upload | None = None
    saved: Predictor | None = None
    saved_name: str = ""
    problem: str = ""  # with the latest file, which has replaced nothing
    serial: int = 0  # New keys empty the uploaders, which must not name a file that is not in use.


def show(visitor: Visitor, result: Fit | None) -> None:
    desk: Desk = st.session_state.setdefault("predicting", Desk())
    table_key, model_key = f"second_file_{desk.serial}", f"model_file_{desk.serial}"
    left, right = st.columns(2)
    left.file_uploader("A table to predict", key=table_key, on_change=_open, args=(desk, table_key))
    right.file_uploader(
        "A saved model, in place of the present one",
        key=model_key,
        on_change=_open,
        args=(desk, model_key),
    )
    if desk.problem:
        st.error(text.literal(desk.problem))
    model = desk.saved
    if model is None and result is not None:
        model = visitor.remember("predictor", result, lambda: Predictor.of(result))
    if model is None:
        st.info("There is no model yet. Train one, or open a saved one.")
        return
    _describe(desk, model)
    if (table := desk.table) is None:
        return
    if len(table.sheets) > 1:
        st.session_state["second_sheet"] = table.reading.sheet
        st.selectbox(
            "Sheet",
            table.sheets,
            key="second_sheet",
            on_change=_turn,
            args=(desk, table),
            width=300,
        )
    try:
        with st.spinner("Predicting", show_time=True):
            key = model, table
            found = visitor.remember("prediction", key, lambda: predict(model, table))
    except DataError as error:
        st.error(text.literal(f"{table.name}: {error}"))
        return
    _results(found, model, table)


def _open(desk: Desk, key: str) -> None:
    if not (file := st.session_state[key]):
        return
    desk.problem, desk.serial = "", desk.serial + 1
    try:
        if key.startswith("model"):
            desk.saved, desk.saved_name = model_file.load(file.getvalue()), file.name
        else:
            desk.table = open_upload(file.name, file.getvalue(), Options())
    except DataError as error:
        desk.problem = f"{file.name} was not opened. {error}"
        if key.startswith("model") and not file.name.lower().endswith(".json"):
            desk.problem += " A table goes into the box “A table to predict”."


def _turn(desk: Desk, table: Upload) -> None:
    options = Options(sheet=st.session_state["second_sheet"])
    try:
        desk.table, desk.problem = open_upload(table.name, table.content, options), ""
    except DataError as error:
        desk.problem = str(error)


def _describe(desk: Desk, model: Predictor) -> None:
    def close() -> None:
        desk.saved, desk.problem = None, ""

    which = (
        f"the saved model {text.literal(desk.saved_name)}" if desk.saved else "the present model"
    )
    aims = {
        CLASSIFY: f"predicts {_names([model.label])} as one of {_names(list(model.classes))}",
        REGRESS: f"predicts {_names([model.label])} as a number",
        OUTLIERS: "tells outliers from inliers",
    }
    with st.container(border=True, gap="xsmall"):
        st.markdown(
            f"**Using {which}:** {text.model(model.settings, model.task)}"
            f"{', balanced classes' if model.settings.balanced else ''}. Trained on "
            f"{model.training_rows:,} rows, with {len(model.vectors):,} support vectors."
        )
        st.caption(
            f"It {aims[model.task]}.  \n"
            f"It needs the columns {_names([feature.name for feature in model.features])}."
        )
        if not model.converged:
            st.warning("**Not converged.** This model's training ended before the optimum.")
        if desk.saved:
            st.button("Close the saved model", on_click=close)


def _results(found: Prediction, model: Predictor, table: Upload) -> None:
    counts = sorted(zip(found.counts.tolist(), model.answers, strict=True), key=lambda c: -c[0])
    given = [f"{count:,} “{text.literal(name)}”" for count, name in counts if count]
    shares = wording.listed(given, shown=MOST_NAMES) or wording.count(len(table), "row")
    st.markdown(f"**Predicted for {text.literal(table.name)}:** {shares}.")
    if errors := found.errors:
        r2 = "" if errors.r2 is None else f", R² {text.number(errors.r2)}"
        st.markdown(
            f"**Mean absolute error {text.number(errors.mean)}**{r2}, on those with a label."
        )
    elif confusion := found.confusion:
        scored = confusion.sizes.sum()
        others = (
            f" The other {len(table) - scored:,} have no label, or one that is new to the model."
        )
        st.markdown(
            f"**Accuracy {confusion.accuracy:.1%}**, balanced {confusion.balanced_accuracy:.1%}, "
            f"on {scored:,} rows." + (others if scored < len(table) else "")
        )
    elif model.classes and model.label in table.column_names:
        st.caption(f"No accuracy: {_names([model.label])} holds none of the model's classes.")
    if notes := (*table.file_notes, *found.notes):
        st.caption("  \n".join(map(text.literal, notes)))
    rows.show(found.listing, "new_predictions.csv")


def _names(names: list[str]) -> str:
    return wording.listed([f"“{text.literal(name)}”" for name in names], shown=MOST_NAMES)
