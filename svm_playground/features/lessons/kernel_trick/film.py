"""The first screen: the film of a lift, and the data's own space beside it."""

from typing import NamedTuple

from svm_playground.data.wording import count, number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick.figures import flat
from svm_playground.features.lessons.kernel_trick.figures.lifted_space import lifted_space
from svm_playground.features.lessons.kernel_trick.lifts import SHIFTS, SOFT_C, Lifted, lifted
from svm_playground.picture.film import Film
from svm_playground.ui import canvas, choices

HEIGHT = "min(clamp(360px, 100vh - 13rem, 700px), max(43vw, min(90vw, 400px)))"
SMALL = "min(clamp(260px, 100vh - 23.5rem, 530px), max(32vw, min(85vw, 320px)))"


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


def captions(model: Lifted) -> list[str]:
    script, machine = SCRIPTS[model.name], model.explicit.machines_[0]
    straight, plane = ("threshold", "line") if model.is_line else ("straight line", "plane")
    failed, left = model.wrong(model.flat).sum(), model.wrong(model.explicit).sum()
    fitted = f"Up here a {plane} splits them. This one is the linear SVM of the lifted points."
    if not model.is_split:
        fitted = f"No {plane} splits them even here. With C = {SOFT_C:g} the SVM gets {left} wrong."
    return [
        script.points,
        f"No {straight} splits them. A linear SVM gets {failed} of {len(model.X)} wrong.",
        script.rise,
        fitted,
        f"Its margins lie {number(machine.margin_width or 0, 2)} apart up here, fixed by the "
        f"{count(len(machine.rows), 'ringed support vector')}.",
        f"The {plane} cuts the lifted {'line' if model.is_line else 'sheet'} where f = 0.",
        f"Bring the cut back down. In the data's own space it becomes {script.boundary}.",
    ]


def equation(model: Lifted) -> str:
    """The fitted f, with each feature in a box: flat in the boxes, and curved in x."""
    weights = zip(model.explicit.coef_[0], SCRIPTS[model.name].features, strict=True)
    terms = [rf"{w:+.2f}\,\boxed{{{feature}}}" for w, feature in weights]
    return " ".join([*terms, f"{model.explicit.intercept_[0]:+.2f}"]).removeprefix("+")


def show() -> Lifted:
    figure, notes = lesson.figure_and_notes()
    with notes:
        title = {name: script.title for name, script in SCRIPTS.items()}.__getitem__
        name = choices.buttons(
            "Lift", "lift", list(SCRIPTS), "bowl", format_func=title, width="stretch"
        )
    notes.latex(r"\varphi(x) = (" + r",\ ".join(SCRIPTS[name].features) + ")")
    beside, numbers = notes.container(), notes.container(horizontal=True, gap="medium")
    with numbers:
        label = "Slide the points right"
        shift = choices.slider(label, "lift_shift", SHIFTS, SHIFTS[0], format_func="{:.2f}".format)
    model = lifted(name, shift)
    for label, machine in (("Mistakes, flat", model.flat), ("Mistakes, lifted", model.explicit)):
        numbers.metric(label, f"{model.wrong(machine).sum()} of {len(model.X)}", width="content")
    notes.markdown(rf"$f(x) \approx {equation(model)}$", text_alignment="center")

    film = Film("lift", captions(model), seconds=2.6, smooth=True, take=name, plays=True)
    with figure:
        lift = flat.parabola(model) if model.is_line else lifted_space(model)
        canvas.show("lift_film", lift, " ".join(film.captions), HEIGHT, film=film, player=True)
    with beside:
        summary = f"The points in their own space. The boundary is {SCRIPTS[name].boundary}."
        canvas.show("lift_flat", flat.own_view(model), summary, SMALL, film=film)
    return model
