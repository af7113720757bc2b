"""Propose a line, see its score, and then the best one."""

from functools import partial

import streamlit as st

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.margin.figures import contest
from svm_playground.features.lessons.margin.geometry import ROUNDS, WINDOW, Attempt, Proposal
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.features.lessons.straight import LinearFit, fit
from svm_playground.model.fit import Failure
from svm_playground.ui import choices, session
from svm_playground.workspace.actions import Choose
from svm_playground.workspace.workspace import Workspace

ANGLES = {f"{angle}°": float(angle) for angle in range(180)}
OFFSETS = {decimal(step / 20): step / 20 for step in range(-50, 51)}
START = Proposal.at(100.0, -0.1)


@session.fragment
def show() -> None:
    workspace, number = session.workspace(), choices.value_of("round", 0)
    area = LessonCanvas.of("contest", ROUNDS[number], WINDOW, partial(_move_knob, workspace))
    figure, notes = lesson.figure_and_notes()
    with notes:
        proposal = _proposal(workspace, area)
        mine, best = Attempt.of(proposal.line, area.split.data), fit(area.split)
        scores = st.container(gap="xsmall")
        with st.container(horizontal=True, vertical_alignment="center"):
            reveal = choices.toggle("**Reveal the best line**", "reveal", width="stretch")
            onwards = Choose({"round": (number + 1) % len(ROUNDS), "reveal": False})
            st.button("Other points", icon=":material/shuffle:", **session.on_click(onwards))
        words = _remark(mine, best, reveal)
        with scores:
            _scores(mine, best, reveal)
            remark("contest", words)
        lesson.prose(
            "Many lines can split two classes. A line's **margin** is its distance to the nearest "
            "point, and a **support vector machine** (SVM) picks the line with the largest, which "
            "leaves most room for new points to stray. That line would score 100%."
        )
        lesson.prose(
            "The few points that hold that line in place are its **support vectors**. "
            "They are ringed once it is revealed. Drag one of them, and then any other point."
        )
    with figure:
        area.show(
            contest(area.split, proposal.ends, mine, best, reveal),
            f"Your line between two classes of points. {words.replace('*', '')}",
            sliders=("line_angle", "line_offset"),
            hint=f"Drag {'any point, or ' if reveal else ''}the two knobs on your line.",
        )


def _kept(workspace: Workspace) -> Proposal:
    return workspace.choices.get("proposal", START)


def _move_knob(workspace: Workspace, row: int, spot: list[float]) -> Choose:
    return Choose({"proposal": _kept(workspace).moved(-row, spot)})


def _proposal(workspace: Workspace, area: LessonCanvas) -> Proposal:
    """The line as the knobs or the sliders last left it. Each follows the other."""
    proposal = _kept(workspace)

    def turn(angle: float) -> Choose:
        return Choose({"proposal": Proposal.at(angle, _kept(workspace).offset)})

    def shift(offset: float) -> Choose:
        return Choose({"proposal": Proposal.at(_kept(workspace).angle, offset)})

    with st.container(horizontal=True, gap="medium"):
        angle = area.mirror("Angle", "line_angle", ANGLES, proposal.angle, turn)
        offset = area.mirror("Offset", "line_offset", OFFSETS, proposal.offset, shift)
    if angle is not None:
        return Proposal.at(angle, proposal.offset)
    return proposal if offset is None else Proposal.at(proposal.angle, offset)


def _scores(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> None:
    score = widest = "–"
    if isinstance(best, LinearFit):
        score, widest = f"{mine.score(best):.0%}", decimal(best.line.width / 2) if reveal else "?"
    margin = decimal(mine.margin) if mine.margin else "–"
    numbers("contest", {"Your margin": margin, "Your score": score, "Best margin": widest})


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
