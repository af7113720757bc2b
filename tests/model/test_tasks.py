"""Regression, outliers, nu and one-vs-rest, from the picture to the exports."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import scale

from svm_playground import load_model
from svm_playground.data.sample_table import sample_table
from svm_playground.data.toys import make_toy
from svm_playground.model import model_file
from svm_playground.model.fits.outliers import Outliers
from svm_playground.model.fits.regression import Regression
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.splitting import split
from svm_playground.model.tasks import TASKS
from svm_playground.model.training import train
from svm_playground.settings import Settings
from tests.features.your_data.test_page import TABS, csv
from tests.support import (
    button,
    metrics,
    move,
    open_app,
    put,
    run,
    send,
    tab,
    traces,
    upload,
    words,
)
from tests.tables import listing, run_script


def cells(heatmap):
    rows, columns = np.indices(heatmap["z"].shape).reshape(2, -1)
    return np.c_[heatmap["x0"] + heatmap["dx"] * columns, heatmap["y0"] + heatmap["dy"] * rows]


def test_the_curve_and_its_tube_are_scikit_learns_in_the_datas_own_units():
    app, data = open_app(dataset="wave", test_share=0, epsilon=0.3), make_toy("wave", 200, 0.2, 42)
    rival = svm.SVR(gamma=1, epsilon=0.3, tol=1e-6).fit(scale(data.X), scale(data.target))
    curve, tube = traces(app)["Prediction f"], traces(app)["Tube, f ± ε"]
    f = rival.predict((curve["x"][:, None] - data.X.mean()) / data.X.std())
    assert_allclose(curve["y"], data.target.mean() + data.target.std() * f, atol=3e-3)
    assert_allclose(tube["y"][1 : len(f) - 1] - curve["y"][1:-1], 0.3 * data.target.std())
    assert tube["x"][0] < curve["x"][0] and tube["x"][len(f) - 1] > curve["x"][-1]
    assert metrics(app)["Support vectors"] == f"{len(rival.support_)} of 200"


def test_the_outliers_and_the_two_shares_are_scikit_learns():
    app, X = open_app(dataset="ring", test_share=0), scale(make_toy("ring", 200, 0.2, 42).X)
    rival, heatmap = (
        svm.OneClassSVM(gamma=1, nu=0.2, tol=1e-6).fit(X),
        traces(app)["Decision function"],
    )
    assert_allclose(heatmap["z"].ravel(), rival.decision_function(cells(heatmap)), atol=3e-3)
    assert len(traces(app)["Outliers"]["x"]) == (rival.decision_function(X) < -1e-3).sum()
    assert f"**{len(rival.support_) / 200:.1%}** that are support vectors" in words(app)


def test_one_vs_rest_regions_are_scikit_learns():
    app = open_app(dataset="multiclass", classes=4, strategy="ovr", test_share=0, kernel="linear")
    data, regions = make_toy("multiclass", 200, 0.2, 42, 4), traces(app)["Class regions"]
    rival = OneVsRestClassifier(svm.SVC(kernel="linear", tol=1e-6)).fit(scale(data.X), data.y)
    assert (regions["z"].ravel() == rival.predict(cells(regions))).mean() > 0.999
    assert "B against the rest" in app.widget("pair").options


@pytest.mark.parametrize("task", ["regress", "outliers"])
def test_every_data_set_of_a_task_can_be_probed_and_pinned(task):
    app = run(open_app().widget("task").set_value(task))
    for name in TASKS[task].datasets():
        run(app.widget("dataset").set_value(name))
        send(app, {"op": "fold"})  # The digits open unfolded.
        assert "Probe" in traces(send(app, {"op": "probe", "at": [1, 1]}, {"op": "pin"}))
        assert "Optimal" in words(app)


def test_edits_of_a_regression_keep_their_values_through_a_link():
    app = open_app(dataset="hills", test_share=0, points=20)
    before = traces(app)["Training points"]["marker"]["color"]
    send(app, move(3, 2, 2), put(21, -2, 2, 4))
    again = traces(open_app(**app.address))
    points = again["Training points"]
    assert_allclose(points["marker"]["color"][:20], before)
    assert points["marker"]["color"][20] > before.mean() + before.std()
    assert_allclose([points["x"][2], points["y"][2]], [2, 2], atol=1e-3)


def test_a_curve_can_be_drawn_from_nothing():
    app = send(open_app(dataset="slope", kernel="linear", epsilon=0, C=1000), {"op": "clear"})
    assert "Add more points" in words(app)
    curve = traces(send(app, put(201, -1, 0, 0), put(202, 1, 1, 0)))["Prediction f"]
    assert_allclose(curve["y"], (curve["x"] + 1) / 2, atol=1e-2)


def test_an_infeasible_nu_gets_its_range():
    assert "at most 0.2." in words(open_app(dataset="imbalanced", by_nu=1, nu=0.5, test_share=0))


def test_one_vs_rest_gets_the_range_that_suits_every_machine():
    app = open_app(dataset="wine", by_nu=1, nu=0.9, strategy="ovr", test_share=0)
    assert "at most 0.5393." in words(app)  # 2 * 48 / 178, set by the last class
    assert "Support vectors" in metrics(run(button(app, "Lower ν to 0.53").click()))


@pytest.mark.parametrize("dataset", ["clouds", "ring", "iris"])
def test_a_flat_f_is_not_drawn_as_a_boundary(dataset):
    app = open_app(task="outliers", dataset=dataset, kernel="linear")
    assert "Boundary" not in traces(app)
    assert "Boundary" in traces(run(button(app, "Use RBF").click()))


def test_a_regressions_advice_names_the_control_at_fault():
    assert "Lower ε to 0.2." in words(open_app(dataset="wave", epsilon=1.5))
    assert "follow the points. Use RBF." in words(open_app(dataset="wave", kernel="poly", degree=1))


def test_a_label_of_many_numbers_turns_to_regression_and_text_turns_back(cases):
    x = np.random.default_rng(0).normal(size=(80, 2)).round(3)
    app = upload(open_app("your_data"), csv(a=x[:, 0], b=x[:, 1], cost=x.sum(axis=1).round(3)))
    assert float(metrics(app)["Test R²"]) > 0.6
    assert "Test accuracy" in metrics(upload(app, (cases / "labels_text.csv").read_bytes()))


@pytest.mark.parametrize("query", [{"task": "regress"}, {"task": "outliers"}, {"strategy": "ovr"}])
def test_every_tab_follows_the_task(query):
    app = open_app("your_data", view="pca", **query)
    for name in TABS:
        is_renamed = name == "Mistakes" and "outliers" in query.values()
        assert not tab(app, "Outliers" if is_renamed else name).error


@pytest.mark.parametrize(
    "changes",
    [
        {"task": "regress"},
        {"task": "regress", "by_nu": True, "standardise": False, "gamma": 0.001, "max_rows": 60},
        {"task": "outliers", "gamma": 0.1},
        {"strategy": "ovr", "by_nu": True},
    ],
)
def test_the_script_the_saved_model_and_the_csv_give_the_pages_answers(
    changes, tmp_path, monkeypatch
):
    settings = Settings().but(**changes)
    task = TASKS[settings.data.task]
    table = sample_table() if task.suits(sample_table()) else sample_table().with_label(2)
    fit = train(split(task.table_data(table), settings.data), settings.model)
    monkeypatch.chdir(tmp_path)
    (tmp_path / table.name).write_bytes(table.content)
    (tmp_path / "model.json").write_text(model_file.save(SavedModel.of(fit)))
    names = run_script(fit, tmp_path)
    used = np.isin(table.rows, fit.split.data.rows)
    with pytest.warns(UserWarning):  # about the table's gaps
        saved = load_model("model.json").predict(table.name)[used]
    listed = listing(fit, table).table()["predicted"].to_numpy()[used]
    if isinstance(fit, Regression):
        for answers in (saved, listed):
            assert_allclose(answers, fit.predicted, atol=1e-6)
        assert_allclose(names["predicted"], fit.predicted, atol=0.01)
    elif isinstance(fit, Outliers):
        assert (
            saved.tolist() == listed.tolist() == np.where(fit.answers, "outlier", "inlier").tolist()
        )
        assert (names["is_outlier"] == fit.answers).all()
    else:
        assert saved.tolist() == listed.tolist() == [fit.names[k] for k in fit.predicted]
        assert (names["predicted"] == fit.predicted).all()
