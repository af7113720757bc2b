"""Typed numbers, read as exact fractions."""

import re
import unicodedata
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.surds import Exact
from svm_playground.formulas.parser import DECIMAL, MOST_CHARACTERS

Point = tuple[Exact, ...]

MOST_DIGITS = 20
SMALLEST, LARGEST = Fraction(1, 10**20), 10**6

_PLAIN = str.maketrans("−–—⁄·×₀₁₂₃₄₅₆₇₈₉", "---/**0123456789", "\ufeff\u200b\"'$")


def plain(text: str) -> str:
    """The text in lower case, with a typesetter's signs turned into a keyboard's."""
    if len(text) > MOST_CHARACTERS:
        raise DataError(f"This text is too long. Keep it under {MOST_CHARACTERS:,} characters.")
    text = re.sub(r"(?<!\d)[¼½¾⅓⅔]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    text = re.sub(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}", r"\1/\2", text)
    return re.sub(r"\\(?=sqrt)", "", text).translate(_PLAIN).lower()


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
    check_range(above / below, text)
    return above / below


def check_range(value: Exact, text: str) -> None:
    if value and not SMALLEST <= abs(value) <= LARGEST:
        raise DataError(f"{quoted(text)} is out of range. Use 0, or a size from 1e-20 to 1e6.")
