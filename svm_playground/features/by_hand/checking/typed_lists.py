"""A typed list of numbers, in the ways that people write one."""

import re
from contextlib import suppress

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.typed_numbers import DECIMAL_COMMA, plain, read_rounded

NAME = r"(?:alpha|lambda|[abwαλ])_?(\d*)\*?\s*[=≈]"
# A factor, a list in brackets, and a divisor.
VECTOR = r"([^,;()]*|\([^,;()]*\)[ *]*)\(((?:[^()]|\([^()]*\))*)\)( */[^,;()]*)?"


def read_values(text: str, count: int) -> list[Interval]:
    """Read a list such as "w = (2/5, 0.8)", "1/√2 1/√2", "[2 4]^T / 5" or "a1 = a3 = 1, a2 = 0".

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
            return [read_rounded(plain(text).rpartition("=")[2])]
    return _values(text)


def is_bracketed_list(text: str) -> bool:
    """Return whether the text is a vector in brackets, unlike "(x1 - 2)" or "(0,5 x1 + 1)"."""
    is_plain = re.fullmatch(r"[(\[] *-?[\d./]+( +-?[\d./]+)+ *[)\]]", text)
    has_commas = re.search(r";|, |,\D|\D,|^[(\[][-\d./,]+[)\]]$", text) and re.search("[,;]", text)
    return bool(is_plain or has_commas)


def coordinates(vector: str) -> list[str]:
    """Split a list in brackets into the texts of its numbers."""
    return _cells(vector[1:-1])


def _values(text: str) -> list[Interval]:
    text = re.sub(r"\^[t⊤]|[ᵀ⊤]", "", plain(text).replace(" and ", ", "))
    text = _in_order(text).translate(str.maketrans("[{<⟨]}>⟩", "(((())))")).strip()
    before = after = ""  # a factor of the whole vector
    if (vector := re.fullmatch(VECTOR, text)) and len(_cells(vector[2])) > 1:
        before, text, after = vector.groups("")
    factor = read_rounded(f"{before}(1){after}")
    return [factor * read_rounded(cell) for cell in _cells(text)]


def _cells(text: str) -> list[str]:
    if ";" in text and not re.search(r"\.|, ", text):  # as in "0,4; 0,8"
        text = text.replace(",", ".")
    if re.search(r"[,;]", text):
        return [cell for cell in re.split(r"[,;]", text) if cell.strip()]
    return re.sub(r"^- +", "-", re.sub(r" *([*/]) *|(sqrt|√) +", r"\1\2", text)).split()


def _in_order(text: str) -> str:
    """Return the values without their names. Numbered names decide the order."""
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
