"""The race's chart and table."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.solver import figures
from svm_playground.features.lessons.solver.panels import choose_example
from svm_playground.features.lessons.solver.race import Finish, race_on
from svm_playground.features.lessons.solver.record import POINTS, written_b
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.ui import canvas, choices, text
from svm_playground.workspace.choices import Choice

SIZES = POINTS, 50, 100
HEADINGS = "Solver", "Steps", "Time", "Points used", "b", "Cost"


def show() -> DeltaGenerator:
    figure, notes = lesson.figure_and_notes()
    with notes:
        name, C = choose_example()
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            points = choices.buttons(
                "Points", Choice("race_size", POINTS), SIZES, format_func="{} points".format
            )
            st.button("Time again", icon=":material/timer:", type="tertiary")
        race = race_on(name, C, points)
        runs = race.run()
        rows = [_cells(solver, *run) for solver, run in runs.items()]
        lines = [HEADINGS, ("---", *["--:"] * 5), *rows]
        st.container(key="race").markdown(text.table(lines))
        short = [solver for solver, (finish, _) in runs.items() if not finish.has_arrived]
        news = "".join(f" **{solver} stopped short of it.**" for solver in short)
        st.caption(f"Timed just now. The lowest possible cost is {race.optimum:.3f}.{news}")
    with figure:
        summary = "Each solver's cost, falling towards the optimum. The table has its last value."
        canvas.show(
            CanvasMessage("race_chart", figures.race(race.progress), summary, lesson.CHART_HEIGHT)
        )
    return notes


def _cells(solver: str, finish: Finish, seconds: float) -> tuple[str, ...]:
    return (
        f"**{solver}**",
        f"{finish.steps:,}",
        wording.duration(seconds),
        str(finish.support),
        written_b(finish.b),
        f"{finish.cost:.3f}",
    )
