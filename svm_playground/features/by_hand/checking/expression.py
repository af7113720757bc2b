"""Typed answers, in the ways that people write an equation or a list of numbers."""

import re
from contextlib import suppress
from typing import NamedTuple

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import polynomial
from svm_playground.features.by_hand.interval import MINUS, Interval, Polynomial, add, multiply
from svm_playground.features.by_hand.typed import plain

# What a typed equation says: f itself, only its sign, or only where it is zero.
FUNCTION, CLASSIFIER, BOUNDARY = "function", "classifier", "boundary"
FUNCTION_NAME = r"^\s*(?:[fghdŷ]\s*(?:\((?P<of>[^()]*)\))?|y\s*\((?P<at>[a-z][^()]*)\))\s*="
NAME = r"(?:alpha|lambda|[abwαλ])_?(\d*)\*?\s*[=≈]"
# A factor, a list in brackets, and a divisor.
VECTOR = r"([^,;()]*|\([^,;()]*\)[ *]*)\(((?:[^()]|\([^()]*\))*)\)( */[^,;()]*)?"
DECIMAL_COMMA = r"(?<=\d),(?=\d)"


class Equation(NamedTuple):
    kind: str
    terms: Polynomial  # the left side minus the right


def read_equation(text: str, dimensions: int) -> Equation:
    text, is_function = _without_name(re.sub(DECIMAL_COMMA, ".", plain(text)), dimensions)
    text, signs = re.subn(r"^\s*(sign|sgn)(?=\s*[(\[{])", "", text)
    text, above = re.subn(">=?|≥", "=", text)  # This says where the + side is.
    text = text.replace("z", "x") if dimensions == 1 and "x" not in text else text
    if len(sides := text.split("=")) > 2 or re.search("[<≤]", text):
        raise DataError("Write one equation, with one equals sign.")
    left, *right = (polynomial.answer(side, dimensions) for side in sides)
    is_equation = bool(right) and not is_function
    kind = CLASSIFIER if signs or above else BOUNDARY if is_equation else FUNCTION
    return Equation(kind, add(left, multiply(MINUS, right[0])) if right else left)


def _without_name(text: str, dimensions: int) -> tuple[str, bool]:
    """What follows "f(x) =", and whether there was such a name. In "f(z) =", z is the point."""
    if name := re.match(FUNCTION_NAME, text):
        rest, variable = text[name.end() :], (name["of"] or name["at"] or "").strip()
        return rest.replace("z", "x") if variable.startswith("z") else rest, True
    # The y of "y = 2x + 1" is the second axis. Beside x2 or sign, or on a line, it is the answer.
    name = re.match(r"\s*y\s*=", text)
    if name and (dimensions == 1 or re.search(r"x_?[({]?[23]|si?gn", text)):
        return text[name.end() :], True
    return text, False


def read_thresholds(text: str) -> list[Interval] | None:
    """Of "x = 2.42, x = 5.58" or "x = 4 ± 1.58". None for a text of another form."""
    name, text = r"\b[xz]_?\d?\s*[=≈]", re.sub(r"\b(or|and)\b", ";", plain(text))
    if not re.match(rf"\s*{name}", text) or re.search("[xz]", values := re.sub(name, ";", text)):
        return None
    values = re.sub(DECIMAL_COMMA, ".", values) if "." not in values else values
    cells = [cell for cell in re.split("[,;]", values) if cell.strip()]
    cells = [cell.replace("±", sign) for cell in cells for sign in "-+"[: 1 + ("±" in cell)]]
    return [polynomial.answer(cell, 0)[()] for cell in cells]


def read_values(text: str, count: int) -> list[Interval]:
    """Such as "w = (2/5, 0.8)", "1/√2 1/√2", "[2 4]^T / 5" or "a1 = a3 = 1, a2 = 0".

    Commas between digits are decimal marks if that alone gives the `count` that is expected.
    """
    with suppress(DataError):
        if len(found := _values(text)) == count:
            return found
    with suppress(DataError):
        if "." not in text and len(found := _values(re.sub(DECIMAL_COMMA, ".", text))) == count:
            return found
    with suppress(DataError):  # One number may have spaces in it, as in "2 sqrt 5".
        if count == 1:
            return [polynomial.answer(plain(text).rpartition("=")[2], 0)[()]]
    return _values(text)


def _values(text: str) -> list[Interval]:
    text = re.sub(r"\^[t⊤]|[ᵀ⊤]", "", plain(text).replace(" and ", ", "))
    text = _in_order(text).translate(str.maketrans("[{<⟨]}>⟩", "(((())))")).strip()
    before = after = ""  # a factor of the whole vector
    if (vector := re.fullmatch(VECTOR, text)) and len(_cells(vector[2])) > 1:
        before, text, after = vector.groups("")
    factor = polynomial.answer(f"{before}(1){after}", 0)[()]
    return [factor * polynomial.answer(cell, 0)[()] for cell in _cells(text)]


def _cells(text: str) -> list[str]:
    if ";" in text and not re.search(r"\.|, ", text):  # as in "0,4; 0,8"
        text = text.replace(",", ".")
    if re.search(r"[,;]", text):
        return [cell for cell in re.split(r"[,;]", text) if cell.strip()]
    return re.sub(r"^- +", "-", re.sub(r" *([*/]) *|(sqrt|√) +", r"\1\2", text)).split()


def _in_order(text: str) -> str:
    """The values without their names. Numbered names say where each belongs."""
    start, *rest = re.split(NAME, text)
    numbers, values = rest[::2], [value.strip(",; ") for value in rest[1::2]]
    if len(numbers) < 2 or not all(numbers):
        return re.sub(NAME, "", text)
    for k in reversed(range(len(values) - 1)):
        values[k] = values[k] or values[k + 1]  # as in "a1 = a3 = 1"
    named = dict(zip(map(int, numbers), values, strict=True))
    if start.strip() or not len(numbers) == len(named) == max(named) - min(named) + 1:
        raise DataError("Name each number once, zeros too, or list them all without names.")
    return ", ".join(named[number] for number in sorted(named))
