import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC as Rival

from svm_playground.data.real_tables import load_real_table
from svm_playground.model.column_pairs import rank_pairs
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.training import train
from svm_playground.picture import projection
from svm_playground.settings import DataSettings, ModelSettings
from tests.support import canvases, metrics, open_app, run, tab, traces, upload, words
from tests.tables import csv

TABS = ["Picture", "Columns", "Scores", "What matters", "Rows", "Predict", "Download"]


def title(app):
    return canvases(app)[0]["figure"]["layout"].get("title", {}).get("text", "")


@pytest.fixture(scope="module")
def wine():
    parts = split(load_real_table("wine"), DataSettings())
    X, y = load_wine(return_X_y=True)
    rival = make_pipeline(StandardScaler(), Rival(gamma=0.15, tol=1e-6))
    return parts, train(parts, ModelSettings(gamma=0.15)), rival.fit(X[parts.train], y[parts.train])


def test_the_pca_plane_and_its_trust_are_those_of_scikit_learn(wine):
    parts, result, rival = wine
    view, pca = projection.pca_view(parts), PCA(2).fit(parts.Z[parts.train])
    np.testing.assert_allclose(view.xy, pca.transform(parts.Z), atol=1e-9)
    differs = rival[-1].predict(pca.inverse_transform(view.xy)) != rival.predict(parts.data.X)
    assert differs.any()
    assert (projection.colour_differs(result, view, None) == differs).all()


def test_a_slice_shows_the_full_model_with_the_other_columns_held(wine):
    parts, result, rival = wine
    view = projection.cut_view(parts, (0, 6), {"proline": 1400.0})
    held = np.tile(np.median(parts.data.X[parts.train], axis=0), (len(parts.data), 1))
    held[:, 12], held[:, [0, 6]] = 1400, parts.data.X[:, [0, 6]]
    differs = rival.predict(held) != rival.predict(parts.data.X)
    assert (projection.colour_differs(result, view, None) == differs).all()


def test_test_rows_take_no_part_in_the_ranking_or_the_plane(wine):
    parts = wine[0]
    spoiled = parts.data.take(np.arange(len(parts.data)))
    spoiled.X[parts.is_test] = np.random.default_rng(0).normal(size=(parts.is_test.sum(), 13))
    other = Split.of(spoiled, parts.is_test, True)
    assert rank_pairs(other) == rank_pairs(parts)
    np.testing.assert_array_equal(projection.pca_view(other).up, projection.pca_view(parts).up)


def test_the_sample_fills_every_tab_and_leaves_the_playground_alone():
    app = open_app("your_data")
    assert canvases(app)[0]["is_unfolded"]
    for name in TABS:
        assert not tab(app, name).error
    assert "Class A" in traces(app.go("playground"))


def test_an_upload_serves_the_playground_and_survives_a_bad_file(cases):
    app = upload(open_app("your_data"), (cases / "labels_text.csv").read_bytes())
    numbers = metrics(app)
    assert "earlier table is still here" in words(upload(app, b"\x00\xff\xfe\x01" * 50))
    assert "None" in traces(app)
    assert metrics(app.go("playground")).items() > numbers.items()
    assert "None" not in traces(open_app("your_data"))  # as another visitor


def test_a_slice_that_hides_a_class_says_so_and_a_row_brings_it_back(cases):
    content = (cases / "three_features.csv").read_bytes()
    app = upload(open_app("your_data", view="slice", kernel="linear", test_share=0), content)
    run(app.widget("x").set_value(0))
    run(app.widget("y").set_value(1))
    assert len(traces(app)["Colour misleads"]["x"]) == 10
    assert "For 66.6% of the rows" in words(app)
    assert "hides 1 class: “2”" in words(app)
    run(app.widget("anchor_row").set_value(22))
    assert "“2”" not in words(app)
    assert app.widget("anchor_2").value == 8.42


def test_gamma_follows_the_number_of_columns_until_it_is_moved():
    app = run(open_app(dataset="wine").widget("columns").set_value("all"))
    assert app.widget("gamma").value == 0.15
    run(app.widget("gamma").set_value(2.0))
    run(app.widget("columns").set_value("two"))
    assert app.widget("gamma").value == 2


@pytest.mark.parametrize("page", ["your_data", None])
def test_one_feature_gets_a_curve_through_its_points(page):
    x = np.linspace(-3, 3, 40).round(2)
    app = open_app(page, dataset="upload", test_share=0)
    drawn = traces(upload(app, csv(size=x, label=np.where(abs(x) < 1.5, "in", "out"))))
    curve, inside = drawn["f"], drawn["in"]
    assert (inside["y"] < 0).all()
    np.testing.assert_allclose(
        np.interp(inside["x"], curve["x"], curve["y"]), inside["y"], atol=0.01
    )


@pytest.mark.parametrize("view", ["pair", "pca", "slice"])
@pytest.mark.parametrize("numbers", [0, 1, 2])
def test_any_mix_of_numbers_and_categories_gets_a_picture(view, numbers):
    rng = np.random.default_rng(0)
    columns = {f"n{k}": rng.normal(size=45).round(3) for k in range(numbers)}
    content = csv(**columns, shade=rng.choice(["red", "tan"], 45), label=list("abc") * 15)
    drawn = traces(upload(open_app("your_data", view=view), content))
    assert "Class regions" in drawn or (view == "pair" and "Decision function" in drawn)


def test_names_stay_text():
    rng = np.random.default_rng(0)
    columns = {name: rng.normal(size=30).round(3) for name in ("<b>x</b>", "$a$", "[l](u)")}
    app = open_app("your_data", view="slice")
    upload(app, csv(**columns, label=["<i>p</i>", "*q*"] * 15), name="[f](g).csv")
    assert "&lt;i&gt;p&lt;/i&gt;" in traces(app)
    labels = [part.label for part in app.button]
    shown = "\n".join([*labels, *(part.value for part in (*app.markdown, *app.caption))])
    assert not any(raw in shown for raw in (*columns, "*q*", "[f](g)"))
    assert "[f](g).csv" in words(app)


def test_a_long_table_is_sampled_and_says_so():
    x = np.random.default_rng(0).normal(size=(4000, 2)).round(3)
    content = csv(a=x[:, 0], b=x[:, 1], label=np.where(x.sum(axis=1) > 0, "p", "q"))
    app = upload(open_app("your_data", max_rows=2500), content)
    assert "stratified sample: 2,500 of 3,000 rows" in words(app)
    assert "shows 3,000 of the 3,500 points" in words(app)
    assert "sample:" not in words(run(app.widget("max_rows").set_value(4000)))
