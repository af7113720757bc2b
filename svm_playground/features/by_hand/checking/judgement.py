"""What the checker can say, and its test for a multiple of the right numbers."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from svm_core.arrays import Floats
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import decimal, number

RIGHT, CLOSE, RESCALED, FLIPPED, WRONG = "Right", "Close", "Rescaled", "Sign-flipped", "Wrong"
MORE_DIGITS = "Give more digits, or fractions. If you did not round, check your working."
FINE = Fraction(1, 50)  # Rounding may move a right number by this share of the largest one.

Claim = tuple[Interval, Fraction, Fraction]  # a typed number, and the least and most that are right


class Judgement(NamedTuple):
    kind: str
    why: str  # with formulas between dollar signs
    typed: Callable[[Floats], Floats] | None = None  # the function, if its boundary is off
    reading: str = ""  # how the answer was understood, in LaTeX


def scale(claims: Iterable[Claim], tolerance: Fraction) -> Fraction | None:
    """A k, not 0, that makes each typed number k times a right one; 1 or -1 if they will do."""
    claims = list(claims)
    spare = tolerance * max(abs(typed.value) for typed, _, _ in claims)
    found = []
    for sign in (1, -1):
        limits = _limits(claims, sign, spare)
        if all(slope <= height for slope, height in limits):
            return Fraction(sign)
        low = max([Fraction(0), *(height / slope for slope, height in limits if slope < 0)])
        high = min((height / slope for slope, height in limits if slope > 0), default=low)
        if 0 < low <= high and all(height >= 0 for slope, height in limits if not slope):
            found.append(sign * (low + high) / 2)
    return found[0] if found else None


def finely(typed: Sequence[Interval]) -> list[Interval]:
    """With no allowance for coarse rounding. With it, "0.5, 0.6" would be a multiple of (1, 1)."""
    most = FINE * max(abs(each.value) for each in typed)
    return [each.within(Fraction(most)) for each in typed]


def compare(typed: Sequence[Interval], true: Sequence[Fraction], tolerance: Fraction) -> str:
    """The verdict on some numbers alone."""
    fine, coarse = (
        scale(zip(t, true, true, strict=True), tolerance) for t in (finely(typed), typed)
    )
    if fine == 1 or coarse == 1:
        return RIGHT if fine == 1 else CLOSE
    return WRONG if fine is None else FLIPPED if fine < 0 else RESCALED


def written(typed: Interval) -> str:
    return number(typed.value, exact=not typed.error)


def written_list(typed: Sequence[Interval]) -> str:
    inside = r",\allowbreak\ ".join(map(written, typed))
    return f"({inside})" if len(typed) > 1 else inside


def _limits(claims: list[Claim], sign: int, spare: Fraction) -> list[tuple[Fraction, Fraction]]:
    """Each claim sets two limits of the form: slope * |k| <= height."""
    limits = []
    for typed, least, most in claims:
        value, error = sign * typed.value, typed.error + spare
        limits += [(least, value + error), (-most, error - value)]
    return limits


def right(is_rounded: bool, why: str) -> Judgement:
    return Judgement(
        RIGHT, why + (" Your decimals are rounded, but close enough." if is_rounded else "")
    )


def about(value: Fraction, exact: bool) -> str:
    """A number for a sentence."""
    return f"${number(value)}$" if exact else f"about ${decimal(value, figures=3)}$"
