"""Numbers as people write them: 1,234.5 and 1.234,5 and −3 and $12 and 45 %."""

import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Floats
from svm_playground.data.reading.arrow_helpers import matches

# Marks for "no value", in lower case. The words among them can also be real answers.
GAPS = {"", "?", "nan", "n/a", "<na>", "null", "\\n", "#n/a", "#na", "#nv", "#null!", "#num!"}
GAPS |= {"#div/0!", "#value!", "#ref!", "#name?"}
WORD_GAPS = {"na", "none", "nil", "n.a.", "missing", "-", "--", "–", "—", ".", "..", "*"}
INFINITE = {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
NO_NUMBER = GAPS | WORD_GAPS | INFINITE

SIGNS = "(?:(?:US|R)?[$€£¥₹₩₽%]|USD|EUR|GBP|CHF)"
BLANKS = " \u00a0\u202f\u2009"
_DRESS = f"[{BLANKS}]*{SIGNS}[{BLANKS}]*"


def _pattern(decimal: str) -> str:
    """A whole cell that is a number, given the decimal mark. Indian groups have two digits."""
    group = f"[{',' if decimal == '.' else '.'}'’{BLANKS}]"
    indian = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{indian})"
    digits = f"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+−]?[0-9]+)?"
    dressed = f"(?:{_DRESS})?[-+−–]?(?:{_DRESS})?{digits}(?:{_DRESS})?"
    return rf"^(?:{dressed}|{digits}-|(?:{_DRESS})?\((?:{_DRESS})?{digits}(?:{_DRESS})?\))$"


PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}
_POINT, _COMMA = (re.compile(PATTERNS[decimal]) for decimal in ".,")
_PLAIN = r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"


def is_number(cell: str) -> bool:
    return len(cell) < 100 and bool(_POINT.match(cell) or _COMMA.match(cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in NO_NUMBER


def evident_decimal(cells: Iterable[str]) -> str | None:
    """The decimal mark that more cells need. "1,234" can be read with either, and has no vote."""
    marked = (cell for cell in cells if len(cell) < 100 and ("," in cell or "." in cell))
    votes = sum(bool(_POINT.match(cell)) - bool(_COMMA.match(cell)) for cell in marked)
    return None if votes == 0 else "." if votes > 0 else ","


def parse(text: pa.Array, decimal: str) -> Floats:
    """Trimmed cells as numbers, NaN where they are not."""
    simple = pc.if_else(pc.is_in(text, pa.array(["", "?", "NA"])), None, text)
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
        rest = rest[matches(text.take(rest), PATTERNS[decimal])] if len(rest) else rest
        if len(rest):
            numbers[rest] = _undressed(text.take(rest), decimal).cast(pa.float64())
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def _undressed(text: pa.Array, decimal: str) -> pa.Array:
    text = pc.replace_substring_regex(text, "[−–(]", "-")
    text = pc.replace_substring_regex(text, "^(.*)-$", r"-\1")
    text = pc.replace_substring_regex(text, f"{SIGNS}|[^-0-9eE{decimal}]", "")
    return pc.replace_substring(text, decimal, ".")


def spelled(number: float) -> str:
    """One spelling for each number, so that 1, +1 and 1.0 are the same class."""
    return repr(float(number) + 0.0).removesuffix(".0")
