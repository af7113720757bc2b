"""How near typed numbers are to the right ones.

What is allowed follows from the right numbers alone, and never from how many digits were typed.
So a nearer answer cannot fare worse. The digits only tell a true rounding from a near miss.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count
from math import trunc

from svm_playground.features.by_hand.checking.judgement import CLOSE, NEARLY, RIGHT
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.surds import Exact

SLIP = Fraction(1, 200)  # Any number may be off by this share of itself.
FINE = Fraction(1, 50)  # A rounding is right if it moves a number by this share of the largest.
NEAR = Fraction(1, 25)  # A number that is off by this share of itself is nearly right.
LOOSE = Fraction(1, 100)  # In a multiple, a number may be off by this share of itself.

Numbers = Sequence[Exact]
Claim = tuple[Interval, Exact, Exact]  # a typed number, and the least and most that are right


def nearness(
    typed: Sequence[Interval], true: Numbers, tolerance: Fraction, looks_right: bool = True
) -> str | None:
    """Return RIGHT, CLOSE or NEARLY, or None if the typed numbers are further off.

    `looks_right` is False for an answer whose boundary lies visibly off.
    """
    largest = max(map(abs, true))
    unit, spare = coarsest_unit(largest), tolerance * largest
    fine = [_fine_error(value, largest) for value in true]
    coarse = [max(abs(round(value / unit) * unit - value), NEAR * abs(value)) for value in true]

    def fits(errors: Numbers) -> bool:
        gaps = (abs(mine.value - value) for mine, value in zip(typed, true, strict=True))
        return all(gap <= error + spare for gap, error in zip(gaps, errors, strict=True))

    if looks_right and fits(fine):
        return RIGHT
    return near_miss(typed, [max(pair) for pair in zip(fine, coarse, strict=True)], fits)


def near_miss(
    typed: Sequence[Interval], coarse: Numbers, fits: Callable[[Numbers], bool]
) -> str | None:
    """Return CLOSE for a true rounding, NEARLY for another near answer, and else None.

    `fits` says whether the answer is right if each of its numbers may be off by a given amount.
    """
    if not fits(coarse):
        return None
    return CLOSE if fits([mine.error for mine in typed]) else NEARLY


def coarsest_unit(largest: Exact) -> Fraction:
    """Return the largest of 0.1, 0.01, … that is not above the given number."""
    units = (Fraction(1, 10**places) for places in count(1))
    return next(unit for unit in units if unit <= largest or not largest)


def _fine_error(value: Exact, largest: Exact) -> Exact:
    """Return the largest error that a fine rounding, or a decimal cut short, can have."""
    units = [coarsest_unit(largest) / 10**places for places in range(4)]
    errors = [SLIP * abs(value)]
    for shorten, size in ((round, largest), (trunc, abs(value))):
        found = (abs(shorten(value / unit) * unit - value) for unit in units)
        errors += [error for error in found if error <= FINE * size]
    return max(errors)


def multiple(claims: Iterable[Claim], tolerance: Fraction) -> Exact | None:
    """Return k if the typed numbers are k times right ones, unless k is only a slip from 1."""
    claims = list(claims)
    exact = scale(((Interval(mine.value), low, high) for mine, low, high in claims), tolerance)
    rough = scale(((loosely(mine), low, high) for mine, low, high in claims), tolerance)
    return exact or (rough if rough and abs(rough - 1) > 3 * LOOSE else None)


def loosely(typed: Interval) -> Interval:
    return Interval(typed.value, LOOSE * abs(typed.value))


def scale(claims: Iterable[Claim], tolerance: Fraction) -> Exact | None:
    """Find a k, not 0, that makes each typed number k times a right one. Prefer 1 or -1."""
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


def _limits(claims: list[Claim], sign: int, spare: Exact) -> list[tuple[Exact, Exact]]:
    """Each claim sets two limits of the form: slope * |k| <= height."""
    limits = []
    for typed, least, most in claims:
        value, error = sign * typed.value, typed.error + spare
        limits += [(least, value + error), (-most, error - value)]
    return limits
