"""What the checker can say."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from svm_core.arrays import Floats
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.notation import decimal, number
from svm_playground.features.by_hand.surds import Exact

RIGHT, CLOSE, NEARLY = "Right", "Close", "Nearly"
RESCALED, FLIPPED, WRONG = "Rescaled", "Sign-flipped", "Wrong"
BEST_FIRST = (RIGHT, CLOSE, NEARLY, RESCALED, FLIPPED, WRONG)
NOT_QUITE = {
    CLOSE: "That is a coarse rounding of the answer. Give more digits, or fractions.",
    NEARLY: "That is near the answer, but it is no rounding of it. Check your working.",
}


class Judgement(NamedTuple):
    kind: str
    why: str  # with formulas between dollar signs
    typed: Callable[[Floats], Floats] | None = None  # the function, if its boundary is off
    reading: str = ""  # how the answer was understood, in LaTeX


def best(judgements: Iterable[Judgement]) -> Judgement:
    """Return the best judgement. If several are equally good, return the first."""
    return min(judgements, key=lambda found: BEST_FIRST.index(found.kind))


def right(is_rounded: bool, why: str) -> Judgement:
    remark = " Your numbers are not exact, but near enough." if is_rounded else ""
    return Judgement(RIGHT, why + remark)


def written(typed: Interval) -> str:
    return number(typed.value, exact=not typed.error)


def written_list(typed: Sequence[Interval]) -> str:
    inside = r",\allowbreak\ ".join(map(written, typed))
    return f"({inside})" if len(typed) > 1 else inside


def about(value: Exact, exact: bool) -> str:
    """Write a number for use in a sentence. One that is not exact gets the word "about"."""
    return f"${number(value)}$" if exact else f"about ${decimal(value, figures=3)}$"
