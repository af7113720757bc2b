"""A problem as it is typed, and as it stands in a link."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.problem import HandProblem
from svm_playground.features.by_hand.typed_numbers import plain, read_fraction
from svm_playground.features.by_hand.typed_points import read_points
from svm_playground.formulas.reading import kernel_text, read_features
from svm_playground.kernels import KERNELS, OWN, OWN_RECORD
from svm_playground.model.chosen_kernel import NOT_SYMMETRIC
from svm_playground.settings import SPECS

Form = dict[str, str]  # what is typed, under the names that links use

# The points, the kernel, C, gamma, coef0, the degree, a feature map and a kernel's own formula.
# Links leave these defaults out.
BLANK: Form = {"pts": "", "k": "linear", "cost": "inf", "g": "1", "c0": "1", "deg": "2"}
BLANK |= {"phi": "", "own": "(1 + x·z)^2"}
SETTINGS = {"cost": "C", "g": "gamma", "c0": "coef0", "deg": "degree"}
INFINITE = ("inf", "infinity", "∞", "hard")
RECORDS = KERNELS | {OWN: OWN_RECORD}


def read_problem(form: Form) -> HandProblem:
    return _read_problem(tuple(form[key] for key in BLANK))


@lru_cache(maxsize=64)
def _read_problem(values: tuple[str, ...]) -> HandProblem:
    """Read a form's values. The result is cached, because every run asks for it several times."""
    form = dict(zip(BLANK, values, strict=True))
    if (kernel := form["k"]) not in RECORDS:
        raise DataError(f"The kernel must be one of {', '.join(RECORDS)}.")
    uses, points = RECORDS[kernel].uses, read_points(form["pts"])
    used = {name: _setting(name, form[key]) for key, name in SETTINGS.items() if name in uses}
    problem = HandProblem(
        *points,
        kernel,
        None if plain(form["cost"]).strip() in INFINITE else _setting("C", form["cost"]),
        used.get("gamma", HandProblem.gamma),
        used.get("coef0", HandProblem.coef0),
        int(used.get("degree", HandProblem.degree)),
        _features(form["phi"], len(points.X[0])),
        kernel_text(re.sub(r"^\s*[kK]\s*\(.*?\)\s*=", "", form["own"])) if kernel == OWN else "",
    )
    if problem.features or kernel == OWN:
        problem.check_values()
    if kernel == OWN and not problem.mercer_test.is_symmetric:
        raise DataError(NOT_SYMMETRIC)
    return problem


def _setting(name: str, text: str) -> Fraction:
    try:
        value = read_fraction(text)
    except DataError as error:
        raise DataError(f"{name}: {error}") from None
    if name == "degree" and value not in range(1, int(SPECS[name].high) + 1):
        raise DataError(f"The degree must be a whole number from 1 to {SPECS[name].high}.")
    if name in ("C", "gamma") and value <= 0:
        raise DataError(f"{name} must be above 0. Try 1.")
    return value


def _features(text: str, dimensions: int) -> str:
    """Return the typed features without what books put round them, as in "φ(x) = (1, x, x²)ᵀ"."""
    text = re.sub(r"^[^=]*=|(\^[tT]|ᵀ)\s*$", "", text).strip()
    if inside := re.fullmatch(r"[(\[](.*,.*)[)\]]", text):
        depths = accumulate(("([".count(c) - ")]".count(c)) for c in inside[1])
        text = inside[1] if min(depths) >= 0 else text  # unlike in "(x1), (x2)"
    if dimensions == 1:
        text = re.sub(r"(?<![a-z])x(?![a-z0-9_₁])", "x1", text)
    read_features(text, 3)
    return text


def to_query(form: Form) -> dict[str, str]:
    """Return the link's parameters for a readable form. Defaults and unused ones are left out."""
    uses = "C", *RECORDS[form["k"]].uses
    unused = [key for key, name in SETTINGS.items() if name not in uses]
    if form["k"] != OWN:
        unused.append("own")
    return {key: form[key] for key in BLANK if form[key] != BLANK[key] and key not in unused}


def from_query(query: Mapping[str, str]) -> Form:
    """Return the form that a link holds. Raise DataError if it is damaged."""
    form = {key: query.get(key, default) for key, default in BLANK.items()}
    read_problem(form)
    return form
