"""Propose a line, see its score, and then the best one."""

import streamlit as st

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import Bench
from svm_playground.features.lessons.margin.figures import contest
from svm_playground.features.lessons.margin.geometry import ROUNDS, WINDOW, Attempt, Proposal
from svm_playground.features.lessons.remarks import decimal, numbers, remark
from svm_playground.features.lessons.straight import LinearFit, fit
from svm_playground.model.fit import Failure

ANGLES = {f"{angle}°": float(angle) for angle in range(180)}
OFFSETS = {decimal(step / 20): step / 20 for step in range(-50, 51)}
START = 100.0, -0.1


@st.fragment
def show() -> None:
    data = ROUNDS[st.session_state.get("round", 0)]
    bench = Bench.of("contest", data, WINDOW)
    figure, notes = lesson.figure_and_notes()
    with notes:
        proposal = _proposal(bench)
        mine, best = Attempt.of(proposal.line, bench.split.data), fit(bench.split)
        scores = st.container(gap="xsmall")
        with st.container(horizontal=True, vertical_alignment="center"):
            reveal = st.toggle("**Reveal the best line**", key="reveal", width="stretch")
            st.button("Other points", icon=":material/shuffle:", on_click=_next_round)
        words = _verdict(mine, best, reveal)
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
        bench.show(
            contest(bench.split, proposal.ends, mine, best, reveal),
            f"Your line between two classes of points. {words.replace('*', '')}",
            sliders=("line_angle", "line_offset"),
            hint=f"Drag {'any point, or ' * reveal}the two knobs on your line.",
        )


def _proposal(bench: Bench) -> Proposal:
    """The line as the knobs or the sliders last left it. Each follows the other."""
    proposal, stops = st.session_state.get("proposal", (Proposal.at(*START), START))
    for row, spot in bench.handles.items():
        proposal = proposal.moved(-row, spot)
    # A message from the canvas can carry the sliders' values from before the knobs last moved them.
    by_knobs = bool(bench.ops) and all(op["op"] != "slide" for op in bench.ops)
    if by_knobs:
        bench.set_slider("line_angle", ANGLES, proposal.angle)
        bench.set_slider("line_offset", OFFSETS, proposal.offset)
    with st.container(horizontal=True, gap="medium"):
        angle = bench.slider("Angle", "line_angle", ANGLES, f"{START[0]:.0f}°")
        offset = bench.slider("Offset", "line_offset", OFFSETS, decimal(START[1]))
    if (angle, offset) != stops and not by_knobs:
        proposal = Proposal.at(angle, offset)
    st.session_state["proposal"] = proposal, (angle, offset)
    return proposal


def _next_round() -> None:
    st.session_state["round"] = (st.session_state.get("round", 0) + 1) % len(ROUNDS)
    st.session_state["reveal"] = False


def _scores(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> None:
    score = widest = "–"
    if isinstance(best, LinearFit):
        score, widest = f"{mine.score(best):.0%}", decimal(best.line.width / 2) if reveal else "?"
    margin = decimal(mine.margin) if mine.margin else "–"
    numbers("contest", {"Your margin": margin, "Your score": score, "Best margin": widest})


def _verdict(mine: Attempt, best: LinearFit | Failure, reveal: bool) -> str:
    if isinstance(best, Failure):
        return best.message + " Move one, or undo." * bool(best.at_fault)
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
