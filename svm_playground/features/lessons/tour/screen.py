"""One step of the tour: the picture, and beside it the story, the instruction and its buttons."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from svm_playground.data.wording import number
from svm_playground.features.lessons.remarks import remark
from svm_playground.features.lessons.tour.figure import picture
from svm_playground.features.lessons.tour.fruit import STRICT, Tour, TourStep, choose
from svm_playground.features.lessons.tour.script import PARTS
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.film import Film, gliding
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, live_control, pages, session
from svm_playground.workspace.actions import Action
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import PLAYGROUND, Workspace

KEY, INSTRUCTION = "tour", "tour_task"
SHOWN = Choice[TourStep | None]("tour_shown", None)  # the last step that was drawn
GLIDE = Choice[tuple[Tour, Tour] | None]("tour_glide", None)  # the two ends of a move
HEIGHT = "min(clamp(400px, 100vh - 9.5rem, 860px), 82vw)"
FINES = Scale(log_stops(0.02, STRICT), number)
LIFTS = Scale([step / 20 for step in range(21)], "{:.0%}".format)


def show(workspace: Workspace, step: TourStep) -> None:
    st.html(Path(__file__).with_name("style.css"))
    canvas.receive(KEY, partial(_action_for, workspace))
    tour, part = Tour.of(workspace, step), PARTS[step]
    if (shown := workspace.choices[SHOWN] or step) != step:
        workspace.apply(GLIDE.to((replace(tour, step=shown), tour)))
    workspace.apply(SHOWN.to(step))
    canvas.offer_preview(KEY, lambda gesture: _frame(Tour.of(gesture.workspace, step)), _action_for)
    frame = _frame(tour)
    left, right = st.container(key="tour_screen").columns([2, 1], gap="large")
    with right:
        st.container(key="tour_story").markdown(part.story)
        words = remark(frame, INSTRUCTION)
        with st.container(key="tour_slider"):
            _slider(tour)
        _buttons(workspace, tour)
    figure, film = frame.figures[KEY], None
    if (glide := workspace.choices[GLIDE]) and glide[1] == tour:
        figure, take = gliding(picture(glide[0]), figure), str(hash(glide))
        film = Film(KEY, ("", ""), 1.2, smooth=True, take=take, plays=True, still=1)
    with left:  # Last, because the picture's arrival ends a preview of the words too.
        tools = [part.tool] if part.tool else []
        summary = f"{part.story.replace('*', '')} {words}"
        canvas.show(
            CanvasMessage(
                KEY,
                figure,
                summary,
                HEIGHT,
                tools,
                hint="",
                subject=step.name,
                preview=KEY,
                film=film,
            )
        )


def _frame(tour: Tour) -> Frame:
    return Frame({KEY: picture(tour)}, {INSTRUCTION: [PARTS[tour.step].instruction(tour).words]})


def _slider(tour: Tour) -> None:
    if tour.step == TourStep.STRAY and tour.stray:
        ends = "forgiving", "strict"
        live_control.show("C", "tour_C", FINES, tour.C, lambda C: choose(C=C), KEY, ends=ends)
    if tour.step == TourStep.LIFT:
        live_control.show("Lift", "tour_lift", LIFTS, tour.lift, lambda to: choose(lift=to), KEY)


def _buttons(workspace: Workspace, tour: Tour) -> None:
    fresh = dict.fromkeys(PARTS[tour.step].uses)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if solution := PARTS[tour.step].instruction(tour).solution:
            key = f"cue_{tour.step:d}_{'_'.join(solution)}"  # See web/modules/stepper.js.
            show_me = session.on_click(_gliding_to(tour, solution))
            st.button("Show me", key=key, icon=":material/play_arrow:", **show_me)
        if _with(tour, fresh) != tour:
            st.button("Start again", type="tertiary", **session.on_click(_gliding_to(tour, fresh)))
    with st.container(key="tour_links", gap=None):
        if tour.step == TourStep.NEW_FRUIT:
            pages.link(PLAYGROUND, "**Go on to the Playground**", icon=":material/arrow_forward:")
            pages.link("margin", "Or learn the mathematics, in five lessons")
        else:
            pages.link(PLAYGROUND, "Skip the tour")


def _with(tour: Tour, values: dict[str, Any]) -> Tour:
    defaults = vars(Tour(tour.step))
    return replace(tour, **{k: defaults[k] if v is None else v for k, v in values.items()})


def _gliding_to(tour: Tour, values: dict[str, Any]) -> Action:
    return choose(**values) | GLIDE.to((tour, _with(tour, values)))


def _action_for(workspace: Workspace, op: Op) -> Action | None:
    tour = Tour.of(workspace, TourStep.LINE)
    match op["op"]:
        case "line" | "move":
            ends = [op["start"], op["at"]] if op["op"] == "line" else tour.knobs.tolist()
            ends[-op.get("row", -1)] = op["at"]
            return choose(ends=tuple(map(tuple, ends))) if math.dist(*ends) > 0.2 else None
        case "erase":
            return choose(removed=tour.removed | {row - 1 for row in op["rows"]})
        case "probe" if op.get("subject") == TourStep.STRAY.name:
            return choose(stray=tuple(op["at"]))
        case "probe":
            return choose(new_fruit=tuple(op["at"]))
    return None
