"""Scores against scikit-learn's metrics, the lists of rows, and the panels that show them."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as oracle

from svm_playground.data.dataset import plain_points
from svm_playground.data.real_tables import load_real_table
from svm_playground.features.your_data.listings import Listing
from svm_playground.model import model_file
from svm_playground.model.describers import DESCRIBERS, describer_of
from svm_playground.model.fits.roles import roles
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.training import train
from svm_playground.settings import DataSettings, ModelSettings
from svm_playground.ui import training
from tests.support import button, canvases, metrics, open_app, run, tab, traces, upload, words
from tests.tables import CLASSES, HOSTILE, awkward, opened, trained


def on_sample(name, **settings):
    narrow = split(load_real_table(name), DataSettings(**settings)).select([0, 1])
    return train(narrow, ModelSettings())


@pytest.mark.parametrize("name", ["iris", "cancer"])
@pytest.mark.parametrize("share", [0, 0.3])
def test_scores_agree_with_scikit_learn(name, share):
    result = on_sample(name, test_share=share)
    rows = result.split.is_test if share else slice(None)
    y, predicted, found = result.split.data.y[rows], result.predicted[rows], result.scores
    model = found.model
    assert found.held_out == bool(share)
    assert (model.counts == oracle.confusion_matrix(y, predicted)).all()
    assert model.accuracy == pytest.approx(oracle.accuracy_score(y, predicted))
    assert model.balanced_accuracy == pytest.approx(oracle.balanced_accuracy_score(y, predicted))
    np.testing.assert_allclose(
        [model.recall, model.f1, model.sizes],
        oracle.precision_recall_fscore_support(y, predicted, average=None)[1:],
    )
    shown = describer_of(result.split.data).score_report(result).by_class.iloc[:, 2:5]
    percents = shown.map(lambda cell: float(cell.partition("%")[0])).to_numpy().T
    expected = oracle.precision_recall_fscore_support(y, predicted, average=None)[:3]
    np.testing.assert_allclose(percents, 100 * np.array(expected), atol=0.051)
    if name == "iris":
        assert found.roc is None
        return
    f = result.model.decision_function(result.split.Z[rows])
    assert found.roc.area.value == pytest.approx(oracle.roc_auc_score(y, f))
    assert model.roc_point == pytest.approx([(f[y == k] > 0).mean() for k in (0, 1)])


def test_the_baseline_learns_from_training_rows_only():
    y = np.array([0, 0, 0, 1, 1, 1, 1, 1])
    data = plain_points(np.arange(16.0).reshape(8, 2), y)
    found = train(Split.of(data, np.arange(8) >= 4, True), ModelSettings()).scores
    assert (found.majority, found.baseline.accuracy, found.roc) == (0, 0, None)
    assert np.isnan(found.model.recall[0])


def test_mistakes_and_support_vectors_point_at_their_rows_in_the_file():
    table = opened(awkward())
    result = trained(table, columns=[0, 1])
    wrong = Listing(DESCRIBERS["classify"].mistakes(result).findings, table).table()
    assert sorted(wrong["row (SVM)"]) == result.split.data.rows[result.wrong].tolist() != []
    assert (wrong["actual"] == wrong[HOSTILE]).all()
    assert (wrong["actual"] != wrong["predicted"]).all()
    assert sorted(wrong["y f"]) == pytest.approx(sorted(roles(result).margin[result.wrong]))
    assert wrong["set"].is_monotonic_increasing

    support = Listing(DESCRIBERS["classify"].support_vectors(result).findings, table).table()
    assert support["row (SVM)"].tolist() == sorted(result.split.data.rows[result.support])
    assert (support["actual"] == support[HOSTILE]).all()
    assert (support["actual"] != support["against"]).all()
    assert support["alpha"].between(1e-12, 1).all()
    on_margin = support[support["place"] == "on the margin"]
    assert on_margin["y f"].to_numpy() == pytest.approx(1, abs=2e-3)
    assert ((support["place"] == "wrong side") == (support["y f"] < 0)).all()


def on_tab(content, title, **query):
    app = upload(open_app("your_data", **query), content)
    return tab(run(app.widget("label").set_value(HOSTILE)), title)


def test_the_tabs_show_the_result_and_keep_names_literal():
    app = on_tab(awkward(classes=2), "Scores", view="pca")
    assert metrics(app)["Test accuracy"] == f"{app.fit.test_accuracy:.1%}"
    assert len(canvases(app)) == 2
    assert "&lt;b&gt;x" in str(traces(app)["Confusion matrix"]["hovertext"])
    assert sorted(app.dataframe[0].value["Class"]) == sorted(CLASSES[:2])
    for title in ("Scores", "Predict"):
        raw = "".join(element.value for element in [*tab(app, title).markdown, *app.caption])
        assert not any(name in raw for name in (*CLASSES[:2], "[l](u)"))
    assert any(name in words(app) for name in CLASSES[:2])
    assert not any("[l](u)" in field.label for field in app.number_input)
    assert ["have no value in the label" in warning.value for warning in app.warning] == [True]


def test_the_tabs_own_up_to_no_test_set_and_to_an_unfinished_fit(monkeypatch):
    monkeypatch.setattr(training, "TIME_LIMIT", -1.0)
    app = open_app("your_data", view="pca", test_share=0, standardise=0, kernel="linear", C=1e5)
    assert "Training accuracy" in metrics(tab(app, "Scores"))
    assert "There is no test set" in words(app)
    for title in ("Scores", "What matters", "Rows", "Predict", "Download"):
        assert "Not converged" in words(tab(app, title))
    assert not model_file.load(model_file.save(SavedModel.of(app.fit)).encode()).converged


def test_a_second_file_and_a_saved_model_survive_bad_files_and_a_page_change():
    app = on_tab(awkward(), "Predict", view="pca", test_share=0)
    result = app.fit
    upload(app, awkward(), "again.csv", "second_file")
    assert "Using the present model" in words(app)
    assert "rows that trained the model" in words(app) and "**Accuracy" not in words(app)

    other = train(result.split.select([0, 1]), replace(result.settings, kernel="linear"))
    upload(app, model_file.save(SavedModel.of(other)).encode(), "m.json", "model_file")
    assert "not a saved model" in words(upload(app, b"{}", "bad.json", "model_file"))
    assert "“empty.csv” was not opened" in words(upload(app, b"", "empty.csv", "second_file"))
    assert not run(button(app, "Dismiss").click()).error
    app.go("margin").go("your_data")
    assert "Using the saved model m.json:** Linear" in words(app)
    assert "this file holds rows that trained the model" in words(app)

    upload(app, b"row,other\n1,2\n3,4\n", "short.csv", "second_file")
    assert "[l](u)" in app.error[0].value.replace("\u2060\\", "")
    assert not run(app.button(key="close_second_file").click()).error
