"""The dual lesson's claims, and its page."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

from svm_playground.data.dataset import plain_points
from svm_playground.features.lessons.dual.study import AT_C, DATA, FREE, ZERO, study
from tests.support import canvases, metrics, move, open_app, put, run, send, words


def scattered(seed):
    rng, y = np.random.default_rng(seed), np.arange(15) % 2
    return plain_points(2 + 2 * y[:, None] + rng.normal(size=(15, 2)), y)


PROBLEMS = [(DATA, 0.1), (DATA, 1), (DATA, 10), (scattered(0), 0.3), (scattered(1), 5)]


@pytest.mark.parametrize(("data", "C"), PROBLEMS)
def test_the_multipliers_meet_every_condition_and_give_the_rivals_w(data, C):
    answer = study(data, C).shown
    cases, margins = answer.cases, answer.margins
    assert answer.balance == pytest.approx(0, abs=1e-9)
    assert answer.primal == pytest.approx(answer.dual)
    assert (margins[cases == ZERO] > 1 - 1e-7).all()
    assert (margins[cases == AT_C] < 1 + 1e-7).all()
    assert answer.b_estimates[cases == FREE] == pytest.approx(answer.b)
    rival = SVC(kernel="linear", C=C, tol=1e-9).fit(data.X, data.y)
    assert answer.w == pytest.approx(rival.coef_[0], abs=1e-4)


@pytest.mark.parametrize(("data", "C"), PROBLEMS)
def test_dropping_the_constraint_solves_the_dual_with_the_box_alone(data, C):
    found = study(data, C, dropped=True)
    signed = found.shown.y[:, None] * data.X
    Q = signed @ signed.T
    oracle = minimize(
        lambda alpha: (alpha @ Q @ alpha / 2 - alpha.sum(), Q @ alpha - 1),
        np.zeros(len(Q)),
        jac=True,
        bounds=[(0, C)] * len(Q),
        tol=1e-14,
    )
    assert found.shown.dual == pytest.approx(-oracle.fun)
    assert found.shown.primal == pytest.approx(found.shown.dual)
    assert found.shown.dual > found.true_svm.primal


def test_a_point_climbs_the_step_and_has_no_say_before_it_meets_the_margin():
    def moved(x):
        return study(replace(DATA, X=np.vstack([[x, x], DATA.X[1:]])), 1).shown

    answers = [moved(x) for x in (-5, 1, 3.1, 5)]
    assert [answer.cases[0] for answer in answers] == [ZERO, ZERO, FREE, AT_C]
    assert answers[0].w == pytest.approx(answers[1].w)


def test_an_alpha_is_written_on_the_side_away_from_the_boundary():
    app, answer = open_app("dual"), study(DATA, 1).shown
    labels = canvases(app)[0]["figure"]["layout"]["annotations"]
    assert len(labels) == 4
    for label in labels:
        spots = np.array([[label["x"], label["y"] + k * label["yshift"] / 100] for k in (0, 1)])
        at_point, at_label = abs(answer.f(spots))
        assert at_label > at_point


def test_the_switches_tell_what_moved():
    app = open_app("dual")
    before = metrics(app)
    run(app.widget("dual_pruned").set_value(True))
    assert metrics(app) == before | {"Support vectors": "4 of 4"}
    assert "Nothing moved" in words(app)
    run(app.widget("dual_C").set_value(0.1))  # No support vector is free.
    assert "w stayed, and b slid" in words(app)
    assert "confine b to an interval" in words(app.to_step(6))

    before = metrics(app.to_step(4))
    assert (before["Σαy"], before["Primal"]) == ("0", before["Dual"])
    run(app.widget("dual_dropped").set_value(True))
    assert metrics(app)["Σαy"] != "0"
    assert "Mistakes: **7**, against 0" in words(app)
    assert metrics(app.to_step(1))["b"] != "0"  # That switch stays in its own step.


@pytest.mark.parametrize(("C", "moves_b"), [(1, False), (0.1, True)])
def test_the_hint_says_whether_a_plain_point_can_move_b(C, moves_b):
    app = run(open_app("dual").widget("dual_C").set_value(C))
    k = DATA.X.tolist().index([5.3, 5])
    assert study(DATA, C).shown.alpha[k] == 0
    before, hint = metrics(app), canvases(app)[0]["hint"]
    after = metrics(send(app, move(int(DATA.rows[k]), 5.4, 5.1, 1), key="dual"))
    assert after["w"] == before["w"]
    assert (after["b"] != before["b"]) == ("b may slide" in hint) == moves_b


def test_twins_one_class_and_no_points_get_a_hint():
    app = open_app("dual")
    send(app, {"op": "erase", "rows": list(range(2, 15))}, put(20, *DATA.X[0], 1), key="dual")
    assert "w = 0" in words(app)
    for row in (20, 1):
        send(app, {"op": "erase", "rows": [row]}, key="dual")
        assert "both classes" in words(app)
