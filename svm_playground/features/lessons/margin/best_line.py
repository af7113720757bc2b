"""Propose a line, see its score, and then the best one."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.margin.figures import contest
from svm_playground.features.lessons.margin.geometry import ROUNDS, WINDOW, Attempt, Proposal
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.features.lessons.straight import LinearFit, fit
from svm_playground.model.fit import Failure
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, live_control, session
from svm_playground.workspace.actions import Choose
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

ANGLES = Scale([float(angle) for angle in range(180)], "{:z.0f}°".format)
OFFSETS = Scale([step / 20 for step in range(-50, 51)], decimal)
START = Proposal.at(100.0, -0.1)


def _kept(workspace: Workspace) -> Proposal:
    return workspace.choices.get("proposal", START)


def _move_knob(workspace: Workspace, row: int, spot: list[float]) -> dict[str, Proposal]:
    return {"proposal": _kept(workspace).moved(-row, spot)}


AREAS = [LessonCanvas("contest", data, WINDOW, _move_knob) for data in ROUNDS]


@session.fragment
def show() -> None:
    number = choices.value_of("round", 0)
    area = AREAS[number]
    frame = area.take_in(_frame)
    figure, notes = lesson.figure_and_notes()
    with notes:
        _sliders(session.workspace(), area)
        with st.container(gap="xsmall"):
            numbers(frame, "figures_contest", ("Your margin", "Your score", "Best margin"))
            words = remark(frame, "remark_contest")
        with st.container(horizontal=True, vertical_alignment="center"):
            reveal = choices.toggle("**Reveal the best line**", "reveal", width="stretch")
            onwards = Choose({"round": (number + 1) % len(ROUNDS), "reveal": False})
            st.button("Other points", icon=":material/shuffle:", **session.on_click(onwards))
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
            frame,
            f"Your line between two classes of points. {words}",
            hint=f"Drag {'any point, or ' if reveal else ''}the two knobs on your line.",
        )


def _sliders(workspace: Workspace, area: LessonCanvas) -> None:
    """They and the knobs set the same line."""

    def turn(angle: float) -> Choose:
        return Choose({"proposal": Proposal.at(angle, _kept(workspace).offset)}, area.sketch)

    def shift(offset: float) -> Choose:
        return Choose({"proposal": Proposal.at(_kept(workspace).angle, offset)}, area.sketch)

    line = _kept(workspace)
    with st.container(horizontal=True, gap="medium"):
        live_control.show("Angle", "line_angle", ANGLES, line.angle, turn, area.key)
        live_control.show("Offset", "line_offset", OFFSETS, line.offset, shift, area.key)


def _frame(workspace: Workspace) -> Frame:
    area, reveal = AREAS[workspace.choices.get("round", 0)], workspace.choices.get("reveal", False)
    proposal, split = _kept(workspace), area.split(workspace)
    mine, best = Attempt.of(proposal.line, split.data), fit(split)
    texts = {
        "figures_contest": _scores(mine, best, reveal),
        "remark_contest": [_remark(mine, best, reveal)],
    }
    sliders = {"line_angle": proposal.angle, "line_offset": proposal.offset}
    return Frame({area.key: contest(split, proposal.ends, mine, best, reveal)}, texts, sliders)


def _scores(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> list[str]:
    score = widest = "–"
    if isinstance(best, LinearFit):
        score, widest = f"{mine.score(best):.0%}", decimal(best.line.width / 2) if reveal else "?"
    return [decimal(mine.margin) if mine.margin else "–", score, widest]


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
