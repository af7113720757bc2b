"""The Share panel: the scene as a link, and as a file."""

import html
from urllib.parse import urlencode

import streamlit as st

from svm_playground.data.dataset import DataError
from svm_playground.settings import UPLOAD
from svm_playground.ui import state
from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.scene import VERSION, open_file


def link(query: dict[str, str]) -> str:
    return f"{st.context.url or ''}?{urlencode({'v': VERSION} | query)}"


def iframe(query: dict[str, str]) -> str:
    source = html.escape(link(query | {"embed": "true"}))
    return f'<iframe src="{source}" title="SVM Playground" width="100%" height="680"></iframe>'


def show(visitor: Visitor) -> None:
    panel = st.popover("Share", key="share", on_change=state.drop_echoes, width="stretch")
    if not panel.open:
        return
    scene = visitor.scene
    query, is_whole = scene.to_query()
    with panel.container(width=380):
        if is_whole:
            st.markdown("**Link to this scene**")
            st.code(link(query), language=None)
            if st.context.is_embedded:
                st.link_button("Open it in the full app", link(query))
            st.markdown("**Embed it in a course page**")
            st.code(iframe(query), language="html")
        else:
            st.info("This drawing is too big for a link, and a reload loses it. Save it as a file.")
        if scene.settings.data.dataset == UPLOAD:
            st.caption("Only the settings are shared. Your data never goes into a link or a scene.")
        st.download_button("Save the scene", scene.to_file(), "scene.json", on_click="ignore")
        st.file_uploader(
            "Open a scene", key="scene_file", max_upload_size=1, on_change=_open, args=(visitor,)
        )


def _open(visitor: Visitor) -> None:
    if file := st.session_state["scene_file"]:
        try:
            visitor.open(*open_file(file.getvalue()))
        except DataError as error:
            visitor.notices.append(str(error))
