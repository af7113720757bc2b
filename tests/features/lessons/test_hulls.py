"""The hulls and their bridge, against Qhull, plain geometry and scikit-learn."""

import math
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from scipy.spatial import ConvexHull
from sklearn.svm import SVC as Rival

from svm_playground.features.lessons.hulls.geometry import OVERLAPPING, outline, shortest_bridge
from svm_playground.features.lessons.linear_svm import signs, two_classes
from svm_playground.features.lessons.margin.geometry import ROUNDS
from tests.support import frame, mail, metrics, move, open_app, run, send, traces, words

TRIANGLE = [(0, 0), (0, 2), (-2, 1)]


def classes(data):
    return [data.X[data.y == label] for label in (0, 1)]


def shaken(data, seed):
    return replace(data, X=data.X + np.random.default_rng(seed).normal(0, 0.2, data.X.shape))


def corners(X, cap):
    """Every way to hand out shares of `cap` and a remainder, with Qhull to keep the outermost."""
    full = int(1 / cap)
    shares = np.array([cap] * full + [1 - full * cap])
    mixes = shares @ X[np.array(list(permutations(range(len(X)), len(shares))))]
    return mixes[ConvexHull(mixes).vertices]


def distance_between(first, second):
    """Two polygons that are apart are nearest at a corner of one of them."""

    def to_edge(spot, start, end):
        along = np.clip((spot - start) @ (end - start) / ((end - start) @ (end - start)), 0, 1)
        return math.dist(spot, start + along * (end - start))

    return min(
        to_edge(spot, other[k - 1], other[k])
        for own, other in ((first, second), (second, first))
        for spot, k in product(own, range(len(other)))
    )


def is_mix(spot, X, cap=1):
    rules = np.vstack([X.T, np.ones(len(X))])
    return linprog(np.zeros(len(X)), A_eq=rules, b_eq=[*spot, 1], bounds=(0, cap)).success


def xy(trace):
    return np.column_stack([trace["x"], trace["y"]])


