"""Typed numbers. The parser of formulas reads them, and this module says which are allowed."""

import re
import unicodedata
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.data.wording import quoted
from svm_playground.features.by_hand import polynomial
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.surds import Exact
from svm_playground.formulas.parser import DECIMAL, MOST_CHARACTERS, parse
from svm_playground.formulas.tree import Node

DECIMAL_COMMA = r"(?<=\d),(?=\d)"
SMALLEST, LARGEST = Fraction(1, 10**20), 10**6

_PLAIN = str.maketrans("−–—⁄·×₀₁₂₃₄₅₆₇₈₉", "---/**0123456789", "\ufeff\u200b\"'$")


def plain(text: str) -> str:
    """Return the text in lower case, with a typesetter's signs turned into a keyboard's."""
    if len(text) > MOST_CHARACTERS:
        raise DataError(f"This text is too long. Keep it under {MOST_CHARACTERS:,} characters.")
    text = re.sub(r"(?<!\d)[¼½¾⅓⅔]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    text = re.sub(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}", r"\1/\2", text)
    return re.sub(r"\\(?=sqrt)", "", text).translate(_PLAIN).lower()


def read_fraction(text: str) -> Fraction:
    """Read a decimal, or a quotient of two. A formula such as "1-2" is more likely a slip."""
    if not re.fullmatch(rf"[-+]?{DECIMAL}(\s*/\s*{DECIMAL})?", plain(text).strip()):
        raise DataError(f"{quoted(text)} is not a number. Write one like 2, -0.5 or 3/4.")
    node = parse(plain(text))
    if node.kind == "/" and not polynomial.value(node.parts[1]):
        raise DataError(f"{quoted(text)} divides by zero. Change its denominator.")
    value = _value_in_range(node, text)
    assert isinstance(value, Fraction)
    return value


def read_coordinate(text: str) -> Exact:
    """Read a fraction, or a formula with roots such as "(1+√5)/2"."""
    if "√" not in text:
        return read_fraction(text)
    if re.search("[a-z]", text):
        raise DataError(f"{quoted(text)} is not a number. Write one like sqrt(2) or 3/4.")
    return _value_in_range(parse(text), text)


def read_rounded(text: str) -> Interval:
    """Read one number of an answer. It may be any formula, and its decimals may be rounded."""
    return polynomial.answer(text, dimensions=0)[()]


def _value_in_range(node: Node, text: str) -> Exact:
    value = polynomial.value(node)
    if value and not SMALLEST <= abs(value) <= LARGEST:
        raise DataError(f"{quoted(text)} is out of range. Use 0, or a size from 1e-20 to 1e6.")
    return value
