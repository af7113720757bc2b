"""The lessons Margin and Soft margin: what they claim, and what their controls do."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC as Rival

from svm_playground.features.lessons.linear_svm import fit, signs, two_classes
from svm_playground.features.lessons.margin.geometry import EXAMPLE, ROUNDS, Attempt, Proposal
from svm_playground.features.lessons.soft_margin import outlier, units
from svm_playground.features.lessons.soft_margin import slack as soft_margin
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from tests.support import button, metrics, open_app, run, send, traces, words


def whole(X, y):
    data = two_classes(X[y == 0], X[y == 1])
    return Split.of(data, np.zeros(len(data), dtype=bool), standardise=False)


def with_outlier(x, y):
    return whole(np.vstack([soft_margin.POINTS.X[:-1], [x, y]]), soft_margin.POINTS.y)


def move(row, x, y, label=0):
    return {"op": "move", "row": row, "at": [x, y], "label": label}


def xy(trace):
    return np.column_stack([trace["x"], trace["y"]])


@pytest.mark.parametrize("data", ROUNDS)
def test_no_line_beats_the_best_and_the_sliders_come_close(data):
    best = fit(whole(data.X, data.y))
    assert Attempt.of(best.line.scaled(-3), data).margin == approx(best.line.width / 2, rel=1e-3)
    ideal = Proposal(best.line.stretch(2))
    near = [
        Attempt.of(Proposal.at(round(ideal.angle) + turn, step / 20).line, data).margin or 0
        for turn in range(-3, 4)
        for step in range(-20, 21)
    ]
    assert 0.97 < max(near) * best.line.norm <= 1.001


def test_the_margin_grows_with_the_points_and_w_shrinks():
    data = ROUNDS[0]
    small, large = (fit(whole(factor * data.X, data.y)).line for factor in (1, 10))
    assert large.w == approx(small.w / 10, rel=1e-3)


def test_a_proposal_keeps_its_line_whichever_knob_is_first():
    for angle, offset in ((0, 1), (35, -2), (90, 0.5), (179, 0.3)):
        turned = Proposal(Proposal.at(angle, offset).ends[::-1])
        assert (turned.angle, turned.offset) == approx((angle, offset))
    assert turned.moved(0, turned.ends[1].tolist()) is turned


@pytest.mark.parametrize("factor", [0.5, 1, 3])
def test_the_geometry_of_the_example_at_any_scale(factor):
    line, x = fit(whole(EXAMPLE.X, EXAMPLE.y)).line.scaled(factor), np.array([4.0, 2.6])
    assert [*line.w, line.b] == approx(factor * np.array([1, 1, -3]))
    assert line.stretch(2).sum(axis=1) == approx([3, 3])
    assert line.w @ line.along == approx(0)
    assert line.distance(x) == approx(3.6 / 2**0.5) == math.dist(x, line.foot(x))
    assert line.projection(x) == approx([3.3, 3.3])
    assert math.dist(line.foot(x, -1), line.foot(x, 1)) == approx(line.width)
    assert (signs(EXAMPLE) * line.f(EXAMPLE.X)).min() == approx(factor)


def test_slack_is_the_hinge_loss_and_c_trades_it_for_width():
    split = with_outlier(-2.2, 0.1)
    fits = [fit(split, C) for C in outlier.FINITE]
    for found in fits:
        assert found.slack == approx(soft_margin.hinge(found.yf), abs=2e-3)
        assert found.mistakes == (found.slack > 1).sum() >= 1
    for found in fits[::6]:
        rival = Rival(kernel="linear", C=found.C, tol=1e-8).fit(split.Z, split.data.y)
        loss = soft_margin.hinge(signs(split.data) * rival.decision_function(split.Z)).sum()
        assert found.terms == approx(((rival.coef_**2).sum() / 2, found.C * loss), rel=5e-3)
    slack = [found.slack.sum() for found in fits]
    assert np.diff(slack).max() < 2e-3 and slack[-1] == approx(slack[-4], rel=0.01)
    assert np.diff(soft_margin.sweep(split, outlier.FINITE)[:, 1]).max() < 2e-3


def test_the_ringed_few_rule_out_a_hard_margin_by_themselves():
    rng = np.random.RandomState(0)
    for spot in [(-1.2, 1.3), *rng.uniform([-3.8, -0.5], [-1.2, 0.8], (15, 2))]:
        split = with_outlier(*spot)
        few = list(fit(split).at_fault)
        assert 2 <= len(few) <= 4
        assert isinstance(fit(whole(split.Z[few], split.data.y[few])), Failure)


def test_a_unit_changes_the_model_unless_the_features_are_standardised():
    split = whole(soft_margin.SLANTED.X, soft_margin.SLANTED.y)
    raw, level = (
        {f: soft_margin.in_other_units(split, f, standardise) for f in units.FACTORS.stops}
        for standardise in (False, True)
    )
    assert raw[1].mistakes == 0 and raw[0.001].mistakes > 8
    assert abs(raw[0.001].line.normal[1]) < 0.01
    assert all(found.line.width < raw[1].line.width for f, found in raw.items() if f > 1)
    for found in (*raw.values(), *level.values()):
        assert signs(split.data) * found.line.f(split.Z) == approx(found.yf)
    assert all(found.line.w == approx(level[1].line.w, rel=1e-3) for found in level.values())


def test_a_line_is_scored_and_the_best_stays_hidden_until_asked_for():
    app = open_app("margin")
    assert metrics(app)["Best margin"] == "?" and np.isnan(traces(app)["Best line"]["x"]).all()
    run(app.widget("line_angle").set_value(10))
    assert metrics(app)["Your score"] == "0%" and "on the wrong side" in words(app)

    colours = traces(app)["Sides"]["z"]
    ends = xy(traces(run(app.widget("reveal").set_value(True)))["Best line"])
    assert np.array_equal(traces(app)["Sides"]["z"], colours)  # They go with the crosses.
    first, second = (ends.mean(axis=0) + share * (ends[1] - ends[0]) for share in (-0.05, 0.05))
    send(app, move(0, *first), move(-1, *second), key="contest")
    shown = metrics(run(app))
    assert shown["Your score"] == "100%" and shown["Your margin"] == shown["Best margin"]
    assert app.widget("line_angle").data["text"] == f"{Proposal(ends).angle:.0f}°"

    send(app, move(1, 2.2, 1.0), key="contest")
    assert "No hard margin exists" in words(app)
    assert metrics(run(button(app, "Other points").click()))["Best margin"] == "?"


def test_the_offset_slider_reaches_every_line_that_the_knobs_can_make():
    app = open_app("margin")
    for first, second in (((3.87, -1), (3.87, 1)), ((9, 8), (8, 9))):
        send(app, move(0, *first), move(-1, *second), key="contest")
        (a, b), (c, d) = xy(traces(app)["Handles"])
        distance = abs(a * d - b * c) / math.hypot(c - a, d - b)
        assert abs(app.widget("line_offset").value) == approx(distance, abs=0.005)


def test_the_shortest_w_has_the_widest_margin():
    app = run(open_app("margin").widget("reveal").set_value(True))
    first = {label: float(value.strip("%")) for label, value in metrics(app).items()}
    last = {label: float(value) for label, value in metrics(app.to_step(4)).items()}
    assert last["Your ‖w‖"] == approx(1 / first["Your margin"], rel=0.02)
    assert last["Shortest ‖w‖"] == approx(1 / first["Best margin"], rel=0.02)


def test_the_other_losses_lie_over_the_hinge():
    app = open_app("soft_margin", step=4)
    assert "Logistic loss" not in traces(app, 1)
    app.widget("logistic_loss").set_value(True)
    drawn = traces(run(app.widget("zero_one_loss").set_value(True)), 1)
    yf, loss = xy(drawn["Logistic loss"]).T
    assert loss == approx(np.log2(1 + np.exp(-yf)), rel=1e-4)
    yf, loss = xy(drawn["0–1 loss"]).T
    assert (loss[[0, -1]] == [1, 0]).all() and (loss <= soft_margin.hinge(yf)).all()


def test_an_outlier_ends_the_hard_margin_and_a_lower_c_softens_it():
    app = open_app("soft_margin")
    for _ in range(5):
        run(button(app, "← Outlier").click())
    assert "No hard margin exists" in words(app) and metrics(app)["Margin width"] == "–"

    run(app.widget("price").set_value(1))
    shown = {label: float(metrics(app)[label]) for label in ("Margin width", "Total slack")}
    strokes = xy(traces(app)["Slack"]).reshape(-1, 3, 2)
    drawn = np.linalg.norm(strokes[:, 0] - strokes[:, 1], axis=1).sum()
    assert drawn == approx(math.prod(shown.values()) / 2, rel=0.01)

    widths = dict(xy(traces(app.to_step(3), 1)["Margin width"]).tolist())
    assert widths[1] == approx(shown["Margin width"], abs=0.005)
    run(app.to_step(2).widget("price").set_value(math.inf))
    assert "ξ" not in next(h.proto.body for h in app.get("html") if "Cost:" in h.proto.body)
    send(app, {"op": "erase", "rows": list(range(10, 19))}, key="outlier")
    assert "One class so far" in words(app)
    send(app, {"op": "erase", "rows": list(range(10))}, key="outlier")
    assert "Nothing to learn from" in words(app)
