"""How a file was read, and the controls to correct it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from svm_playground.data.upload import Role, Upload
from svm_playground.ui import text, uploading
from svm_playground.ui.visitor import Visitor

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


def warnings(upload: Upload) -> None:
    for warning in upload.warnings[:3]:
        st.warning(text.literal(warning), icon=":material/warning:")


def report(upload: Upload, most: int | None = None) -> None:
    """What was assumed, filled or left out."""
    notes = [*upload.warnings[3:], *upload.notes] or ["Every row and cell is used as it stands."]
    lines = [f"- {text.literal(note)}" for note in notes[:most]]
    if len(notes) > len(lines):
        lines.append(f"- … and {len(notes) - len(lines)} more, under Columns.")
    st.container(key="reading_report").markdown("\n".join(lines))


def show(visitor: Visitor, upload: Upload) -> None:
    _options(visitor, upload)
    roles, notes = st.columns([3, 2], gap="medium")
    with roles:
        st.markdown("**Each column's role.** Double-click a role to change it.")
        _roles(visitor, upload)
    with notes:
        st.markdown("**What was assumed, filled or left out**")
        report(upload)
    st.markdown(f"**The first {min(PREVIEW_ROWS, len(upload))} rows,** under their row numbers")
    st.dataframe(upload.cells(slice(PREVIEW_ROWS)), height=280)


def _options(visitor: Visitor, upload: Upload) -> None:
    """A menu for each choice that the file's format leaves open."""
    sheets = {"sheet": ("Sheet", {name: name for name in upload.sheets})}

    def read_again(name: str) -> None:
        options = replace(upload.options, **{name: st.session_state[f"reading_{name}"]})
        uploading.take(visitor, lambda: upload.read_again(options))

    with st.container(horizontal=True):
        for name, (label, choices) in (sheets | OPTIONS).items():
            if (found := getattr(upload.reading, name)) is None:
                continue
            labels = {found: str(found)} | dict(choices)
            st.session_state[f"reading_{name}"] = found
            st.selectbox(
                label,
                list(labels),
                format_func=labels.__getitem__,
                key=f"reading_{name}",
                on_change=read_again,
                args=(name,),
                width=170,
            )


def _roles(visitor: Visitor, upload: Upload) -> None:
    key = f"roles_{visitor.sheets}"

    def corrected() -> Upload:
        result = upload
        for k, cells in st.session_state[key]["edited_rows"].items():
            result = result.with_role(int(k), Role(cells["Role"]))
        return result

    def accept() -> None:
        uploading.take(visitor, corrected)
        visitor.sheets += 1  # A new editor, which has forgotten these edits.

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
        key=key,
        on_change=accept,
    )
