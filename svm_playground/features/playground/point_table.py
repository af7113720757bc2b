"""The picture's points as a table, for keyboards and for pasting."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from svm_playground.data.dataset import CLASSIFY, REGRESS, DataError
from svm_playground.data.spreadsheet import to_csv
from svm_playground.features.playground.main_picture import Board
from svm_playground.features.playground.pasted_points import read_points, read_values
from svm_playground.ui import state, text
from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.drawing import FURTHEST, MOST_POINTS, Drawing, Point, class_choices


@dataclass
class Sheet:
    """The editor reports all its changes against the table that it was first given."""

    table: pd.DataFrame
    start: Drawing
    serial: int
    latest: tuple[object, ...]  # what the picture must be for this sheet to be up to date


def show(visitor: Visitor, board: Board) -> None:
    panel = st.expander(
        "Points as a table", key="table_open", on_change=state.drop_echoes, type="compact"
    )
    if not panel.open:
        st.session_state.pop("sheet", None)
        return
    names, table = class_choices(board.outcome.split.data, spare=8), _table(board)
    sheet: Sheet | None = st.session_state.get("sheet")
    if sheet is None or sheet.latest != (visitor.history.drawing, board.base.fingerprint):
        visitor.sheets += 1
        latest = visitor.history.drawing, board.base.fingerprint
        sheet = st.session_state["sheet"] = Sheet(table, latest[0], visitor.sheets, latest)
    key = f"points_{sheet.serial}"

    def accept() -> None:
        visitor.history.edit(_edited(sheet, st.session_state[key], board, names))
        sheet.latest = visitor.history.drawing, board.base.fingerprint

    data, titles = board.base.data, _titles(board)
    limits: dict[str, Any] = {"min_value": -FURTHEST, "max_value": FURTHEST, "required": True}
    columns = {key: st.column_config.NumberColumn(title, **limits) for key, title in titles.items()}
    if data.task == CLASSIFY:
        columns["class"] = st.column_config.SelectboxColumn(options=names, required=True)
    with panel:
        st.data_editor(
            sheet.table[[*titles, "row", "set"]],
            column_config=columns,
            disabled=["row", "set"],
            num_rows="dynamic",
            hide_index=True,
            height=320,
            placeholder="",
            key=key,
            on_change=accept,
        )
        _paste_box(visitor, board, names)
        named = table[list(titles)].set_axis(list(titles.values()), axis=1)
        st.download_button(
            "Download as CSV", lambda: to_csv(named), "points.csv", on_click="ignore"
        )


def _titles(board: Board) -> dict[str, str]:
    """The columns that can be edited, with their headings."""
    data, titles = board.base.data, dict(zip("xy", board.view.titles, strict=True))
    if data.task == CLASSIFY:
        return titles | {"class": "class"}
    return titles | {"value": data.label} if data.task == REGRESS and not data.is_curve else titles


def _paste_box(visitor: Visitor, board: Board, names: tuple[str, ...]) -> None:
    with st.form("paste_points", border=False):
        form = ", ".join(_titles(board).values())
        typed = st.text_area("Or paste points, one on each line", placeholder=form)
        if not st.form_submit_button("Add these points"):
            return
    try:
        if board.base.data.task == CLASSIFY:
            points = read_points(typed, names, is_toy=not board.base.data.has_units)
        else:
            points = read_values(typed, len(_titles(board)))
    except DataError as error:
        st.error(text.literal(str(error)))
        return
    drawing, room = visitor.history.drawing, MOST_POINTS - len(board.outcome.split.data)
    if len(points) > room:
        st.error(f"There is room for {room:,} more points. Open a longer table under Your data.")
        return
    spots = board.view.to_data(np.array(points)[:, :2]).tolist()
    placed = (point._replace(x=x, y=y) for (x, y), point in zip(spots, points, strict=True))
    visitor.history.edit(drawing.put(dict(enumerate(placed, drawing.next_row(board.base.data)))))
    st.rerun()


def _table(board: Board) -> pd.DataFrame:
    split = board.outcome.split
    x, y = np.char.mod("%.14g", board.view.xy.T).astype(float)  # Scaling blurs the last digits.
    columns = {
        "x": x,
        "y": y,
        "class": pd.array(np.array(split.data.classes)[split.data.y], dtype="str"),
        "value": split.data.values,
        "row": split.data.rows,
        "set": pd.array(np.where(split.is_test, "test", "training"), dtype="str"),
    }
    return pd.DataFrame(columns)


def _edited(sheet: Sheet, changes: dict[str, Any], board: Board, names: tuple[str, ...]) -> Drawing:
    """A row counts once all its cells are filled."""
    before, first = sheet.table.to_dict("records"), sheet.start.next_row(board.base.data)
    touched = [before[int(k)] | cells for k, cells in changes["edited_rows"].items()]
    touched += [cells | {"row": first + k} for k, cells in enumerate(changes["added_rows"])]
    placed: dict[Any, Point] = {}
    for cells in touched:
        cells = {"class": names[0], "value": 0} | {
            k: cells.get(k) for k in ("row", *_titles(board))
        }
        numbers = np.array([cells["x"], cells["y"], cells["value"]], dtype=float)
        if (np.abs(numbers) <= FURTHEST).all() and cells["class"] in names:
            x, y = board.view.to_data(numbers[:2]).tolist()
            placed[cells["row"]] = Point(x, y, names.index(cells["class"]), float(numbers[2]))
    return sheet.start.put(placed).erase(before[k]["row"] for k in changes["deleted_rows"])
