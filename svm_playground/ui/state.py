"""Keeping a visitor's state in step with the widgets and the URL."""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svm_playground.settings import BEST, SPECS, datasets_for
from svm_playground.ui import text
from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.scene import open_link


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    return st.session_state["visitor"]


def begin_run(page: str) -> None:
    """Take in what has changed since the last run: a widget, the URL, or a call to `change`."""
    me, query = visitor(), st.query_params.to_dict()
    _read_widgets(me)
    # The URL leads only here. At other times it may merely lag behind what was last written to it.
    if me.page is None or (me.page == page and _is_back_or_forward()):
        me.open(*open_link(query))
        me.page_query = {k: v for k, v in query.items() if k not in (*SPECS, "v", "scene")}
    elif me.page != page:
        me.page_query = {}
    me.page, me.redraws = page, None
    change_now(me)
    if me.settings.data.dataset not in (offered := datasets_for(me.settings.data.task)):
        change_now(me, dataset=next(iter(offered)), x=BEST, y=BEST)
    _show_notices(me)


def change_now(me: Visitor, **values: Any) -> None:
    """Carry out the pending changes and these. Their widgets must not have been drawn yet."""
    changes = me.pending | values
    me.settings = me.settings.but(**changes)
    for name in changes.keys() & st.session_state.keys():
        if st.session_state[name] != changes[name]:
            me.replaced[name] = st.session_state[name]
        st.session_state[name] = changes[name]
    me.pending = {}
    write_address(me)


def sync(me: Visitor) -> None:
    """A fragment's first call: a changed setting needs the whole page.

    A busy browser sends a click in the sidebar and a canvas's mail as one run of the fragment.
    """
    if me.pending or _moved(me):
        st.rerun()
    _show_notices(me)


def slid(name: str) -> None:
    """After a slider's move, spare the server the rest of the page if the page allows that."""
    me = visitor()
    moved = _moved(me)
    if me.redraws and me.settings.display.live and moved.keys() <= {name} and not me.replaced:
        me.settings = me.applied = me.settings.but(**moved)
        st.rerun(me.redraws)


def drop_echoes() -> None:
    """The callback of a panel or button: an old value that came with its click is no move."""
    me = visitor()
    settings = me.settings.values()
    me.replaced = {
        name: old for name, old in me.replaced.items() if st.session_state.get(name) == old
    }
    me.pending = {name: settings[name] for name in me.replaced} | me.pending


def follow_history(me: Visitor, base: str) -> None:
    """If undo or redo has reached a drawing made on other data than `base`, load that data."""
    step = me.history.now
    if step.source and step.base not in ("", base):
        me.train(**vars(step.source))
        st.rerun()


def widget(name: str) -> dict[str, Any]:
    """The arguments that tie a widget to a setting.

    The value goes along as the default, because Streamlit forgets a hidden widget's state, and
    sends a value from the session only once, in a run that may be cut short.
    """
    spec, value = SPECS[name], visitor().settings.values()[name]
    return {"label": spec.label, "help": spec.help, "key": name, "value": value}


def _is_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def _show_notices(me: Visitor) -> None:
    while me.notices:
        st.toast(text.literal(me.notices.pop(0)), duration="long")


def _read_widgets(me: Visitor) -> None:
    """Take in the visitor's moves, but not the echoes of values that our code has just replaced.

    A request holds every widget's value, and may have left before the browser saw the new ones.
    People move one control at a time, so only a lone return to an old value counts as theirs.
    Either way the widget is set again, since the browser may by now show the other value.
    """
    moved = _moved(me)
    echoes = {name for name, old in me.replaced.items() if name in moved and moved[name] == old}
    if echoes and (len(moved) > 1 or me.pending):
        moved = {name: value for name, value in moved.items() if name not in echoes}
    elif moved:
        me.replaced = {}
    me.settings = me.settings.but(**moved)
    me.pending = {name: me.settings.values()[name] for name in echoes} | me.pending


def _moved(me: Visitor) -> dict[str, Any]:
    """The widgets' values that differ from the settings."""
    session = st.session_state.to_dict()  # cheaper than many look-ups
    settings = me.settings.values()
    return {
        name: session[name] for name in SPECS if session.get(name) not in (None, settings[name])
    }


def write_address(me: Visitor) -> None:
    query, is_whole = me.scene.to_query()
    if not is_whole and "scene" in me.query:
        st.toast(
            "This drawing has outgrown the address, so a reload loses it. Save it under Share."
        )
    query |= me.page_query
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
    me.query = query
