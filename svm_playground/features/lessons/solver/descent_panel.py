"""Set the learning rate, and watch gradient descent beside the perceptron."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data import wording
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.lesson_canvas import LessonCanvas
from svm_playground.features.lessons.linear_svm import LinearFit, fit
from svm_playground.features.lessons.margin.geometry import WINDOW
from svm_playground.features.lessons.remarks import decimal, remark
from svm_playground.features.lessons.solver.descent_figures import cost_chart, picture
from svm_playground.features.lessons.solver.descent_study import (
    LAST_STEPS,
    POINTS,
    STEPS,
    C,
    Descent,
    PerceptronRun,
    RateVerdict,
    judge,
)
from svm_playground.model.fits.fit import Failure
from svm_playground.picture.film import Film
from svm_playground.server.previews import Frame
from svm_playground.ui import choices, session
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.scale import Scale, log_stops
from svm_playground.workspace.workspace import Workspace

RATE = choices.Slider("Learning rate", Choice("descent_rate", 0.02), Scale(log_stops(0.001, 1)))
SHRINKS, ORDER = Choice("descent_shrinks", False), Choice("perceptron_order", 1)
AREA = LessonCanvas("descent", POINTS, WINDOW)
CHART_HEIGHT = "clamp(150px, 100vh - 33rem + 1.4 * var(--svm-freed, 0rem), min(340px, 50vw))"
VERDICTS = {
    RateVerdict.GOOD: "This rate is about right.",
    RateVerdict.TOO_SMALL: "This rate is too small: it crawls.",
    RateVerdict.TOO_LARGE: "This rate is too large: it overshoots.",
}


def show() -> DeltaGenerator:
    frame = AREA.take_in(_frame)
    film = Film(AREA.key, frame.captions or (), 0.25, plays=True, still=STEPS)
    figure, notes = lesson.figure_and_notes()
    with notes:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            RATE.show(AREA.key, AREA.sketch)
            choices.toggle("Shrink the rate", SHRINKS)
        summary = "Gradient descent's cost at each step, and the optimum."
        AREA.show_chart(frame, "descent_cost", summary, CHART_HEIGHT, film)
        words = remark(frame, "remark_descent")
        with st.container(horizontal=True, vertical_alignment="center"):
            words += " " + remark(frame, "remark_perceptron")
            shuffle = session.on_click(ORDER.to(choices.value_of(ORDER) + 1))
            st.button("Other order", icon=":material/shuffle:", **shuffle)
    with figure:
        hint = "Raise the learning rate, or drag a point."
        AREA.show(frame, f"Two lines that learn to split two classes. {words}", hint, film=film)
    return notes


def _frame(workspace: Workspace) -> Frame:
    split, rate, shrinks = AREA.split(workspace), RATE.value(workspace), workspace.choices[SHRINKS]
    descent = Descent.of(split.data, rate, shrinks)
    perceptron = PerceptronRun.of(split.data, workspace.choices[ORDER])
    best = fit(split, C)
    if isinstance(best, Failure):
        optimum, words = None, best.message
    else:
        optimum = sum(best.terms)
        words = _on_descent(split.data, descent, None if shrinks else rate, optimum)
    figures = {
        AREA.key: picture(split, descent, perceptron),
        "descent_cost": cost_chart(descent, optimum),
    }
    texts = {
        "remark_descent": [words],
        "remark_perceptron": [_on_perceptron(perceptron, fit(split))],
    }
    captions = [_caption(step, descent, perceptron) for step in range(STEPS + 1)]
    return Frame(figures, texts, captions=captions)


def _on_descent(data: Dataset, descent: Descent, fixed_rate: float | None, optimum: float) -> str:
    lead = VERDICTS[judge(data, fixed_rate, optimum)] if fixed_rate else "The steps get shorter."
    return (
        f"**{lead}** Over the last {LAST_STEPS} steps, the mean cost is "
        f"{decimal(descent.late_cost)}. The lowest possible cost is {decimal(optimum)}."
    )


def _on_perceptron(perceptron: PerceptronRun, hard: LinearFit | Failure) -> str:
    if isinstance(hard, Failure):
        return "**The perceptron never stops** if no line splits the classes."
    if perceptron.margin is None:
        return f"**The perceptron needs more than {STEPS} steps** to split these classes."
    own, widest = (wording.number(margin, 2) for margin in (perceptron.margin, hard.line.width / 2))
    return (
        f"**The perceptron stops** with a margin of {own}. The widest possible margin is {widest}."
    )


def _caption(step: int, descent: Descent, perceptron: PerceptronRun) -> str:
    taken = len(perceptron.mistakes)
    if step < taken:
        news = "gets the shaded point wrong"
    elif perceptron.margin is None:
        news = "still makes a mistake"
    else:
        news = f"stopped after {wording.count(taken, 'step')}"
    place = f"Step {step} of {STEPS}" if step else "Both start with no line"
    cost = decimal(descent.costs[step])
    return f"{place}. Gradient descent's cost is {cost}. The perceptron {news}."
