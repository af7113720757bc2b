"""Exercises, new problems and their sheets."""

import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.features.by_hand.examples import EXAMPLES
from svm_playground.features.by_hand.practice import hints
from svm_playground.features.by_hand.practice.new_problems import LEVELS, new_problem
from svm_playground.features.by_hand.practice.progress import ExerciseProgress
from svm_playground.features.by_hand.practice.sheet import sheet
from svm_playground.features.by_hand.problem_form import BLANK, read_problem, to_query
from svm_playground.features.by_hand.solver import solve
from tests.support import button, canvases, move, open_app, run, send, traces, words

KEY, FOUR = "exercise_picture", "2 2 +\n3 3 +\n0 0 -\n1 0 -"


def press(app, label):
    return run(button(app, label).click())


def answer(app, text):
    return words(run(app.widget("step_answer").set_value(text)))


def pick(app, *rows):
    return words(press(send(app, *({"op": "pick", "row": row} for row in rows), key=KEY), "Check"))


def all_that_is_sent(app):
    return words(app) + "".join(each.value for each in (*app.latex, *app.code))


def test_an_exercise_holds_nothing_of_its_solution_until_that_is_asked_for():
    app = open_app("by_hand", pts=FOUR, exercise=1)
    assert set(traces(app)) == {"Class −1", "Class +1", "Numbers"} and len(canvases(app)) == 1
    assert not re.search(r"frac|alpha|support vector,", all_that_is_sent(app))
    assert "anyone can open the answer" in words(app) and "exercise=1" in app.code[0].value
    press(app, "Show the solution")
    assert r"b = -\frac{7}{5}" in words(app) and app.address == {"pts": FOUR}


def test_every_step_is_checked_and_wrong_answers_bring_hints():
    app = open_app("by_hand", pts=FOUR, exercise=1)
    assert "Choose some points" in words(press(app, "Check"))
    assert "one is missing" in pick(app, 0) and "Hint 1" in words(app)
    assert "Hint 2" not in words(press(app, "Check"))  # It is the same answer.
    assert "There are 2" in pick(app, 1, 3)
    assert "Point 2 is not one" in words(press(app, "Hint"))
    assert "Step 2 of 6" in pick(app, 1)

    assert "**Wrong.**" in words(press(app, "Check"))
    send(app, move(-1, 0, 1.7), move(-2, 3, 0.3), key=KEY)
    assert "Step 3 of 6" in words(press(app, "Check"))
    line = traces(app)["Your boundary"]
    assert np.nanmax(np.abs(line["x"] + 2 * line["y"] - 3.5)) < 1e-4

    assert "**Rescaled.**" in answer(app, "1, 2") and "frac" not in all_that_is_sent(app)
    assert "Give 2 numbers" in answer(app, "1")
    assert "Step 4" in answer(app, "0.4, 0.8")
    assert "That is $-b$" in answer(app, "1.4")
    assert "Step 5" in answer(app, "-1,4")
    assert "to one margin" in answer(app, "1.118") and "**Wrong.**" in answer(app, "2.5")
    assert "Step 6" in answer(app, "width = 10 / (2 sqrt 5)")
    assert "You found 6 of the 6" in answer(app, "2/5, 0, 0, 2/5")
    assert "Step 1 of 6" in words(press(app, "Start again"))


@pytest.mark.parametrize(
    ("query", "level"),
    [
        (to_query(EXAMPLES["XOR with a quadratic kernel"].form), "quadratic"),
        ({"pts": "0 -\n1 +", "cost": "1"}, "soft"),
        ({"pts": "0 0 0 -\n1 1 2 +\n1 0 0 -", "k": "rbf"}, "quadratic"),
        ({"pts": "0 +\n1 -\n2 +", "cost": "1/2"}, "soft"),
    ],
)
def test_any_exercise_can_be_shown_hint_by_hint(query, level):
    app = open_app("by_hand", exercise=1, **query)
    while "Finished" not in words(app):
        for _ in range(3):
            press(app, "Hint")
        assert re.search(r"Hint 2\.] \S", words(app))
        assert button(app, "Hint").disabled
        press(app, "Show this step")
    assert "You found 0 of" in words(app)
    assert press(app, "Try a new one").address["pts"] == new_problem(level, 1)[0]["pts"]


