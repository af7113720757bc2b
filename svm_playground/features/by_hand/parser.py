"""A typed formula, multiplied out to a polynomial."""

import re
from decimal import Decimal
from fractions import Fraction

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.interval import (
    MINUS,
    MOST_DEGREE,
    ONE,
    TOO_MUCH,
    Interval,
    Polynomial,
    add,
    inverse,
    multiply,
    root,
)
from svm_playground.features.by_hand.typed import DECIMAL, decimal, quoted

MOST_DEPTH, MOST_TOKENS = 12, 300
AXES = {"x": 0, "y": 1, "z": 2, "x1": 0, "x2": 1, "x3": 2}


def parse(text: str, dimensions: int) -> Polynomial:
    return _Parser(text, dimensions).whole()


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
            value = add(value, self.product())
        return value

    def product(self) -> Polynomial:
        value = self.power()
        # Factors need no sign between them, but "x 2" is more likely a slip than 2x.
        while self.tokens and self.tokens[-1][0] not in "+-).0123456789":
            factor = self.power() if self.take("*", "/") != "/" else inverse(self.power())
            value = multiply(value, factor)
        return value

    def power(self) -> Polynomial:
        value = ONE
        while sign := self.take("+", "-"):
            value = multiply(value, MINUS) if sign == "-" else value
        base = self.atom()
        exponent = self.take(*map(str, range(MOST_DEGREE + 1))) if self.take("^") else "1"
        if not exponent:
            raise DataError(f"A power must be a whole number from 0 to {MOST_DEGREE}, like x1^2.")
        for _ in range(int(exponent)):
            value = multiply(value, base)
        return value

    def atom(self) -> Polynomial:
        if not self.tokens:
            raise DataError("This ends too soon. Add the missing number.")
        token = self.tokens.pop()
        if token in "(√":
            self.depth += 1
            if self.depth > MOST_DEPTH:
                raise DataError(TOO_MUCH)
            value = self.sum() if token == "(" else root(self.atom())
            if token == "(" and not self.take(")"):
                raise DataError("A bracket is not closed. Add the missing “)”.")
            self.depth -= 1
            return value
        if re.fullmatch(DECIMAL, token):
            place = Fraction(10) ** int(Decimal(token).as_tuple().exponent)
            return {(): Interval(decimal(token), place / 2 if "." in token[:-1] else Fraction(0))}
        if AXES.get(token, 3) < self.dimensions:
            return {(AXES[token],): ONE[()]}
        names = ("", " and x", ", x1 and x2", ", x1, x2 and x3")[self.dimensions]
        raise DataError(
            f"{quoted(token)} cannot be read here. Use numbers like -0.5 or 3/4{names}."
        )
