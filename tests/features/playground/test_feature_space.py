"""Unfolding, typed features and typed kernels, as the Playground offers them."""

import numpy as np
import pytest

from svm_playground.formulas.kernels import FeatureMap
from svm_playground.picture.lift.stages import Stage
from svm_playground.settings import Settings, from_query
from svm_playground.ui.live_text import numbers_in
from tests.support import (
    button,
    canvases,
    frame,
    metrics,
    open_app,
    put,
    run,
    send,
    traces,
    upload,
    words,
)

UNFOLD, FOLD = {"op": "unfold"}, {"op": "fold"}


def with_features_open(**query):
    app = open_app(**query)
    app.session_state["features_open"] = True
    return run(app)


def use(app, name, value):
    """AppTest forgets that a panel is open."""
    boxes = {box.key: box for box in [*app.checkbox, *app.text_input]}
    boxes[app.key_of(name)].set_value(value)
    app.session_state["features_open"] = True
    return run(app)


@pytest.mark.parametrize("view", ["pair", "pca", "slice"])
@pytest.mark.parametrize("dataset", ["moons", "cancer", "upload"])
def test_a_link_keeps_the_view_that_was_unfolded(dataset, view):
    settings = Settings().but(dataset=dataset, view=view, unfolded=True)
    assert from_query(settings.to_query()) == (settings, [])


def test_the_sample_table_opens_as_its_own_file_does():
    sample = open_app("your_data")
    uploaded = upload(open_app("your_data"), sample.workspace.state.table.content)
    assert sample.workspace.settings.but(dataset="upload") == uploaded.workspace.settings
    assert len(sample.fit.split.data.features) == 7 and metrics(sample) == metrics(uploaded)


@pytest.mark.parametrize("query", [{"dataset": "sample"}, {"view": "pair"}, {"x": 1, "y": 2}])
def test_a_link_to_two_columns_of_the_sample_still_gives_two(query):
    assert len(open_app("your_data", **query).fit.split.data.features) == 2


@pytest.mark.parametrize(
    ("page", "query", "columns"), [(None, {"dataset": "cancer"}, 30), ("your_data", {}, 7)]
)
def test_the_unfolded_view_of_a_table_has_every_column_and_a_gamma_to_suit(page, query, columns):
    app = open_app(page, view="unfolded", **query)
    assert len(app.fit.split.data.features) == columns and app.fit.test_accuracy > 0.9
    assert canvases(app)[0]["is_unfolded"] and "· row 100<" in str(
        canvases(app)[0]["figure"]["data"]
    )


def test_unfolding_keeps_the_model_and_folding_brings_the_picture_back():
    app = open_app(dataset="iris")
    fit, before = app.fit, app.address
    send(app, UNFOLD)
    assert app.fit is fit and app.widget("pair").value == fit.most_confused == 2
    assert app.address == before | {"unfolded": "1", "pair": "2"}
    assert "film" in canvases(app)[0]["figure"] and not canvases(app)[0]["tools"]
    assert send(app, FOLD).address == before and "Class regions" in traces(app)


def test_a_held_slider_opens_the_gap_between_axes_that_hold_still():
    app = open_app(view="unfolded", hard_margin=1, gamma=0.2, noise=0.1)
    stops = app.widget("gamma").values
    figures = [
        frame(app, control=("gamma", stops.index(g)))["figures"]["picture"] for g in (0.2, 0.3)
    ]
    narrow, wide = (np.nanmax(figure["data"][-1]["y"]) for figure in figures)
    assert wide > 1.3 * narrow and "film" not in figures[0]
    last = canvases(run(app.widget("gamma").set_value(0.3)))[0]["figure"]
    assert last["layout"]["yaxis"]["range"] == figures[1]["layout"]["yaxis"]["range"]


