"""The Playground's picture: take in what the visitor did to it, refit, and draw."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.features.playground import equation
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Failure, Fit
from svm_playground.model.probe import Probe, probe
from svm_playground.picture.canvas_message import CanvasMessage, Tool, ToolbarButton, Zooming
from svm_playground.picture.figure import main_line
from svm_playground.picture.film import Film
from svm_playground.picture.lift import own_features
from svm_playground.picture.lines import thinned
from svm_playground.picture.look import Look, PinnedBoundary
from svm_playground.picture.points import MOST_POINTS
from svm_playground.picture.tasks import painter_of
from svm_playground.picture.view import View
from svm_playground.picture.window import Window
from svm_playground.server.previews import Frame, Gesture
from svm_playground.ui import (
    canvas,
    controls,
    data_source,
    editing,
    plane_warning,
    readouts,
    session,
    training,
    unfold_button,
)
from svm_playground.workspace import challenges, pinned_models
from svm_playground.workspace.actions import Action, Mark, Redo, Undo
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.preparer import PreparedData
from svm_playground.workspace.presets import matching
from svm_playground.workspace.workspace import Workspace

KEY = controls.PREVIEW
HEIGHT = "min(clamp(480px, 100vh - var(--svm-above, 10.4rem), 1400px), 100vw + 40px)"
EMBEDDED_HEIGHT = "min(max(380px, 100vh - 11rem), 100vw + 80px)"


@dataclass(frozen=True)
class MainPicture:
    prepared: PreparedData
    outcome: Fit | Failure
    view: View
    probe: Probe | None


def take_in(workspace: Workspace) -> list[Op]:
    """Carry out the widgets' moves and the canvas's operations."""
    now = session.current()
    session.receive()
    ops = canvas.receive(KEY, partial(_action_for, workspace))
    now.aspect = next((op["aspect"] for op in reversed(ops) if op["op"] == "look"), now.aspect)
    if workspace.prepared is None:  # There is no longer a picture to draw.
        st.rerun()
    session.keep_page_in_step()
    return ops


def refit(workspace: Workspace, ops: list[Op], progress: DeltaGenerator) -> MainPicture:
    prepared = data_source.unedited(workspace)[0]
    outcome, view = training.pictured(workspace, progress)
    if isinstance(outcome, Fit) and any(op["op"] == "pin" for op in ops):
        boundary = Mark(prepared.subject, {"pinned": _pinned(outcome, view, _look(workspace))})
        workspace.apply(boundary, pinned_models.pin(workspace, outcome.settings))
        session.keep_page_in_step()
    return MainPicture(prepared, outcome, view, probe_of(workspace, outcome, view))


def draw(workspace: Workspace, now: MainPicture) -> None:
    look, outcome, view = _look(workspace), now.outcome, now.view
    canvas.offer_preview(KEY, partial(_frame, look.aspect), _action_for)
    buttons: dict[ToolbarButton, bool] = {"undo": workspace.can_undo, "redo": workspace.can_redo}
    if now.prepared.is_editable:
        buttons |= {"clear": len(outcome.split.data) > 0, "reset": bool(workspace.drawing)}
    figure, note = unfold_button.picture_or_flat(
        workspace, workspace, outcome, view, look, now.probe
    )
    settings = workspace.settings
    message = CanvasMessage(
        KEY,
        figure,
        readouts.summary(outcome),
        EMBEDDED_HEIGHT if st.context.is_embedded else HEIGHT,
        buttons=buttons,
        subject=now.prepared.subject,
        scene=challenges.active(settings) or matching(settings, workspace.state.drawing),
        preview=KEY,
        is_unfolded=look.display.unfolded,
        has_model=isinstance(outcome, Fit),
    )
    if note:
        message = replace(message, hint=note)
    elif "space" in figure["layout"]:
        message = _in_space(message, outcome, look)
    elif not view.is_line or outcome.split.data.is_curve:  # An axis of f holds no marks.
        message = _with_tools(message, workspace, now, look)
    canvas.show(message)


def layers(workspace: Workspace, now: MainPicture) -> None:
    outcome, display = now.outcome, workspace.settings.display
    has_one_f = isinstance(outcome, Failure) or outcome.shown_machine(display.pair) is not None
    offered = painter_of(outcome.split.data).layers(outcome.split, now.view, has_one_f)
    for name, why_not in ({"alpha": ""} if display.unfolded else offered).items():
        controls.toggle(name, disabled=bool(why_not))
        if why_not:
            st.caption(why_not)
    if display.unfolded and len(offered) > 1:
        st.caption("Fold the picture back for the other layers.")


def _with_tools(
    message: CanvasMessage, workspace: Workspace, now: MainPicture, look: Look
) -> CanvasMessage:
    edited, view = now.outcome.split, now.view
    tools: list[Tool] = [*painter_of(edited.data).tools, "probe"]
    hint = None
    if not now.prepared.is_editable:
        limit = f"up to {MOST_POINTS:,} points" if view.is_whole else "a model of two columns"
        tools, hint = ["probe"], f"Click anywhere to probe f. Editing needs {limit}."
    elif isinstance(now.outcome, Failure) and now.outcome.at_fault:
        hint = "There is no boundary. The points with a red ring stand in its way."
    elif not look.marks.zoom and not look.window(view).holds(view.xy).all():
        hint = "Some points lie outside the picture. Zoom out to see them."
    buttons = dict(message.buttons)
    buttons |= {"unpin": True} if look.marks.pinned else {"pin": message.has_model}
    palette = editing.palette(workspace.drawing, now.prepared.split, edited)
    zooming = Zooming(view.home, look.marks.zoom, look.aspect)
    return replace(
        message, tools=tools, buttons=buttons, hint=hint, palette=palette, zooming=zooming
    )


def with_lift(message: CanvasMessage, fit: Fit, look: Look) -> CanvasMessage:
    """Add the film of a figure in three dimensions, if that is a lift."""
    if not painter_of(fit.split.data).shows_lift(fit, look):
        return message
    captions = own_features.captions(fit, fit.shown_machine(look.display.pair) or 0)
    film = Film("own", captions, 2.0, smooth=True, take=fit.settings.features, plays=True)
    return replace(message, film=film, has_player=True)


def _in_space(message: CanvasMessage, outcome: Fit | Failure, look: Look) -> CanvasMessage:
    assert isinstance(outcome, Fit)
    message = with_lift(message, outcome, look)
    switch = "Lift in 3-D" if message.film else "the 3-D surface under Layers"
    hint = f"Drag to turn it. To edit points, turn off {switch}."
    if len(outcome.machines) > 1:
        hint = "This is one pair of classes. Choose another under “Show margins of”."
    height = f"calc({message.height} - 5rem)" if message.film else message.height
    return replace(message, hint=hint, height=height)


def _look(workspace: Workspace) -> Look:
    return Look(workspace.settings.display, workspace.state.marks, session.current().aspect)


def _frame(aspect: float, gesture: Gesture) -> Frame:
    workspace = gesture.workspace
    if workspace.prepared is None:
        return Frame()
    outcome, view = training.previewed(gesture)
    look = Look(
        workspace.settings.display, workspace.state.marks, aspect, True, not gesture.is_still
    )
    found = probe_of(workspace, outcome, view)
    figure, _ = unfold_button.picture_or_flat(
        gesture.original, workspace, outcome, view, look, found
    )
    texts = readouts.texts(workspace, outcome, found) | plane_warning.texts(
        workspace, outcome, view
    )
    return Frame({KEY: figure}, texts | equation.texts(workspace, outcome))


def probe_of(workspace: Workspace, outcome: Fit | Failure, view: View) -> Probe | None:
    spot = workspace.state.marks.probe
    if not spot or isinstance(outcome, Failure) or workspace.settings.display.unfolded:
        return None
    if view.is_line and not outcome.split.data.is_curve:
        return None
    machine = outcome.shown_machine(workspace.settings.display.pair)
    z = view.features_at(np.array(spot))
    return probe(outcome, z, machine) if outcome.has_value_at(z[None])[0] else None


def _action_for(workspace: Workspace, op: Op) -> Action | None:
    if op["op"] in ("undo", "redo"):
        return Undo() if op["op"] == "undo" else Redo()
    if op["op"] in unfold_button.OPS:
        return unfold_button.action_for(op)
    if workspace.prepared is None:
        return None
    prepared, view = data_source.unedited(workspace)
    on = op.get("subject", "")
    match op["op"]:
        case "probe":
            return Mark(
                on, {"probe": tuple(view.rounded(np.array(op["at"], dtype=float)).tolist())}
            )
        case "look":
            zoom = Window(*op["zoom"]) if op["zoom"] else None
            return Mark(on, {"zoom": zoom if zoom and zoom.is_usable else None})
        case "unpin":
            return Mark(on, {"pinned": None})
    return editing.edit_for(op, on, workspace.drawing, prepared.split, view)


def _pinned(fit: Fit, view: View, look: Look) -> PinnedBoundary | None:
    line = thinned(main_line(fit, view, look))
    caption = describer_of(fit.split.data).describe(fit.settings)
    return PinnedBoundary(caption, view.rounded(line)) if len(line) else None
