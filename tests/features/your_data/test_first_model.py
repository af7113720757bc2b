"""The first screen after an upload, and the search for its model."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC as Rival

from svm_playground.data.real_tables import load_real_table
from svm_playground.features.your_data.matters.importance import importance
from svm_playground.model.search import first_model
from svm_playground.model.search.first_model import search
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.validation.folds import deal
from svm_playground.model.validation.held_out import by_svm, held_out
from svm_playground.picture import points
from svm_playground.settings import DataSettings, ModelSettings, Settings
from svm_playground.ui import long_work
from svm_playground.workspace import actions as do
from svm_playground.workspace import searching
from svm_playground.workspace.workspace import Workspace
from tests.support import button, canvases, metrics, open_app, run, send, tab, traces, upload, words
from tests.tables import csv, run_script


def table(rows, columns, label):
    X = np.random.default_rng(0).normal(size=(rows, columns)).round(3)
    return csv(**{f"m{k}": X[:, k] for k in range(columns)}, label=np.where(label(X), "p", "q"))


def first_app(content, **query):
    return upload(open_app("your_data", **query), content)


def test_a_category_that_decides_is_used_at_once_and_runs_across(cases):
    app = first_app((cases / "tables/category_decides.csv").read_bytes())
    assert app.fit.split.data.columns == ["age", "fare", "sex"]
    assert metrics(app) == {"Test accuracy": "100.0%"} and "Guessing gets" in words(app)
    layout = canvases(app)[0]["figure"]["layout"]
    assert (layout["xaxis"]["title"]["text"], len(layout["xaxis"]["ticktext"])) == ("sex", 2)
    ends = [note["text"] for note in layout["annotations"]]
    assert ends == [
        f"{arrow} survived: {name}" for arrow, name in zip("↓↑", app.fit.classes, strict=True)
    ]


def test_any_column_can_run_across_and_the_heights_stay_true():
    app = first_app(table(200, 5, lambda X: X @ [1, 1, 3, 1, 1] > 0))
    assert app.widget("across").value == "m2"
    run(app.widget("across").set_value("m4"))
    fit, dots = app.fit, traces(app)["p"]
    at = fit.split.data.rows.searchsorted(dots["customdata"])
    np.testing.assert_allclose(dots["x"], fit.split.data.X[at, 4], atol=1e-5)
    np.testing.assert_allclose(dots["y"], fit.f[at] * fit.machines[0].margin_width / 2, atol=1e-5)


def test_a_click_on_a_row_shows_it_beside_the_rows_that_pull_it_most():
    app = first_app(table(200, 5, lambda X: X.sum(axis=1) > 0))
    send(app, {"op": "pick", "row": 12}, key="table_picture")
    shown, fit = app.dataframe[0].value, app.fit
    machine, point = fit.machines[0], fit.split.data.rows.searchsorted(12)
    strongest = fit.support[np.argsort(-np.abs(machine.terms(fit.split.Z[point])))[:3]]
    assert list(shown) == ["Row 12", *map(str, fit.split.data.rows[strongest])]
    assert float(shown.loc["m3", "Row 12"]) == fit.split.data.X[point, 3] and "Picked" in traces(
        app
    )
    assert not run(button(app, "Close").click()).dataframe


def test_two_columns_open_only_if_they_do_as_well_as_the_tuned_model(cases):
    app = first_app(table(200, 6, lambda X: X[:, 2] * X[:, 4] > 0))
    assert app.fit.split.data.columns == ["m2", "m4"]
    assert len(run(button(app, "Use all 6").click()).fit.split.data.columns) == 6
    upload(app, (cases / "columns/two_column_trap.csv").read_bytes())
    assert len(app.fit.split.data.columns) == 20 and app.fit.test_accuracy > 0.9


def test_a_links_settings_win_and_the_rest_is_chosen():
    content = table(200, 6, lambda X: X.sum(axis=1) > 0)
    fit = first_app(content, dataset="upload", kernel="poly").fit
    assert (fit.settings.kernel, fit.split.Z.shape[1]) == ("poly", 6)
    fit = first_app(content, dataset="upload", gamma=0.7, x=1).fit
    assert (fit.settings.kernel, fit.settings.gamma, fit.split.Z.shape[1]) == ("rbf", 0.7, 2)


def test_a_shared_link_gives_the_same_model_even_with_default_values():
    content = table(200, 6, lambda X: X.sum(axis=1) > 0)
    app = first_app(content, dataset="upload", kernel="rbf", C=1, gamma=1, view="pair")
    assert first_app(content, **app.address).workspace.settings == Settings().but(dataset="upload")


def test_a_link_from_share_is_complete():
    content = table(200, 8, lambda X: X.sum(axis=1) > 0)
    app = first_app(content, v=1, dataset="upload", C=3)
    assert app.workspace.settings == Settings().but(dataset="upload", C=3.0)
    app = first_app(content, v=1, dataset="upload", view="unfolded")
    assert (app.fit.settings, app.fit.split.Z.shape[1]) == (ModelSettings(gamma=0.25), 8)


def test_other_data_takes_over_nothing_that_was_chosen():
    app = first_app(table(200, 6, lambda X: X.sum(axis=1) > 0)).go("playground")
    assert app.fit.settings.kernel == "linear"
    assert run(app.widget("dataset").set_value("moons")).address == {}
    assert app.go("your_data").address["unfolded"] == "1"


def test_the_test_rows_take_part_in_no_choice():
    parts = split(load_real_table("cancer").select(range(12, 17)), DataSettings())
    X, y, model = parts.data.X.copy(), parts.data.y.copy(), ModelSettings()
    X[parts.is_test], y[parts.is_test] = -7 * X[parts.is_test], 1 - y[parts.is_test]

    def choices(of):
        held = held_out([deal(of, 0)], by_svm(model))
        return (
            search(of, Settings(), own=()),
            importance(deal(of, 0), of, model, 5).mean.tolist(),
            (held.calibration, held.roc.catching(0, 0.8)),
        )

    assert choices(parts) == choices(Split.of(replace(parts.data, X=X, y=y), parts.is_test, True))


def test_another_split_is_searched_anew_and_the_visitors_own_setting_stays():
    app = first_app(table(120, 3, lambda X: X.sum(axis=1) > 0))
    before = app.workspace.state.search.subject
    run(app.widget("C").set_value(2.0))
    assert "settings of your own" in words(app) and "the best of" not in words(app)
    run(app.widget("seed").set_value(5))
    assert app.workspace.state.search.subject != before and app.fit.settings.C == 2


def test_find_good_settings_helps_and_is_one_step_of_undo():
    app = first_app(table(200, 4, lambda X: (X**2).sum(1) > 3.3), gamma=300, C=0.01, view="pair")
    before = app.address
    assert app.fit.test_accuracy < 0.7
    run(button(app, "Find good settings").click())
    assert app.fit.test_accuracy > 0.85 and "the best of 12" in words(app)
    assert run(next(b for b in app.button if b.label == "Undo").click()).address == before


def test_a_rare_class_is_found_and_balanced_accuracy_leads(cases, tmp_path):
    app = first_app((cases / "columns/rare_class.csv").read_bytes())
    fit, is_test = app.fit, app.fit.split.is_test
    score = balanced_accuracy_score(fit.split.data.y[is_test], fit.predicted[is_test])
    assert metrics(app) == {"Test balanced accuracy": f"{score:.1%}"} and score > 0.6
    assert "because one is rare" in words(app) and "Guessing gets 50.0%" in words(app)
    assert run_script(fit, tmp_path)["score"] == pytest.approx(score, abs=0.01)
    assert next(iter(metrics(tab(app, "Scores")))) == "Balanced accuracy"


def test_a_weak_signal_is_not_answered_with_one_class():
    noise = np.random.default_rng(1).normal(size=1500)
    fit = first_app(table(1500, 3, lambda X: 0.45 * X[:, 0] + noise > 1)).fit
    assert 0.15 < np.mean(fit.split.data.y == 0) < 0.2 and np.mean(fit.predicted == 0) > 0.1


def test_a_large_table_gets_a_picture_first_and_then_the_better_model(monkeypatch):
    monkeypatch.setattr(first_model, "QUICK_ROWS", 100)
    content = table(200, 6, lambda X: X.sum(axis=1) > 0)
    workspace = Workspace()
    workspace.apply(do.OpenLink("your_data", {}), do.OpenTable("t.csv", content))
    state, acted = workspace.state, workspace.copy()
    assert state.is_search_due and state.settings.model.kernel == "rbf"
    acted.apply(do.Change({"C": 5.0}))
    ending = do.EndSearch(state.search.subject, searching.run(state, workspace.preparer))
    workspace.apply(ending)
    acted.apply(ending)
    assert workspace.state.asked.model.kernel == "linear" and not workspace.can_undo
    assert acted.settings.model == replace(state.settings.model, C=5.0)
    assert first_app(content).fit.settings == workspace.settings.model


def test_with_nothing_to_predict_the_page_asks():
    X = np.random.default_rng(0).normal(size=(3, 150)).round(2)
    app = first_app(csv(a=X[0], b=X[1], c=X[2]))
    assert "Which column do you want to predict?" in words(app) and not canvases(app)
    run(app.widget("asked_label").set_value("c"))
    assert "does not clearly beat guessing" in words(app)
    assert metrics(first_app(csv(a=X[0], b=X[1], c=X[0] + X[2] / 2)))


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


def test_long_work_waits_for_its_button_but_the_weights_do_not(monkeypatch):
    monkeypatch.setattr(long_work, "UNASKED", 0)
    app = tab(open_app("your_data"), "What matters")
    assert sorted(abs(traces(app)["Bars"]["x"]))[-1] == pytest.approx(
        abs(app.fit.machines[app.fit.one_machine(app.workspace.settings.display.pair)].w).max()
    )
    assert not canvases(run(app.widget("bar_kind").set_value("Importance")))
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
