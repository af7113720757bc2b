"""The solver lesson's film and race."""

from functools import cache
from pathlib import Path

import streamlit as st

from svm_core.solver.solution import Solution, Status
from svm_playground.data import wording
from svm_playground.features.lessons.solver import figures
from svm_playground.features.lessons.solver import steps as solver
from svm_playground.picture.film import Film
from svm_playground.picture.theme import Figure
from svm_playground.ui import canvas, choices, session

HEIGHT = "min(clamp(370px, min(100vh - 15.5rem, 42vw), 760px), 100vw)"  # less the player
SMALL_HEIGHT = "clamp(210px, min(100vh - 30.5rem, 19vw), 340px)"
SIZES = (solver.POINTS, 50, 100)


def film(name: str, C: float) -> None:
    script, picture, box, closing = _production(name, C)
    st.html(Path(__file__).with_name("style.css"))
    left, right = st.columns([5, 6], gap="medium")
    with left:
        summary = "The boundary as SMO builds it, with the pair of points that each step changes."
        canvas.show("solver_picture", picture, summary, HEIGHT, film=script, player=True)
    with right.container(gap="xsmall"):
        first, second = st.columns([2, 3], gap="small")
        with first:
            summary = "The pair's multipliers move along a diagonal of the box from 0 to C."
            canvas.show("solver_box", box, summary, SMALL_HEIGHT, film=script)
        with second:
            summary = "The dual value rises with each step until it meets the primal value."
            canvas.show("solver_closing", closing, summary, SMALL_HEIGHT, film=script)
        st.container(key="pair_loop").code(solver.loop_source(), wrap_lines=True)
        st.caption("All of SMO, as it made this film. Its names are explained below.")


@cache  # There are only nine.
def _production(name: str, C: float) -> tuple[Film, Figure, Figure, Figure]:
    states = solver.record(solver.example(name, C))
    shown = solver.frames(len(states) - 1)
    script = Film("solver", [_caption(states, k) for k in shown], 0.45, take=f"{name} {C}", start=1)
    picture, box, closing = figures.picture, figures.box, figures.closing
    return script, picture(states, shown), box(states, shown), closing(states, shown)


def _caption(states: list[Solution], k: int) -> str:
    if k == 0:
        return (
            "The start. Every α is 0, which meets the constraints, and there is no boundary yet. "
            "Press Play to watch the solver raise the dual."
        )
    now, step = states[k], solver.Step(states[k - 1], states[k])
    place = f"Step {k} of {len(states) - 1}."
    if now.status is Status.OPTIMAL:
        vectors = wording.count(int((now.beta != 0).sum()), "support vector")
        return (
            f"{place} Done: no KKT condition is off by more than {solver.TOLERANCE}. "
            f"The model has {vectors}, and b = {wording.number(round(now.b, 6) + 0.0)}."
        )
    stop = "an α meets its limit, 0 or C" if step.is_clipped else "the dual stops rising"
    return (
        f"{place} Points i and j each change their α by {wording.number(step.move)}, until {stop}."
    )


@session.fragment
def race(name: str, C: float) -> None:
    words, table = st.columns([5, 6], gap="medium")
    words.markdown(
        "The dual is an ordinary constrained problem, so SciPy's general optimiser **SLSQP** can "
        "solve it too. As it only minimises, we hand it −D(α), its gradient, the box and Σαy = 0, "
        "and start it at α = 0."
        "\n\nIt moves every α at once. That can take fewer steps, but the work of each grows with "
        "the cube of the number of points. An SMO step needs just two rows of the kernel matrix, "
        "if it updates the errors E and does not work them out anew."
    )
    with table:
        with st.container(horizontal=True, vertical_alignment="center"):
            label = "{} points".format
            points = choices.buttons("Points", "race_size", SIZES, SIZES[0], format_func=label)
            st.button("Time again", icon=":material/timer:", type="tertiary")
        runs = solver.race(solver.example(name, C, points))
        heads = ("", "Steps", "Time", "Support vectors", "b", "Dual value")
        lines = [heads, ("---", *["--:"] * 5), *map(_cells, runs)]
        st.container(key="race").markdown("\n".join(f"| {' | '.join(line)} |" for line in lines))
        ours, theirs = runs
        st.caption(
            f"Measured just now, on {name.lower()} with C = {C:g}. "
            f"SLSQP took {wording.number(theirs.seconds / ours.seconds, 2)} times as long as SMO. "
            "This is the app's fast SMO, which also has a short cut that moves many α at once."
        )


def _cells(run: solver.Run) -> tuple[str, ...]:
    solution = run.solution
    return (
        f"**{run.solver}**" + ("" if run.is_optimal else " (stopped short of the optimum)"),
        f"{solution.steps:,}",
        wording.duration(run.seconds),
        str((solution.beta != 0).sum()),
        wording.number(round(solution.b, 6) + 0.0),
        f"{solution.dual_value:.4f}",
    )
