"""The Playground's picture: take in what the visitor did to it, refit, and draw."""

from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.dataset import CLASSIFY
from svm_playground.model.fit import Classification, Failure, Fit
from svm_playground.model.probe import Probe, probe
from svm_playground.model.split import Split
from svm_playground.picture.figure import Look, main_line, picture
from svm_playground.picture.lines import thinned
from svm_playground.picture.view import View, Window
from svm_playground.ui import (
    canvas,
    controls,
    editing,
    preparing,
    preset_menu,
    readouts,
    state,
    table_view,
    text,
    training,
)
from svm_playground.ui.canvas import Op
from svm_playground.ui.visitor import Visitor
from svm_playground.workspace.drawing import MOST_POINTS
from svm_playground.workspace.scene import PinnedBoundary

KEY = "picture"
HEIGHT = "min(clamp(480px, 100vh - var(--svm-above, 8.6rem), 1400px), 100vw + 80px)"
EMBEDDED_HEIGHT = "min(max(380px, 100vh - 11rem), 100vw + 80px)"
SLIDERS = ("C", "gamma", "nu", "epsilon")  # those that refit while they are held


@dataclass(frozen=True)
class Board:
    base: Split  # before any edits
    outcome: Fit | Failure
    view: View
    probe: Probe | None


def refit(visitor: Visitor, progress: DeltaGenerator) -> Board:
    base, view = preparing.unedited(visitor)
    ops = canvas.receive(KEY)
    for op in ops:
        _apply(visitor, op, base, view)
    state.follow_history(visitor, base.data.fingerprint)
    outcome, view = training.pictured(visitor, progress)

    found = None
    if isinstance(outcome, Fit):
        machine = outcome.shown_machine(visitor.settings.display.pair)
        if any(op["op"] == "pin" for op in ops):
            visitor.mark(ghost=_ghost(outcome, view, _look(visitor)))
        if visitor.marks.probe and (base.data.is_curve or not view.is_line):
            found = probe(outcome, view.features_at(np.array(visitor.marks.probe)), machine)
    if not canvas.is_held(KEY):
        state.write_address(visitor)
        if preset_menu.is_outdated(visitor):
            st.rerun()  # The menu, outside this fragment, must stop naming the scene.
    return Board(base, outcome, view, found)


def draw(visitor: Visitor, board: Board) -> None:
    look, edited, view = _look(visitor), board.outcome.split, board.view
    differs = table_view.differing(visitor, board.outcome, view)
    figure = picture(board.outcome, view, look, board.probe, differs)
    if view.is_line and not edited.data.is_curve:
        canvas.show(KEY, figure, readouts.summary(board.outcome), HEIGHT)
        return
    tools, hint = [*editing.tools(edited), "probe"], None
    actions = editing.actions(visitor.history, edited)
    if "scene" in figure["layout"]:
        tools, hint = [], "Drag to turn it. To edit points, turn off the 3-D surface under Layers."
        if len(edited.data.classes) > 2:
            hint = "This is f for one pair of classes. Choose another under “Show margins of”."
    elif not is_editable(board):
        tools, actions = ["probe"], {"undo": actions["undo"]}
        limit = f"up to {MOST_POINTS:,} points" if view.is_whole else "a model of two columns"
        hint = f"Click anywhere to probe f. Editing needs {limit}."
    elif not look.marks.zoom and not look.window(view).holds(view.xy).all():
        hint = "Some points lie outside the picture. Zoom out to see them."
    actions |= {"unpin": True} if look.marks.ghost else {"pin": isinstance(board.outcome, Fit)}
    canvas.show(
        KEY,
        figure,
        readouts.summary(board.outcome),
        EMBEDDED_HEIGHT if st.context.is_embedded else HEIGHT,
        tools=tools,
        actions=actions,
        hint=hint,
        sliders=SLIDERS if look.display.live else (),
        view={"home": view.home, "zoom": look.marks.zoom, "aspect": look.aspect},
        **editing.palette(visitor.history, board.base, edited),
    )


def layers(visitor: Visitor, board: Board) -> None:
    outcome, view, data = board.outcome, board.view, board.base.data
    if data.task != CLASSIFY:
        if data.is_curve:
            controls.toggle("slack")
        controls.toggle("alpha")
        return
    pair = visitor.settings.display.pair
    is_vote = isinstance(outcome, Classification) and outcome.shown_machine(pair) is None
    controls.toggle("slack", disabled=(lacks_slack := is_vote or view.is_line or not view.is_whole))
    if lacks_slack:
        st.caption("Slack needs two columns, and one pair of classes under “Show margins of”.")
    controls.toggle("alpha")
    controls.toggle("regions")
    controls.toggle("surface", disabled=view.is_line)


def is_editable(board: Board) -> bool:
    return preparing.is_editable(board.base, board.view)


def _look(visitor: Visitor) -> Look:
    return Look(visitor.settings.display, visitor.marks, visitor.aspect, canvas.is_held(KEY))


def _apply(visitor: Visitor, op: Op, base: Split, view: View) -> None:
    match op["op"]:
        case "probe":
            x, y = view.rounded(np.array(op["at"], dtype=float)).tolist()
            visitor.mark(probe=(x, y))
        case "look":
            zoom = Window(*op["zoom"]) if op["zoom"] else None
            visitor.mark(zoom=zoom if zoom and zoom.is_usable else None)
            visitor.aspect = op["aspect"]
        case "unpin":
            visitor.mark(ghost=None)
        case "slide":
            stops = controls.stops(op["name"], visitor.settings.model)
            if op["text"] in stops:
                visitor.applied = visitor.settings.but(**{op["name"]: stops[op["text"]]})
        case _:
            editing.apply(visitor.history, editing.valued(op, visitor.history, base), view)


def _ghost(fit: Fit, view: View, look: Look) -> PinnedBoundary | None:
    line, caption = (
        thinned(main_line(fit, view, look)),
        text.model(fit.settings, fit.split.data.task),
    )
    return PinnedBoundary(caption, view.rounded(line)) if len(line) else None
