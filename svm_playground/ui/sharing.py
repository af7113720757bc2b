"""The Share panel: the scene as a link, and as a file."""

import html
from urllib.parse import urlencode

import streamlit as st

from svm_playground.ui import choices
from svm_playground.workspace.actions import OpenSceneFile
from svm_playground.workspace.scene import VERSION
from svm_playground.workspace.workspace import Workspace


def link(query: dict[str, str]) -> str:
    return f"{st.context.url or ''}?{urlencode({'v': VERSION} | query)}"


def iframe(query: dict[str, str]) -> str:
    source = html.escape(link(query | {"embed": "true"}))
    return f'<iframe src="{source}" title="SVM Playground" width="100%" height="680"></iframe>'


def show(workspace: Workspace) -> None:
    panel = st.popover("Share", key="share", on_change="rerun", width="stretch")
    if not panel.open:
        return
    scene = workspace.state.scene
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
            st.info("This drawing is too big for a link. Save it as a file.")
        if scene.settings.data.is_table:
            st.caption("Only the settings are shared. Your data never goes into a link or a scene.")
        st.download_button("Save the scene", scene.to_file(), "scene.json", on_click="ignore")
        choices.file_box("Open a scene", "scene_file", _open, max_upload_size=1)


def _open(name: str, content: bytes) -> OpenSceneFile:
    return OpenSceneFile(content)
