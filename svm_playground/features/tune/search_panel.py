"""A visitor's search: finding it again, starting it and stopping it."""

import os
import secrets
import time
from dataclasses import dataclass, field

import streamlit as st

from svm_playground.cli import SCHEDULER_VARIABLE
from svm_playground.features.tune import held_rows, values_panel
from svm_playground.features.tune.search import Search
from svm_playground.model.split import Split
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.workspace import Workspace

SILENCE = 90.0  # seconds until a visitor counts as gone. A hidden tab reports once a minute.


@dataclass(eq=False)
class SearchState:
    search: Search
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    seen: float = 0.0  # when the page last asked for news


SEARCH = Slot[SearchState]()


def current(workspace: Workspace, split: Split) -> SearchState:
    """Return the search for the present data and model. Raises DataError if there can be none."""
    grid = values_panel.grid_of(workspace, split)

    def begin() -> SearchState:
        workspace.cache.forget(SEARCH)  # which ends the last one
        return SearchState(Search(held_rows.dealings(workspace, split)[0], grid))

    state = workspace.cache.remember(SEARCH, (held_rows.key_of(workspace, split), grid), begin)
    search = state.search
    if search.is_small and search.share_done < 1 and not (search.is_running or search.is_held):
        _start(workspace, state)
    return state


def _start(workspace: Workspace, state: SearchState) -> None:
    page, tab, state.seen = workspace.page, workspace.page_query.get("tab"), time.monotonic()

    def is_wanted() -> bool:
        is_current = workspace.cache.latest(SEARCH) is state
        is_shown = workspace.page == page and workspace.page_query.get("tab") == tab
        return is_current and is_shown and time.monotonic() - state.seen < SILENCE

    state.search.start(is_wanted, os.environ.get(SCHEDULER_VARIABLE, ""))


def switch(workspace: Workspace, state: SearchState) -> None:
    """Draw the button that starts or stops the search, beside how far it has come."""
    search, state.seen = state.search, time.monotonic()
    if search.share_done == 1:
        return
    fits = len(search.pieces) * search.grid.shape[1]
    news = f"{search.share_done * fits:,.0f} of {fits:,} fits"
    news += " on Dask" if os.environ.get(SCHEDULER_VARIABLE) else ""
    news += "" if search.is_small else ". This can take minutes."
    st.progress(search.share_done, news, width=180 if search.is_small else 300)
    if search.is_running:
        st.button("Stop", on_click=search.stop, icon=":material/stop:")
    else:
        label = "Continue" if search.rows else "Start"
        st.button(label, type="primary", on_click=_start, args=(workspace, state))
