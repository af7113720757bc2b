"""Buttons that hand out a file, which is always built from what the page shows.

Streamlit's own button builds its file from the last run. That knows nothing of a number that was
typed just before the click. Here a click starts a run, which takes in every widget's value and
builds the file. Like all work in a run, that takes turns, and ends if the visitor leaves.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from svm_playground.server.waiting_files import WaitingFile
from svm_playground.ui import components, session


def button(label: str, build: Callable[[], str | bytes], file_name: str, **options: Any) -> None:
    """`options` are those of `st.button`."""
    asked, files = session.current().asked_files, session.current().files
    with st.container(gap=None, width=options.get("width", "content")):
        st.button(
            label, key=f"ask for {file_name}", on_click=asked.add, args=[file_name], **options
        )
        if file_name in asked:
            try:
                content = build()
            except Exception:  # A run that is only cut short leaves the request to the next one.
                asked.discard(file_name)
                raise
            files[file_name] = WaitingFile(
                content.encode() if isinstance(content, str) else content
            )
            asked.discard(file_name)
        if file := files.get(file_name):
            data = {"token": file.token, "name": file_name}
            components.mount("save_file", f"save {file_name}", data)
