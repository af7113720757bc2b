"""The first screen after an upload, and Find good settings."""

import json
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC as Rival

from svm_playground.data.real_tables import load_real_table
from svm_playground.data.upload import open_upload
from svm_playground.features.your_data.good_settings import find
from svm_playground.features.your_data.matters.importance import importance
from svm_playground.model.ranges import Estimate
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.validation.column_choice import (
    ColumnScore,
    does_as_well,
    score_of,
    with_own_pairs,
)
from svm_playground.model.validation.folds import deal, dealings
from svm_playground.model.validation.held_out import by_svm, held_out
from svm_playground.picture import points
from svm_playground.settings import BEST, DataSettings, ModelSettings
from svm_playground.ui import long_work
from svm_playground.workspace.preparer import COLUMN_SCORE
from tests.support import button, canvases, metrics, open_app, run, tab, traces, upload, words
from tests.tables import csv


def table(rows, columns, label):
    X = np.random.default_rng(0).normal(size=(rows, columns)).round(3)
    return csv(**{f"m{k}": X[:, k] for k in range(columns)}, label=np.where(label(X), "p", "q"))


def test_a_category_that_decides_is_used_at_once_and_one_click_switches(cases):
    app = upload(open_app("your_data"), (cases / "tables/category_decides.csv").read_bytes())
    assert [feature.name for feature in app.fit.split.data.features] == ["age", "fare", "sex"]
    assert metrics(app)["Test accuracy"] == "100.0%" and canvases(app)[0]["is_unfolded"]
    assert "**all 3 columns 100.0%**" in words(app) and "age and fare alone" in words(app)
    run(button(app, "Use two columns").click())
    assert "**age and fare alone" in words(app) and not canvases(app)[0]["is_unfolded"]
    assert canvases(run(button(app, "Undo").click()))[0]["is_unfolded"]


def test_two_columns_that_do_as_well_get_the_classic_picture():
    app = upload(open_app("your_data"), table(200, 6, lambda X: X[:, 2] * X[:, 4] > 0))
    assert [feature.name for feature in app.fit.split.data.features] == ["m2", "m4"]
    assert app.address == {"dataset": "upload"}


def test_a_loss_of_under_two_rows_counts_as_chance():
    def pair_wins(rows):
        pair, every = (ColumnScore(Estimate(value, 0, 1), 0, rows) for value in (0.95, 0.96))
        return does_as_well(pair, every)

    assert pair_wins(114) and not pair_wins(1000)


def test_links_keep_their_two_columns_and_other_data_is_not_left_unfolded():
    content = table(200, 6, lambda X: X.sum(axis=1) > 0)
    assert upload(open_app("your_data", dataset="upload"), content).fit.split.Z.shape[1] == 2
    app = upload(open_app("your_data"), content).go("playground")
    assert run(app.widget("dataset").set_value("moons")).address == {}
    assert app.go("your_data").address["unfolded"] == "1"


def test_a_pair_among_many_columns_of_noise_is_not_flattered():
    labels = np.random.default_rng(1).random(60) < 0.5
    parts = split(open_upload("t.csv", table(60, 400, lambda X: labels)).dataset, DataSettings())
    assert score_of(partial(with_own_pairs, parts, 0, (BEST, BEST))).score.low < 0.5


def test_cross_validation_agrees_with_scikit_learn():
    parts = split(load_real_table("wine"), DataSettings())
    dealings = [deal(parts, seed) for seed in range(3)]
    found = held_out(dealings, by_svm(ModelSettings(C=0.2, gamma=0.3))).estimate()
    rival, data = (
        make_pipeline(StandardScaler(), Rival(C=0.2, gamma=0.3)),
        parts.data.take(parts.train),
    )
    hits = [
        cross_val_score(rival, data.X, data.y, cv=PredefinedSplit(folds.fold))
        @ np.bincount(folds.fold)
        for folds in dealings
    ]
    assert found.value == pytest.approx(np.mean(hits) / len(data)) and found.value < 0.95


def test_the_test_rows_take_part_in_no_choice():
    parts, model = (
        split(load_real_table("cancer").select(range(5)), DataSettings()),
        ModelSettings(),
    )
    X, y = parts.data.X.copy(), parts.data.y.copy()
    X[parts.is_test], y[parts.is_test] = -7 * X[parts.is_test], 1 - y[parts.is_test]

    def choices(of):
        held = held_out([deal(of, 0)], by_svm(model))
        return (
            score_of(partial(dealings, of, 0)),
            score_of(partial(with_own_pairs, of, 0, (BEST, BEST))),
            find(of, model, 0),
            importance(deal(of, 0), of, model, 5).mean.tolist(),
            (held.calibration, held.roc.catching(0, 0.8)),
        )

    assert choices(parts) == choices(Split.of(replace(parts.data, X=X, y=y), parts.is_test, True))


def test_only_a_small_table_leads_with_cross_validation():
    app = open_app("your_data", dataset="sample")
    assert (
        next(iter(metrics(app)))
        == next(iter(metrics(tab(app, "Scores"))))
        == "Cross-validated accuracy"
    )
    assert f"alone {metrics(app)['Cross-validated accuracy']}**" in words(tab(app, "Picture"))
    assert "42 of 45, plausibly 82 to 98%" in words(app)
    upload(app, table(600, 3, lambda X: X[:, 0] > 0))
    assert next(iter(metrics(app))) == "Test accuracy"


def test_find_good_settings_helps_and_is_one_step_of_undo():
    app = upload(
        open_app("your_data", gamma=300, C=0.01), table(200, 2, lambda X: (X**2).sum(1) > 1.3)
    )
    before = app.address
    assert app.fit.test_accuracy < 0.7
    run(button(app, "Find good settings").click())
    assert app.fit.test_accuracy > 0.9 and "did best of 47" in words(run(app))
    assert "None of 47 other settings did better" in words(
        run(button(app, "Find good settings").click())
    )
    assert run(button(app, "Undo").click()).address == before


def test_long_work_waits_for_its_button(monkeypatch):
    monkeypatch.setattr(long_work, "UNASKED", 0)
    app = tab(open_app("your_data"), "What matters")
    assert not canvases(app)
    run(button(app, "Measure what matters (about 10 s)").click())
    assert len(canvases(run(app))) == 2


def test_marks_thin_out_in_a_crowd_and_the_rare_class_lies_on_top():
    noise = np.random.default_rng(1).normal(size=1200)
    app = upload(
        open_app("your_data", view="pca"), table(1200, 4, lambda X: X.sum(1) + 2 * noise > 1.5)
    )
    drawn = traces(app)
    assert len(drawn["Support vectors"]["x"]) == points.MOST_RINGS < len(app.fit.support)
    assert len(drawn["Misclassified"]["x"]) == len(drawn["Colour misleads"]["x"]) == 50
    assert list(drawn).index("p") > list(drawn).index("q") and "only some" in words(app)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["titanic_train.csv", "telco.csv", "wine.tab", "OJ.csv"])
def test_public_tables_open_about_as_well_as_scikit_learns_default(name, real_data):
    folder = real_data / "course"
    expected = {each["file"]: each for each in json.loads((folder / "expected.json").read_bytes())}
    app = upload(open_app("your_data"), (folder / name).read_bytes(), name)
    every = app.workspace.cache.latest(COLUMN_SCORE, "all")
    assert app.address["unfolded"] == "1"
    assert every.score.value == pytest.approx(expected[name]["svc_accuracy"], abs=0.015)
