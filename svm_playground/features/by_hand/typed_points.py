"""Typed points and their labels, in the ways that books write them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from svm_playground.data.dataset import DataError
from svm_playground.data.wording import count, quoted
from svm_playground.features.by_hand.surds import Exact, primes_in
from svm_playground.features.by_hand.typed_numbers import DECIMAL_COMMA, plain, read_coordinate

Point = tuple[Exact, ...]

MOST_POINTS, MOST_PRIMES = 24, 3  # The primes are those under roots.
SIGNS = "-", "+"
NEGATIVE_WORDS, POSITIVE_WORDS = ("no", "false", "n", "f"), ("yes", "true", "y", "t")
LABELS = dict.fromkeys(("+", "+1", "1", "1.0", "pos", "positive"), 1)
LABELS |= dict.fromkeys(("-", "-1", "-1.0", "0", "0.0", "neg", "negative"), -1)
EXAMPLE = "1/2, -3, +"

_TUPLE = r"[(\[](?=[^()\[\]]*[,; ])([^()\[\]]*)[)\]]"
# What may stand around a point and mean nothing: "2.", "x2 =", the A of "A(1, 2)", "class", "->".
_TRIMMINGS = (
    r"^\s*\d+(\)|\.(?=\s.*\())|\b[a-z]_?\d*\s*(=|:?\s?(?=\())|(class|label) ?=?|->|→|&|\\\\"
)

# Brackets within one coordinate, as in sqrt(1/2) or (1+√5)/2. They are set apart from a point's.
_ROOTS = r"(?<=√) ?[({]([^(){},;]*)[)}]", r"\(([^(),;]*√[^(),;]*)\)(?=/)"


class Points(NamedTuple):
    X: tuple[Point, ...]
    labels: tuple[int, ...]
    names: tuple[str, str] = SIGNS  # of the classes -1 and +1

    @property
    def text(self) -> str:
        """Write the points so that they can be typed again."""
        lines = (
            [*map(_written, x), self.names[y > 0]] for x, y in zip(self.X, self.labels, strict=True)
        )
        return "\n".join(", ".join(cells) for cells in lines)


def _written(value: Exact) -> str:
    return (
        min(str(value), f"{float(value):g}", key=len)
        if Fraction(f"{float(value):g}") == value
        else str(value)
    )


def read_point(text: str, dimensions: int) -> Point:
    cells = _cells(re.sub(_TRIMMINGS, " ", _plain(text)))
    if len(cells) != dimensions:
        example = ", ".join(["3/2", "2", "0"][:dimensions])
        raise DataError(f"Give {count(dimensions, 'coordinate')} for a point, like: {example}")
    return tuple(map(_coordinate, cells))


def read_points(text: str) -> Points:
    """Read one point from each line, with its label last. A first line of words is a heading."""
    lines = [
        (k, cells) for k, line in enumerate(_plain(text).splitlines(), 1) for cells in _rows(line)
    ]
    if lines and all(cell[0].isalpha() for cell in lines[0][1]):
        lines = lines[1:]
    if not lines:
        raise DataError(f"There are no points. Write one on each line, like: {EXAMPLE}")
    if len(lines) > MOST_POINTS:
        raise DataError(f"There are over {MOST_POINTS} points. Remove some, or use Your data.")
    X, labels = [], []
    for number, cells in lines:
        try:
            point, label = _labelled(cells, len(lines[0][1]))
        except DataError as error:
            raise DataError(f"Line {number}: {error}") from None
        X.append(point)
        labels.append(label)
    if len(primes_in(value for point in X for value in point)) > MOST_PRIMES:
        raise DataError("There are too many different roots. Round some of them to decimals.")
    if not LABELS.keys() >= set(labels):
        negative, positive = _two_words(labels)
        names = _as_typed(negative, text), _as_typed(positive, text)
        return Points(tuple(X), tuple(1 if label == positive else -1 for label in labels), names)
    if {"0", "-1", "1"} <= {label.removeprefix("+").removesuffix(".0") for label in labels}:
        raise DataError("The labels -1, 0 and 1 make three classes. End each line with + or -.")
    y = tuple(LABELS[label] for label in labels)
    if len(set(y)) < 2:
        raise DataError(f"There is only one class. Add a point labelled {'-' if y[0] > 0 else '+'}")
    return Points(tuple(X), y)


def _two_words(labels: Sequence[str]) -> tuple[str, str]:
    """Return the negative label and the positive one.

    The first to appear is positive, unless the words say otherwise, as "no" and "yes" do.
    """
    words = list(dict.fromkeys(labels))
    if len(words) == 1:
        raise DataError(f"There is only one class, {quoted(words[0])}. Add a point of another.")
    if len(words) > 2:
        found = ", ".join(map(quoted, words[:4]))
        raise DataError(f"The labels {found} make over two classes. Use two words, or + and -.")
    first, second = words
    is_swapped = first in NEGATIVE_WORDS or LABELS.get(first) == -1
    is_swapped |= second in POSITIVE_WORDS or LABELS.get(second) == 1
    return (first, second) if is_swapped else (second, first)


def _as_typed(word: str, text: str) -> str:
    found = re.findall(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)
    return found[-1] if found else word


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d) *[*] *(?=√)", "*", plain(text).replace("sqrt", "√"))
    for brackets in _ROOTS:
        text = re.sub(brackets, lambda found: f"⟦{found[1].replace(' ', '')}⟧", text)
    return text


def _coordinate(cell: str) -> Exact:
    return read_coordinate(cell.replace("⟦", "(").replace("⟧", ")"))


def _rows(line: str) -> list[list[str]]:
    """Split a line into points. Brackets tell coordinates from labels: "+1 (2, 1) (3, 0)"."""
    line = re.sub(r"(?<=[\d⟧])(?=[-+]\s*$)", " ", re.sub(_TRIMMINGS, " ", line))
    parts = [_cells(f"({part})") for part in re.split(_TUPLE, line)]
    points, (before, *after) = parts[1::2], parts[::2]
    if not points or not all(
        cell[0] in "+-.0123456789√⟦" for point in points for cell in point[:1]
    ):
        return [cells] if (cells := _cells(line)) else []
    if not any(after):
        return [point + before for point in points]
    if not before and not any(after[:-1]):
        return [point + after[-1] for point in points]
    if not after[-1]:
        return [point + label for point, label in zip(points, [before, *after], strict=False)]
    # Each point is followed by its label, so anything before the first is only its name.
    return [point + label for point, label in zip(points, after, strict=True)]


def _cells(line: str) -> list[str]:
    if len(re.split(r"[;\t]+", line.strip("; \t"))) > 2 and not re.search(r"[(\[]", line):
        # In a spreadsheet's row, a comma between digits is a decimal mark.
        line = re.sub(DECIMAL_COMMA, ".", line)
    return re.findall(r"[^\s,;:|()\[\]{}]+", re.sub(r" */ *", "/", line))


def _labelled(cells: list[str], width: int) -> tuple[Point, str]:
    is_first = cells[0] in SIGNS or (
        cells[0].isalpha() and cells[-1] not in SIGNS and not cells[-1].isalpha()
    )
    *coordinates, label = [*cells[1:], cells[0]] if is_first else cells
    if label not in LABELS and not label[0].isalpha():
        raise DataError(f"{quoted(label)} is not a label. End the line with + or -, or a word.")
    if not 1 <= len(coordinates) <= 3:
        raise DataError(f"Give one to three coordinates and a label, like: {EXAMPLE}")
    if len(cells) != width:
        raise DataError(
            f"Give as many coordinates as the first point has ({width - 1}), and a label."
        )
    return tuple(map(_coordinate, coordinates)), label
