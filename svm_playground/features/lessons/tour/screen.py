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
from svm_playground.picture.film import Film, gliding
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, live_control, pages, session
from svm_playground.workspace.actions import Action, Choose, Together
from svm_playground.workspace.inputs import Op
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import PLAYGROUND, Workspace

KEY, INSTRUCTION = "tour", "tour_task"
SHOWN, GLIDE = "tour_shown", "tour_glide"  # choices: the last step drawn, and a move's two ends
HEIGHT = "min(clamp(400px, 100vh - 9.5rem, 860px), 82vw)"
FINES = Scale(log_stops(0.02, STRICT), number)
LIFTS = Scale([step / 20 for step in range(21)], "{:.0%}".format)


def show(workspace: Workspace, step: TourStep) -> None:
    st.html(Path(__file__).with_name("style.css"))
    canvas.receive(KEY, partial(_action_for, workspace))
    tour, part = Tour.of(workspace, step), PARTS[step]
    if (shown := workspace.choices.get(SHOWN, step)) != step:
        workspace.apply(Choose({GLIDE: (replace(tour, step=shown), tour)}))
    workspace.apply(Choose({SHOWN: step}))
    canvas.offer_preview(KEY, lambda trial: _frame(Tour.of(trial.workspace, step)), _action_for)
    frame = _frame(tour)
    left, right = st.container(key="tour_screen").columns([2, 1], gap="large")
    with right:
        st.container(key="tour_story").markdown(part.story)
        words = remark(frame, INSTRUCTION)
        with st.container(key="tour_slider"):
            _slider(tour)
        _buttons(workspace, tour)
    figure, (before, after) = frame.figures[KEY], workspace.choices.get(GLIDE, (None, None))
    film = None
    if after == tour:
        figure = gliding(picture(before), figure)
        take = str(hash((before, after)))
        film = Film(KEY, ("", ""), 1.2, smooth=True, take=take, plays=True, still=1)
    with left:  # Last, because the picture's arrival ends a preview of the words too.
        options = {"tools": [part.tool] if part.tool else [], "preview": KEY, "film": film}
        summary = f"{part.story.replace('*', '')} {words}"
        canvas.show(KEY, figure, summary, HEIGHT, subject=step.name, hint="", **options)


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
    return Together([choose(**values), Choose({GLIDE: (tour, _with(tour, values))})])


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
