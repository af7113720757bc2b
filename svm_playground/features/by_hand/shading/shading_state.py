"""The typed curves and points. The page's link holds them as they are, with any mistake."""

from dataclasses import dataclass

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.homework_state import PAGE, is_switched_on
from svm_playground.features.by_hand.problem_form import Form
from svm_playground.features.by_hand.shading.curves import TypedCurve, read_curve, read_spots
from svm_playground.features.by_hand.typed_points import Point
from svm_playground.workspace.actions import SetPageQuery
from svm_playground.workspace.workspace import Workspace

SHADE = "shade"  # the link parameter that opens this part of the page
CURVES, POINTS = {"f": "curve", "g": "curve2"}, "at"  # the link parameters that hold the texts
EXAMPLES: dict[str, Form] = {
    "A line": {"curve": "1 + 3 x1 - x2 = 0", "curve2": "", "at": "(0, 0)\n(-1, 1)"},
    "Two lines, ISLR 9.1": {"curve": "1 + 3 x1 - x2 = 0", "curve2": "-2 + x1 + 2 x2 = 0", "at": ""},
    "A circle, ISLR 9.2": {
        "curve": "(1 + x1)^2 + (2 - x2)^2 = 4",
        "curve2": "",
        "at": "(0, 0)\n(-1, 1)\n(2, 2)\n(3, 8)",
    },
    "An inequality": {"curve": "y >= x^2 - 2", "curve2": "", "at": "(1/2, 1)\n(√2, 0)\n(2, -1)"},
}
FIRST = EXAMPLES["A line"]


@dataclass(frozen=True)
class Shading:
    typed: Form
    curves: dict[str, TypedCurve]  # those that can be read, by the names of their functions
    points: list[Point]
    faults: dict[str, str]  # by link parameter

    @classmethod
    def of(cls, workspace: Workspace) -> "Shading":
        typed, curves, points, faults = _typed(workspace), {}, [], {}
        for name, parameter in CURVES.items():
            try:
                if typed[parameter].strip():
                    curves[name] = read_curve(typed[parameter])
            except DataError as error:
                faults[parameter] = str(error)
        try:
            points = read_spots(typed[POINTS])
        except DataError as error:
            faults[POINTS] = str(error)
        return cls(typed, curves, points, faults)

    @property
    def query(self) -> Form:
        return {SHADE: "1"} | {name: text for name, text in self.typed.items() if text}


def is_on(workspace: Workspace) -> bool:
    return is_switched_on(workspace, SHADE)


def switched(is_on: bool) -> SetPageQuery:
    return SetPageQuery(PAGE, {SHADE: "1" if is_on else None})


def filled(workspace: Workspace, **texts: str) -> SetPageQuery:
    """Return the action that types these texts.

    An empty first curve stays in the link, since a link with no text opens the first example.
    """
    typed = _typed(workspace) | texts
    others = {name: text or None for name, text in typed.items()}
    return SetPageQuery(PAGE, others | {CURVES["f"]: typed[CURVES["f"]]})


def _typed(workspace: Workspace) -> Form:
    query = workspace.query_of(PAGE)
    return {name: query.get(name, "") for name in FIRST} if query.keys() & FIRST else FIRST
