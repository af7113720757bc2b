"""How a file was read, and the controls to correct it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from svm_playground.data.reading.column import Role
from svm_playground.data.reading.encoding import CODE_PAGES
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count
from svm_playground.features.your_data import listing_grid, other_tables
from svm_playground.features.your_data.column_summary import (
    GAP_MARKS,
    SEPARATOR,
    lines_of,
    marks_in,
    summary,
)
from svm_playground.features.your_data.listings import Listing, unused
from svm_playground.features.your_data.side_panel import show_steps
from svm_playground.features.your_data.steps_taken import WARNINGS_ON_TOP, Step, of_decision
from svm_playground.model.split import Split
from svm_playground.picture import theme
from svm_playground.ui import session, text
from svm_playground.workspace.actions import Action, ReadAgain, SetGapMarks, SetRoles, Together
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 100
CHOSEN_ROLES = (Role.LABEL, Role.NUMBER, Role.CATEGORY, Role.TEXT, Role.ID, Role.DATE, Role.IGNORED)
ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES, "cp874", "cp1257", "cp850", "mac_roman")
SUMMARY = Slot[pd.DataFrame]()
Reread = Callable[[Mapping[str, Any]], Action]
OPTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "header": ("Column names", {True: "In the file", False: "None"}),
    "separator": (
        "Separator",
        {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar"},
    ),
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "encoding": ("Encoding", {name: name for name in ENCODINGS}),
    "keep_rows": ("Titles and footers", {False: "Left out", True: "Kept as data"}),
    "merge_twins": ("Near-twin spellings", {False: "Kept apart", True: "Merged"}),
    "day_first": ("03/04 is", {True: "3 April", False: "March 4"}),
    "by_column": ("Pixels run", {False: "Across", True: "Down"}),
    "na": ("NA and None", {"guess": "Guess", "missing": "Are gaps", "value": "Are values"}),
}


def warnings(upload: Upload, shown: Sequence[str], reread: Reread) -> None:
    """One that another reading would end has the button for that."""
    remedies = {warning: ("Put them back", change) for warning, change in upload.left_out_warnings}
    remedies |= dict.fromkeys(upload.twin_warnings, ("Merge them", {"merge_twins": True}))
    for k, warning in enumerate(shown):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.warning(text.literal(warning), icon=":material/warning:")
            if warning in remedies:
                label, change = remedies[warning]
                key = f"remedy_{reread.__name__}_{k}_{'_'.join(change)}"
                st.button(label, key=key, **session.on_click(reread(change)))


def show(workspace: Workspace, upload: Upload) -> None:
    if upload.parts:
        other_tables.menus(upload)
    st.markdown(
        f"**Each column.** Double-click a role to change it, "
        f"or a cell under *{GAP_MARKS}* to name values that mean “missing”."
    )
    _columns(upload, workspace.prepared.split if workspace.prepared else None)
    st.markdown("**How the file was read**")
    options(upload, "reading", ReadAgain)
    with st.container(key="reading_report", gap="xxsmall", width=760):
        decided = [*upload.questions, *upload.decisions]
        notes = [*upload.warnings[WARNINGS_ON_TOP:], *upload.notes]
        shown = {*upload.assembly_notes, *(each.words for each in decided)}
        others = [Step(note) for note in notes if note not in shown]
        steps = [*map(of_decision, decided), *others]
        show_steps(steps or [Step("Every row and cell was read as it stands.")], "decision")
    cells = upload.cells(slice(PREVIEW_ROWS), PREVIEW_COLUMNS)
    width = f" and {PREVIEW_COLUMNS} columns" if len(lines_of(upload)) > PREVIEW_COLUMNS else ""
    st.markdown(f"**The first {count(len(cells), 'row')}{width},** under their row numbers")
    if images := Listing(pd.DataFrame({"row": cells.index}), upload).images(PREVIEW_ROWS):
        listing_grid.grid(cells.rename_axis(unused("row", cells.columns)).reset_index(), {}, images)
    else:
        st.dataframe(cells, height=280)


def options(upload: Upload, key: str, reread: Reread) -> None:
    """A control for each choice that the file's format leaves open."""

    def bound(name: str, offered: object) -> dict[str, Any]:
        found, change = getattr(upload.reading, name), partial(_change, reread, name)
        return session.bound(f"{key}_{name}", found, change, (offered, upload.name))

    title = "Sheet" if upload.format == "Excel" else "Variables"
    sheets = {"sheet": (title, {name: name for name in upload.sheets})}
    with st.container(horizontal=True):
        for name, (label, choices) in (sheets | OPTIONS).items():
            found = getattr(upload.reading, name)
            if found is None or (name == "na" and not upload.has_na):
                continue
            labels = {found: str(found)} | dict(choices)
            tied = bound(name, set(labels))
            st.selectbox(label, list(labels), format_func=labels.__getitem__, width=140, **tied)
            if name == "header":
                row = upload.reading.first_row
                st.number_input("First data row", 1, value=row, width=140, **bound("first_row", 0))
        if (width := upload.reading.image_width) is not None and key == "reading":
            meaning = (
                "If the columns are an image's pixels, give its width. With 0 they are numbers."
            )
            st.number_input(
                "Image width", 0, value=width, width=140, help=meaning, **bound("image_width", 0)
            )


def _change(reread: Reread, name: str, value: Any) -> Action:
    return reread({name: value})


def _columns(upload: Upload, split: Split | None) -> None:
    def edit(changes: dict[str, Any]) -> Together:
        lines = lines_of(upload)
        edited = {c: cells for k, cells in changes["edited_rows"].items() for c in lines[int(k)]}
        roles = {c.name: Role(cells["Role"]) for c, cells in edited.items() if "Role" in cells}
        marks = {
            c.name: marks_in(cells[GAP_MARKS], c.values.decimal)
            for c, cells in edited.items()
            if GAP_MARKS in cells
        }
        return Together(
            [*([SetGapMarks(marks)] if marks else []), *([SetRoles(roles)] if roles else [])]
        )

    table = session.workspace().cache.remember(
        SUMMARY, (upload, split), partial(summary, upload, split)
    )
    offered = dict.fromkeys([*(role.value for role in CHOSEN_ROLES), *table["Role"]])
    meaning = (
        f"Values that stand for a gap, such as −999 or unknown. Put “{SEPARATOR}” between them."
    )
    st.data_editor(
        table,
        column_config={
            "Role": st.column_config.SelectboxColumn(options=list(offered), required=True),
            "Histogram": st.column_config.BarChartColumn(
                y_min=0, width=130, color=theme.COLOURS[0]
            ),
            "Least": st.column_config.TextColumn(alignment="right", width=92),
            "Greatest": st.column_config.TextColumn(alignment="right", width=92),
            GAP_MARKS: st.column_config.TextColumn(help=meaning),
        },
        disabled=[name for name in table if name not in ("Role", GAP_MARKS)],
        hide_index=True,
        placeholder="",
        **session.bound("roles", session.UNEDITED, edit, options=upload),
    )
