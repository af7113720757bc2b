"""Taking in a visitor's table. It lives in their session's memory, and nowhere else."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from svm_playground.cli import FILE_VARIABLE
from svm_playground.data import wording
from svm_playground.data.dataset import OUTLIERS, REGRESS, DataError
from svm_playground.data.example import CREDIT, example, is_example
from svm_playground.data.upload import Upload, open_upload
from svm_playground.settings import BEST, UPLOAD
from svm_playground.ui import state, text
from svm_playground.ui.visitor import Visitor

FORMATS = "CSV, TSV, Excel, Parquet, ARFF or LIBSVM text"


def take(visitor: Visitor, read: Callable[[], Upload]) -> None:
    """Work on what `read` gives. If it fails, the present table stays."""
    try:
        upload = read().with_fallback_label()
    except DataError as error:
        keeps = visitor.upload and not is_example(visitor.upload)
        visitor.upload_problem = str(error) + " Your earlier table is still here." * bool(keeps)
        return
    visitor.upload, visitor.upload_problem, visitor.anchor = upload, "", {}
    task = upload.suited_task(visitor.settings.data.task)
    if task == REGRESS != visitor.settings.data.task:
        visitor.notices.append(
            "The label holds many different numbers, so the task is now Regress."
        )
    visitor.train(x=BEST, y=BEST, task=task)
    if not is_example(upload):
        visitor.change(dataset=UPLOAD)


def file_box(visitor: Visitor) -> None:
    key = f"file_{visitor.files}"

    def receive() -> None:
        if file := st.session_state[key]:
            visitor.files += 1  # A new, empty box: it must not name a file that is not in use.
            take(visitor, lambda: open_upload(file.name, file.getvalue()))
            if visitor.upload_problem:
                visitor.upload_problem = f"{file.name} was not opened. {visitor.upload_problem}"

    st.file_uploader(
        f"Your table: {FORMATS}", key=key, on_change=receive, label_visibility="collapsed"
    )


def paste_box(visitor: Visitor) -> None:
    def receive() -> None:
        take(visitor, lambda: open_upload("Pasted cells", st.session_state["pasted"].encode()))
        st.session_state["paste_open"] = False

    panel = st.popover(
        "Paste", icon=":material/content_paste:", key="paste_open", on_change=state.drop_echoes
    )
    with panel, st.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet", key="pasted", height=200, width=420)
        st.form_submit_button("Use these cells", type="primary", on_click=receive)


def _close(visitor: Visitor) -> None:
    visitor.upload, visitor.upload_problem, visitor.applied = None, "", None
    visitor.memory.clear()


def label_menu(visitor: Visitor, upload: Upload) -> None:
    def relabel() -> None:
        take(visitor, lambda: upload.with_label(st.session_state["label"]))

    names, st.session_state["label"] = upload.column_names, upload.label
    st.selectbox(
        "Label, left out" if visitor.settings.data.task == OUTLIERS else "Label",
        range(len(names)),
        index=upload.label,
        format_func=names.__getitem__,
        help="The column to predict.",
        key="label",
        on_change=relabel,
    )


def problem(visitor: Visitor) -> None:
    if visitor.upload_problem:
        st.error(text.literal(visitor.upload_problem))


def in_sidebar(visitor: Visitor) -> None:
    file_box(visitor)
    problem(visitor)
    if upload := visitor.upload:
        what = wording.count(len(upload.warnings), "warning") if upload.warnings else "details"
        title = f"{text.literal(upload.name)}: see {what}"
        st.page_link("pages/your_data.py", label=title, icon=":material/table:")
        label_menu(visitor, upload)


def heading(visitor: Visitor, upload: Upload) -> None:
    """The top of the page Your data: what is open, and how to open something else."""
    about, boxes = st.columns([5, 4], vertical_alignment="center")
    with boxes.container(key="intake", horizontal=True, vertical_alignment="center", wrap=False):
        file_box(visitor)
        paste_box(visitor)
    size = f"{len(upload):,} rows × {len(upload.columns):,} columns"
    with about.container(gap=None, key="opened"):
        if is_example(upload):
            st.markdown(f"**Upload your own table:** {FORMATS}.")
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.caption(f"Until then, here is a sample of {size}.", help=CREDIT, width="content")
                st.download_button(
                    "Download it", upload.content, upload.name, type="tertiary", on_click="ignore"
                )
        else:
            label = "" if upload.label is None else upload.column_names[upload.label]
            aim = f", predicting **{text.literal(label)}**"
            predicts = label and visitor.settings.data.task != OUTLIERS
            st.markdown(f"**{text.literal(upload.name)}**{aim if predicts else ''}")
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                kept = "It stays in the server's memory, for you alone, until you reload or leave."
                st.caption(f"{upload.format}, {size}.", help=kept, width="content")
                st.button("Close it", type="tertiary", on_click=_close, args=(visitor,))
    problem(visitor)


@cache
def from_command_line() -> Upload | None:
    """The FILE of `svm-playground FILE`, which every visitor of this server starts with."""
    if path := os.environ.get(FILE_VARIABLE):
        return open_upload(Path(path).name, Path(path).read_bytes())
    return None


def enter_page(visitor: Visitor) -> Upload:
    """The table for the page Your data. A real upload becomes the data of every page."""
    upload = visitor.upload = visitor.upload or example()
    task = visitor.settings.data.task
    if is_example(upload) and upload.suited_task(task) != task:
        upload = visitor.upload = example(task)
    if not is_example(upload) and visitor.settings.data.dataset != UPLOAD:
        visitor.applied = None
        state.change_now(visitor, dataset=UPLOAD, x=BEST, y=BEST)
    return upload
