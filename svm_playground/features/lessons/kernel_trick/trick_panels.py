"""The trick itself: one number by two routes, and what each route costs."""

from collections.abc import Iterable

from streamlit.delta_generator import DeltaGenerator

from svm_playground.data.wording import duration, number
from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.kernel_trick import cost
from svm_playground.features.lessons.kernel_trick.figures import charts, flat
from svm_playground.features.lessons.kernel_trick.lift_panels import SCRIPTS, choose_lift
from svm_playground.features.lessons.kernel_trick.lifts import Pair, pair
from svm_playground.picture.canvas_message import CanvasMessage
from svm_playground.server.previews import Frame
from svm_playground.ui import canvas, choices, session, text
from svm_playground.ui.live_text import marked, numbers_in
from svm_playground.workspace.browser_reports import Op
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.scale import Scale
from svm_playground.workspace.workspace import Workspace

DIMENSIONS = choices.Slider(
    "Dimensions d", Choice("cost_dimensions", 30), Scale(cost.DIMENSIONS, is_continuous=False)
)
DEGREE = choices.Slider(
    "Degree p", Choice("cost_degree", 4), Scale(cost.DEGREES, is_continuous=False)
)


def _term(value: float) -> str:
    digits = f"{round(value, 4) + 0:g}"
    return f"({digits})" if value < 0 else digits


def _vector(values: Iterable[float]) -> str:
    return "(" + r",\ ".join(_term(value).strip("()") for value in values) + ")"


def _shortcut(name: str, both: Pair) -> str:
    """Write the kernel's formula with the two points' numbers filled in."""
    x, z = both.points
    if name == "cone":
        return f"{_term(x @ z)}^2"
    first, second = (x.prod(), z.prod()) if name == "saddle" else (x @ x, z @ z)
    return rf"{_term(x @ z)} + {_term(first)} \times {_term(second)}"


def _steps(*lines: str) -> str:
    return r"\small" + text.aligned(*lines)


def two_routes() -> DeltaGenerator:
    figure, notes = lesson.figure_and_notes()
    with notes:
        model = choose_lift()
    picked = Choice(f"picked_{model.name}", [3, len(model.X) - 3])

    def pick(op: Op) -> Choose | None:
        if op["op"] == "pick" and 1 <= op["row"] <= len(model.X):
            return picked.to([choices.value_of(picked)[1], op["row"] - 1])
        return None

    canvas.receive("two_points", pick)
    rows = choices.value_of(picked)
    both = pair(model, rows)
    with figure:
        summary = "The boundaries from the features and from the kernel lie on top of each other."
        hint = "Click any two points."
        canvas.show(
            CanvasMessage(
                "two_points",
                flat.picked(model, rows),
                summary,
                lesson.HEIGHT,
                tools=["pick"],
                hint=hint,
            )
        )
    with notes:
        lesson.prose(
            "Training and predicting use the lifted points only through their dot products. A "
            "**kernel** $K$ gives those straight from the flat points, and each lift has its own."
        )
    notes.markdown(f"Take $x = {_vector(both.points[0])}$ and $z = {_vector(both.points[1])}$.")
    long, short = notes.container(key="routes").columns(2, gap="xsmall", border=True)
    long.markdown("**Lift, then multiply**")
    long.latex(
        _steps(
            rf"&\varphi(x) = {_vector(both.features[0])}",
            rf"&\varphi(z) = {_vector(both.features[1])}",
            rf"&\varphi(x) \cdot \varphi(z) = \mathbf{{{both.dot:.4f}}}",
        )
    )
    short.markdown("**Never lift**")
    short.latex(
        _steps(
            f"&K = {SCRIPTS[model.name].kernel}",
            f"&= {_shortcut(model.name, both)}",
            rf"&= \mathbf{{{both.kernel:.4f}}}",
        )
    )
    notes.markdown(
        "The same numbers make the same SVM. We trained one on the features and one on the kernel "
        "alone. Over the whole picture, their values of $f$ differ by at most "
        f"**{number(model.disagreement, 1)}**, which is numerical error."
    )
    return notes


def costs() -> None:
    figure, notes = lesson.figure_and_notes()
    notes.latex(r"K(x, z) = (x \cdot z + 1)^p")
    with notes:
        lesson.prose(
            "This kernel has a feature for every product of up to $p$ of the $d$ inputs, repeats "
            "allowed. Their number explodes. The kernel needs one dot product and a power."
        )
    with notes.container(horizontal=True, gap="medium"):
        DIMENSIONS.show("cost")
        DEGREE.show("cost")
    workspace = session.workspace()
    d, p = int(DIMENSIONS.value(workspace)), int(DEGREE.value(workspace))
    counted = cost.count(d, p)
    notes.container(key="counts").latex(_counts(counted))
    notes.caption("Multiplications for one pair of points. Making the features costs more still.")
    is_huge = counted.explicit > cost.MOST_FEATURES
    if notes.button("Time both now", icon=":material/timer:", disabled=is_huge):
        timing = cost.time_gram(d, p)
        notes.markdown(
            f"All pairs of {cost.TIMED_POINTS} points took **{duration(timing.explicit)}** by "
            f"making the features and **{duration(timing.kernel)}** by the kernel. The relative "
            f"difference between the answers is {number(timing.difference, 1)}."
        )
    elif is_huge:
        notes.caption(f"To time them, choose at most {cost.MOST_FEATURES:,} features.")
    with figure:
        summary = (
            f"Explicit features need {counted.explicit} products, the kernel {counted.kernel}."
        )
        canvas.offer_preview("cost", lambda gesture: _cost_frame(gesture.workspace))
        canvas.show(
            CanvasMessage(
                "cost", charts.multiplications(d, p), summary, lesson.CHART_HEIGHT, preview="cost"
            )
        )


def _cost_frame(workspace: Workspace) -> Frame:
    d, p = int(DIMENSIONS.value(workspace)), int(DEGREE.value(workspace))
    texts = {"counts": numbers_in(_counts(cost.count(d, p)))}
    return Frame({"cost": charts.multiplications(d, p)}, texts)


def _counts(counted: cost.Count) -> str:
    explicit = f"{counted.explicit:,}".replace(",", "{,}")
    return _steps(
        rf"\text{{features: }} && \tbinom{{d + p}}{{p}} &= {marked(explicit)}",
        rf"\text{{kernel: }} && d + p - 1 &= {marked(counted.kernel)}",
    )
