"""What a visitor takes away: the predictions, the model and a script."""

from collections.abc import Callable

import streamlit as st

from svm_playground.data.spreadsheet import Convention
from svm_playground.data.upload import Upload
from svm_playground.features.your_data.prediction import all_rows
from svm_playground.features.your_data.script import script
from svm_playground.model import model_file
from svm_playground.model.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.settings import DataSettings
from svm_playground.ui import session, text

KERNEL_COST = 20  # of one kernel value, beside 1 for each column and each class
SLOW = 10**10  # in those units: about half a second


def show(result: Fit, upload: Upload, settings: DataSettings) -> None:
    """`settings` are those that the result was split with. Files are built when asked for."""
    code = script(result, upload, settings)
    rows = len(upload)
    where = (
        "Install this app first, with `pip install .` in its folder. "
        f"Then run it beside your table, saved as “{text.literal(upload.name)}”."
    )
    left, middle, right = st.columns(3)
    with left:
        _predictions(result, upload)
        st.caption(
            f"An answer for each of the {rows:,} rows, marked as training, test or not used."
        )
    with middle:
        _button(
            "Model (JSON)",
            lambda: model_file.save(SavedModel.of(result, Convention.of(upload).decimal)),
            "model.json",
            "application/json",
        )
        st.caption(
            "Opens again under Predict, or with `svm_playground.load_model`. It holds the "
            "support vectors, which are rows of your data."
        )
    with right:
        _button("Script (Python)", lambda: code, "train_svm.py", "text/x-python")
        st.caption(f"Trains this model again, with our SVM in a scikit-learn pipeline. {where}")
    st.expander("Read the script").code(code, language="python")


def _predictions(result: Fit, upload: Upload) -> None:
    """A download cannot show progress or be stopped, so long work is done on the page first."""
    preparer, name, key = session.workspace().preparer, "all rows", (result, upload)
    cost = KERNEL_COST + result.split.Z.shape[1] + len(result.classes)
    if len(upload) * len(result.support) * cost > SLOW:
        slot = st.empty()
        if not (
            preparer.has(name, key) or slot.button("Work out the predictions", width="stretch")
        ):
            return
        preparer.remember(name, key, lambda: all_rows(result, upload))
        slot.empty()
    _button(
        "Predictions (CSV)",
        lambda: preparer.remember(name, key, lambda: all_rows(result, upload)).csv(),
        "predictions.csv",
        "text/csv",
    )


def _button(label: str, build: Callable[[], str | bytes], file_name: str, mime: str) -> None:
    st.download_button(
        label,
        build,
        file_name,
        mime,
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )
