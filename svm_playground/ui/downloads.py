"""Buttons that hand out a file, which is always built from what the page shows.

Streamlit's own button builds its file from the last run. That knows nothing of a number that was
typed just before the click. So an ordinary button asks for a new run, which takes in every widget's
value, and that run has the browser press Streamlit's button, which is hidden.
"""

import mimetypes
import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from svm_playground.ui import components, session


def button(label: str, build: Callable[[], str | bytes], file_name: str, **options: Any) -> None:
    """The file's type follows from its name. `options` are those of `st.button`."""
    clicks, key = session.current().download_clicks, f"download {file_name}"

    def note_click() -> None:
        clicks[file_name] = secrets.token_hex(4)

    with st.container(key=key, gap=None, width=options.get("width", "content")):
        st.button(label, key=f"ask for {file_name}", on_click=note_click, **options)
        kind = mimetypes.guess_type(file_name)[0]
        st.download_button(label, build, file_name, kind, f"send {file_name}", on_click="ignore")
        if file_name in clicks:
            components.mount("send_file", f"press {file_name}", {"click": clicks[file_name]})
