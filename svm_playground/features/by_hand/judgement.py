"""What the checker can say, and its test for a multiple of the right numbers."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from svm_playground.features.by_hand.interval import Interval, Polynomial
from svm_playground.features.by_hand.notation import decimal, number

RIGHT, RESCALED, FLIPPED, WRONG = "Right", "Rescaled", "Sign-flipped", "Wrong"

Claim = tuple[Interval, Fraction, Fraction]  # a typed number, and the least and most that are right


class Judgement(NamedTuple):
    kind: str
    why: str  # with formulas between dollar signs
    typed: Polynomial | None = None  # the function, if its boundary is not the optimal one


def scale(claims: Iterable[Claim], tolerance: Fraction) -> Fraction | None:
    """A k, not 0, that makes each typed number k times a right one; 1 or -1 if they will do."""
    claims = list(claims)
    spare = tolerance * max(abs(typed.value) for typed, _, _ in claims)
    # Taken as anything from 0.05 to 0.15, "0.1, 0.1" would be a multiple of (1, 2).
    tight = [
        (Interval(t.value, min(t.error, abs(t.value) / 10 or t.error)), a, b) for t, a, b in claims
    ]
    found = []
    for sign in (1, -1):
        if all(slope <= height for slope, height in _limits(claims, sign, spare)):
            return Fraction(sign)
        limits = _limits(tight, sign, spare)
        low = max([Fraction(0), *(height / slope for slope, height in limits if slope < 0)])
        high = min((height / slope for slope, height in limits if slope > 0), default=low)
        if 0 < low <= high and all(height >= 0 for slope, height in limits if not slope):
            found.append(sign * (low + high) / 2)
    return found[0] if found else None


def _limits(claims: list[Claim], sign: int, spare: Fraction) -> list[tuple[Fraction, Fraction]]:
    """Each claim sets two limits of the form: slope * |k| <= height."""
    limits = []
    for typed, least, most in claims:
        value, error = sign * typed.value, typed.error + spare
        limits += [(least, value + error), (-most, error - value)]
    return limits


def right(is_rounded: bool, why: str) -> Judgement:
    return Judgement(RIGHT, why + (" Your decimals are correctly rounded." if is_rounded else ""))


def about(value: Fraction, exact: bool) -> str:
    """A number for a sentence."""
    return f"${number(value)}$" if exact else f"about ${decimal(value, figures=3)}$"
