"""Taking in a visitor's file."""

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.data.upload import open_upload
from svm_playground.settings import BEST
from svm_playground.ui import text
from svm_playground.ui.state import Visitor


def in_sidebar(visitor: Visitor) -> None:
    def receive() -> None:
        if file := st.session_state["file"]:
            try:
                visitor.upload, visitor.upload_problem = open_upload(file.name, file.getvalue()), ""
                visitor.change(x=BEST, y=BEST)
                visitor.applied = None
            except DataError as error:
                visitor.upload_problem = str(error)

    def relabel() -> None:
        if visitor.upload:
            visitor.upload = visitor.upload.with_label(st.session_state["label"])
            visitor.change(x=BEST, y=BEST)

    st.file_uploader("Your table", key="file", on_change=receive, label_visibility="collapsed")
    if visitor.upload_problem:
        st.error(text.literal(visitor.upload_problem))
    if visitor.upload:
        names = visitor.upload.column_names
        st.session_state["label"] = visitor.upload.label
        st.selectbox(
            "Label",
            range(len(names)),
            format_func=names.__getitem__,
            key="label",
            on_change=relabel,
        )
