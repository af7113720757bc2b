"""Small pieces of HTML, for what no chart shows well: images in a row, and words that are lit.

The app and the report both use them. The template is cards.html, which escapes every text.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from svm_core.arrays import Floats
from svm_playground.data.wording import number
from svm_playground.model.case_values import OwnCase, answer
from svm_playground.model.explanation import (
    DecidingMachine,
    deciding_machine,
    pulls_at,
    word_shares,
)
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.strokes import images_of
from svm_playground.picture import images, theme

MOST_PULLS = 4  # for the answer, and as many against it
REACH = 2.0  # of f, at which the scale of an answer ends
BRIGHT = 0.4  # No share of f below this gets the full colour.


class Shown(NamedTuple):
    """This is one image of a gallery."""

    address: str
    title: str
    note: str = ""


class Side(NamedTuple):
    name: str
    label: int  # for its colour


WITHOUT_CLASSES = [Side("a lower f", 0), Side("a higher f", 1)]


def signed(value: float, is_fine: bool = False) -> str:
    """Write two decimals. With `is_fine`, a small value keeps two digits instead."""
    if is_fine and abs(value) < 0.05:
        return f"{value:+.2g}".replace("-", "−")
    return f"{round(value, 2) + 0.0:{'+.2f' if abs(value) < 1e4 else '+.3g'}}".replace("-", "−")


def colour(label: int, opacity: float = 1.0) -> str:
    return (
        theme.colour(label, round(opacity, 2)) if label >= 0 else f"rgba(133,133,154,{opacity:.2f})"
    )


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)
_templates.filters |= {"signed": signed, "number": number, "colour": colour}
MACROS: Any = _templates.get_template("cards.html").module


def gallery(shown: Sequence[Shown], kind: str = "small") -> str:
    """`kind` is "tiny", "small" or "large"."""
    return str(MACROS.gallery(shown, kind))


def word_lists(lists: Sequence[tuple[Side, Sequence[tuple[str, float]]]]) -> str:
    """Each side has its words, with how far each one moves f."""
    most = max((abs(value) for _, words in lists for _, value in words), default=0) or 1
    return str(MACROS.word_lists(lists, most))


def problem(words: str) -> str:
    return str(MACROS.problem(words))


def drawn_answer(case: OwnCase, image: Floats) -> str:
    """Show what a model makes of an image, and the support vectors that pull most each way."""
    deciding = deciding_machine(case)
    pulls, sign, sides = (
        pulls_at(case, deciding.machine),
        deciding.winning_sign,
        _sides(case.model, deciding),
    )
    groups, listed = [], 0.0
    for way in (sign, -sign):
        at = np.argsort(-way * pulls.terms, kind="stable")[:MOST_PULLS]
        at = at[way * pulls.terms[at] > 0]
        own = images_of(case.model, pulls.vectors[at].tolist())
        shown = [
            Shown(
                images.tile(each, sides[weight > 0].label),
                signed(term, is_fine=True),
                f"{signed(weight, is_fine=True)} × {number(term / weight, 2)}",
            )
            for each, weight, term in zip(
                own, pulls.weights[at].tolist(), pulls.terms[at].tolist(), strict=True
            )
        ]
        groups.append((sides[way > 0], shown))
        listed += float(pulls.terms[at].round(2).sum())
    f, b = round(deciding.f, 2), round(deciding.machine.b, 2)
    others = len(pulls.terms) - sum(len(shown) for _, shown in groups)
    parts = [("these", listed), (f"{others:,} others", f - b - listed), ("b", b)]
    return str(MACROS.drawn_answer(_verdict(case, deciding), images.tile(image), groups, parts))


def typed_answer(case: OwnCase, column: int) -> str:
    """Show what a model makes of a text, with each word lit by its share of f."""
    model, deciding = case.model, deciding_machine(case)
    pieces, base = word_shares(case, deciding.machine, column)
    if not pieces and len(model.features) == 1:
        return problem("The answer appears here as you type.")
    most = max([BRIGHT, *(abs(piece.share or 0) for piece in pieces)])
    rest = "b and the other columns" if len(model.features) > 1 else "b"
    rest = rest if model.settings.kernel == "linear" else "f without any word"
    parts = [("the words", round(deciding.f, 2) - round(base, 2)), (rest, base)]
    return str(MACROS.typed_answer(_verdict(case, deciding), pieces, most, parts))


def _sides(model: SavedModel, deciding: DecidingMachine) -> list[Side]:
    if deciding.sides is None:
        return WITHOUT_CLASSES
    return [Side((*model.classes, "the rest")[label], label) for label in deciding.sides]


def _verdict(case: OwnCase, deciding: DecidingMachine) -> dict[str, Any]:
    sides, found = _sides(case.model, deciding), answer(case)
    return {
        "words": found.words,
        "remark": (found.beyond and f"Do not trust this answer. {found.beyond}") or found.chance,
        "label": sides[deciding.winning_sign > 0].label if deciding.sides else None,
        "sides": sides,
        "f": deciding.f,
        "place": 50 + 50 * float(np.clip(deciding.f / REACH, -1, 1)),
        "threshold": case.model.threshold,
        "is_closest": len(case.model.classes) > 2,
        "has_converged": case.model.converged,
    }
