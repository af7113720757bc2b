"""Propose a line, see its score, and then the best one."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.linear_svm import LinearFit, fit
from svm_playground.features.lessons.margin import figures
from svm_playground.features.lessons.margin.geometry import (
    FURTHEST,
    ROUNDS,
    WINDOW,
    Attempt,
    Proposal,
)
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.model.fits.fit import Failure
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, live_control, session
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

ANGLES = Scale([float(angle) for angle in range(180)], "{:z.0f}°".format)
OFFSETS = Scale(
    [step / 20 for step in range(-round(20 * FURTHEST), round(20 * FURTHEST) + 1)], decimal
)
PROPOSAL = Choice("proposal", Proposal.at(100.0, -0.1))
ROUND, REVEAL = Choice("round", 0), Choice("reveal", False)

Values = Callable[[Attempt, LinearFit | Failure, bool], list[str]]  # of the three numbers


def _kept(workspace: Workspace) -> Proposal:
    return workspace.choices[PROPOSAL]


def _move_knob(workspace: Workspace, row: int, spot: list[float]) -> Choose:
    return PROPOSAL.to(_kept(workspace).moved(-row, spot))


AREAS = [LessonCanvas("contest", data, WINDOW, _move_knob) for data in ROUNDS]


def contest() -> DeltaGenerator:
    return _show(_scores, ("Your margin", "Your score", "Best margin"))


def shortest_w() -> DeltaGenerator:
    """Show the contest again, with each line scaled so that its nearest point has y f = 1."""
    return _show(_norms, ("Your width, 2/‖w‖", "Your ‖w‖", "Shortest ‖w‖"))


def _show(values: Values, labels: tuple[str, ...]) -> DeltaGenerator:
    number = choices.value_of(ROUND)
    area = AREAS[number]
    frame = area.take_in(partial(_frame, values))
    figure, notes = lesson.figure_and_notes()
    with notes:
        _sliders(session.workspace(), area)
        with st.container(gap="xsmall"):
            numbers(frame, "figures_contest", labels)
            words = remark(frame, "remark_contest")
        with st.container(horizontal=True, vertical_alignment="center"):
            reveal = choices.toggle("**Reveal the best line**", REVEAL, width="stretch")
            onwards = ROUND.to((number + 1) % len(ROUNDS)) | REVEAL.to(False)
            st.button("Other points", icon=":material/shuffle:", **session.on_click(onwards))
    with figure:
        area.show(
            frame,
            f"Your line between two classes of points. {words}",
            hint=f"Drag {'any point, or ' if reveal else ''}the two knobs on your line.",
        )
    return notes


def _sliders(workspace: Workspace, area: LessonCanvas) -> None:
    """Draw the sliders for angle and offset. They set the same line as the knobs do."""

    def turn(angle: float) -> Choose:
        return PROPOSAL.to(Proposal.at(angle, _kept(workspace).offset)).as_step_of(area.sketch)

    def shift(offset: float) -> Choose:
        return PROPOSAL.to(Proposal.at(_kept(workspace).angle, offset)).as_step_of(area.sketch)

    line = _kept(workspace)
    with st.container(horizontal=True, gap="medium"):
        live_control.show("Angle", "line_angle", ANGLES, line.angle, turn, area.key)
        live_control.show("Offset", "line_offset", OFFSETS, line.offset, shift, area.key)


def _frame(values: Values, workspace: Workspace) -> Frame:
    area, reveal = AREAS[workspace.choices[ROUND]], workspace.choices[REVEAL]
    proposal, split = _kept(workspace), area.split(workspace)
    mine, best = Attempt.of(proposal.line, split.data), fit(split)
    texts = {
        "figures_contest": values(mine, best, reveal),
        "remark_contest": [_remark(mine, best, reveal)],
    }
    sliders = {"line_angle": proposal.angle, "line_offset": proposal.offset}
    picture = figures.contest(split, proposal.ends, mine, best, reveal)
    return Frame({area.key: picture}, texts, sliders)


def _scores(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> list[str]:
    score = widest = "–"
    if isinstance(best, LinearFit):
        score, widest = f"{mine.score(best):.0%}", decimal(best.line.width / 2) if reveal else "?"
    return [decimal(mine.margin) if mine.margin else "–", score, widest]


def _norms(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> list[str]:
    own = [decimal(2 * mine.margin), decimal(1 / mine.margin)] if mine.margin else ["–", "–"]
    if isinstance(best, Failure):
        return [*own, "–"]
    return [*own, decimal(best.line.norm) if reveal else "?"]


def _remark(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> str:
    if isinstance(best, Failure):
        return best.message + (" Move one, or undo." if best.at_fault else "")
    if mine.margin is None:
        wrong = wording.count(int(mine.wrong.sum()), "point")
        return f"Your line has **{wrong} on the wrong side**. Split the classes first."
    if mine.score(best) >= 0.995:
        return "**That is the best line.** No other keeps further from its nearest point."
    if reveal:
        held = wording.count(len(best.support), "support vector")
        return f"The best line runs midway between the classes, held by **{held}**."
    if mine.score(best) >= 0.9:
        return "**Very close.** The best line is equally far from both classes."
    return "Your line splits the classes, but **another has more room**. Can you find it?"
