"""The SVM beside other models, and a verdict that allows for chance."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svm_playground.data.dataset import plain_points
from svm_playground.data.real_tables import load_real_table
from svm_playground.features.compare.other_models.contest import SVM, contest
from svm_playground.features.compare.other_models.verdict import measures, verdict
from svm_playground.model.splitting import split
from svm_playground.model.validation.folds import deal
from svm_playground.model.validation.held_out import by_svm, held_out
from svm_playground.settings import DataSettings, ModelSettings
from tests.support import canvases, open_app, tab, traces, upload, words


def test_the_others_get_the_same_folds_and_the_merits_add_up_to_the_scores():
    folds = deal(split(load_real_table("cancer").select(range(4)), DataSettings()), 0)
    found = contest(folds, ModelSettings())["Logistic regression"]
    data, rival = folds.training.data, make_pipeline(StandardScaler(), LogisticRegression())
    chances = cross_val_predict(
        rival, data.X, data.y, cv=PredefinedSplit(folds.fold), method="predict_proba"
    )
    expected = [(chances.argmax(axis=1) == data.y).mean(), roc_auc_score(data.y, chances[:, 1])]
    assert [each.overall(found).value for each in measures(found)] == pytest.approx(expected)
    assert [each.merits(found).mean() for each in measures(found)] == pytest.approx(expected)


def test_equally_good_models_are_seldom_told_apart():
    """Four SVMs, each on one of four columns that are equally telling."""
    rng, claims = np.random.default_rng(0), 0
    for _ in range(40):
        y = rng.integers(2, size=120)
        columns = y + rng.normal(size=(4, 120))
        results = {}
        for name, x in zip((SVM, "B", "C", "D"), columns, strict=True):
            parts = split(plain_points(x[:, None], y), DataSettings(test_share=0))
            results[name] = held_out([deal(parts, 0)], by_svm(ModelSettings()))
        claims += "In accuracy and AUC, every gap to the SVM could be chance" not in verdict(
            results
        )
    assert claims <= 2
    results["B"] = replace(results["B"], f=results["B"].f + 3 * y)
    assert verdict(results).startswith("**B ranks better than this SVM:**")


def test_on_circles_a_straight_svm_loses_and_a_curved_one_beats_logistic_regression():
    app = open_app("compare", tab="models", dataset="circles", kernel="linear")
    assert "predicts better than this SVM" in words(app) and len(canvases(app)) == 5
    assert {SVM, "Random forest"} < traces(app).keys()
    assert "In accuracy the SVM beats logistic regression." in words(
        open_app("compare", tab="models", dataset="circles")
    )


@pytest.mark.parametrize(
    ("link", "expected", "figures"),
    [
        ({"dataset": "diabetes"}, "Linear regression", 4),
        ({"dataset": "wine", "view": "pca", "standardise": 0}, "predicts better", 4),
        ({"dataset": "iris"}, "No other model is clearly better", 4),
        ({"task": "outliers"}, "Without a label", 0),
    ],
)
def test_other_data(link, expected, figures):
    app = open_app("compare", tab="models", **link)
    assert expected in words(app) and len(canvases(app)) == figures


def test_a_model_of_all_columns_shows_the_confusions_behind_each_score():
    app = open_app("compare", tab="models", dataset="wine", view="pca")
    for place in range(4):
        counts = np.array(traces(app, place)["Confusion matrix"]["text"], dtype=int)
        assert counts.sum() == 133
        assert f"{counts.trace() / 133:.1%}" in words(app)


@pytest.mark.slow
def test_on_telco_it_admits_that_logistic_regression_ranks_better(real_data):
    app = upload(open_app("your_data"), (real_data / "course/telco.csv").read_bytes())
    tab(app.go("compare"), "Other models", "compare_tab")
    assert "**Logistic regression ranks better than this SVM:** AUC 0.84" in words(app)


def test_every_model_gets_the_typed_features():
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (300, 2))
    parts = split(plain_points(X, (X.prod(axis=1) > 0).astype(int)), DataSettings())
    results = contest(deal(parts, 0), ModelSettings(kernel="linear", features="x1*x2"))
    assert min(found.estimate().value for found in results.values()) > 0.85
    assert "beats" not in verdict(results)
