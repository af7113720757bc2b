"""Choosing a cell, seeing its model, and making that the current one."""

import math
import secrets
from dataclasses import replace

import streamlit as st

from svm_core.solver.solution import Status
from svm_playground.features.tune.grid import Cell
from svm_playground.features.tune.results import Map
from svm_playground.features.tune.running import Desk
from svm_playground.model.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture.figure import Look, picture
from svm_playground.picture.view import View
from svm_playground.settings import SYMBOLS
from svm_playground.ui import canvas, readouts, table_view, text, training
from svm_playground.ui.visitor import Visitor

MAP = "tuning_map"
HEIGHT = "min(clamp(380px, 100vh - 17.5rem, 760px), 100vw + 60px)"


def chosen(desk: Desk, found: Map) -> Cell | None:
    """The visitor's choice, or else the best cell, where its model is cheap to train."""
    for op in canvas.receive(MAP):
        if op["op"] == "cell":
            places = zip(op["at"][::-1], found.grid.shape, strict=True)
            row, column = (min(max(round(at), 0), size - 1) for at, size in places)
            desk.chosen = row, column
    return desk.chosen or (found.best if desk.search.is_small else None)


def controls(visitor: Visitor, desk: Desk, found: Map, cell: Cell | None) -> None:
    """A menu for each axis, which also serves a keyboard, and the button."""
    grid = found.grid
    axes = grid.up, grid.across
    if cell != desk.in_menus or not desk.menus:
        # New menus, since the browser could answer a value set from here with the one it had.
        desk.in_menus, desk.menus = cell, f"cell_{secrets.token_hex(4)}"

    def choose(side: int, key: str) -> None:
        """Streamlit also calls this for menus that have been replaced, or have not changed."""
        if not key.startswith(desk.menus) or (value := st.session_state.get(key)) is None:
            return
        row, column = desk.in_menus or (size // 2 for size in grid.shape)
        place = axes[side].values.index(value)
        if (wanted := (row, place) if side else (place, column)) != desk.in_menus:
            desk.chosen = wanted
            if desk.in_menus:  # They stay, and so does the keyboard's focus.
                desk.in_menus = wanted

    def adopt() -> None:
        assert cell is not None
        model = grid.model(cell)
        visitor.applied = visitor.trained = replace(visitor.asked, model=model)
        visitor.change(**vars(model))
        desk.chosen = cell

    for side in (1,) if grid.is_curve else (1, 0):
        key = f"{desk.menus}_{side}"
        st.selectbox(
            SYMBOLS[axes[side].name],
            axes[side].values,
            index=cell[side] if cell else None,
            format_func="{:g}".format,
            placeholder="…",
            key=key,
            on_change=choose,
            args=(side, key),
            width=100,
        )
    if cell and visitor.asked.model == grid.model(cell):
        st.page_link("pages/playground.py", label="Current model: open it", icon=":material/check:")
    else:
        is_usable = cell is not None and not math.isnan(found.mean[cell])
        st.button("Make it current", type="primary", on_click=adopt, disabled=not is_usable)


def preview(visitor: Visitor, found: Map, cell: Cell | None, split: Split, view: View) -> None:
    """The cell's model, trained on all the training rows just as the Playground will train it."""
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
    fit = training.fitted(visitor, "tuned", split, model, st.empty())
    view = replace(view, caption=view.caption or text.model(model, split.data.task))
    figure = visitor.remember(
        "tuned picture",
        (fit, view.fingerprint),
        lambda: picture(fit, view, Look(), differs=table_view.differing(visitor, fit, view)),
    )
    canvas.show("tuned", figure, readouts.summary(fit), HEIGHT)
    if isinstance(fit, Failure):
        st.warning(text.literal(fit.message))
    elif fit.status is not Status.OPTIMAL:
        st.warning("On all the training rows this model did not converge. Choose a smaller C.")
