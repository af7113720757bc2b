"""A visitor's search: finding it again, starting it and stopping it."""

import os
import time
from dataclasses import dataclass

import streamlit as st

from svm_playground.cli import SCHEDULER_VARIABLE
from svm_playground.features.tune.folds import deal
from svm_playground.features.tune.grid import Cell, Grid
from svm_playground.features.tune.search import Search
from svm_playground.model.split import Split
from svm_playground.picture.view import View
from svm_playground.ui import preparing
from svm_playground.ui.visitor import Visitor

SILENCE = 90.0  # seconds until a visitor counts as gone. A hidden tab reports once a minute.


@dataclass(eq=False)
class Desk:
    search: Search
    chosen: Cell | None = None  # by the visitor
    in_menus: Cell | None = None
    menus: str = ""  # the start of their keys
    seen: float = 0.0  # when the page last asked for news


def current(visitor: Visitor) -> tuple[Desk, Split, View]:
    """The search for the Playground's data and model. Raises DataError if there can be none."""
    settings = visitor.asked
    (split, view), is_edited = preparing.current(visitor), bool(visitor.history.drawing)
    grid, seed = Grid.around(settings.model, split.data.task), settings.data.seed

    def begin() -> Desk:
        visitor.memory.pop("search", None)  # which ends the last one
        return Desk(Search(deal(split, seed, keeps_scaling=is_edited), grid))

    desk = visitor.remember("search", (split.fingerprint, seed, grid), begin)
    search = desk.search
    if search.is_small and search.share_done < 1 and not (search.is_running or search.is_held):
        _start(visitor, desk)
    return desk, split, view


def _start(visitor: Visitor, desk: Desk) -> None:
    page, desk.seen = visitor.page, time.monotonic()

    def is_wanted() -> bool:
        is_current = visitor.memory.get("search", (None, None))[1] is desk
        return is_current and visitor.page == page and time.monotonic() - desk.seen < SILENCE

    desk.search.start(is_wanted, os.environ.get(SCHEDULER_VARIABLE, ""))


def switch(visitor: Visitor, desk: Desk) -> None:
    """The button that starts or stops the search, beside how far it has come."""
    search, desk.seen = desk.search, time.monotonic()
    if search.share_done == 1:
        return
    fits = len(search.jobs) * search.grid.shape[1]
    with st.container(horizontal=True, vertical_alignment="center"):
        if search.is_running:
            st.button("Stop", on_click=search.stop, icon=":material/stop:")
        else:
            label = "Continue" if search.rows else "Start"
            st.button(label, type="primary", on_click=_start, args=(visitor, desk))
        news = f"{search.share_done * fits:,.0f} of {fits:,} fits"
        news += " on Dask" if os.environ.get(SCHEDULER_VARIABLE) else ""
        st.progress(
            search.share_done, news + ("" if search.is_small else ". This can take minutes.")
        )
