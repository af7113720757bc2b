"""What matters, probabilities and the threshold, and the report."""

import html
import json
import re

import numpy as np
import pytest
from scipy.special import expit

from svm_playground import load_model
from svm_playground.data.dataset import DataError
from svm_playground.data.upload import open_upload
from svm_playground.data.wording import level
from svm_playground.features.your_data.handover import tab as handover
from svm_playground.features.your_data.matters import effects
from svm_playground.features.your_data.matters.importance import SHORTLIST, importance
from svm_playground.model.calibration import Calibration
from svm_playground.model.ranges import Draws
from svm_playground.model.scores import Roc
from svm_playground.model.tasks import TASKS
from svm_playground.model.validation.folds import deal
from tests.support import (
    button,
    frame,
    mail,
    metrics,
    open_app,
    run,
    send,
    tab,
    traces,
    upload,
    words,
)
from tests.tables import CLASSES, HOSTILE, awkward, csv, trained

CURVE = "threshold_curve"


def known(rows=300, noise=3):
    """The label follows 2 a - b, and more so for one kind."""
    rng = np.random.default_rng(0)
    X, kind = rng.normal(size=(rows, 2 + noise)).round(3), rng.choice(["u", "v", "w"], rows)
    score = 2 * X[:, 0] - X[:, 1] + 2 * (kind == "v") - 1.5 + rng.logistic(scale=0.5, size=rows)
    others = {f"n{k}": X[:, 2 + k] for k in range(noise)}
    return csv(a=X[:, 0], b=X[:, 1], kind=kind, **others, label=np.where(score > 0, "yes", "no"))


def measured(fit):
    split = fit.split
    return importance(deal(split, 0), split, fit.settings, len(split.data.features))


@pytest.fixture
def downloads(monkeypatch):
    """What each button of the tab Download would build, by its file's name."""
    offered = {}
    monkeypatch.setattr(handover, "_button", lambda _, build, name: offered.update({name: build}))
    return offered


@pytest.mark.parametrize("kernel", ["linear", "rbf", "laplacian"])
def test_importance_has_one_bar_for_each_column_and_tells_signal_from_noise(kernel):
    fit = trained(open_upload("t.csv", known()), kernel=kernel, gamma=0.1)
    found = measured(fit)
    assert found.columns[0] == 0 and set(found.columns[:3]) == {0, 1, 2} and len(found.mean) == 6
    assert found.mean[0] > found.error[0] > 0 and np.abs(found.mean[3:]).max() < found.mean[0] / 8


def test_among_thousands_of_columns_only_a_shortlist_is_shuffled_and_luck_does_not_count():
    fit = trained(open_upload("t.csv", known(200, 2000)), kernel="linear")
    found = measured(fit)
    assert found.columns[0] == 0 and SHORTLIST <= len(found.columns) <= 5 * SHORTLIST
    is_noise = found.columns > 2
    assert (found.mean > found.error)[is_noise].sum() == 0


def test_a_linear_models_effect_is_its_weight():
    fit = trained(open_upload("t.csv", known()), kernel="linear")
    weights = effects.weights(fit, 0)
    w = dict(zip(weights.names, weights.w, strict=True))
    assert w["a"] > 0 > w["b"] and w["kind = v"] > max(w["kind = u"], w["kind = w"])
    values, curves = effects.effect(fit, 1)
    slopes = np.diff(curves["f"].mean(axis=1)) / np.diff(values)
    assert slopes == pytest.approx(w["b"] / fit.split.preparation.numbers.scale[1])
    assert np.diff(effects.effect(fit, 2).curves["f"].mean(axis=1))[0] == pytest.approx(
        w["kind = v"] - w["kind = u"]
    )


def test_a_click_shows_an_effect_and_the_best_are_kept():
    app = tab(upload(open_app("your_data", view="pca"), known(600)), "What matters")
    run(app.widget("bar_kind").set_value("Importance"))
    assert "depends most on “a”" in words(app) and app.widget("effect_column").value == "a"
    assert (
        send(app, {"op": "cell", "at": [0, 5.2]}, key="column_bars")
        .widget("effect_column")
        .value[0]
        == "n"
    )
    run(button(app, "Keep the best").click())
    assert [feature.name for feature in app.fit.split.data.features] == ["a", "b", "kind"]
    assert "Cross-validated accuracy" not in metrics(tab(app, "Scores"))  # It would flatter.
    assert len(run(button(app, "Undo").click()).fit.split.data.features) == 6


@pytest.mark.parametrize("task", TASKS)
def test_every_task_has_every_tab(task, downloads):
    app = open_app("your_data", task=task, view="unfolded", kernel="rbf")
    for title in ("Scores", "What matters", "Rows", "Predict", "Download"):
        assert not tab(app, title).error and not app.warning
    assert b"The model depends most on" in downloads["svm_report.html"]()
    run(tab(app, "Rows").widget("listed_rows").set_value("Support vectors"))
    assert len(app.dataframe[0].value) == len(app.fit.support)


def test_on_titanic_sex_comes_first(real_data):
    app = upload(open_app("your_data"), (real_data / "course/titanic_train.csv").read_bytes())
    assert "depends most on “Sex”" in words(tab(app, "What matters"))


