"""What the server answers beside Streamlit's own routes."""

import streamlit as st
from starlette.routing import BaseRoute, Route, WebSocketRoute

from svm_playground.server import animations, live_socket, waiting_files, web_files


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{base_path()}live", live_socket.serve),
        Route(f"{base_path()}web/{{version}}/{{name:path}}", web_files.serve),
        Route(f"{base_path()}files/{{token}}", waiting_files.serve),
        Route(f"{base_path()}animation", animations.serve, methods=["POST"]),
    ]


def base_path() -> str:
    """Return the path that the app is served under, such as "/" or "/svm/".

    Streamlit puts it in front of its own routes only.
    """
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")
