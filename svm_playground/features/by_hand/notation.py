"""Numbers and polynomials in LaTeX: fractions where they are exact and short, else decimals."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt, prod

from svm_playground.features.by_hand.surds import (
    Exact,
    Surd,
    approximate,
    exact_root,
    in_order,
    terms_of,
)

LONGEST = 10**7  # A fraction with a part this large says less than its decimal.


def is_short(value: Exact) -> bool:
    return all(max(abs(c.numerator), c.denominator) < LONGEST for c in terms_of(value).values())


def number(value: Exact, exact: bool = True, slash: bool = False) -> str:
    if not (exact and is_short(value)):
        return decimal(value, ellipsis=exact)
    text = ""
    for primes, c in in_order(value):
        surd = rf"\sqrt{{{prod(primes)}}}" if primes else ""
        size = surd if abs(c.numerator) == 1 and surd else f"{abs(c.numerator)}{surd}"
        if (below := c.denominator) != 1:
            size = f"{size}/{below}" if slash else rf"\frac{{{size}}}{{{below}}}"
        text += ("-" if c < 0 else "+") + size
    return text.removeprefix("+")


def decimal(value: Exact, figures: int = 6, ellipsis: bool = False) -> str:
    """Write a decimal. With `ellipsis`, dots follow it if it had to be rounded."""
    value, context = approximate(value), Context(prec=figures)
    rounded = context.divide(Decimal(value.numerator), value.denominator).normalize(context)
    text = f"{rounded:f}" if -5 < rounded.adjusted() < max(figures, 6) else f"{rounded:e}"
    digits, _, power = text.partition("e")
    digits += r"\ldots" if ellipsis and rounded != value else ""
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits


def square_root(value: Exact) -> Fraction:
    """Return the root as a fraction. It is exact for a perfect square, else good to 30 digits."""
    value, scale = approximate(value), 10**30
    return Fraction(
        isqrt(value.numerator * value.denominator * scale**2), value.denominator * scale
    )


def root(square: Exact, exact: bool = True) -> str:
    """Write a square root with its sign of equality, such as "= √5/2 ≈ 1.11803"."""
    rounded = rf"\approx {number(square_root(square), exact=False)}"
    if not exact or (value := exact_root(square)) is None:
        return rounded
    return f"= {number(value)} {rounded}" if isinstance(value, Surd) else f"= {number(value)}"


def vector(values: Iterable[Exact], exact: bool) -> str:
    """Write numbers in brackets. A long vector may break across lines."""
    numbers = [number(value, exact) for value in values]
    comma = r",\allowbreak\ " if len(numbers) > 3 else r",\ "
    return f"({comma.join(numbers)})"


def monomial(term: tuple[int, ...], dimensions: int) -> str:
    names = ["x"] if dimensions == 1 else ["x_1", "x_2", "x_3"]
    return " ".join(
        names[axis] + (f"^{{{power}}}" if power > 1 else "")
        for axis, power in Counter(term).items()
    )


def total(parts: Iterable[tuple[Exact, str]], exact: bool = True) -> str:
    """Write a sum of coefficients times symbols as people do: no zeros, no ones, no "+ -"."""
    text = ""
    for value, symbol in parts:
        if value:
            size = "" if abs(value) == 1 and symbol else number(abs(value), exact)
            size = rf"\left({size}\right)" if exact and len(terms_of(value)) > 1 else size
            text += f" {'+' if value > 0 else '-'} {size} {symbol}"
    return " ".join(text.split()).removeprefix("+ ") or "0"


def polynomial(terms: Mapping[tuple[int, ...], Exact], dimensions: int, exact: bool) -> str:
    return total(((value, monomial(term, dimensions)) for term, value in terms.items()), exact)


def named(symbol: str, rows: Iterable[int]) -> list[str]:
    """Give the symbol an index for each row, such as alpha_1 and alpha_3 for the rows 0 and 2."""
    return [f"{symbol}_{{{row + 1}}}" for row in rows]


def listed(rows: Iterable[int]) -> str:
    """Name rows in words, such as "points 1, 3 and 4". People count from 1."""
    names = [str(row + 1) for row in rows]
    if len(names) < 2:
        return f"point {names[0]}" if names else "no point"
    return f"points {', '.join(names[:-1])} and {names[-1]}"


def example_numbers(count: int) -> str:
    """Return an example of how to type this many numbers."""
    return ", ".join(["1/2", "3", "-1", "…"][:count])
