"""A case that the visitor draws or types, whose answer follows the hand.

Their scripts are web/modules/pad.js and sentence.js. Answers come over the previews' socket.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from svm_playground.data.dataset import DataError
from svm_playground.data.texts import spelled
from svm_playground.model.case_values import OwnCase
from svm_playground.model.fits.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.strokes import Handwriting, Strokes
from svm_playground.ui import cards, components, session
from svm_playground.workspace.actions import Action
from svm_playground.workspace.cache import Slot
from svm_playground.workspace.choices import Choice
from svm_playground.workspace.workspace import SENTENCE, STROKES

MOST_SPOTS, MOST_LETTERS = 3000, 3000
LONGEST_EXAMPLE = 140  # letters
DIGITS = set("0123456789")
Place = Annotated[float, Meta(ge=0, le=100)]
Stroke = Annotated[list[tuple[Place, Place]], Meta(min_length=1)]
MODEL, HANDWRITING = Slot[SavedModel](), Slot[Handwriting]()

_TURNS = np.radians([np.linspace(-150, 90, 17), np.linspace(-90, 150, 17)])
_ARCS = np.array([48 + 32.5j, 48 + 65.5j])[:, None] + np.array([[15.5], [17.5]]) * np.exp(
    1j * _TURNS
)
THREE = [np.c_[_ARCS.real.ravel(), _ARCS.imag.ravel()].round(1).tolist()]


def drawing_title(classes: tuple[str, ...]) -> str:
    return "Draw a digit" if classes and set(classes) <= DIGITS else "Draw an image"


def model_of(fit: Fit) -> SavedModel:
    return session.workspace().cache.remember(MODEL, fit, partial(SavedModel.of, fit))


def pad(case: OwnCase) -> None:
    """`case` has the values of any other columns than the pixels."""
    style, title = _handwriting(case.model), drawing_title(case.model.classes)

    def answer(strokes: Strokes) -> str:
        if not strokes:
            return cards.problem("The answer appears here as you draw. Any size and place will do.")
        image = style.image_of(strokes)
        return cards.drawn_answer(case.with_image(image), image)

    example = _example_strokes(case.model)
    _mount("pad", STROKES, _checked_strokes, answer, example, f"{title} here", MOST_SPOTS)


def as_drawn(case: OwnCase) -> OwnCase:
    """Return the case with the image that is on the pad."""
    strokes = session.workspace().choices[STROKES] or _example_strokes(case.model)
    return case.with_image(_handwriting(case.model).image_of(strokes)) if strokes else case


def sentence(case: OwnCase, fit: Fit | None) -> None:
    """Until the visitor types, the box holds a text of the fit's data."""
    column = main_text(case.model)

    def answer(text: str) -> str:
        return cards.typed_answer(case.with_text(column, text), column)

    example = _example_text(fit, column) if fit else ""
    _mount("sentence", SENTENCE, _checked_text, answer, example, "Type a sentence", MOST_LETTERS)


def main_text(model: SavedModel) -> int:
    """Return the column of text that has the most different words."""
    return int(np.bincount(model.preparation.words.sources).argmax())


def _handwriting(model: SavedModel) -> Handwriting:
    learn = partial(Handwriting.of, model)
    return session.workspace().cache.remember(HANDWRITING, model.machines, learn)


def _example_strokes(model: SavedModel) -> Strokes:
    return THREE if "3" in model.classes and set(model.classes) <= DIGITS else []


def _example_text(fit: Fit, column: int) -> str:
    """Choose a short text that has not trained, of the rarest class that has one."""
    data, rows = fit.split.data, np.flatnonzero(fit.split.scored)
    rows = rows[np.bincount(data.y)[data.y[rows]].argsort(kind="stable")]
    texts = [text for text in spelled(data.X[rows[:200], column], data.texts) if text]
    return min(texts, key=lambda text: len(text) > LONGEST_EXAMPLE, default="")[
        : 3 * LONGEST_EXAMPLE
    ]


def _checked_strokes(value: Any) -> Strokes:
    strokes = msgspec.convert(value, list[Stroke])
    if sum(map(len, strokes)) > MOST_SPOTS:
        raise msgspec.ValidationError("too many spots")
    return strokes


def _checked_text(value: Any) -> str:
    return msgspec.convert(value, str)[:MOST_LETTERS]


def _mount(
    name: str,
    choice: Choice[Any],
    checked: Callable[[Any], Any],
    answer: Callable[[Any], str],
    example: Any,
    label: str,
    most: int,
) -> None:
    now = session.current()

    def html(value: Any) -> str:
        try:
            return answer(checked(value))
        except DataError as error:
            return cards.problem(str(error))

    def on_report(report: dict[str, Any]) -> list[Action]:
        return [] if report.get("value") is None else [choice.to(checked(report["value"]))]

    table, kept = now.workspace.state.table, now.workspace.choices[choice]
    key = now.widgets.reporting(name, on_report, options=(label, table and table.name)).key
    now.previews.cases[name], value = html, example if kept is None else kept
    data = {"name": name, "label": label, "most": most, "isExample": kept is None}
    components.mount(
        name, key, data | {"value": value, "html": html(value)}, on_value_change=session.receive
    )
