"""The film of a lift, and the data's own space beside it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.wording import count, number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick.figures import flat
from svm_playground.features.lessons.kernel_trick.figures.lifted_space import lifted_space
from svm_playground.features.lessons.kernel_trick.lifts import (
    EXAMPLES,
    SHIFTS,
    SOFT_C,
    Lifted,
    Moves,
    lifted,
    on_sheet,
)
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.picture.film import Film
from svm_playground.picture.lift.stages import Stage
from svm_playground.picture.theme import Figure
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, choices, session
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

HEIGHT = "min(clamp(360px, 100vh - 15.4rem, 700px), max(43vw, min(90vw, 400px)))"
SMALL = "min(clamp(240px, 100vh - 28rem + var(--svm-freed, 0rem), 500px), max(32vw, 300px))"
SHIFT = choices.Slider(
    "Slide the points right", Choice("lift_shift", 0.0), Scale(SHIFTS, "{:.2f}".format)
)
LIFT = Choice("lift", "bowl")
MOVES = {name: Choice[Moves](f"moves_{name}", ()) for name in EXAMPLES}


class Script(NamedTuple):
    title: str
    features: tuple[str, ...]  # in LaTeX, like the kernel
    kernel: str
    points: str  # The rest are captions.
    rise: str
    boundary: str


SCRIPTS = {
    "parabola": Script(
        "Warm-up",
        ("x", "x^2"),
        "xz + x^2z^2",
        "Points on a line, with one class on both sides of the other.",
        "Give each point a height, x². The line bends into a parabola.",
        "two thresholds",
    ),
    "bowl": Script(
        "Bowl",
        ("x_1", "x_2", "x_1^2 + x_2^2"),
        r"x \cdot z + \|x\|^2\|z\|^2",
        "Two classes on a flat sheet, one inside the other.",
        "Give each point a height, x₁² + x₂². The sheet becomes a bowl, and the outer ring rises.",
        "a circle",
    ),
    "cone": Script(
        "Cone",
        ("x_1^2", r"\sqrt2\,x_1x_2", "x_2^2"),
        r"(x \cdot z)^2",
        "Two classes on a flat sheet, one inside the other.",
        "All three coordinates change. The sheet wraps twice round a cone: x and −x land together.",
        "an ellipse",
    ),
    "saddle": Script(
        "XOR",
        ("x_1", "x_2", "x_1x_2"),
        r"x \cdot z + x_1x_2\,z_1z_2",
        "XOR: opposite corners belong to the same class.",
        "Give each point a height, x₁x₂. The sheet becomes a saddle: two corners rise, two sink.",
        "a hyperbola",
    ),
}


def shape(model: Lifted) -> str:
    """Name the shape of the boundary in the data's own space."""
    w = model.explicit.coef_[0]
    is_open = model.name == "cone" and 2 * w[0] * w[2] < w[1] ** 2
    return "a hyperbola" if is_open else SCRIPTS[model.name].boundary


def captions(model: Lifted) -> list[str]:
    script, machine = SCRIPTS[model.name], model.explicit.machines_[0]
    straight, plane = ("threshold", "line") if model.is_line else ("straight line", "plane")
    failed, left = model.wrong(model.flat).sum(), model.wrong(model.explicit).sum()
    fitted = f"Up here a {plane} splits them. This one is the linear SVM of the lifted points."
    if not model.is_split:
        fitted = f"No {plane} splits them even here. With C = {SOFT_C:g} the SVM gets {left} wrong."
    return [
        script.points,
        (f"No {straight} splits them. " if failed else "")
        + f"A linear SVM gets {failed} of {len(model.X)} wrong.",
        script.rise,
        fitted,
        f"Its margins lie {number(machine.margin_width or 0, 2)} apart up here, fixed by the "
        f"{count(len(machine.rows), 'ringed support vector')}.",
        f"The {plane} cuts the lifted {'line' if model.is_line else 'sheet'} where f = 0.",
        f"Bring the cut back down. In the data's own space it becomes {shape(model)}.",
    ]


def equation(model: Lifted) -> str:
    """Write the fitted f with each feature in a box. It is flat in the boxes, and curved in x."""
    first, *others = np.append(model.explicit.coef_[0], model.explicit.intercept_)
    weights = [marked(f"{first:.2f}"), *(rf"\:{marked(f'{w:+.2f}')}" for w in others)]
    boxes = [rf"\,\boxed{{{feature}}}" for feature in SCRIPTS[model.name].features]
    return "".join(w + box for w, box in zip(weights, [*boxes, ""], strict=True))


def choose_lift() -> Lifted:
    """Draw the row of lifts, and give the chosen one as it stands after any drag."""
    workspace, titles = session.workspace(), {name: s.title for name, s in SCRIPTS.items()}
    choices.buttons("Lift", LIFT, list(SCRIPTS), format_func=titles.get, width="stretch")
    for key in ("lift_film", "lift_flat"):
        canvas.receive(key, partial(_moved, workspace))
    return _model(workspace)


