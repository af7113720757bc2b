"""The words and the table beside typed curves."""

from collections.abc import Mapping, Sequence

from svm_playground.features.by_hand import notation
from svm_playground.features.by_hand.shading.curves import TypedCurve
from svm_playground.features.by_hand.surds import Exact
from svm_playground.features.by_hand.typed_points import Point

SIGNS = {1: ">", 0: "=", -1: "<"}
# How the picture marks each sign of each function.
REGIONS = {"f": {1: "orange", -1: "purple"}, "g": {1: "striped", -1: "not striped"}}
SWATCHES = {1: ":orange[■]", 0: "□", -1: ":violet[■]"}


def function(name: str, curve: TypedCurve) -> str:
    return f"${name}(x) = {notation.polynomial(dict(curve.terms), 2, exact=True)}$"


def meaning(name: str, curve: TypedCurve, changes_sign: bool) -> str:
    """Say where the function comes from, and what the picture shows of it."""
    kind, regions = "line" if curve.degree == 1 else "curve", REGIONS[name]
    words = ["This is the left side minus the right."] if curve.right else []
    if curve.relation == "=":
        words.append(f"The side ${name} > 0$ is {regions[1]}, and ${name} < 0$ is {regions[-1]}.")
    else:
        region = regions[1 if curve.holds(1) else -1]
        edge = f"and on the {kind}" if curve.holds(0) else f"but not on the {kind}"
        words.append(f"The inequality holds where the picture is {region}, {edge}.")
    if not changes_sign:
        words.append(f"The picture shows no change of sign, so no {kind} is drawn.")
    return " ".join(words)


def table(curves: Mapping[str, TypedCurve], points: Sequence[Point]) -> list[list[str]]:
    """Return the heads, the alignments, and a row for each point."""
    heads = ["", "Point"]
    for name, curve in curves.items():
        heads += [f"${name}$", "Side" if curve.relation == "=" else "True?"]
    rows = [heads, ["--:", ":--", *["--:", ":--"] * len(curves)]]
    for k, point in enumerate(points, 1):
        cells = (cell for name, curve in curves.items() for cell in _cells(name, curve, point))
        rows.append([str(k), "$(" + r",\ ".join(map(_number, point)) + ")$", *cells])
    return rows


def _cells(name: str, curve: TypedCurve, point: Point) -> tuple[str, str]:
    """Write the function's value, and compare the two sides as they were typed.

    An inequality keeps its own sign, and gets a tick or a cross.
    """
    f, (left, right) = curve.f(point), curve.sides(point)
    sign = (f > 0) - (f < 0)
    swatch = SWATCHES[sign] if name == "f" else ""
    if curve.relation == "=":
        relation, tick = SIGNS[sign], ""
    else:
        relation, tick = curve.relation, ":green[✓]" if curve.holds(f) else ":red[✗]"
    return f"${_number(f)}$", f"{swatch} ${_number(left)} {relation} {_number(right)}$ {tick}"


def _number(value: Exact) -> str:
    return notation.number(value, slash=True)
