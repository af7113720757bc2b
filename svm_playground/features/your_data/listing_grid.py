"""Tables of results on the page, and their downloads."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from svm_playground.data.reading.column import Role
from svm_playground.features.your_data.listings import Listing, unused
from svm_playground.ui import downloads

MOST_ROWS, MOST_COLUMNS = 1000, 50  # on the page; a download has them all


def show(listing: Listing, file_name: str) -> None:
    table = listing.table(MOST_ROWS, MOST_COLUMNS)
    ours = listing.findings.dtypes.set_axis(table.columns[: listing.findings.shape[1]])
    formats = {
        name: st.column_config.NumberColumn(format="%.4g" if name == "alpha" else "%.3f")
        for name in ours.index[ours == "float64"]
    }
    row = {table.columns[0]: st.column_config.NumberColumn(pinned=True)}
    with st.container(horizontal=True, vertical_alignment="center"):
        downloads.button("Download as CSV", listing.csv, file_name, icon=":material/download:")
        if len(table) < len(listing):
            st.caption(
                f"The first {len(table):,} rows are shown. The file has all {len(listing):,}."
            )
        if sum(column.role != Role.PIXEL for column in listing.source.columns) > MOST_COLUMNS:
            st.caption(f"The table's first {MOST_COLUMNS} columns are shown. The file has all.")
    grid(table, formats | row, listing.images(MOST_ROWS))


def grid(table: pd.DataFrame, columns: dict[str, Any], images: Sequence[str] = ()) -> None:
    """With `images`, each row has its own in the second column."""
    if images:
        name = unused("image", table.columns)
        table.insert(1, name, list(images))
        columns = columns | {name: st.column_config.ImageColumn(width=64)}
    height = 52 if images else None
    st.dataframe(table, hide_index=True, column_config=columns, placeholder="–", row_height=height)
