"""The Share panel: the scene as a link, and as a file."""

import html
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import segno
import streamlit as st

from svm_playground.server import addresses
from svm_playground.ui import choices, downloads
from svm_playground.workspace.actions import OpenSceneFile
from svm_playground.workspace.scene import VERSION
from svm_playground.workspace.workspace import Workspace

LONGEST_QR = 600  # characters. A longer link makes a code too fine for a camera.
SHARED_TABLE = (
    "The link names this server's table, with your label, roles and settings. It holds no edited "
    "points, and no file of your own."
)


def link(query: dict[str, str]) -> str:
    return f"{addresses.for_others(st.context.url or '')}?{urlencode({'v': VERSION} | query)}"


def iframe(query: dict[str, str]) -> str:
    source = html.escape(link(query | {"embed": "true"}))
    rest = 'title="SVM Playground" width="100%" height="680" allow="clipboard-write"'
    return f'<iframe src="{source}" {rest}></iframe>'


def show(workspace: Workspace, more: Callable[[], None] = lambda: None, **options: Any) -> None:
    """`more` draws the page's own ways to share, and `options` are those of `st.popover`."""
    panel = st.popover("Share", key="share", on_change="rerun", **options)
    if not panel.open:
        return
    scene = workspace.state.scene
    query, is_whole = scene.to_query()
    with panel.container(width=380):
        if is_whole:
            st.markdown("**Link to this scene**")
            st.code(link(query), language=None)
            _qr_code(link(query))
            if st.context.is_embedded:
                st.link_button("Open it in the full app", link(query))
            st.markdown("**Embed it in a course page**")
            st.code(iframe(query), language="html")
        else:
            st.info("This scene is too big for a link. Save it as a file.")
        if scene.shared:
            st.caption(SHARED_TABLE)
        elif scene.settings.data.is_table:
            st.caption("Only the settings are shared. Your data never goes into a link or a scene.")
        more()
        st.markdown("**To keep it, or to open one**")
        downloads.button("Save the scene", scene.to_file, "scene.json")
        choices.file_box("Open a scene", "scene_file", _open, max_upload_size=1)


def _qr_code(url: str) -> None:
    if addresses.is_local(url):
        st.caption("It opens only on this computer. For a class, start with `--host 0.0.0.0`.")
    elif len(url) > LONGEST_QR:
        st.caption("This link is too long for a QR code.")
    else:
        image = segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
        with st.expander("QR code", type="compact"):
            st.html(f'<img src="{html.escape(image)}" alt="The link as a QR code" width="320">')


def _open(name: str, content: bytes) -> OpenSceneFile:
    return OpenSceneFile(content)
