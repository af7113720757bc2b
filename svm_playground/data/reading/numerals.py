"""Numbers as people write them: 1,234.5 and 1.234,5 and −3 and $12 and 45 %."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Floats, Ints
from svm_playground.data.reading.arrow_helpers import Mask, matches

# Marks for "no value", in lower case. The words among them can also be real answers.
GAPS = {"", "?", "nan", "n/a", "<na>", "null", "\\n", "#n/a", "#na", "#nv", "#null!", "#num!"}
GAPS |= {"#div/0!", "#value!", "#ref!", "#name?"}
WORD_GAPS = {"na", "none", "nil", "n.a.", "missing", "-", "--", "–", "—", ".", "..", "*"}
INFINITE = {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
NO_NUMBER = GAPS | WORD_GAPS | INFINITE

SIGNS = "(?:(?:US|R)?[$€£¥₹₩₽%]|USD|EUR|GBP|CHF)"
LIMIT = "^(?:[<>]=?|[≤≥]) ?"  # stands before a value that was too small or too large to measure
BLANKS = " \u00a0\u202f\u2009"
_DRESS = f"[{BLANKS}]*{SIGNS}[{BLANKS}]*"


def _pattern(decimal: str) -> str:
    """Return a pattern for a number with this decimal mark. Indian groups have two digits."""
    group = f"[{',' if decimal == '.' else '.'}'’{BLANKS}]"
    indian = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{indian})"
    digits = f"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    dressed = f"(?:{_DRESS})?[-+−–]?(?:{_DRESS})?{digits}(?:{_DRESS})?"
    return rf"^(?:{dressed}|{digits}-|(?:{_DRESS})?\((?:{_DRESS})?{digits}(?:{_DRESS})?\))$"


_PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}
_POINT, _COMMA = (re.compile(_PATTERNS[decimal]) for decimal in ".,")
_PLAIN = r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"
_GAP_MARKS = pa.array(["", "?", "NA"])
# Other scripts' digits, such as the full-width and the Arabic, and the marks that go with them.
_OTHER_DIGIT = r"[^\P{Nd}0-9]"
_TO_ASCII = str.maketrans("．，－＋％＄￥ｅＥ٫٬", ".,-+%$¥eE.,") | {
    code: ord("0") + unicodedata.decimal(chr(code))
    for code in range(128, 2**16)
    if chr(code).isdecimal()
}


def is_number(cell: str) -> bool:
    if cell.isascii() and cell.removeprefix("-").replace(".", "", 1).isdigit():  # Most are plain.
        return len(cell) < 100
    cell = cell if cell.isascii() else cell[:100].translate(_TO_ASCII)
    return len(cell) < 100 and bool(_POINT.match(cell) or _COMMA.match(cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in NO_NUMBER


def decimal_votes(text: pa.Array) -> tuple[Ints, Mask]:
    """Return each cell's vote on the decimal mark, and whether the cell is a number at all.

    The vote is 1 if it needs the point, and -1 if it needs the comma. "1,234" votes 0.
    """
    point, comma = matches(text, _PATTERNS["."]), matches(text, _PATTERNS[","])
    return point.astype(np.intp) - comma, point | comma


def parse(text: pa.Array, decimal: str) -> Floats:
    """Return trimmed cells as numbers, with NaN for those that are not numbers."""
    simple = pc.if_else(pc.is_in(text, _GAP_MARKS), None, text)
    if decimal == ",":
        simple = pc.replace_substring(pc.replace_substring(simple, ".", "_"), ",", ".")
    try:
        simple[:200].cast(pa.float64())  # A cast that fails is slow, so try a few cells first.
        numbers = simple.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    except pa.ArrowInvalid:
        numbers = np.full(len(text), np.nan)
        plain = matches(simple, _PLAIN)
        numbers[plain] = simple.filter(plain).cast(pa.float64())
        rest = np.flatnonzero(~plain)
        cells = _with_ascii_digits(text.take(rest))
        if len(rest) and (fits := matches(cells, _PATTERNS[decimal])).any():
            numbers[rest[fits]] = _undressed(cells.filter(fits), decimal).cast(pa.float64())
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def limits(text: pa.Array, decimal: str) -> Floats:
    """Return cells as `parse` does, but read "<1.0" as 1."""
    return parse(pc.replace_substring_regex(text, LIMIT, ""), decimal)


def _with_ascii_digits(text: pa.Array) -> pa.Array:
    if pc.all(pc.string_is_ascii(text), min_count=0).as_py():
        return text
    is_other = matches(text, _OTHER_DIGIT)
    cells = [cell.translate(_TO_ASCII) for cell in text.filter(is_other).to_pylist()]
    return pc.replace_with_mask(text, is_other, pa.array(cells, text.type))


def _undressed(text: pa.Array, decimal: str) -> pa.Array:
    text = pc.replace_substring_regex(text, "[−–(]", "-")
    text = pc.replace_substring_regex(text, "^(.*)-$", r"-\1")
    text = pc.replace_substring_regex(text, f"{SIGNS}|[^-0-9eE{decimal}]", "")
    return pc.replace_substring(text, decimal, ".")


def spelled(number: float) -> str:
    """Return one spelling for each number, so that 1, +1 and 1.0 are the same class."""
    return repr(float(number) + 0.0).removesuffix(".0")


def class_names(text: pa.Array, decimal: str) -> list[str]:
    """Return the class that each of these different cells stands for.

    Zeros that pad a number can make it another code: 1.1 and 1.10, or 10 and 010. Where both
    occur, the padded one keeps its own spelling.
    """
    cells, numbers = text.to_pylist(), parse(text, decimal)
    plain = [spelled(x) if abs(x) < 2**53 else cell for cell, x in zip(cells, numbers, strict=True)]
    zeros = rf"^[-+]?(0*)(?=\d)|[{decimal}]\d*[1-9](0+)$"
    paddings = [tuple(filter(any, re.findall(zeros, cell))) for cell in cells]
    spellings: dict[str, dict[object, str]] = {}
    for name, padding, cell in zip(plain, paddings, cells, strict=True):
        spellings.setdefault(name, {}).setdefault(padding, cell.replace(decimal, "."))
    return [
        spellings[name][padding] if padding and len(spellings[name]) > 1 else name
        for name, padding in zip(plain, paddings, strict=True)
    ]