def test_calibration_finds_the_true_probabilities():
    rng = np.random.default_rng(0)
    f = rng.normal(40, 20, 20_000)
    found = Calibration.learn(f, (rng.random(len(f)) < expit(0.1 * f - 5)).astype(int))
    assert found == pytest.approx((0.1, -5), rel=0.05)


@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("share", [0.01, 0.8, 1])
def test_catching_a_share_costs_the_least_that_it_can(label, share):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=200)
    f = (y + rng.normal(size=200)).round(1)  # with ties

    def recalls(threshold):
        return [((f > threshold) == k)[y == k].mean() for k in (label, 1 - label)]

    own, other = recalls(Roc.of(y == 1, f, Draws.independent(200)).catching(label, share))
    possible = [recalls(t) for t in np.arange(-5.05, 5, 0.1)]
    assert own >= share and other == max(b for a, b in possible if a >= share)


def test_everything_follows_the_threshold(downloads, tmp_path):
    app = tab(
        upload(
            open_app("your_data", dataset="upload", view="pair", kernel="rbf", C=1, gamma=1),
            known(600),
        ),
        "Scores",
    )
    run(app.widget("catch_share").set_value(97))
    run(button(app, "Set it").click())
    threshold, split = float(app.address["threshold"]), app.fit.split
    assert threshold < -0.5 and "catches **97%** of “yes”" in words(app)
    expected, y = app.fit.f > threshold, split.data.y
    counts = [[(split.is_test & (y == i) & (expected == j)).sum() for j in (0, 1)] for i in (0, 1)]
    assert np.array(traces(app)["Confusion matrix"]["text"], int).tolist() == counts

    line = traces(tab(app, "Picture"))[f"Threshold {level(threshold)}"]
    on_line = np.c_[line["x"], line["y"]][~np.isnan(line["x"])]
    assert app.fit.machines[0].decision(split.preparation.apply(on_line)) == pytest.approx(
        threshold, abs=0.01
    )

    tab(app, "Download")
    (tmp_path / "m.json").write_text(downloads["model.json"]())
    (tmp_path / "t.csv").write_bytes(known(600))
    model = load_model(tmp_path / "m.json")
    assert json.loads(downloads["model.json"]())["version"] == 4
    assert ((model.predict(tmp_path / "t.csv") == "yes") == expected).all()
    listed = open_upload("p.csv", downloads["predictions.csv"]()).cells(slice(None))
    assert ((listed["predicted"] == "yes") == expected).all()
    chances = model.predict_proba(tmp_path / "t.csv")[:, 1]
    assert listed["probability of yes"].astype(float).to_numpy() == pytest.approx(chances)
    assert chances.mean() == pytest.approx(y.mean(), abs=0.03)
    assert "threshold" not in run(app.widget("C").set_value(10)).address
    assert "threshold is back at 0" in words(app)


def test_a_drag_is_previewed_and_lands_on_the_curve():
    app = tab(upload(open_app("your_data"), known(600)), "Scores")
    drag = {"op": "probe", "at": [0.5, 0.9]}
    previewed = frame(app, CURVE, mail=mail(app, drag, key=CURVE))
    assert "threshold" not in app.address
    send(app, drag, key=CURVE)
    assert previewed["texts"]["score_numbers"][0] == metrics(app)["Test accuracy"]
    assert traces(app, 1)["Training, held out, in use"]["x"] == pytest.approx([0.5], abs=0.03)
    assert "threshold" not in run(button(app, "Undo").click()).address
    assert "threshold" not in send(app, drag | {"subject": "an earlier curve"}, key=CURVE).address


def test_a_model_without_probabilities_says_so(cases):
    with pytest.raises(DataError, match="no probabilities"):
        load_model(cases / "model_v1.json").predict_proba(cases / "labels_text.csv")


def test_a_refit_trains_on_every_row_and_the_report_keeps_the_tested_scores(downloads):
    app = upload(open_app("your_data"), known())
    score = metrics(app)["Test accuracy"]
    tab(app, "Download")
    assert json.loads(downloads["model.json"]())["training_rows"] == 225
    run(app.widget("refit").set_value(True))
    assert json.loads(downloads["model.json"]())["training_rows"] == 300
    assert b",test," not in downloads["predictions.csv"]()
    report = downloads["svm_report.html"]().decode()
    assert f"<b>{score}</b>" in report and "trained again on all the rows" in report
    assert "Trained on 300 rows" in words(upload(tab(app, "Predict"), known(20), key="second_file"))


def test_users_text_stays_text_in_the_report(downloads):
    content = awkward().replace(b"noise", b"</script><img src=x>").replace(b"Zed", b"{{ 7*7 }}")
    app = upload(open_app("your_data", view="slice"), content, "<u>t</u>.csv")
    tab(run(app.widget("label").set_value(HOSTILE)), "Download")
    page = downloads["svm_report.html"]().decode().split("</head>")[-1]
    assert not re.search("<img|<u>|<b>x</b>", page)
    assert page.count("</script>") == page.count("<script")
    read = html.unescape(page)
    assert all(text in read for text in ("<u>t</u>.csv", "</script><img src=x>", HOSTILE, *CLASSES))
    assert "plausibly" in read and "one cut through the model" in read
