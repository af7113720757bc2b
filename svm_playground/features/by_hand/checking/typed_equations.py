"""A typed boundary or function, in every way that it can sensibly be read."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand import polynomial
from svm_playground.features.by_hand.checking.typed_lists import (
    coordinates,
    is_bracketed_list,
)
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.polynomial import MINUS, Polynomial, add, multiply
from svm_playground.features.by_hand.typed_numbers import DECIMAL_COMMA, plain, read_rounded

# What a typed equation says: f itself, only its sign, or only where it is zero.
FUNCTION, CLASSIFIER, BOUNDARY = "function", "classifier", "boundary"
FUNCTION_NAME = r"^\s*(?:[fghdŷ]\s*(?:\((?P<of>[^()]*)\))?|y\s*\((?P<at>[a-z][^()]*)\))\s*="
# Such as x^(1), x⁽¹⁾ or x[1]. But x^(2) may also be a square.
COORDINATE = r"x\s*(?:\^\s*\{?\s*\((\d)\)(?:\s*\})?|⁽(.)⁾|[(\[](\d)[)\]])"
LIST, POINT = r"[(\[](?:[^()\[\]]|\([^()]*\))*[)\]]", r"[xz](?![\w(\[])"
TIMES = r"\s*(?:\^\s*\{?[t⊤]\}?|[ᵀ⊤])?\s*[*.@]?\s*"

# Each relation's spellings. The longer ones are tried first.
RELATIONS = {
    "≥": r">=|=>|[≥⩾]|\\geq?",
    "≤": r"<=|=<|[≤⩽]|\\leq?(?![a-z])",
    ">": ">",
    "<": "<",
    "=": "==?",
}


class TypedEquation(NamedTuple):
    kind: str
    terms: Polynomial  # the left side minus the right
    relation: str  # a key of RELATIONS
    right: Polynomial


Reading = (
    TypedEquation | list[Interval]
)  # The list holds the places on a line where the class changes.


def readings(
    text: str, dimensions: int, is_straight: bool, is_rounded: bool = True
) -> list[Reading]:
    """Return every reading of the text, the likeliest first. Raise DataError if it has none."""
    found, faults = [], []
    for read in _ways_to_read(plain(text), dimensions, is_straight, is_rounded):
        try:
            found.append(read())
        except DataError as error:
            faults.append(error)
    if not found:
        raise faults[0]
    return found


def _ways_to_read(
    text: str, dimensions: int, is_straight: bool, is_rounded: bool
) -> Iterator[Callable[[], Reading]]:
    equation = partial(_equation, dimensions=dimensions, is_rounded=is_rounded)
    if dimensions == 1 and (places := _places(text)) is not None:
        with_points = re.sub(DECIMAL_COMMA, ".", places) if "." not in places else places
        if is_straight:
            yield partial(equation, f"x = {with_points.strip(' ;')}", is_y_the_answer=False)
        yield from (partial(_thresholds, each) for each in dict.fromkeys([with_points, places]))
    if dimensions > 1 and re.fullmatch(r"[^=]+=[^=]+(\bor\b[^=]+=[^=]+)+", text):
        factors = (f"(({part.replace('=', ') - (')}))" for part in re.split(r"\bor\b", text))
        text = " * ".join(factors) + " = 0"  # A product is 0 where any of its factors is.
    texts = re.sub(COORDINATE, _coordinate, text), text
    for each in dict.fromkeys([*map(_without_dot_products, texts), *texts]):
        each = re.sub(DECIMAL_COMMA, ".", each)
        # The y of "y = 2x + 1" is the second axis, or else it stands for the answer f(x).
        is_answer = dimensions == 1 or bool(re.search(r"x_?[({]?[23]|si?gn", each))
        yield partial(equation, each, is_y_the_answer=is_answer)
        if re.fullmatch(r"\s*y\s*=[^y=]*", each) and not is_answer:
            yield partial(equation, each, is_y_the_answer=True)


def _coordinate(found: re.Match[str]) -> str:
    digit = next(filter(None, found.groups()))
    return f" x{digit.translate(str.maketrans('¹²³', '123'))} "


def _without_dot_products(text: str) -> str:
    """Multiply out a product such as (0.4, 0.8)·x or <(0.4, 0.8), x>."""

    def multiplied(found: re.Match[str]) -> str:
        if not any(map(is_bracketed_list, found.groups())):
            return found[0]
        count = max(len(coordinates(side)) for side in found.groups() if is_bracketed_list(side))
        u, v = (
            coordinates(side)
            if is_bracketed_list(side)
            else [f"{side}{k + 1}" for k in range(count)]
            for side in found.groups()
        )
        if len(u) != len(v):
            return found[0]
        return f"({' + '.join(f'({a})({b})' for a, b in zip(u, v, strict=True))})"

    side = f"({LIST}|{POINT})"
    text = re.sub(rf"[<⟨]\s*{side}\s*[,;]\s*{side}\s*[>⟩]", multiplied, text)
    for first, second in ((LIST, f"{LIST}|{POINT}"), ("[xz]", LIST)):
        text = re.sub(f"({first}){TIMES}({second})", multiplied, text)
    return text


def _equation(text: str, dimensions: int, is_rounded: bool, is_y_the_answer: bool) -> TypedEquation:
    text, is_function = _without_name(text, is_y_the_answer)
    text, signs = re.subn(r"^\s*(sign|sgn)(?=\s*[(\[{])", "", text)
    text = text.replace("z", "x") if dimensions == 1 and "x" not in text else text
    if len(sides := re.split("|".join(RELATIONS.values()), text)) > 2:
        raise DataError("This has several signs such as = or >. Write one equation.")
    relation = next((name for name, sign in RELATIONS.items() if re.search(sign, text)), "=")
    left, right, *_ = (polynomial.answer(side, dimensions, is_rounded) for side in [*sides, "0"])
    is_equation = len(sides) == 2 and not is_function
    # An inequality says where the + side is.
    kind = CLASSIFIER if signs or relation != "=" else BOUNDARY if is_equation else FUNCTION
    terms = add(left, multiply(MINUS, right)) if len(sides) == 2 else left
    return TypedEquation(kind, terms, relation, right)


def _without_name(text: str, is_y_the_answer: bool) -> tuple[str, bool]:
    """Return the text after "f(x) =", and whether it had such a name. "f(z) =" turns z into x."""
    if name := re.match(FUNCTION_NAME, text):
        rest, variable = text[name.end() :], (name["of"] or name["at"] or "").strip()
        return rest.replace("z", "x") if variable.startswith("z") else rest, True
    if is_y_the_answer and (name := re.match(r"\s*y\s*=", text)):
        return text[name.end() :], True
    return text, False


def _places(text: str) -> str | None:
    """Return the values in "x = 2.42 or x = 5.58", or in a bare "3.5". Other forms give None."""
    values = re.sub(r"\b[xz]_?\d?\*?\s*[=≈]|\b(or|and)\b", ";", text)
    return None if re.search("[xyz=<>]", values) else values


def _thresholds(places: str) -> list[Interval]:
    """Read the numbers in a text such as "2.42; 5.58" or "4 ± 1.58"."""
    cells = [cell for cell in re.split(r"[,;]|(?<=\d) +(?=\d)", places) if cell.strip()] or [""]
    cells = [cell.replace("±", sign) for cell in cells for sign in ("-+" if "±" in cell else "-")]
    return [read_rounded(cell) for cell in cells]