def test_tick_boxes_and_the_box_edit_one_list():
    app = with_features_open(dataset="xor", kernel="linear")
    assert [box.value for box in app.checkbox] == [True, True, *[False] * 6]
    use(app, r"feature x_{1}\,x_{2}", True)
    assert app.address["features"] == app.widget("features").value == "x1, x2, x1 x2"
    assert app.fit.test_accuracy > 0.9
    use(app, "features", "x1*x2, |x1 - x2|")
    assert [k for k, box in enumerate(app.checkbox) if box.value] == [4, 8]
    use(app, "features", "x1")
    assert "at least one" in words(use(app, "feature x_{1}", False)) and app.checkbox[0].value
    assert "features" not in use(app, "feature x_{2}", True).address


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [("features", "x1, x2 +* 2", "*"), ("features", "log(x1)", "log(x1)"), ("formula", "x.y", "y")],
)
def test_a_mistake_is_marked_and_the_last_good_picture_stays(name, text, fault):
    app = with_features_open(kernel="custom", features="x1^2, x2")
    fit, address = app.fit, app.address
    use(app, name, text)
    assert f":red-background[{fault}]" in words(app) and app.widget(name).value == text
    assert app.fit is fit and app.address == address
    assert not use(app, name, "x1 z1" if name == "formula" else "x1").error and app.fit is not fit


def test_a_refused_formula_is_offered_again_once_the_data_suits_it():
    app = use(with_features_open(dataset="iris"), "features", "log(x1), log(x2)")
    app.widget("standardise").set_value(False)
    app.session_state["features_open"] = True
    run(button(run(app), "It suits these points. Use it").click())
    assert app.fit.settings.features == "log(x1), log(x2)"


def test_features_are_set_aside_for_more_than_two_columns():
    app = run(open_app(dataset="iris", features="x1 x2").widget("columns").set_value("all"))
    assert "set aside" in words(app) and "features" not in app.address
    assert send(app, {"op": "undo"}).fit.settings.features == "x1 x2"


def test_the_equation_follows_a_held_slider():
    app = open_app(kernel="linear")
    written = next(text.value for text in app.markdown if "f(x)" in text.value)
    shown = [float(number.replace("−", "-")) for number in numbers_in(written)]
    assert shown == pytest.approx([*app.fit.model.coef_[0], *app.fit.model.intercept_], rel=0.01)
    held = frame(app, control=("C", 0))["texts"]["equation"]
    assert len(held) == 3 and held != numbers_in(written)


@pytest.mark.parametrize("features", ["x1, x2, |x|^2", "x1^2, x1 x2, x2^2", "x2, x1^2", "|x|"])
def test_the_visitors_points_rise_to_their_side_of_the_plane(features):
    app = open_app(dataset="circles", kernel="linear", features=features, lift=1)
    drawn, fit = traces(app), app.fit
    assert len(canvases(app)[0]["film"]["captions"]) == len(Stage) - 1

    def end(name):
        keys = (drawn[name][axis]["keys"][-1].ravel() for axis in "xyz")
        return np.column_stack([*keys]).astype(float)

    corners = np.vstack([end("f = 0"), end("f = +1"), end("f = −1")])
    plane = np.linalg.lstsq(np.c_[corners, np.ones(12)], np.repeat([0, 1, -1], 4))[0]
    xyz, own = end("Class A"), fit.split.Z[fit.split.data.y == 0]
    np.testing.assert_allclose(xyz @ plane[:3] + plane[3], fit.machines[0].decision(own), atol=0.01)
    assert np.corrcoef(xyz[:, 2], FeatureMap(features)(own).T)[0, 1:].max() > 0.9999


def test_a_typed_kernel_is_typeset_and_tested_on_the_present_points():
    app = open_app(kernel="custom", formula="min(x1,z1)+3+x2 z2")
    assert r"\min(x_{1}, z_{1}) + 3 + x_{2}\,z_{2}" in words(app)
    assert "on 150 training points. That proves nothing" in words(app) and "Optimal" in words(app)
    send(app, put(201, -9, 0, 0))
    assert (
        "row 201" in words(app) and "$K(p, p) = -6$" in words(app) and "Optimal" not in words(app)
    )
    use(app, "formula", "x1 z2")
    assert "not symmetric" in words(app) and "K(q, p)" in words(app) and not metrics(app)


@pytest.mark.parametrize(
    "query", [{"kernel": "custom"}, {"kernel": "linear", "features": "x1^3, x1, x2"}]
)
def test_scikit_learn_agrees_on_typed_models(query):
    assert "agree" in words(open_app("compare", tab="check", **query)).split("\n\n")[0].lower()
