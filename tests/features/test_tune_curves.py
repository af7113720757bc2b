import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.metrics import balanced_accuracy_score, mean_absolute_error, roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svm_playground.data.dataset import plain_points
from svm_playground.data.toys import make_toy
from svm_playground.features.tune import grid, held_rows
from svm_playground.features.tune.error_curve import error_curve
from svm_playground.features.tune.grid import Axis
from svm_playground.features.tune.learning_curve import learning_curve
from svm_playground.features.tune.roc_tab import CURVES
from svm_playground.model.scores import Score
from svm_playground.model.splitting import split
from svm_playground.model.validation.folds import deal, dealings
from svm_playground.settings import DataSettings, ModelSettings
from tests.support import button, canvases, open_app, run, send, traces, upload_all, words


def wrong(actual, predicted):
    return np.mean(actual != predicted)


def unbalanced(actual, predicted):
    return 1 - balanced_accuracy_score(actual, predicted)


@pytest.mark.parametrize("axis", [Axis("C", (0.01, 1, 30)), Axis("gamma", (0.1, 10))])
@pytest.mark.parametrize(
    ("toy", "model", "rival", "error"),
    [
        ("moons", ModelSettings(), svm.SVC(), wrong),
        ("imbalanced", ModelSettings(balanced=True), svm.SVC(class_weight="balanced"), unbalanced),
        ("hills", ModelSettings(), svm.SVR(epsilon=0.2), mean_absolute_error),
    ],
)
def test_the_three_errors_are_scikit_learns(axis, toy, model, rival, error):
    whole = split(make_toy(toy, 200, 0.2, 42), DataSettings(standardise=False))
    folds, X, y, is_test = deal(whole, 0), whole.data.X, whole.data.actual, whole.is_test
    curve = error_curve(whole, folds, model, axis)
    for k, value in enumerate(axis.values):
        rival.set_params(**{"C": 1, "gamma": 1, "tol": 1e-6, axis.name: value})
        held_out = cross_val_score(
            rival,
            X[~is_test],
            y[~is_test],
            cv=PredefinedSplit(folds.fold),
            scoring=lambda fitted, X, y: error(y, fitted.predict(X)),
        )
        rival.fit(X[~is_test], y[~is_test])
        theirs = [error(y[rows], rival.predict(X[rows])) for rows in (~is_test, is_test)]
        ours = curve.training[k], curve.test[k], curve.held_out[k]
        assert ours == pytest.approx([*theirs, held_out.mean()], abs=2e-3)


def test_the_test_error_is_sent_only_once_revealed_and_only_for_those_rows():
    app = open_app("tune", tab="errors", points=80)
    assert "Test rows" not in traces(app) and "This has a cost" in words(app)
    run(app.widget("revealed_test_rows").set_value(True))
    assert "Test rows" in traces(app) and "your test score will flatter" in words(app)
    assert "Test rows" in traces(run(app.widget("C").set_value(10.0)))
    assert "Test rows" not in traces(run(app.widget("seed").set_value(1)))
    assert "Reveal" not in str(open_app("tune", tab="errors", points=80, test_share=0).toggle)


def noise(seed, rows=120):
    rng = np.random.default_rng(seed)
    return plain_points(rng.normal(size=(rows, 2)), rng.random(rows) < 0.5)


def verdict_on(data, **model):
    curve = learning_curve(dealings(split(data, DataSettings()), 0)[:2], ModelSettings(**model))
    return curve.verdict(Score("Error"), "held-out")


def test_the_learning_curve_tells_a_hungry_model_from_a_full_one():
    assert "would probably help" in verdict_on(make_toy("checkerboard", 300, 0, 0), gamma=5, C=10)
    assert "would hardly help" in verdict_on(make_toy("moons", 800, 0.3, 0), kernel="linear")


def test_neither_curve_finds_anything_in_noise():
    for seed in range(5):
        assert "does not clearly beat guessing" in verdict_on(noise(seed), gamma=10, C=100)
        whole = split(noise(seed), DataSettings())
        assert not error_curve(whole, deal(whole, 0), ModelSettings(), grid.C).beats_guessing


