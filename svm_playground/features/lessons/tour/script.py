"""What each step says, what it asks for, and how it notices that."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from svm_playground.data.wording import count
from svm_playground.features.lessons.linear_svm import Line
from svm_playground.features.lessons.tour.fruit import NARROW, SIGNS, STRICT, Tour, TourStep
from svm_playground.picture.canvas_message import Tool

WIDE_ENOUGH = 0.9  # of the widest street
ENOUGH_REMOVED = 5
HIGH_ENOUGH = 0.95
STRAY_SPOT = -0.9, -0.1
FORGIVING = 0.2
ALL_FRUIT = Tour(
    TourStep.SUPPORT
)  # with all the fruits. It keeps its fit, which every frame asks for.


class Instruction(NamedTuple):
    words: str  # Only those of a task that is done have bold parts.
    solution: dict[str, Any] | None = None  # the `Tour`'s fields that do it; None once it is done


class Part(NamedTuple):
    title: str
    story: str
    instruction: Callable[[Tour], Instruction]
    tool: Tool | None  # of the canvas
    uses: tuple[str, ...]  # the `Tour`'s fields that it changes


def _draw_a_line(tour: Tour) -> Instruction:
    if tour.ends is None:
        return Instruction("Drag across the picture to draw a line between them.", {"ends": NARROW})
    if mistakes := _mistakes(tour):
        return Instruction(f"{mistakes} Draw it again.", {"ends": NARROW})
    return Instruction("**That line sorts them all.** So would many others. Which one is best?")


def _widen_the_street(tour: Tour) -> Instruction:
    best = _line(ALL_FRUIT)
    share = 2 * tour.attempt.clearance.min() / best.width
    widest = {"ends": tuple(map(tuple, best.stretch(2.3)))}
    if mistakes := _mistakes(tour):
        return Instruction(f"{mistakes} Drag the knobs until it leaves none.", widest)
    words = f"Your street is {np.floor(100 * share + 1e-6):.0f}% as wide as the widest."
    if share < WIDE_ENOUGH:
        return Instruction(
            f"{words} Drag the two knobs until it reaches {WIDE_ENOUGH:.0%}.", widest
        )
    return Instruction(f"**{words}** Finding the widest street is all that an SVM does.")


def _remove_fruit(tour: Tour) -> Instruction:
    support = set(ALL_FRUIT.support.tolist())
    plain = {"removed": frozenset(range(len(SIGNS))) - support}
    if tour.removed & support:
        if tour.street and len(tour.removed - support) >= ENOUGH_REMOVED:
            return Instruction(
                "**A support vector is gone, so the street changed.** No other fruit does that."
            )
        return Instruction(
            "That fruit was a support vector, so the street changed. Press Start again, and try "
            "those without a ring.",
            plain,
        )
    if (gone := len(tour.removed)) < ENOUGH_REMOVED:
        left = count(ENOUGH_REMOVED - gone, "more fruit" if gone else "fruit")
        return Instruction(f"Click {left} without a ring, and watch the street.", plain)
    return Instruction(
        f"**{gone} fruits are gone, and the street has not moved.** "
        f"The {len(support)} support vectors alone hold it in place."
    )


def _forgive_a_stray(tour: Tour) -> Instruction:
    clean, add = _line(ALL_FRUIT), {"stray": STRAY_SPOT, "C": None}
    if tour.stray is None:
        return Instruction("Click the dotted ring, to put an apricot close to the plums.", add)
    if clean.f(np.array(tour.stray)) > 0:
        return Instruction("That apricot is still on its own side. Click nearer to the plums.", add)
    strict = _line(replace(tour, C=STRICT))
    if (width := _line(tour).width) >= max(clean.width, 1.1 * strict.width):
        if len(tour.support) > len(SIGNS) / 2:
            return Instruction(
                "**You have seen what C does.** Now most fruits stand on the street, so this C is "
                "too low. A good one lies between the ends."
            )
        return Instruction(
            "**The street is wide again.** A forgiving C lets a few fruits stand on it or cross "
            "it, so that one stray cannot decide where it runs. They are support vectors too."
        )
    is_empty = strict.f(np.array(tour.stray)) > 0.999 and strict.width < clean.width
    harm = "One stray squeezes the whole street." if is_empty else "Now no street can stay empty."
    harm = "The street is opening." if width > 1.1 * strict.width else harm
    words = f"{harm} C is the fine for a fruit that stands on it. Slide C towards forgiving."
    return Instruction(words, {"C": FORGIVING if is_empty else 0.02})


def _lift_the_rings(tour: Tour) -> Instruction:
    if tour.lift < HIGH_ENOUGH:
        return Instruction(
            "Slide Lift to the right. The outer fruits will rise most.", {"lift": 1.0}
        )
    return Instruction(
        "**Up here a flat sheet splits them.** An SVM's recipe for such a lift is called its "
        "kernel, and each kernel allows other shapes."
    )


def _sort_a_new_fruit(tour: Tour) -> Instruction:
    if tour.new_fruit is None or tour.street is None:
        return Instruction("Click anywhere to put down a new fruit.", {"new_fruit": (1.25, 0.65)})
    f = float(tour.street.f(np.array([tour.new_fruit]))[0])
    name, side = ("an apricot", "outside") if f > 0 else ("a plum", "inside")
    doubt = " It stands on the street, so this is a close case." if abs(f) < 1 else ""
    return Instruction(f"**The SVM calls it {name},** since it lies {side} the curve.{doubt}")


def _mistakes(tour: Tour) -> str:
    wrong = int((tour.attempt.clearance <= 0).sum())
    return f"Your line leaves {count(wrong, 'fruit')} on the wrong side." if wrong else ""


def _line(tour: Tour) -> Line:
    assert isinstance(tour.street, Line)
    return tour.street


PARTS = {
    TourStep.LINE: Part(
        "Draw a line",
        "Each mark is one fruit, placed by its size and its sweetness. We want a rule that tells "
        "**plums** from **apricots**, even for a fruit that we have never seen.",
        _draw_a_line,
        "line",
        ("ends",),
    ),
    TourStep.STREET: Part(
        "Widen the street",
        "Let your line grow into an empty **street**, until it touches a fruit. The wider the "
        "street, the more room there is for a fruit that is a little unusual.",
        _widen_the_street,
        "line",
        ("ends",),
    ),
    TourStep.SUPPORT: Part(
        "Remove what does not matter",
        "This is the widest street. The ringed fruits touch its edges. They are the **support "
        "vectors**, which give the support vector machine its name.",
        _remove_fruit,
        "erase",
        ("removed",),
    ),
    TourStep.STRAY: Part(
        "Add an outlier, and meet C",
        "All the fruits are back. But real data is untidy: now and then there is a stray, an "
        "**outlier**, that looks like the other kind.",
        _forgive_a_stray,
        "probe",
        ("stray", "C"),
    ),
    TourStep.LIFT: Part(
        "Lift the rings",
        "Here is another harvest, with the plums in the middle. No straight street can split these "
        "rings, as long as they lie flat.",
        _lift_the_rings,
        None,
        ("lift",),
    ),
    TourStep.NEW_FRUIT: Part(
        "Use it, and go on",
        "Back on the ground, the flat sheet has left a **curved street**. The Playground calls its "
        "middle line the **boundary**, and its dashed edges the **margins**.",
        _sort_a_new_fruit,
        "probe",
        ("new_fruit",),
    ),
}
