"""Gradient descent and the perceptron, against plain loops and scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC as Rival

from svm_playground.features.lessons.linear_svm import signs
from svm_playground.features.lessons.solver.descent_panel import RATE
from svm_playground.features.lessons.solver.descent_study import (
    POINTS,
    STEPS,
    Descent,
    PerceptronRun,
    RateVerdict,
    judge,
)
from tests.support import button, canvases, move, open_app, run, send, traces, words

X, Y = POINTS.X, signs(POINTS)


def cost(w1, w2, b):
    losses = (max(0, 1 - y * (w1 * x1 + w2 * x2 + b)) for (x1, x2), y in zip(X, Y, strict=True))
    return (w1**2 + w2**2) / 2 + sum(losses)


def rival(C):
    found = Rival(kernel="linear", C=C, tol=1e-9).fit(X, Y)
    return [*found.coef_[0], *found.intercept_]


@pytest.mark.parametrize(("rate", "shrinks"), [(0.002, False), (0.3, False), (0.3, True)])
def test_each_step_goes_down_the_measured_slope_of_the_cost(rate, shrinks):
    descent = Descent.of(POINTS, rate, shrinks)
    spots = np.array([[*line.w, line.b] for line in descent.lines])
    assert not spots[0].any() and descent.costs == approx([cost(*spot) for spot in spots])
    for step, spot in enumerate(spots[:-1]):
        slope = np.array([cost(*(spot + h)) - cost(*(spot - h)) for h in 1e-7 * np.eye(3)]) / 2e-7
        now = 1 / (step + 1 / rate) if shrinks else rate
        assert spots[step + 1] == approx(spot - now * slope, abs=1e-6)


def test_the_slider_runs_from_too_small_through_good_to_too_large():
    optimum, rates = cost(*rival(1)), RATE.scale.stops
    verdicts = [judge(POINTS, rate, optimum) for rate in rates]
    order = [RateVerdict.TOO_SMALL, RateVerdict.GOOD, RateVerdict.TOO_LARGE]
    assert verdicts == sorted(verdicts, key=order.index) and set(verdicts) == set(order)
    assert verdicts[rates.index(RATE.choice.default)] is RateVerdict.GOOD
    slow, wild, tamed = (Descent.of(POINTS, *how) for how in ([0.001], [0.3], [0.3, True]))
    assert (np.diff(slow.costs) < 0).all() and slow.costs[-1] > 2 * optimum
    assert wild.late_cost > 5 * optimum and optimum < tamed.late_cost < 1.2 * optimum


def test_the_perceptron_stops_at_another_line_in_each_order_and_never_at_a_wider_one():
    margins = set()
    for seed in range(1, 7):
        ours, order = (
            PerceptronRun.of(POINTS, seed),
            np.random.RandomState(seed).permutation(len(Y)),
        )
        theirs = Perceptron(shuffle=False, tol=None, max_iter=50).fit(X[order], Y[order])
        *earlier, last = ours.lines
        assert [*last.w, last.b] == approx([*theirs.coef_[0], *theirs.intercept_])
        assert all(Y[i] * line.f(X[i]) <= 0 for i, line in zip(ours.mistakes, earlier, strict=True))
        assert ours.margin == approx((Y * theirs.decision_function(X)).min() / np.hypot(*last.w))
        margins.add(ours.margin)
    assert len(margins) == 6 and 0 < min(margins) < max(margins) < 1 / np.hypot(*rival(1e6)[:2])


def test_the_perceptron_does_not_stop_where_no_line_splits_the_classes():
    endless = PerceptronRun.of(replace(POINTS, X=np.vstack([[1.5, 2.2], X[1:]])), 1)
    assert (len(endless.mistakes), endless.margin) == (STEPS, None)


def test_the_film_its_captions_and_the_remarks_tell_of_the_same_run():
    app = open_app("solver", step=5)
    assert f"lowest possible cost is {cost(*rival(1)):.2f}" in words(app)
    assert "too large" in words(run(app.widget("descent_rate").set_value(0.3)))
    line, drawn = Descent.of(POINTS, 0.3).lines[7], traces(app)
    ends, pulling = (
        np.column_stack([drawn[name][axis]["keys"][7] for axis in "xy"])
        for name in ("Descent", "Pulls")
    )
    assert line.f(ends) == approx([0, 0], abs=1e-3)
    assert pulling == approx(X[Y * line.f(X) < 1])
    assert f"cost is {cost(*line.w, line.b):.2f}" in canvases(app)[0]["film"]["captions"][7]
    assert "too large" not in words(run(app.widget("descent_shrinks").set_value(True)))

    before = words(app)
    assert words(run(button(app, "Other order").click())) != before
    assert "never stops" in words(send(app, move(1, 1.5, 2.2), key="descent"))
    assert "Nothing to learn from" in words(send(app, {"op": "clear"}, key="descent"))
