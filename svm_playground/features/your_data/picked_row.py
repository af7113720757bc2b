"""One row of the table, beside the training rows that pull its f most."""

import numpy as np
import pandas as pd
import streamlit as st

from svm_playground.data import wording
from svm_playground.data.upload import Upload
from svm_playground.features.your_data import row_images
from svm_playground.model.fits.fit import Fit
from svm_playground.model.probe import probe_at_row
from svm_playground.model.tasks import task_of
from svm_playground.ui import session, text
from svm_playground.workspace.workspace import PICKED_ROW, Workspace

KEY = "picked_row"
MOST_COLUMNS, LONGEST_TEXT = 200, 200


def position(workspace: Workspace, fit: Fit) -> int | None:
    """Return the picked row's position among the model's points, if it is one of them."""
    at = np.flatnonzero(fit.split.data.rows == workspace.choices[PICKED_ROW])
    return int(at[0]) if len(at) else None


def show(workspace: Workspace, fit: Fit, table: Upload, point: int) -> None:
    data = fit.split.data
    found = probe_at_row(fit, point, fit.shown_machine(workspace.settings.display.pair))
    answer = task_of(data).spell(fit.predicted[[point]], data.classes)[0]
    answer = wording.quoted(answer) if isinstance(answer, str) else wording.number(answer, 4)
    side = "a test row" if fit.split.is_test[point] else "a training row"
    with st.container(key=KEY, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(
                f"**Row {data.rows[point]}** is {side}. The model says {text.literal(answer)}."
            )
            st.button("Close", type="tertiary", **session.on_click(PICKED_ROW.reset()))
        rows = data.rows[[point, *found.points]]
        cells = table.cells(table.rows.searchsorted(rows), MOST_COLUMNS)
        names = sorted(cells.columns, key=lambda name: name != data.label)
        pulls = ["", *(f"{term:+.3g}".replace("-", "−") for term in found.terms)]
        if data.pixels:
            st.html(row_images.of_points(fit, np.r_[point, found.points], ["This row", *pulls[1:]]))
        shown = pd.DataFrame([pulls, *cells[names].T.to_numpy()], ["Pull", *names])
        shown.columns = [
            f"Row {rows[0]}",
            *("itself" if row == rows[0] else str(row) for row in rows[1:]),
        ]
        if data.text_columns:  # A grid's cells would cut them short.
            for k, pull in zip([point, *found.points], pulls, strict=True):
                words = wording.shortened(data.texts[data.X[k, data.text_columns[0]]], LONGEST_TEXT)
                title = f"{pull}, row {data.rows[k]}" if pull else "This row"
                st.markdown(f"**{title}:** {text.literal(' '.join(words.split()))}")
        if len(data.features) > len(data.pixels) + len(data.text_columns[:1]):
            st.dataframe(shown, height=min(38 + 28 * len(shown), 320), row_height=28)
        st.caption("With it stand the training rows that pull it most, upwards or downwards.")
