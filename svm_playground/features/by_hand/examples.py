"""Well-known exercises. Only their inputs are here; the answers are always computed."""

from typing import NamedTuple

from svm_playground.features.by_hand.problem_form import BLANK, Form


class KnownExercise(NamedTuple):
    form: Form
    also_in: str | None


def _example(points: str, also_in: str | None = None, **settings: str) -> KnownExercise:
    lines = (", ".join(point.split()) for point in points.split(","))
    return KnownExercise(BLANK | settings | {"pts": "\n".join(lines)}, also_in)


EXAMPLES = {
    "Three points": _example(
        "1 1 -, 2 0 -, 2 3 +",
        "Manning, Raghavan and Schuetze, Introduction to Information Retrieval, ch. 15",
    ),
    "Three points, one spare": _example("3 3 +, 4 3 +, 1 1 -"),
    "Five points": _example(
        "1 2 +, 2 3 +, 3 3 +, 2 1 -, 3 2 -", "Li Hang, Statistical Learning Methods, exercise 7.2"
    ),
    "Seven points, alpha not unique": _example(
        "3 4 +, 2 2 +, 4 4 +, 1 4 +, 2 1 -, 4 3 -, 4 1 -",
        "James, Witten, Hastie and Tibshirani, ISLR, exercise 9.3",
    ),
    "Eight points": _example("3 1 +, 3 -1 +, 6 1 +, 6 -1 +, 1 0 -, 0 1 -, 0 -1 -, -1 0 -"),
    "XOR with a quadratic kernel": _example(
        "-1 -1 -, -1 1 +, 1 -1 +, 1 1 -", "Haykin, Neural Networks", k="poly"
    ),
    "XOR with a feature map": _example("-1 -1 -, -1 1 +, 1 -1 +, 1 1 -", phi="x1, x1 x2"),
    "0 and √2, lifted": _example("0 -, sqrt(2) +", phi="1, sqrt(2) x, x^2"),
    "Five points on a line": _example("1 +, 2 +, 4 -, 5 -, 6 +", k="poly", cost="100"),
}
FIRST = EXAMPLES["Three points"].form
