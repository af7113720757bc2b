"""The solver lesson's films."""

from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core.solver.solution import Solution, Status
from svm_playground.data import wording
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.solver import figures, listing, record
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.film import Film
from svm_playground.picture.theme import Figure
from svm_playground.ui import canvas, choices
from svm_playground.workspace.choices import Choice

HEIGHT = "min(clamp(340px, 100vh - 13.8rem, 760px), 100vw)"  # less the player
SMALL_HEIGHT = "clamp(200px, 100vh - 33rem + var(--svm-freed, 0rem), min(380px, 58vw))"
DATA, COST = Choice("solver_data", "Moons"), Choice[float]("solver_C", 3)


def choose_example() -> tuple[str, float]:
    with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
        name = choices.buttons("Data", DATA, list(record.EXAMPLES))
        C = choices.buttons("C", COST, record.COSTS, format_func="C = {:g}".format)
    return name, C


def pair_in_box() -> DeltaGenerator:
    summary = "The pair's multipliers move along a diagonal of the box from 0 to C."
    return _beside_film("solver_box", summary)


def closing_in() -> DeltaGenerator:
    summary = "The dual value rises with each step until it meets the primal value."
    return _beside_film("solver_closing", summary)


def line_by_line() -> DeltaGenerator:
    figure, notes = lesson.figure_and_notes()
    with notes:
        script, picture = _line_film(*choose_example())
        st.html(listing.as_html())
    _play(figure, script, picture)
    return notes


def _beside_film(key: str, summary: str) -> DeltaGenerator:
    figure, notes = lesson.figure_and_notes()
    with notes:
        script, picture, charts = _step_film(*choose_example())
        canvas.show(CanvasMessage(key, charts[key], summary, SMALL_HEIGHT, film=script))
    _play(figure, script, picture)
    return notes


def _play(column: DeltaGenerator, script: Film, picture: Figure) -> None:
    summary = "The boundary as SMO builds it, with the pair of points that each step changes."
    with column:
        canvas.show(
            CanvasMessage("solver_picture", picture, summary, HEIGHT, film=script, has_player=True)
        )


@cache  # There are only nine.
def _step_film(name: str, C: float) -> tuple[Film, Figure, dict[str, Figure]]:
    states = record.record(record.example(name, C))
    shown = record.frames(len(states) - 1)
    pairs = [record.SmoStep(states[k - 1], states[k]).pair if k else [] for k in shown]
    script = Film("solver", [_caption(states, k) for k in shown], 0.45, take=f"{name} {C}", start=1)
    charts = {
        "solver_box": figures.box(states, shown),
        "solver_closing": figures.closing(states, shown),
    }
    return script, figures.picture(states, shown, pairs), charts


@cache
def _line_film(name: str, C: float) -> tuple[Film, Figure]:
    problem = record.example(name, C)
    lines, shown, pairs, captions = zip(*listing.moments(problem), strict=True)
    script = Film("solver_lines", captions, 2.0, take=f"{name} {C}", lines=lines)
    return script, figures.picture(record.record(problem), shown, pairs)


def _caption(states: list[Solution], k: int) -> str:
    if k == 0:
        return (
            "The start. Every α is 0, which meets the constraints, and there is no boundary yet. "
            "Press Play to watch the solver raise the dual."
        )
    now, step = states[k], record.SmoStep(states[k - 1], states[k])
    place = f"Step {k} of {len(states) - 1}."
    if now.status is Status.OPTIMAL:
        vectors = wording.count(int((now.beta != 0).sum()), "support vector")
        return (
            f"{place} Done: no KKT condition is off by more than {record.TOLERANCE}. "
            f"The model has {vectors}, and b = {record.written_b(now.b)}."
        )
    stop = "an α meets its limit, 0 or C" if step.is_clipped else "the dual stops rising"
    return (
        f"{place} Points i and j each change their α by {wording.number(step.move)}, until {stop}."
    )
