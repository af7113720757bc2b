"""Typed numbers and points, read as exact fractions."""

import re
import unicodedata
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.formulas.parser import DECIMAL, MOST_CHARACTERS

Point = tuple[Fraction, ...]

MOST_POINTS, MOST_DIGITS = 24, 20
SMALLEST, LARGEST = Fraction(1, 10**20), 10**6
LABELS = dict.fromkeys(("+", "+1", "1", "1.0", "pos", "positive"), 1)
LABELS |= dict.fromkeys(("-", "-1", "-1.0", "0", "0.0", "neg", "negative"), -1)
EXAMPLE = "1/2, -3, +"

_TUPLE = r"[(\[](?=[^()\[\]]*[,; ])([^()\[\]]*)[)\]]"
# What may stand around a point and mean nothing: "2.", "x2 =", the A of "A(1, 2)", "class", "->".
_TRIMMINGS = (
    r"^\s*\d+(\)|\.(?=\s.*\())|\b[a-z]_?\d*\s*(=|:?\s?(?=\())|(class|label) ?=?|->|→|&|\\\\"
)
_PLAIN = str.maketrans("−–—⁄·×₀₁₂₃₄₅₆₇₈₉", "---/**0123456789", "\ufeff\u200b\"'$")


def plain(text: str) -> str:
    """The text in lower case, with a typesetter's signs turned into a keyboard's."""
    if len(text) > MOST_CHARACTERS:
        raise DataError(f"This text is too long. Keep it under {MOST_CHARACTERS:,} characters.")
    text = re.sub(r"(?<!\d)[¼½¾⅓⅔]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    text = re.sub(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}", r"\1/\2", text)
    return text.translate(_PLAIN).lower()


def quoted(text: str) -> str:
    return f"“{text[:24]}…”" if len(text) > 24 else f"“{text}”"


def decimal(text: str) -> Fraction:
    """The value of a text that matches DECIMAL."""
    if len(re.sub(r"e.*|\D", "", text)) > MOST_DIGITS:
        raise DataError(f"{quoted(text)} has more than {MOST_DIGITS} digits. Round it.")
    return Fraction(text)


def read_number(text: str) -> Fraction:
    parts = re.fullmatch(rf"([-+]?{DECIMAL})(?:\s*/\s*({DECIMAL}))?", plain(text).strip())
    if not parts:
        raise DataError(f"{quoted(text)} is not a number. Write one like 2, -0.5 or 3/4.")
    above, below = decimal(parts[1]), decimal(parts[2] or "1")
    if not below:
        raise DataError(f"{quoted(text)} divides by zero. Change its denominator.")
    if above and not SMALLEST <= abs(above / below) <= LARGEST:
        raise DataError(f"{quoted(text)} is out of range. Use 0, or a size from 1e-20 to 1e6.")
    return above / below


def read_point(text: str, dimensions: int) -> Point:
    cells = _cells(re.sub(_TRIMMINGS, " ", plain(text)))
    if len(cells) != dimensions:
        example = ", ".join(["3/2", "2", "0"][:dimensions])
        raise DataError(f"Give as many coordinates as the other points have, like: {example}")
    return tuple(map(read_number, cells))


def read_points(text: str) -> tuple[tuple[Point, ...], tuple[int, ...]]:
    """One point to a line, with its label last. A first line of words is a heading."""
    lines = [
        (k, cells) for k, line in enumerate(plain(text).splitlines(), 1) for cells in _rows(line)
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
    if {"0", "-1", "1"} <= {label.removeprefix("+").removesuffix(".0") for label in labels}:
        raise DataError("The labels -1, 0 and 1 make three classes. End each line with + or -.")
    y = tuple(LABELS[label] for label in labels)
    if len(set(y)) < 2:
        raise DataError(f"There is only one class. Add a point labelled {'-' if y[0] > 0 else '+'}")
    return tuple(X), y


def _rows(line: str) -> list[list[str]]:
    """A line's points. Brackets tell coordinates from labels, so "+1 (2, 1) (3, 0)" is clear."""
    line = re.sub(r"(?<=\d)(?=[-+]\s*$)", " ", re.sub(_TRIMMINGS, " ", line))
    parts = [_cells(f"({part})") for part in re.split(_TUPLE, line)]
    points, (before, *after) = parts[1::2], parts[::2]
    if not points or not all(cell[0] in "+-.0123456789" for point in points for cell in point[:1]):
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
        line = re.sub(r"(?<=\d),(?=\d)", ".", line)
    return re.findall(r"[^\s,;:|()\[\]{}]+", re.sub(r" */ *", "/", line))


def _labelled(cells: list[str], width: int) -> tuple[Point, str]:
    *coordinates, label = [*cells[1:], cells[0]] if cells[0] in ("+", "-") else cells
    if label not in LABELS:
        raise DataError(f"{quoted(label)} is not a label. End the line with + or -.")
    if not 1 <= len(coordinates) <= 3:
        raise DataError(f"Give one to three coordinates and a label, like: {EXAMPLE}")
    if len(cells) != width:
        raise DataError(
            f"Give as many coordinates as the first point has ({width - 1}), and a label."
        )
    return tuple(map(read_number, coordinates)), label
