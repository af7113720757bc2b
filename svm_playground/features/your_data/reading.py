"""How a file was read, and the controls to correct it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from svm_playground.data.upload import Role, Upload
from svm_playground.ui import session, text
from svm_playground.workspace.actions import ReadAgain, SetRoles

PREVIEW_ROWS = 100
CHOSEN_ROLES = (Role.LABEL, Role.NUMBER, Role.CATEGORY, Role.ID, Role.DATE, Role.IGNORED)
ENCODINGS = (
    "utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "gb18030", "big5",
    "shift_jis", "euc_kr", "mac_roman",
)  # fmt: skip
OPTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "header": ("First row", {True: "Column names", False: "Data"}),
    "separator": (
        "Separator",
        {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar"},
    ),
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "encoding": ("Encoding", {name: name for name in ENCODINGS}),
}


def report(upload: Upload, most: int | None = None) -> None:
    """What was assumed, filled or left out."""
    notes = [*upload.warnings[3:], *upload.notes] or ["Every row and cell was read as it stands."]
    lines = [f"- {text.literal(note)}" for note in notes[:most]]
    if len(notes) > len(lines):
        lines.append(f"- … and {len(notes) - len(lines)} more, under Columns.")
    st.container(key="reading_report").markdown("\n".join(lines))


def show(upload: Upload) -> None:
    _options(upload)
    roles, notes = st.columns([3, 2], gap="medium")
    with roles:
        st.markdown("**Each column's role.** Double-click a role to change it.")
        _roles(upload)
    with notes:
        st.markdown("**What was assumed, filled or left out**")
        report(upload)
    st.markdown(f"**The first {min(PREVIEW_ROWS, len(upload))} rows,** under their row numbers")
    st.dataframe(upload.cells(slice(PREVIEW_ROWS)), height=280)


def _options(upload: Upload) -> None:
    """A menu for each choice that the file's format leaves open."""
    sheets = {"sheet": ("Sheet", {name: name for name in upload.sheets})}
    with st.container(horizontal=True):
        for name, (label, choices) in (sheets | OPTIONS).items():
            if (found := getattr(upload.reading, name)) is None:
                continue
            labels = {found: str(found)} | dict(choices)
            offered = set(labels), upload.name
            tied = session.bound(f"reading_{name}", found, partial(_read_again, name), offered)
            st.selectbox(label, list(labels), format_func=labels.__getitem__, width=170, **tied)


def _read_again(name: str, value: Any) -> ReadAgain:
    return ReadAgain({name: value})


def _roles(upload: Upload) -> None:
    names = upload.column_names

    def set_roles(changes: dict[str, Any]) -> SetRoles:
        edited = changes["edited_rows"].items()
        return SetRoles({names[int(k)]: Role(cells["Role"]) for k, cells in edited})

    table = pd.DataFrame(
        [(c.name, c.role.value, c.missing, c.distinct, c.mean) for c in upload.columns],
        columns=["Column", "Role", "Gaps", "Distinct", "Mean"],
    ).astype({"Mean": float})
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
