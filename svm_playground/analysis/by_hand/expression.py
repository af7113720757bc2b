"""Typed answers, read as polynomials whose coefficients know how far they may have been rounded."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from svm_playground.analysis.by_hand.notation import square_root
from svm_playground.analysis.by_hand.solution import Term
from svm_playground.analysis.by_hand.typed import DECIMAL, decimal, plain, quoted
from svm_playground.data.dataset import DataError

MOST_DEGREE, MOST_DEPTH, MOST_TOKENS, MOST_BITS = 8, 12, 300, 2000
AXES = {"x": 0, "y": 1, "z": 2, "x1": 0, "x2": 1, "x3": 2}
FUNCTION = r"^\s*[fgh]\s*(\([^()]*\))?\s*=\s*(sign|sgn)?"
NAME = r"(?:alpha|lambda|[abwαλ])_?(\d*)\*?\s*[=≈]"
# A factor, a list in brackets, and a divisor.
VECTOR = r"([^,;()]*|\([^,;()]*\)[ *]*)\(((?:[^()]|\([^()]*\))*)\)( */[^,;()]*)?"
TOO_MUCH = "This is too large to check. Use fewer terms and digits, and powers up to 8."


@dataclass(frozen=True)
class Rough:
    """A number, give or take `error`. A decimal may be off by half of its last place."""

    value: Fraction = Fraction(0)
    error: Fraction = Fraction(0)

    def __post_init__(self) -> None:
        parts = *self.value.as_integer_ratio(), *self.error.as_integer_ratio()
        if max(part.bit_length() for part in parts) > MOST_BITS:
            raise DataError(TOO_MUCH)

    def __add__(self, other: "Rough") -> "Rough":
        return Rough(self.value + other.value, self.error + other.error)

    def __mul__(self, other: "Rough") -> "Rough":
        error = abs(self.value) * other.error + self.error * (abs(other.value) + other.error)
        return Rough(self.value * other.value, error)


Polynomial = dict[Term, Rough]
ONE: Polynomial = {(): Rough(Fraction(1))}
MINUS: Polynomial = {(): Rough(Fraction(-1))}


def is_boundary(text: str) -> bool:
    """Whether this is an equation, which says where the boundary is and not what f is."""
    return "=" in text and not re.match(FUNCTION, plain(text))


def read_equation(text: str, dimensions: int) -> Polynomial:
    """The left side minus the right. A leading "f(x) =" or "f(x) = sign" is passed over."""
    sides = re.sub(FUNCTION, "", plain(text)).split("=")
    if len(sides) > 2 or re.search("[<>≤≥]", text):
        raise DataError("Write one equation, with one equals sign.")
    left, *right = (_Parser(side, dimensions).whole() for side in sides)
    return _sum(left, _product(MINUS, right[0])) if right else left


def read_values(text: str) -> list[Rough]:
    """Such as "w = (2/5, 0.8)", "1/√2 1/√2", "[2 4]^T / 5" or "a1 = a3 = 1, a2 = 0"."""
    text = re.sub(r"\^[t⊤]|[ᵀ⊤]", "", plain(text).replace(" and ", ", "))
    text = _in_order(text).translate(str.maketrans("[{<⟨]}>⟩", "(((())))")).strip()
    before = after = ""  # a factor of the whole vector
    if (vector := re.fullmatch(VECTOR, text)) and len(_cells(vector[2])) > 1:
        before, text, after = vector.groups("")
    factor = _Parser(f"{before}(1){after}", 0).whole()[()]
    return [factor * _Parser(cell, 0).whole()[()] for cell in _cells(text)]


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


def _sum(p: Polynomial, q: Polynomial) -> Polynomial:
    return p | {term: p.get(term, Rough()) + value for term, value in q.items()}


def _product(p: Polynomial, q: Polynomial) -> Polynomial:
    if max(map(len, p)) + max(map(len, q)) > MOST_DEGREE:
        raise DataError(TOO_MUCH)
    total: Polynomial = {}
    for first, a in p.items():
        total = _sum(total, {tuple(sorted(first + second)): a * b for second, b in q.items()})
    return total


class _Parser:
    """A sum of products of powers of atoms, with one method for each."""

    def __init__(self, text: str, dimensions: int) -> None:
        for sign, meaning in (("²", "^2"), ("³", "^3"), ("**", "^"), ("sqrt", "√"), ("_", "")):
            text = text.replace(sign, meaning)
        text = re.sub(r"\{(\d)\}", r"\1", text)  # LaTeX's x_{1}^{2}
        self.tokens = re.findall(rf"{DECIMAL}|x[0-9]|\S", text)[::-1]
        self.dimensions, self.depth = dimensions, 0
        if len(self.tokens) > MOST_TOKENS:
            raise DataError(TOO_MUCH)

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def whole(self) -> Polynomial:
        value = self.sum()
        if self.tokens:
            raise DataError(
                f"{quoted(self.tokens[-1])} is out of place. Check the signs and brackets."
            )
        return value

    def sum(self) -> Polynomial:
        value = self.product()
        while self.tokens and self.tokens[-1] in "+-":
            value = _sum(value, self.product())
        return value

    def product(self) -> Polynomial:
        value = self.power()
        # Factors need no sign between them, but "x 2" is more likely a slip than 2x.
        while self.tokens and self.tokens[-1][0] not in "+-).0123456789":
            factor = self.power() if self.take("*", "/") != "/" else _inverse(self.power())
            value = _product(value, factor)
        return value

    def power(self) -> Polynomial:
        value = ONE
        while sign := self.take("+", "-"):
            value = _product(value, MINUS) if sign == "-" else value
        base = self.atom()
        exponent = self.take(*map(str, range(MOST_DEGREE + 1))) if self.take("^") else "1"
        if not exponent:
            raise DataError(f"A power must be a whole number from 0 to {MOST_DEGREE}, like x1^2.")
        for _ in range(int(exponent)):
            value = _product(value, base)
        return value

    def atom(self) -> Polynomial:
        if not self.tokens:
            raise DataError("This ends too soon. Add the missing number.")
        token = self.tokens.pop()
        if token in "(√":
            self.depth += 1
            if self.depth > MOST_DEPTH:
                raise DataError(TOO_MUCH)
            value = self.sum() if token == "(" else _root(self.atom())
            if token == "(" and not self.take(")"):
                raise DataError("A bracket is not closed. Add the missing “)”.")
            self.depth -= 1
            return value
        if re.fullmatch(DECIMAL, token):
            place = Fraction(10) ** int(Decimal(token).as_tuple().exponent)
            return {(): Rough(decimal(token), place / 2 if "." in token[:-1] else Fraction(0))}
        if AXES.get(token, 3) < self.dimensions:
            return {(AXES[token],): ONE[()]}
        names = ("", " and x", ", x1 and x2", ", x1, x2 and x3")[self.dimensions]
        raise DataError(
            f"{quoted(token)} cannot be read here. Use numbers like -0.5 or 3/4{names}."
        )


def _inverse(p: Polynomial) -> Polynomial:
    if set(p) != {()} or abs(p[()].value) <= p[()].error:
        raise DataError("Divide only by a number that is not zero.")
    size, error = abs(p[()].value), p[()].error
    return {(): Rough(1 / p[()].value, error / size / (size - error))}


def _root(p: Polynomial) -> Polynomial:
    if set(p) != {()} or p[()].value <= 0:
        raise DataError("Take a root only of a number above zero.")
    value = square_root(p[()].value)
    return {(): Rough(value, (p[()].error + abs(value**2 - p[()].value)) / value)}
