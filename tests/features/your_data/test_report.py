"""Scores against scikit-learn's metrics, the lists of rows, and the panels that show them."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as oracle
from streamlit.testing.v1 import AppTest

from svm_playground.data.dataset import plain_points
from svm_playground.data.example import example
from svm_playground.data.samples import load_sample
from svm_playground.features.your_data import listings
from svm_playground.model import model_file
from svm_playground.model.roles import roles
from svm_playground.model.saved_model import Predictor
from svm_playground.model.scores import score
from svm_playground.model.split import Split, split
from svm_playground.model.training import train
from svm_playground.settings import DataSettings, ModelSettings
from tests.support import canvases, metrics, run, traces, upload, words
from tests.tables import CLASSES, HOSTILE, awkward, opened, trained


def on_sample(name, **settings):
    narrow = split(load_sample(name), DataSettings(**settings)).select([0, 1])
    return train(narrow, ModelSettings())


@pytest.mark.parametrize("name", ["iris", "cancer"])
@pytest.mark.parametrize("share", [0, 0.3])
def test_scores_agree_with_scikit_learn(name, share):
    result = on_sample(name, test_share=share)
    rows = result.split.is_test if share else slice(None)
    y, predicted, found = result.split.data.y[rows], result.predicted[rows], score(result)
    model = found.model
    assert found.held_out == bool(share)
    assert (model.counts == oracle.confusion_matrix(y, predicted)).all()
    assert model.accuracy == pytest.approx(oracle.accuracy_score(y, predicted))
    assert model.balanced_accuracy == pytest.approx(oracle.balanced_accuracy_score(y, predicted))
    np.testing.assert_allclose(
        [model.precision, model.recall, model.f1, model.sizes],
        oracle.precision_recall_fscore_support(y, predicted, average=None),
    )
    if name == "iris":
        assert found.roc is None
        return
    f = result.model.decision_function(result.split.Z[rows])
    assert found.roc.area == pytest.approx(oracle.roc_auc_score(y, f))
    assert found.roc.in_use == pytest.approx([(f[y == k] > 0).mean() for k in (0, 1)])


def test_the_baseline_learns_from_training_rows_only():
    y = np.array([0, 0, 0, 1, 1, 1, 1, 1])
    data = plain_points(np.arange(16.0).reshape(8, 2), y)
    found = score(train(Split.of(data, np.arange(8) >= 4, True), ModelSettings()))
    assert (found.majority, found.baseline.accuracy, found.roc) == (0, 0, None)
    assert np.isnan(found.model.recall[0])


def test_mistakes_and_support_vectors_point_at_their_rows_in_the_file():
    table = opened(awkward())
    result = trained(table, columns=[0, 1])
    wrong = listings.mistakes(result, table).table()
    assert sorted(wrong["row (SVM)"]) == result.split.data.rows[result.wrong].tolist() != []
    assert (wrong["actual"] == wrong[HOSTILE]).all()
    assert (wrong["actual"] != wrong["predicted"]).all()
    assert sorted(wrong["y f"]) == pytest.approx(sorted(roles(result).margin[result.wrong]))
    assert wrong["set"].is_monotonic_increasing

    support = listings.support_vectors(result, table).table()
    assert support["row (SVM)"].tolist() == sorted(result.split.data.rows[result.support])
    assert (support["actual"] == support[HOSTILE]).all()
    assert (support["actual"] != support["against"]).all()
    assert support["alpha"].between(1e-12, 1).all()
    on_margin = support[support["place"] == "on the margin"]
    assert on_margin["y f"].to_numpy() == pytest.approx(1, abs=2e-3)
    assert ((support["place"] == "wrong side") == (support["y f"] < 0)).all()


def test_a_sample_table_lists_its_own_values():
    wrong = listings.mistakes(on_sample("iris"), None).table()
    assert (wrong["sepal width (cm)"] == load_sample("iris").X[wrong["row"] - 1, 1]).all()
    assert (wrong["species"] == wrong["actual"]).all()


def panels():
    import streamlit as st

    from svm_playground.features.your_data import downloads, predicting, report
    from svm_playground.settings import DataSettings
    from svm_playground.ui import row_report, state

    result, table = st.session_state["given"]
    if not st.session_state.get("away"):
        report.scores(result)
        row_report.mistakes(result, table)
        row_report.support_vectors(result, table)
        downloads.show(result, table, DataSettings())
        predicting.show(state.visitor(), result)


def open_panels(result, table):
    app = AppTest.from_function(panels, default_timeout=90)
    app.session_state["given"] = result, table
    return run(app)


def test_the_panels_show_the_result_and_keep_names_literal():
    table = opened(awkward(classes=2))
    result = trained(table)
    app = open_panels(result, table)
    assert metrics(app)["Test accuracy"] == f"{result.test_accuracy:.1%}"
    assert len(canvases(app)) == 2
    assert "&lt;b&gt;x" in str(traces(app)["Confusion matrix"]["hovertext"])
    assert sorted(app.dataframe[0].value["Class"]) == sorted(CLASSES[:2])
    raw = "".join(element.value for element in [*app.markdown, *app.caption])
    for name in (*CLASSES[:2], "[l](u)"):
        assert name in words(app)
        assert name not in raw
    assert not app.warning


def test_the_panels_own_up_to_no_test_set_and_to_an_unfinished_fit():
    data = split(example().dataset, DataSettings(test_share=0, standardise=False))
    stopped = train(data, ModelSettings("linear", C=1e5), monitor=lambda progress: True)
    app = open_panels(stopped, example())
    assert "Training accuracy" in metrics(app)
    assert "There is no test set" in words(app)
    assert words(app).count("Not converged") == 5
    assert not model_file.load(model_file.save(Predictor.of(stopped)).encode()).converged


def test_a_second_file_and_a_saved_model_survive_bad_files_and_a_page_change():
    def give(app, kind, content, name):
        return upload(app, content, name, f"{kind}_file_{app.session_state['predicting'].serial}")

    table = opened(awkward())
    result = trained(table, test_share=0)
    app = give(open_panels(result, table), "second", awkward(), "again.csv")
    assert "Using the present model" in words(app)
    assert f"Accuracy {result.train_accuracy:.1%}" in words(app)

    other = train(result.split.select([0, 1]), replace(result.settings, kernel="linear"))
    give(app, "model", model_file.save(Predictor.of(other)).encode(), "m.json")
    assert "not a saved model" in words(give(app, "model", b"{}", "bad.json"))
    assert "empty.csv was not opened" in words(give(app, "second", b"", "empty.csv"))
    for away in (True, False):
        app.session_state["away"] = away
        run(app)
    assert "Using the saved model m.json:** Linear" in words(app)
    assert f"Accuracy {other.train_accuracy:.1%}" in words(app)

    give(app, "second", b"row,other\n1,2\n3,4\n", "short.csv")
    assert "[l](u)" in app.error[0].value.replace("\u2060\\", "")
