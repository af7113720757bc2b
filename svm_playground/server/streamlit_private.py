"""Every use of Streamlit's private parts. If one of them changes, the app goes on without it."""

import logging
from collections.abc import Callable, Collection
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_broken: set[str] = set()


def _fails_soft(call: Callable[P, T]) -> Callable[P, T | None]:
    @wraps(call)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T | None:
        try:
            return call(*args, **kwargs)
        except Exception:
            if call.__name__ not in _broken:
                _broken.add(call.__name__)
                message = "%s does not work with this version of Streamlit, so it is skipped."
                logging.getLogger(__name__).warning(message, call.__name__, exc_info=True)
            return None

    return guarded


def _context() -> Any:
    return import_module("streamlit.runtime.scriptrunner").get_script_run_ctx()


@_fails_soft
def own_url() -> str | None:
    """Return the server's address, or None unless Streamlit has started the server."""
    config, urls = map(import_module, ("streamlit.config", "streamlit.web.server.server_util"))
    host = urls.get_display_address(config.get_option("server.address") or "localhost")
    return urls.get_url(host) if config._server_mode == "starlette-app" else None


@_fails_soft
def open_browser(url: str) -> None:
    """`streamlit run` opens a browser for a plain script, but not for an `st.App`."""
    import_module("streamlit.cli_util").open_browser(url)


@_fails_soft
def network_address() -> str:
    """Read this computer's address from the routing table.

    Without a gateway it is loopback. Nothing is sent.
    """
    return import_module("streamlit.net_util").get_internal_ip()


@_fails_soft
def stop_outside_lookup() -> None:
    """Streamlit would ask a service for this computer's address when it meets an unknown origin."""
    vars(import_module("streamlit.net_util"))["get_external_ip"] = lambda: None


@_fails_soft
def remember_theme() -> None:
    """Streamlit would build the theme's message from its options again for every run."""
    module = vars(import_module("streamlit.runtime.app_session"))
    build, built = module["_populate_theme_msg"], dict[str, bytes]()

    def fill(message: Any, section: str = "theme") -> None:
        if section not in built:
            build(fresh := type(message)(), section)
            built[section] = fresh.SerializeToString()
        if built[section]:
            message.MergeFromString(built[section])

    module["_populate_theme_msg"] = fill


@_fails_soft
def is_back_or_forward() -> bool:
    """Tell whether Back or Forward began this run.

    If this fails, they leave the settings as they are.
    """
    return bool(_context().is_history_navigation)


@_fails_soft
def session_id() -> str:
    return str(_context().session_id)


@_fails_soft
def forget_file(file_id: str) -> None:
    """Streamlit would keep every uploaded file until its visitor leaves."""
    context = _context()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@_fails_soft
def forget_widgets(keys: Collection[str]) -> None:
    """Streamlit would keep the options of every widget that it has ever drawn."""
    safe = _context().session_state
    with safe._lock:
        state = safe._state
        for key in keys:
            if widget := state._key_id_mapper.get_id_from_key(key, None):
                state._new_widget_state.widget_metadata.pop(widget, None)
                state._key_id_mapper.delete(key)


@_fails_soft
def close_session(session: str) -> None:
    """Streamlit would keep a disconnected session until somebody else disconnects."""
    server = import_module("streamlit.runtime").get_instance()
    if server.is_active_session(session):
        return
    kept = server._session_mgr.get_session_info(session)
    server.close_session(session)
    if kept:  # Streamlit's main loop still points to the last session that it served, so empty it.
        type(kept.session.session_state).__init__(kept.session.session_state)
        kept.session._fragment_storage.clear()
