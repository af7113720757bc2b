"""The picture's points as a table, for keyboards and for pasting."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.data.spreadsheet import Convention, to_csv
from svm_playground.data.wording import count
from svm_playground.features.playground.main_picture import MainPicture
from svm_playground.features.playground.pasted_points import read_pasted, with_classes, with_values
from svm_playground.picture.points import MOST_POINTS
from svm_playground.picture.tasks import painter_of
from svm_playground.ui import choices, downloads, session, text
from svm_playground.workspace.actions import Edit, Tell
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.drawing import FURTHEST, Drawing, Point
from svm_playground.workspace.workspace import Workspace

PASTES = Choice("pastes", 0)  # how many there have been


@dataclass(eq=False)
class Sheet:
    """The editor reports all its changes against the table that it was first given."""

    table: pd.DataFrame
    picture: MainPicture
    start: Drawing
    latest: Drawing  # what its changes have made of that
    changes: dict[str, Any]

    def edit(self, changes: dict[str, Any]) -> Edit:
        self.changes, self.latest = changes, _edited(self, changes)
        return Edit(self.picture.prepared.subject, start=self.latest)


def show(workspace: Workspace, picture: MainPicture) -> None:
    panel = st.expander("Points as a table", key="table_open", on_change="rerun", type="compact")
    if not panel.open:
        return
    names, table, drawing = _class_names(picture), _table(picture), workspace.drawing
    shown = session.current().widgets.current.get("point_table")
    sheet: Any = shown and shown.options
    if not sheet or (sheet.latest, sheet.picture.prepared) != (drawing, picture.prepared):
        sheet = Sheet(table, picture, drawing, drawing, session.UNEDITED)
    titles = _titles(picture)
    limits: dict[str, Any] = {"min_value": -FURTHEST, "max_value": FURTHEST, "required": True}
    columns = {key: st.column_config.NumberColumn(title, **limits) for key, title in titles.items()}
    if "class" in titles:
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
            **session.bound("point_table", sheet.changes, sheet.edit, options=sheet),
        )
        _paste_box(workspace, picture)
        named = table[list(titles)].set_axis(list(titles.values()), axis=1)
        as_csv = partial(to_csv, named, Convention.of(workspace.state.table))
        downloads.button("Download as CSV", as_csv, "points.csv")


def _titles(picture: MainPicture) -> dict[str, str]:
    """Return the columns that can be edited, with their headings."""
    data, titles = picture.prepared.split.data, dict(zip("xy", picture.view.titles, strict=True))
    return titles | painter_of(data).point_columns(data)


def _class_names(picture: MainPicture) -> tuple[str, ...]:
    data = picture.outcome.split.data
    return painter_of(data).class_choices(data, spare=8)


def _paste_box(workspace: Workspace, picture: MainPicture) -> None:
    with st.form("paste_points", border=False):
        form = ", ".join(_titles(picture).values())
        pastes = choices.value_of(PASTES)  # A new key empties the box.
        label = "Or paste points, one on each line"
        typed = st.text_area(label, placeholder=form, key=f"pasted_{pastes}")
        if not st.form_submit_button("Add these points"):
            return
    data = picture.prepared.split.data
    table = workspace.state.table
    try:
        pasted = read_pasted(typed, len(_titles(picture)), table)
        if "class" in _titles(picture):
            points = with_classes(pasted, _class_names(picture), is_toy=not data.is_real)
        else:
            points = with_values(pasted)
    except DataError as error:
        st.error(text.literal(str(error)))
        return
    if len(points) > (room := MOST_POINTS - len(picture.outcome.split.data)):
        st.error(
            f"There is room for {count(room, 'more point')}. Open a longer table under Your data."
        )
        return
    spots = picture.view.to_data(np.array(points)[:, :2]).tolist()
    placed = (point._replace(x=x, y=y) for (x, y), point in zip(spots, points, strict=True))
    first = workspace.drawing.next_row(data)
    workspace.apply(
        Edit(picture.prepared.subject, put=dict(enumerate(placed, first))),
        PASTES.to(pastes + 1),
        Tell(f"Added {count(len(points), 'point')}. {pasted.decimal_doubt}".rstrip()),
    )
    st.rerun()


def _table(picture: MainPicture) -> pd.DataFrame:
    split = picture.outcome.split
    x, y = np.char.mod("%.14g", picture.view.xy.T).astype(float)  # Scaling blurs the last digits.
    columns = {
        "x": x,
        "y": y,
        "class": pd.array(np.array(split.data.classes)[split.data.y], dtype="str"),
        "value": split.data.values,
        "row": split.data.rows,
        "set": pd.array(np.where(split.is_test, "test", "training"), dtype="str"),
    }
    return pd.DataFrame(columns)


def _edited(sheet: Sheet, changes: dict[str, Any]) -> Drawing:
    """A row counts once all its cells are filled."""
    picture, names = sheet.picture, _class_names(sheet.picture)
    before, first = (
        sheet.table.to_dict("records"),
        sheet.start.next_row(picture.prepared.split.data),
    )
    touched = [before[int(k)] | cells for k, cells in changes["edited_rows"].items()]
    touched += [cells | {"row": first + k} for k, cells in enumerate(changes["added_rows"])]
    placed: dict[Any, Point] = {}
    for cells in touched:
        cells = {"class": names[0], "value": 0} | {
            k: cells.get(k) for k in ("row", *_titles(picture))
        }
        numbers = np.array([cells["x"], cells["y"], cells["value"]], dtype=float)
        if (np.abs(numbers) <= FURTHEST).all() and cells["class"] in names:
            x, y = picture.view.to_data(numbers[:2]).tolist()
            placed[cells["row"]] = Point(x, y, names.index(cells["class"]), float(numbers[2]))
    return sheet.start.put(placed).erase(before[k]["row"] for k in changes["deleted_rows"])