def lift() -> None:
    figure, notes = lesson.figure_and_notes()
    with notes:
        model, frame = choose_lift(), _lift_frame(session.workspace())
        lesson.prose(
            r"A **feature map** $\varphi$ lifts each point into more dimensions. The SVM up there "
            r"is the ordinary linear one, $f(x) = w \cdot \varphi(x) + b$."
        )
        beside = st.container()
        _formulas(model)
        lesson.prose(
            "Read each box as a coordinate, and $f = 0$ is flat. Read what is inside the boxes, "
            f"and the same equation gives {shape(model)}."
        )
        _put_back(model)
    film = Film("lift", captions(model), seconds=2.6, smooth=True, take=model.name, plays=True)
    with figure:
        canvas.offer_preview("lift", lambda gesture: _lift_frame(gesture.workspace), _moved)
        _show_film(model, frame, film, "Drag a point in either picture, and it moves in both.")
    with beside:
        summary = f"The points in their own space. The boundary is {shape(model)}."
        message = _message("lift_flat", frame, summary, model, film)
        canvas.show(replace(message, height=SMALL, hint="", is_tied=model.is_line))


def slide() -> DeltaGenerator:
    """Show the end of the film, with a slider that moves all the points."""
    figure, notes = lesson.figure_and_notes()
    with notes:
        model, frame = choose_lift(), _slide_frame(session.workspace())
        _formulas(model)
        with st.container(horizontal=True, gap="medium"):
            SHIFT.show("lift")
            with st.container(key="mistakes", horizontal=True, gap="medium", width="content"):
                for where, value in zip(("flat", "lifted"), frame.texts["mistakes"], strict=True):
                    st.metric(f"Mistakes, {where}", value, width="content")
        _put_back(model)
    film = Film(
        "lift", captions(model), seconds=2.6, smooth=True, take="end", start=int(Stage.DROP)
    )
    with figure:
        canvas.offer_preview("lift", lambda gesture: _slide_frame(gesture.workspace), _moved)
        _show_film(model, frame, film, "Drag a point, and the plane tilts.")
    return notes


def _formulas(model: Lifted) -> None:
    features = r",\ ".join(SCRIPTS[model.name].features)
    formulas = rf"$\varphi(x) = ({features})$" + "  \n" + rf"$f(x) \approx {equation(model)}$"
    st.container(key="lift_equation").markdown(formulas, text_alignment="center")


def _put_back(model: Lifted) -> None:
    with st.container():  # It holds the button's place, so that nothing beneath is drawn anew.
        if choices.value_of(MOVES[model.name]):
            back = session.on_click(MOVES[model.name].reset())
            st.button("Put the points back", icon=":material/restart_alt:", type="tertiary", **back)


def _message(key: str, frame: Frame, summary: str, model: Lifted, film: Film) -> CanvasMessage:
    figure, name = frame.figures[key], model.name
    return CanvasMessage(
        key, figure, summary, HEIGHT, ["move"], subject=name, preview="lift", film=film
    )


def _show_film(model: Lifted, frame: Frame, film: Film, hint: str) -> None:
    hint += "" if model.is_line else " Drag elsewhere to turn this one."
    message = _message("lift_film", frame, " ".join(film.captions), model, film)
    canvas.show(replace(message, hint=hint, has_player=True, is_tied=True, spots=model.xy.tolist()))


def _model(workspace: Workspace) -> Lifted:
    name = workspace.choices[LIFT]
    return lifted(name, round(SHIFT.value(workspace), 2), workspace.choices[MOVES[name]])


def _moved(workspace: Workspace, op: Op) -> Choose | None:
    if (name := op.get("subject")) not in EXAMPLES:
        return None
    if op["op"] == "move" and 1 <= op["row"] <= len(EXAMPLES[name].X):
        moves = dict(workspace.choices[MOVES[name]])
        moves[op["row"] - 1] = on_sheet(name, SHIFT.value(workspace), op["at"])
        return MOVES[name].to(tuple(moves.items()))
    return None


def _lift_frame(workspace: Workspace) -> Frame:
    model = _model(workspace)
    return _frame(model, {"lift_flat": flat.own_view(model)}, {})


def _slide_frame(workspace: Workspace) -> Frame:
    model = _model(workspace)
    wrong = [f"{model.wrong(m).sum()} of {len(model.X)}" for m in (model.flat, model.explicit)]
    return _frame(model, {}, {"mistakes": wrong})


def _frame(model: Lifted, figures: dict[str, Figure], texts: dict[str, list[str]]) -> Frame:
    """Add the film and the equation, which both steps show, to a step's own figures and texts."""
    figures["lift_film"] = flat.parabola(model) if model.is_line else lifted_space(model)
    texts["lift_equation"] = numbers_in(equation(model))
    return Frame(figures, texts, captions=captions(model))
