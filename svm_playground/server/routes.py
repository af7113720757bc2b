"""What the server answers beside Streamlit's own routes."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

import streamlit as st
from starlette.routing import BaseRoute, Route, WebSocketRoute

from svm_playground.server import start_up, waiting_files, web_files


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{base_path()}live", _once_loaded("live_socket")),
        Route(f"{base_path()}web/{{version}}/{{name:path}}", web_files.serve),
        Route(f"{base_path()}files/{{token}}", waiting_files.serve),
        Route(f"{base_path()}animation", _once_loaded("animations"), methods=["POST"]),
    ]


def _once_loaded(module: str) -> Callable[[Any], Awaitable[Any]]:
    """Return the `serve` of a module that needs the slow libraries."""

    async def serve(connection: Any) -> Any:
        await asyncio.shield(asyncio.wrap_future(start_up.loading()))
        return await import_module(f"{__package__}.{module}").serve(connection)

    return serve


def base_path() -> str:
    """Return the path that the app is served under, such as "/" or "/svm/".

    Streamlit puts it in front of its own routes only.
    """
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")
