"""Typed answers, in the ways that people write an equation or a list of numbers."""

import re

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.interval import MINUS, Interval, Polynomial, add, multiply
from svm_playground.features.by_hand.polynomial import polynomial
from svm_playground.features.by_hand.typed import plain

FUNCTION = r"^\s*[fgh]\s*(\([^()]*\))?\s*=\s*(sign|sgn)?"
NAME = r"(?:alpha|lambda|[abwαλ])_?(\d*)\*?\s*[=≈]"
# A factor, a list in brackets, and a divisor.
VECTOR = r"([^,;()]*|\([^,;()]*\)[ *]*)\(((?:[^()]|\([^()]*\))*)\)( */[^,;()]*)?"


def is_boundary(text: str) -> bool:
    """Whether this is an equation, which says where the boundary is and not what f is."""
    return "=" in text and not re.match(FUNCTION, plain(text))


def read_equation(text: str, dimensions: int) -> Polynomial:
    """The left side minus the right. A leading "f(x) =" or "f(x) = sign" is passed over."""
    sides = re.sub(FUNCTION, "", plain(text)).split("=")
    if len(sides) > 2 or re.search("[<>≤≥]", text):
        raise DataError("Write one equation, with one equals sign.")
    left, *right = (polynomial(side, dimensions) for side in sides)
    return add(left, multiply(MINUS, right[0])) if right else left


def read_values(text: str) -> list[Interval]:
    """Such as "w = (2/5, 0.8)", "1/√2 1/√2", "[2 4]^T / 5" or "a1 = a3 = 1, a2 = 0"."""
    text = re.sub(r"\^[t⊤]|[ᵀ⊤]", "", plain(text).replace(" and ", ", "))
    text = _in_order(text).translate(str.maketrans("[{<⟨]}>⟩", "(((())))")).strip()
    before = after = ""  # a factor of the whole vector
    if (vector := re.fullmatch(VECTOR, text)) and len(_cells(vector[2])) > 1:
        before, text, after = vector.groups("")
    factor = polynomial(f"{before}(1){after}", 0)[()]
    return [factor * polynomial(cell, 0)[()] for cell in _cells(text)]


def _cells(text: str) -> list[str]:
    if ";" in text and not re.search(r"\.|, ", text):  # as in "0,4; 0,8"
        text = text.replace(",", ".")
    if re.search(r"[,;]", text):
        return [cell for cell in re.split(r"[,;]", text) if cell.strip()]
    return re.sub(r"^- +", "-", re.sub(r" */ *", "/", text)).split()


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
