"""The unfolded picture is a true projection of feature space, and its film joins both ends."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from svm_core.features import polynomial_features
from svm_playground.picture.figure import picture, unfolded_picture
from svm_playground.picture.look import Look
from svm_playground.picture.unfolded import SteadyAxes
from svm_playground.settings import DisplaySettings
from tests.model.test_typed import fitted

MODELS = [
    {},
    {"dataset": "circles", "kernel": "poly"},
    {"dataset": "spirals", "kernel": "laplacian", "by_nu": 1},
    {"dataset": "xor", "kernel": "linear", "features": "x1, x1 x2"},
    {"kernel": "custom", "formula": "exp(-|x - z|)", "points": 1200},
    {"dataset": "cancer", "view": "pca", "gamma": 0.03},
    {"dataset": "cancer", "view": "slice", "kernel": "linear", "standardise": 0},
]


def unfolded(fit, view, pair=-1, axes=None):
    look = Look(DisplaySettings(pair=pair))
    return unfolded_picture(fit, view, look, axes or SteadyAxes())


def places(figure):
    """Each drawn point's position in the data, and its spot."""
    dots = [t for t in figure["data"] if t.get("meta", {}).get("role") == "points"]
    columns = ([t[key] for t in dots if len(t["customdata"])] for key in ("customdata", "x", "y"))
    rows, x, y = map(np.concatenate, columns)
    return rows[rows.argsort()] - 1, x[rows.argsort()], y[rows.argsort()]


def named(traces, name):
    return next(trace for trace in traces if trace["name"] == name)


@pytest.mark.parametrize("query", MODELS)
def test_every_row_lies_on_its_predicted_side_at_its_true_distance(query):
    fit, view = fitted(**query)
    machine, (figure, _) = fit.machines[0], unfolded(fit, view)
    points, _, heights = places(figure)
    assert len(points) == len(fit.split.data) and ((heights > 0) == fit.predicted).all()
    norm = np.sqrt(machine.beta @ machine.kernel.matrix(*[machine.vectors] * 2) @ machine.beta)
    np.testing.assert_allclose(heights, fit.model.decision_function(fit.split.Z) / norm, rtol=1e-4)
    for name in ("Margins", "Those on margin"):
        y = named(figure["data"], name)["y"]
        assert np.abs(y[np.isfinite(y)]) == pytest.approx(1 / norm, rel=0.01)
    heatmap = figure["data"][0]
    ys = heatmap["y0"] + heatmap["dy"] * np.arange(len(heatmap["z"]))
    np.testing.assert_allclose(heatmap["z"][:, 3], norm * ys, rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("dataset", ["circles", "moons", "cancer"])
def test_a_quadratic_kernels_picture_is_the_projection_of_its_explicit_features(dataset):
    fit, view = fitted(dataset=dataset, view="pca", kernel="poly", degree=2, test_share=0.4)
    machine, train = fit.machines[0], fit.split.train
    phi = polynomial_features(fit.split.Z, 2)
    w = machine.beta @ phi[train[machine.rows]]
    rest = phi - np.outer(phi @ w, w) / (w @ w)
    across = PCA(1, svd_solver="full").fit(rest[train]).transform(rest)[:, 0]
    _, x, y = places(unfolded(fit, view)[0])
    np.testing.assert_allclose(x, across * np.sign(x @ across), atol=1e-6)
    np.testing.assert_allclose(y, (phi @ w + machine.b) / np.linalg.norm(w), atol=1e-6)


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_each_pair_has_its_own_picture_and_the_most_confused_comes_first(strategy):
    fit, view = fitted(dataset="iris", view="pca", gamma=0.5, strategy=strategy)
    for number, machine in enumerate(fit.machines):
        points, _, heights = places(unfolded(fit, view, number)[0])
        assert points.tolist() == fit.members(number).nonzero()[0].tolist()
        expected = machine.decision(fit.split.Z[points]) * machine.margin_width / 2
        np.testing.assert_allclose(heights, expected)
    assert "setosa" not in [fit.names[k] for k in fit.pairs[fit.most_confused]]


def test_outliers_lie_below_the_boundary_and_a_regression_shows_its_tube():
    fit, view = fitted(dataset="clouds")
    heights = places(unfolded(fit, view)[0])[2]
    assert heights[fit.answers].max() < 0 and heights[~fit.answers].min() > -1e-3
    fit, view = fitted(dataset="diabetes", view="pca", gamma=0.1)
    figure = unfolded(fit, view)[0]
    _, x, y = places(figure)
    assert (x == fit.predicted).all() and (y == fit.split.data.values).all()
    for name in ("Tube, f ± ε", "Those on tube"):
        trace = named(figure["data"], name)
        assert np.abs(trace["y"] - trace["x"]) == pytest.approx(fit.epsilon, rel=0.01)


@pytest.mark.parametrize(
    ("query", "reason"),
    [({"kernel": "sigmoid"}, "no feature space"), ({"kernel": "linear", "features": "1"}, "w = 0")],
)
def test_without_distances_the_height_is_f_and_the_note_says_why(query, reason):
    fit, view = fitted(**query)
    figure, note = unfolded(fit, view)
    np.testing.assert_allclose(places(figure)[2], fit.model.decision_function(fit.split.Z))
    assert reason in note and figure["layout"]["yaxis"]["title"]["text"] == "f"


@pytest.mark.parametrize("dataset", ["moons", "circles", "xor", "checkerboard"])
def test_a_sweep_of_gamma_never_mirrors_the_picture_and_seldom_moves_its_axes(dataset):
    axes, before, windows = SteadyAxes(), None, set()
    for gamma in np.geomspace(0.1, 10, 30):
        fit, view = fitted(dataset=dataset, gamma=gamma, C=10)
        figure = unfolded_picture(fit, view, Look(is_preview=True), axes)[0]
        _, x, y = places(figure)
        assert before is None or np.corrcoef(x, before)[0, 1] > 0
        assert axes.window.holds(np.c_[x, y]).all()
        before, windows = x, windows | {axes.window[2:]}
    assert len(windows) <= 4


@pytest.mark.parametrize("query", [*MODELS[:4], MODELS[5], {"dataset": "clouds"}])
def test_the_film_starts_as_the_flat_picture_and_straightens_its_boundary(query):
    fit, view = fitted(**query)
    flat, figure = picture(fit, view, Look())["data"], unfolded(fit, view)[0]
    film, low, high = figure["film"], *figure["layout"]["yaxis"]["range"]
    for mark in film["marks"]:
        for axis in "xy":
            np.testing.assert_allclose(mark[axis], named(flat, mark["name"])[axis], rtol=1e-5)
            end = named(figure["data"], mark["name"])[axis]
            np.testing.assert_allclose(mark["to"][axis], end, rtol=1e-5)
    boundary = named(film["lines"], "Boundary")
    assert np.nanstd(boundary["y"]) > 0.1 and np.nanmax(np.abs(boundary["to"]["y"])) < 1e-6 * (
        high - low
    )
