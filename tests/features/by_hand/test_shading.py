"""Typed curves: their values against Python's fractions, their pictures, and their links."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from svm_playground.data.dataset import DataError
from svm_playground.features.by_hand.shading import shading_text
from svm_playground.features.by_hand.shading.curve_box import box_for
from svm_playground.features.by_hand.shading.curves import read_curve, read_spots
from svm_playground.features.by_hand.shading.shaded_figure import fields_of, shaded_figure
from tests.support import notices, open_app, run, send, traces, words

CIRCLE = "(1 + x1)^2 + (2 - x2)^2 = 4"
SPOTS = list(product([Fraction(-7, 3), Fraction(0), Fraction(1, 10), Fraction(5)], repeat=2))


def line(x, y):
    return 1 + 3 * x - y


def circle(x, y):
    return (1 + x) ** 2 + (2 - y) ** 2 - 4


def figure(**texts):
    curves = {name: read_curve(text) for name, text in texts.items()}
    box = box_for(list(curves.values()), [])
    return shaded_figure(curves, fields_of(curves, box), [], box)


@pytest.mark.parametrize(
    ("text", "f", "relation"),
    [
        ("1 + 3X1 − X2 = 0", line, "="),
        ("1 + 3 x_1 - x_{2} > 0", line, ">"),
        ("3x + 1 < y", line, "<"),
        ("f(x) = 1 + 3·x₁ - x₂", line, "="),
        ("(3, -1)·x + 1 => 0", line, "≥"),
        ("y >= 3x + 1", lambda x, y: -line(x, y), "≥"),
        ("y = 0,1x + 1/3", lambda x, y: y - x / 10 - Fraction(1, 3), "="),
        (CIRCLE, circle, "="),
        ("(1 + X1)² + (2 − X2)² ≤ 4", circle, "≤"),
        (r"(1+x)(1+x) \le 4 - (2-y)**2", circle, "≤"),
        ("xy <= 2x^3", lambda x, y: x * y - 2 * x**3, "≤"),
    ],
)
def test_each_spelling_gives_the_exact_values(text, f, relation):
    curve = read_curve(text)
    assert [curve.f(spot) for spot in SPOTS] == [f(*spot) for spot in SPOTS]
    assert curve.relation == relation


def test_the_sides_of_islr_exercise_2():
    points = read_spots("(0, 0), (−1, 1), (2, 2) and (3, 8)?")
    rows = shading_text.table({"f": read_curve(CIRCLE)}, points)[2:]
    assert [row[3].split("$")[1] for row in rows] == ["5 > 4", "1 < 4", "9 > 4", "52 > 4"]


@pytest.mark.parametrize(
    ("relation", "ticks"), [("<", "✓✗✗"), ("<=", "✓✓✗"), (">", "✗✗✓"), (">=", "✗✓✓")]
)
def test_a_point_on_the_curve_is_told_from_its_nearest_neighbours(relation, ticks):
    points = read_spots("A(0.999999999999999999, 1), B(sqrt(2), 0) C(1.000000000000000001, 1)")
    rows = shading_text.table({"f": read_curve(f"x^2 + y^2 {relation} 2")}, points)[2:]
    assert "".join(row[3][-2] for row in rows) == ticks


@pytest.mark.parametrize(
    ("x", "y", "a", "b"), [(-1, 2, 2, 2), (300, -50, 1, 1), (0, 0, 0.01, 0.01), (4, 4, 10, 1)]
)
def test_an_ellipse_is_shown_whole_and_large(x, y, a, b):
    curve = read_curve(f"(x - {x})^2 / {a}^2 + (y - {y})^2 / {b}^2 = 1")
    (left, right), (bottom, top) = box_for([curve], [])
    assert left < x - a < x + a < right < left + 4 * a and bottom < y - b < y + b < top


def test_the_box_holds_the_crossing_and_every_point():
    curves = [read_curve("y = x"), read_curve("y = 2x - 9")]
    box = box_for(curves, [])
    assert (box[:, 0] < 9).all() and (box[:, 1] > 9).all()
    assert (box_for(curves, [tuple(box[:, 0] + 0.01)]) == box).all()
    for points in np.random.default_rng(0).normal(scale=12, size=(200, 4, 2)):
        box = box_for(curves, points.tolist())
        assert (box[:, 0] <= points).all() and (points <= box[:, 1]).all()


def test_the_colours_stripes_lines_and_words_have_the_right_signs():
    drawn = figure(f=CIRCLE, g="1 + 3 x1 - x2 > 0")
    parts = {trace["name"]: trace for trace in drawn["data"]}
    cells = parts["Sign of f"]
    rows, columns = np.indices(cells["z"].shape)
    true = circle(cells["x0"] + cells["dx"] * columns, cells["y0"] + cells["dy"] * rows)
    assert cells["z"] == pytest.approx(true, abs=1e-4) and cells["zmin"] == -cells["zmax"]
    assert np.nanmin(line(parts["g > 0"]["x"], parts["g > 0"]["y"])) > 0
    for name, f in (("f = 0", circle), ("g = 0", line)):
        assert np.nanmax(np.abs(f(parts[name]["x"], parts[name]["y"]))) < 0.01
    assert parts["f = 0"]["line"]["dash"] == "solid" != parts["g = 0"]["line"]["dash"]
    notes = drawn["layout"]["annotations"]
    assert len(notes) >= 3
    for note in notes:
        signs = [f(note["x"], note["y"]) > 0 for f in (circle, line)]
        assert ["&gt;" in part for part in note["text"].split("<br>")] == signs


def test_rounding_errors_draw_no_curve():
    assert "f = 0" not in [trace["name"] for trace in figure(f="(x - y + 0.1)^2 = 0")["data"]]


@pytest.mark.parametrize(
    ("read", "text", "advice"),
    [
        (read_curve, "0 < x < 1", "Write one equation"),
        (read_curve, "x = x", "does not depend"),
        (read_curve, "x3 = 1", "x1 and x2"),
        (read_curve, "x^9 = 1", "from 0 to 8"),
        (read_curve, "sqrt(1 + sqrt(2)) x = 1", "no exact value"),
        (read_curve, "x = 1e99", "fewer digits"),
        (read_curve, "y = |x|", "Use sums"),
        (read_curve, "x + " * 600, "too long"),
        (read_spots, "(1, 2, 3)", "Give 2 coordinates"),
        (read_spots, "(1, 2) " * 9, "over 8 points"),
    ],
)
def test_a_mistake_gets_its_advice(read, text, advice):
    with pytest.raises(DataError, match=advice):
        read(text)


def test_the_link_holds_the_curves_and_the_problem_waits():
    app = open_app("by_hand", pts="0 -\n2 +", exercise=1)
    run(app.widget("hand_mode").set_value("Shade a curve"))
    run(app.widget("shading_example").set_value("A circle, ISLR 9.2"))
    assert "52 > 4" in words(open_app("by_hand", **app.address))
    run(app.widget("shading_curve2").set_value("y = **a**"))
    assert app.error and app.widget("shading_curve2").value == "y = **a**"
    assert "52 > 4" in words(app) and "f = 0" in traces(app)
    run(app.widget("hand_mode").set_value("Practise"))
    assert "Step 1" in words(app) and app.widget("hand_pts").value == "0 -\n2 +"
    assert "shade" not in app.address


def test_a_click_adds_a_point_and_a_second_removes_it():
    app, key = open_app("by_hand", shade=1, curve="x = y"), "shaded_picture"
    click = {"op": "cell", "at": [0.52, -1.04]}
    assert send(app, click, key=key).address["at"] == "(1/2, -1)" and "$3/2$" in words(app)
    assert "at" not in send(app, click, key=key).address
    run(app.widget("shading_at").set_value("(1, oops)"))
    assert send(app, click, key=key).address["at"] == "(1, oops)" and notices(app)
