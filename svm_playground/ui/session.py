"""One browser connection: widgets' moves go into its workspace, and the address comes out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, cast

import streamlit as st

from svm_playground.kernels import OWN
from svm_playground.picture.look import Look
from svm_playground.server import streamlit_private
from svm_playground.server.compiling import compiler
from svm_playground.server.previews import Previews
from svm_playground.server.waiting_files import WaitingFile
from svm_playground.ui import progress_bar
from svm_playground.workspace.actions import Action, Tell
from svm_playground.workspace.browser_reports import Handler, Widget, Widgets
from svm_playground.workspace.presets import matching
from svm_playground.workspace.workspace import Workspace

P = ParamSpec("P")

# The value of a table editor before its first edit.
UNEDITED: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}
TOO_BIG = "This scene is too big for the address. To keep or share it, save it under Share."


class Surroundings(NamedTuple):
    """This holds what the page around a fragment was drawn from."""

    settings: dict[str, Any]
    others: tuple[object, ...]

    @classmethod
    def of(cls, workspace: Workspace) -> "Surroundings":
        state = workspace.state
        preset = matching(state.settings, state.drawing)
        tested = state.drawing if state.settings.model.kernel == OWN else None
        has_third_class = any(point.label > 1 for point in state.drawing.placed.values())
        others = state.table, state.anchor, workspace.problem, preset, tested, has_third_class
        return cls(
            state.settings.values(), (*others, workspace.can_reset_model, *workspace.notices)
        )


@dataclass
class Session:
    key: str  # of the kept workspace. It must never enter a page or a link.
    workspace: Workspace
    previews: Previews
    widgets: Widgets = field(default_factory=Widgets)
    surroundings: Surroundings | None = None
    redraws: str | None = None  # a fragment on the page that alone depends on C, γ, ν and ε
    aspect: float = Look.aspect  # of the main picture in this browser
    moves: int = 0  # the number of the last move of a live control that has been taken in
    had_whole_address: bool = True
    table: int = 0  # the `id` of the table in the last run
    asked_files: set[str] = field(default_factory=set)  # the names of downloads yet to be built
    files: dict[str, WaitingFile] = field(default_factory=dict)  # the latest of each name


def current() -> Session:
    return st.session_state["session"]


def workspace() -> Workspace:
    return current().workspace


def widget(name: str, value: Any, handler: Handler, options: object = None) -> Widget:
    """Return the widget that shows `value`. `handler` turns its next value into actions."""
    return current().widgets.showing(name, value, handler, options)


def tie(shown: Widget) -> dict[str, Any]:
    """Return the arguments that tie a Streamlit widget to the workspace."""
    return {"key": shown.key, "on_change": receive}


def bound(name: str, value: Any, handler: Handler, options: object = None) -> dict[str, Any]:
    return tie(widget(name, value, handler, options))


def receive() -> None:
    """Take in every widget's move. A second call does nothing.

    Each run starts with it too, because Streamlit drops the callbacks of a run that it cuts short.
    """
    session = current()
    with session.workspace.lock:
        for action in session.widgets.moves(cast(Any, st.session_state)):
            session.workspace.apply(action)


def act(*actions: Action) -> None:
    """This is a button's callback. Moves that came with its click go first."""
    receive()
    workspace().apply(*actions)


def on_click(*actions: Action) -> dict[str, Any]:
    return {"on_click": act, "args": actions}


def slid(name: str) -> None:
    """This is a slider's callback.

    It spares the server the rest of the page, if the page allows that.
    """
    receive()
    session = current()
    was, now = session.surroundings, Surroundings.of(session.workspace)
    is_live = session.workspace.settings.display.live
    if was and session.redraws and is_live:
        settings = was.settings | {name: now.settings[name]}
        if now == was._replace(settings=settings):
            session.surroundings = now
            st.rerun(session.redraws)


def fragment(draw: Callable[P, None], **options: Any) -> Callable[P, None]:
    """Make a part of a page that can run alone."""

    @wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        receive()
        keep_page_in_step()
        with drawing(f"{draw.__module__}.{draw.__name__}"):
            draw(*args, **kwargs)

    return st.fragment(run, **options)


@contextmanager
def drawing(part: str | None = None) -> Iterator[None]:
    at_once = compiler().for_scene(workspace().state.asked)
    with at_once, progress_bar.watched(part), current().widgets.drawing(part):
        yield


def keep_page_in_step() -> None:
    """Run the whole page again if a fragment has changed what lies outside it."""
    session = current()
    publish()
    if Surroundings.of(session.workspace) != session.surroundings:
        st.rerun()


def publish() -> None:
    """Write the address.

    It is written even if it seems unchanged, since an earlier reply may still be on its way.
    """
    session = current()
    query, is_whole = session.workspace.state.scene.to_query()
    if session.had_whole_address and not is_whole:
        session.workspace.apply(Tell(TOO_BIG))
    session.had_whole_address = is_whole
    st.query_params.from_dict(query | session.workspace.page_query)
    if gone := session.widgets.gone:
        session.widgets.gone = []
        streamlit_private.forget_widgets(gone)
