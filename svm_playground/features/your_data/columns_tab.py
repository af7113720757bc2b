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
from svm_playground.ui import session, text
from svm_playground.workspace.actions import Action, ReadAgain, SetRoles

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 100
WARNINGS_ON_TOP = 3  # of the page
CHOSEN_ROLES = (Role.LABEL, Role.NUMBER, Role.CATEGORY, Role.ID, Role.DATE, Role.IGNORED)
ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES, "cp874", "cp1257", "cp850", "mac_roman")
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
    "na": ("NA and None", {"guess": "Guess", "missing": "Are gaps", "value": "Are values"}),
}


def report(upload: Upload, most: int | None = None) -> None:
    """What was assumed, filled or left out."""
    notes = [*upload.warnings[WARNINGS_ON_TOP:], *upload.notes] or [
        "Every row and cell was read as it stands."
    ]
    lines = [f"- {text.literal(note)}" for note in notes[:most]]
    if len(notes) > len(lines):
        lines.append(f"- … and {len(notes) - len(lines)} more, under Columns.")
    st.container(key="reading_report").markdown("\n".join(lines))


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


def show(upload: Upload) -> None:
    options(upload, "reading", ReadAgain)
    roles, notes = st.columns([3, 2], gap="medium")
    with roles:
        st.markdown("**Each column's role.** Double-click a role to change it.")
        _roles(upload)
    with notes:
        st.markdown("**What was assumed, filled or left out**")
        report(upload)
    cells = upload.cells(slice(PREVIEW_ROWS), PREVIEW_COLUMNS)
    width = f" and {PREVIEW_COLUMNS} columns" if len(upload.columns) > PREVIEW_COLUMNS else ""
    st.markdown(f"**The first {count(len(cells), 'row')}{width},** under their row numbers")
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


def _change(reread: Reread, name: str, value: Any) -> Action:
    return reread({name: value})


def _roles(upload: Upload) -> None:
    names = upload.column_names

    def set_roles(changes: dict[str, Any]) -> SetRoles:
        edited = changes["edited_rows"].items()
        return SetRoles({names[int(k)]: Role(cells["Role"]) for k, cells in edited})

    table = pd.DataFrame(
        [(c.name, c.role.value, c.missing, c.distinct, c.mean) for c in upload.columns],
        columns=["Column", "Role", "Gaps", "Distinct", "Mean"],
    ).astype({"Mean": float})
    if any(descriptions := [column.description for column in upload.columns]):
        table.insert(2, "Described as", descriptions)
    offered = dict.fromkeys([*(role.value for role in CHOSEN_ROLES), *table["Role"]])
    st.data_editor(
        table,
        column_config={
            "Role": st.column_config.SelectboxColumn(options=list(offered), required=True),
            "Mean": st.column_config.NumberColumn(format="%.5g"),
        },
        disabled=[name for name in table if name != "Role"],
        hide_index=True,
        placeholder="",
        **session.bound("roles", session.UNEDITED, set_roles, options=upload),
    )
