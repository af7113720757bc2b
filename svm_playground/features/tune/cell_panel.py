"""Choosing a cell, seeing its model, and making that the current one."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.features.tune.figures import without_legend
from svm_playground.features.tune.grid import Cell
from svm_playground.features.tune.score_map import Map
from svm_playground.features.tune.search_panel import SearchState
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.figure import picture
from svm_playground.picture.look import Look
from svm_playground.picture.theme import Figure
from svm_playground.picture.view import View
from svm_playground.settings import SAMPLE, SYMBOLS
from svm_playground.ui import (
    canvas,
    choices,
    pages,
    plane_warning,
    readouts,
    session,
    text,
    training,
)
from svm_playground.workspace.actions import Change
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.workspace import PLAYGROUND, YOUR_DATA, Workspace

MAP = "tuning_map"
CELL = Choice("tuning_cell", ("", (0, 0)))  # with the name of its search
HEIGHT = "min(clamp(360px, 100vh - 19.5rem, 760px), 100vw + 60px)"
CURVES_HEIGHT = "140px"
PICTURE = Slot[Figure]()


def chosen(state: SearchState, found: Map) -> Cell | None:
    """Return the visitor's choice, or else the best cell, where its model is cheap to train."""

    def action_for(op: Op) -> Choose | None:
        if op["op"] != "cell":
            return None
        places = zip(op["at"][::-1], found.grid.shape, strict=True)
        row, column = (min(max(round(at), 0), size - 1) for at, size in places)
        return _choose(op.get("subject", ""), (row, column))

    canvas.receive(MAP, action_for)
    search, cell = choices.value_of(CELL)
    return cell if search == state.name else found.best if state.search.is_small else None


def controls(workspace: Workspace, state: SearchState, found: Map, cell: Cell | None) -> None:
    """Draw a menu for each axis, which also serves a keyboard, and the button."""
    grid, name = found.grid, state.name
    axes, middle = (grid.up, grid.across), (grid.shape[0] // 2, grid.shape[1] // 2)

    def choose(side: int, value: float | None) -> Choose:
        if value is None:  # The menu was cleared.
            return Choose()
        search, latest = workspace.choices[CELL]
        row, column = latest if search == name else cell or middle
        place = axes[side].values.index(value)
        return _choose(name, (row, place) if side else (place, column))

    for side in (1,) if grid.is_curve else (1, 0):
        axis = axes[side]
        value = axis.values[cell[side]] if cell else None
        st.selectbox(
            SYMBOLS[axis.name],
            axis.values,
            index=cell[side] if cell else None,
            format_func="{:g}".format,
            placeholder="…",
            width=100,
            **session.bound(f"cell_{side}", value, partial(choose, side), options=name),
        )
    if cell and workspace.state.asked.model == grid.model(cell):
        page = _page_to_return_to(workspace)
        label = f"Current model: back to {pages.TITLES[page]}"
        pages.link(page, label, icon=":material/check:")
    elif cell and not math.isnan(found.mean[cell]):
        adopt = (
            Change(vars(grid.model(cell)), train=True),
            _choose(name, cell),
        )
        st.button("Make it current", key="adopt", type="primary", **session.on_click(*adopt))
    else:
        st.button("Make it current", key="adopt", type="primary", disabled=True)


def _choose(search: str, cell: Cell) -> Choose:
    return CELL.to((search, cell))


def _page_to_return_to(workspace: Workspace) -> str:
    """Return where the visitor came from, if that page can show this data."""
    data = workspace.state.asked.data
    if workspace.previous_page == pages.COMPARE:
        return pages.COMPARE
    if data.dataset == SAMPLE:
        return YOUR_DATA
    return workspace.home if data.is_table else PLAYGROUND


def preview(workspace: Workspace, found: Map, cell: Cell | None, split: Split, view: View) -> None:
    """Draw the cell's model, trained on all the training rows as the Playground will train it."""
    if len(found.faults) == found.mean.size:
        st.warning(text.literal(found.faults[cell or (0, 0)]))
        return
    if cell is None:
        st.info("Click a cell of the map, or choose one from the menus, to see its model here.")
        return
    if cell in found.faults:
        st.warning(f"This cell has no model. {text.literal(found.faults[cell])}")
        return
    model = found.grid.model(cell)
    fit = training.fitted(workspace, "tuned", split, model, st.empty())
    view = replace(view, caption=view.caption or describer_of(split.data).describe(model))
    figure = workspace.cache.remember(
        PICTURE,
        (fit, view.fingerprint),
        lambda: picture(
            fit, view, Look(aspect=1.6), differs=plane_warning.differing(workspace, fit, view)
        ),
    )
    height = HEIGHT
    if not found.grid.is_curve:  # It shares the map's height with the curves.
        figure, height = without_legend(figure), f"calc({HEIGHT} - {CURVES_HEIGHT})"
    canvas.show(CanvasMessage("tuned", figure, readouts.summary(fit), height))
    if isinstance(fit, Failure):
        st.warning(text.literal(fit.message))
    elif fit.status is not Status.OPTIMAL:
        st.warning("On all the training rows this model did not converge.")
    elif caution := describer_of(split.data).caution(fit):
        st.warning(caution)