def test_the_learning_curve_ends_at_the_cross_validated_error():
    whole = split(make_toy("moons", 200, 0.3, 0), DataSettings())
    folds, rows = deal(whole, 0), whole.train
    curve, rival = learning_curve([folds], ModelSettings()), svm.SVC(gamma=1, tol=1e-6)
    X, y, cv = whole.data.X[rows], whole.data.y[rows], PredefinedSplit(folds.fold)
    theirs = cross_val_score(make_pipeline(StandardScaler(), rival), X, y, cv=cv)
    assert curve.held_out[-1] == pytest.approx(1 - theirs.mean())
    assert curve.rows.tolist() == [8, 15, 30, 60, 90, 120]


def test_pinned_models_overlay_their_curves():
    app = send(open_app(gamma=2, noise=0.4), {"op": "pin"}).go("tune")
    app.session_state[app.key_of("tune_tab")] = "ROC curves"
    run(run(app).widget("gamma").set_value(50.0))
    whole = app.workspace.prepared.split
    for name, rows in (("training", ~whole.is_test), ("test", whole.is_test)):
        run(app.widget("roc_rows").set_value(name))
        curves = app.workspace.cache.latest(CURVES, name)
        assert [model.gamma for model in curves] == [2, 50] and len(traces(app)) == 3
        for model, roc in curves.items():
            rival = svm.SVC(gamma=model.gamma, tol=1e-6)
            f = rival.fit(whole.Z[whole.train], whole.data.y[whole.train]).decision_function(
                whole.Z
            )
            theirs = roc_auc_score(whole.data.y[rows], f[rows])
            assert roc.area.value == pytest.approx(theirs, abs=0.005)
    assert len(traces(run(button(app, "Unpin").click()))) == 2
    run(button(app, "Pin it").click())
    assert "Unpin" not in str(run(app.widget("dataset").set_value("circles")).button)


@pytest.mark.parametrize(
    ("query", "absent"),
    [({"dataset": "iris"}, 1), ({"dataset": "wave"}, 1), ({"dataset": "ring"}, 3), ({}, 0)],
)
def test_a_tab_is_offered_only_where_it_works(query, absent):
    for tab in ("errors", "rows", "roc"):
        app = open_app("tune", tab=tab, points=40, **query)
        assert len(app.tabs) == 5 - absent and canvases(app)


def test_the_validation_set_is_scored_without_the_test_rows_or_any_that_trained():
    def table(rows):
        return (
            "a,kind,class\n" + "".join(f"{k}.5,{'pq'[k % 2]},{k % 5 > 1}\n" for k in rows)
        ).encode()

    files = {"train.csv": table(range(40)), "val.csv": table([*range(40), *range(100, 110)])}
    app = upload_all(open_app("your_data", dataset="upload", test_on="random"), files).go("tune")
    whole = app.workspace.prepared.split
    (folds,) = held_rows.dealings(app.workspace, whole)
    fold, trained = folds.split(0), whole.data.X[whole.train, 0]
    assert fold.data.X[fold.train, 0].tolist() == trained.tolist()
    assert sorted(fold.data.X[fold.is_test, 0]) == [k + 0.5 for k in range(100, 110)]


@pytest.mark.parametrize("seed", [1, 2])
def test_repeated_validation_rows_do_not_make_noise_look_learnt(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(100, 4)).round(3), columns=[*"abcd"])
    table["class"] = rng.choice(["p", "q"], 100)
    parts = {"train.csv": table[:70], "val.csv": pd.concat([table[70:]] * 5)}
    files = {name: part.to_csv(index=False).encode() for name, part in parts.items()}
    app = upload_all(open_app("your_data", dataset="upload", kernel="rbf", view="pca"), files)
    app.go("tune").session_state[app.key_of("tune_tab")] = "Error curve"
    assert "No value of C clearly beats guessing" in words(run(app))
    assert "is scored on 150 rows" in words(app)