def test_hints_use_what_the_student_has_found():
    solution = solve(read_problem(BLANK | {"pts": "0 0 -\n2 0 -\n1 2 +\n1 0.5 +", "cost": "1"}))
    assert "at point 4" in hints.w(solution, ExerciseProgress())[1]
    solution = solve(read_problem(BLANK | {"pts": "0 0 -\n2 0 -\n1 2 +"}))
    assert (
        "parallel to the line through points 1 and 2" in hints.line(solution, ExerciseProgress())[1]
    )
    assert r"\alpha_{2} + \alpha_{3} = 0$, $2 \alpha_{3} = 1$" in hints.alphas(solution, None)[1]


def test_any_set_of_support_vectors_that_carries_an_optimum_is_right():
    query = to_query(EXAMPLES["Seven points, alpha not unique"].form) | {"exercise": 1}
    for rows, is_right in {
        (1, 2, 4, 5): True,
        (1, 4, 5): True,
        (1, 2, 5): True,
        (2, 4, 5): False,
    }.items():
        found = pick(open_app("by_hand", **query), *rows)
        assert ("Step 2" in found) == is_right


@pytest.mark.parametrize("level", LEVELS)
def test_new_problems_are_seeded_tidy_and_unique(level):
    made = [new_problem(level, seed) for seed in range(1, 13)]
    assert len({form["pts"] for form, _ in made}) > 9 and new_problem(level, 1)[0] == made[0][0]
    for _, solution in made:
        problem, K = solution.problem, solution.problem.K.astype(float)
        rival = SVC(C=float(problem.C or 1e5), kernel="precomputed", tol=1e-9).fit(
            K, problem.labels
        )
        alpha = np.zeros(len(K))
        alpha[rival.support_] = abs(rival.dual_coef_[0])
        assert [Fraction(a).limit_denominator(12) for a in alpha] == solution.alpha.tolist()
        assert solution.b_range[0] == solution.b_range[1] and solution.other_alpha is None
        assert solution.at_C.any() == (level == "soft")


def test_new_problem_opens_as_an_exercise_and_offers_the_next():
    app = run(open_app("by_hand").widget("problem_level").set_value("soft"))
    link = to_query(new_problem("soft", 1)[0]) | {"exercise": "1", "number": "1"}
    assert press(app, "Practise it").address == link
    assert press(app, "Next one").address["pts"] == new_problem("soft", 2)[0]["pts"]
    assert "Problem 2." in words(app)


@pytest.mark.parametrize("level", LEVELS)
def test_a_link_keeps_its_problems_number_and_level_and_the_sheet_starts_there(level):
    app = open_app("by_hand", exercise=1, number=31, **to_query(new_problem(level, 31)[0]))
    assert "Problem 31." in words(app)
    assert (app.widget("problem_level").value, app.widget("problem_number").value) == (level, 31)
    assert "number" not in run(app.widget("hand_pts").set_value(FOUR)).address


@pytest.mark.parametrize("number", ["31", "0", "-1", "x", "9" * 5000])
def test_a_number_that_does_not_give_the_problem_is_not_shown(number):
    assert "Problem" not in words(open_app("by_hand", pts=FOUR, exercise=1, number=number))


@pytest.mark.parametrize("level", LEVELS)
def test_a_sheet_has_no_answers_and_its_key_has_them_all(level):
    problems, key = (sheet(level, range(5, 8), is_key) for is_key in (False, True))
    assert problems.count("<section>") == key.count("<section>") == key.count("<th>Width") == 3
    assert "<th>α" not in problems and "dasharray" not in problems
    assert key.count(" = 0") == 3 and not re.search(r"<td>[^<]*[\\_^]", key)
    assert f"<td>({', '.join(map(str, new_problem(level, 7)[1].alpha))})</td>" in key