@pytest.mark.parametrize("cap", [1, 0.7, 0.5, 0.3])
def test_the_outline_goes_once_round_every_capped_mix(cap):
    for X in (*classes(OVERLAPPING), classes(ROUNDS[0])[1]):
        (x, y), expected = outline(X, cap).T, ConvexHull(corners(X, cap))
        assert (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 == approx(expected.volume)
        assert (expected.equations @ [x, y, np.ones(len(x))]).max() == approx(0, abs=1e-9)


def test_a_hull_may_be_a_segment_or_a_spot():
    in_a_row = np.array([(0.0, 1), (2, 1), (1, 1), (1, 1)])
    assert np.unique(outline(in_a_row), axis=0).tolist() == [[0, 1], [2, 1]]
    assert np.unique(outline(in_a_row[:1]), axis=0).tolist() == [[0, 1]]
    X = classes(OVERLAPPING)[0]
    assert np.abs(outline(X, 0.1) - X.mean(axis=0)).max() < 1e-12


@pytest.mark.parametrize("data", [*ROUNDS, shaken(ROUNDS[0], 0), shaken(ROUNDS[1], 1)])
def test_the_hard_margin_is_as_wide_as_the_bridge_and_cuts_it_in_half(data):
    bridge, rival = shortest_bridge(data), Rival(kernel="linear", C=1e6, tol=1e-9)
    assert bridge.length == approx(distance_between(*(corners(X, 1) for X in classes(data))))
    assert rival.fit(data.X, data.y).decision_function(bridge.ends) == approx([-1, 1], abs=1e-4)
    assert bridge.length == approx(2 / np.linalg.norm(rival.coef_), rel=1e-4)


@pytest.mark.parametrize(("seed", "cap"), list(enumerate([0.25, 0.3, 0.34, 0.4])))
def test_the_bridge_of_shrunk_hulls_is_the_shortest(seed, cap):
    data = shaken(OVERLAPPING, seed)
    hulls = (corners(X, cap) for X in classes(data))
    assert shortest_bridge(data, cap).length == approx(distance_between(*hulls))


def test_each_cap_matches_a_c_whose_alphas_are_the_shares_and_a_lower_cap_a_lower_c():
    bridges = [shortest_bridge(OVERLAPPING, cap) for cap in (0.1, 0.13, 0.2, 0.25, 0.33, 0.46)]
    assert (np.diff([bridge.C for bridge in bridges]) > 0).all()
    for bridge in bridges:
        rival = Rival(kernel="linear", C=bridge.C, tol=1e-9).fit(OVERLAPPING.X, OVERLAPPING.y)
        alpha = np.zeros(len(OVERLAPPING))
        alpha[rival.support_] = np.abs(rival.dual_coef_[0])
        assert alpha * bridge.cap / bridge.C == approx(bridge.shares, abs=1e-3)
        assert 2 / np.linalg.norm(rival.coef_) > bridge.length


@pytest.mark.parametrize(
    ("other", "gap"),
    [
        ([(0.003, 1), (2, 0), (2, 2)], 0.003),
        ([(1, 0), (1, 2), (3, 1)], 1),  # Two edges are parallel, so many bridges are shortest.
        ([(0, 1), (2, 0), (2, 2)], 0),  # A corner touches an edge.
        ([(0, 2), (2, 0), (2, 2)], 0),  # They share a corner.
        ([(-1, 3), (-1, -1), (2, 1)], 0),  # They cross, but neither holds all of the other.
        ([(-0.5, 1), (-0.4, 1.1), (-0.4, 0.9)], 0),  # One lies inside the other.
    ],
)
def test_hulls_that_meet_have_no_gap_and_a_spot_in_both(other, gap):
    data = two_classes(TRIANGLE, other)
    bridge = shortest_bridge(data)
    assert (bridge.length, bridge.has_gap) == (approx(gap, abs=1e-7), gap > 0)
    assert all(is_mix(end, X) for end, X in zip(bridge.ends, classes(data), strict=True))


def test_the_hulls_and_the_bridge_follow_a_held_point_until_they_meet():
    app = open_app("margin", step=5)
    assert metrics(app)["Bridge length"] == metrics(app)["SVM's width, 2/‖w‖"] == "1.51"
    held = frame(app, "hulls", mail=mail(app, move(1, 0.2, 0.9), key="hulls"))
    drawn = {trace["name"]: xy(trace) for trace in held["figures"]["hulls"]["data"]}
    assert [0.2, 0.9] in drawn["Hull 0"].round(6).tolist()
    assert drawn["Bridge"] == approx(np.array([(0.2, 0.9), (0.5, 0.9)]))
    assert held["texts"]["figures_hulls"][:2] == ["0.30", "0.30"]

    send(app, move(1, 0.5, 1.5), key="hulls")
    assert "touch or overlap" in words(app) and np.isnan(traces(app)["Boundary"]["x"]).all()
    assert xy(traces(app)["In both hulls"])[0] == approx([0.5, 1.5], abs=1e-4)
    assert "No bridge" in words(send(app, {"op": "clear"}, key="hulls"))


def test_shrinking_parts_the_hulls_and_the_boundary_is_at_right_angles_to_the_bridge():
    app = run(open_app("soft_margin", step=6).widget("share_cap").set_value(1))
    assert "Lower the cap" in words(app) and metrics(app)["Matching C"] == "–"
    drawn = traces(run(app.widget("share_cap").set_value(0.3)))
    bridge, boundary = (np.diff(xy(drawn[name]), axis=0)[0] for name in ("Bridge", "Boundary"))
    assert bridge @ boundary == approx(0, abs=1e-5)
    rival = Rival(kernel="linear", C=float(metrics(app)["Matching C"]), tol=1e-9)
    w = rival.fit(OVERLAPPING.X, signs(OVERLAPPING)).coef_[0]
    assert w / np.linalg.norm(w) == approx(bridge / np.linalg.norm(bridge), abs=5e-3)
