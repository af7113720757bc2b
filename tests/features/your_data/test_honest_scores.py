"""What the page and the command say of tables that would fool a random split."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from svm_playground import cli
from tests.support import button, metrics, open_app, run, tab, upload, words
from tests.tables import csv, run_script

GUESSING = "It does not clearly beat guessing"


@pytest.fixture
def page(cases):
    return lambda name: upload(open_app("your_data"), (cases / "tables" / name).read_bytes())


@pytest.fixture
def inspected(capsys):
    def model(path, *arguments):
        cli.main(["inspect", str(path), "--model", *arguments])
        return json.loads(capsys.readouterr().out)["model"]

    return model


@pytest.mark.parametrize(
    ("name", "kind", "chance"),
    [
        ("repeated_rows.csv", "copies", 0.5),
        ("same_subject.csv", "groups", 0.5),
        ("same_subject_no_id.csv", "runs", 0.5),
        ("time_order.csv", "time", 0),
        ("running_number.csv", "random", 1 / 3),
        ("noise_14_columns.csv", "random", 0.5),
    ],
)
def test_nothing_to_learn_gives_no_score_above_chance(name, kind, chance, cases, page, inspected):
    model, app = inspected(cases / "tables" / name), page(name)
    assert model["split"] == kind and model["range"][0] < chance
    assert GUESSING in words(app) and "good fit" not in words(app)
    lead = next(iter(metrics(app).values())).replace("−", "-")
    shown = float(lead[:-1]) / 100 if lead.endswith("%") else float(lead)
    assert shown == pytest.approx(model["score"], abs=0.001)
    assert ("A random split would say" in words(app)) == (kind != "random")
    tab(app, "What matters")
    if app.fit.settings.kernel == "linear":
        assert "So the weights may be chance" in words(app)
        run(app.widget("bar_kind").set_value("Importance"))
    assert "No column clearly matters" in words(app)


def test_the_commands_rows_and_answers_give_its_score(cases, inspected):
    model = inspected(path := cases / "tables/same_subject.csv")
    table = pd.read_csv(path)
    tested = table.iloc[np.array(model["test_rows"]) - 2]
    assert (tested[model["label"]] == model["predicted"]).mean() == pytest.approx(model["score"])
    assert table["patient_id"].isin(tested["patient_id"]).sum() == len(tested)


def test_another_label_brings_its_own_task(tmp_path, inspected):
    x = np.random.default_rng(0).normal(size=(2, 80)).round(3)
    (path := tmp_path / "t.csv").write_bytes(csv(ill=1 * (x[0] > 0), a=x[0], price=x[1]))
    assert inspected(path)["task"] == "regress"
    assert inspected(path, "--label", "ill")["task"] == "classify"


def test_test_on_overrules_the_choice_and_undo_takes_it_back(page):
    app = page("same_subject.csv")
    assert "on 10 patients that it has not seen" in words(app) and not app.warning
    assert "patient_id" not in [feature.name for feature in app.fit.split.data.features]
    offered = app.widget("test_on").options
    run(app.widget("test_on").set_value("random"))
    assert app.widget("test_on").options == offered
    assert app.address["test_on"] == "random" and app.fit.split.data.split_kind == "random"
    assert "This score may flatter" in words(app)
    run(app.widget("test_on").set_value("time-1"))
    column = pd.Series(app.fit.split.data.units)
    assert column[app.fit.split.train].max() < column[app.fit.split.is_test].min()
    run(button(run(button(app, "Undo").click()), "Undo").click())
    assert app.fit.split.data.split_kind == "groups"


def test_the_script_keeps_the_subjects_apart(page, tmp_path):
    run_script(page("same_subject.csv").fit, tmp_path)
    assert pd.read_csv(tmp_path / "table.csv").groupby("unit")["set"].nunique().max() == 1


def test_a_column_that_gives_the_label_away_is_named_and_one_click_leaves_it_out(page):
    app = page("amount_leak.csv")
    assert "The answer is among the features" in words(app)
    promised = words(app).split("Without “tax”, the R² is ")[1].split()[0]
    run(button(app, "Leave it out").click())
    assert next(iter(metrics(app).values())).rstrip("0") == promised.rstrip("0")
    assert "among the features" not in words(app) and float(promised.replace("−", "-")) < 0.3


@pytest.mark.parametrize("combine", [np.add, np.subtract, np.multiply])
def test_parts_that_make_up_the_label_are_named(combine):
    a, b, c = np.random.default_rng(0).uniform(10, 99, (3, 200)).round(1)
    app = upload(open_app("your_data"), csv(a=a, b=b, c=c, price=combine(a, c).round(1)))
    assert "Without “a” and “c”, the R² is" in words(app)


def test_predict_scores_only_the_rows_that_did_not_train():
    rng = np.random.default_rng(0)
    content = csv(**dict(zip("abcd", rng.normal(size=(4, 400)).round(2), strict=True)),
                  label=rng.choice(["no", "yes"], 400))  # fmt: skip
    app = tab(upload(open_app("your_data", gamma=50), content), "Predict")
    upload(app, content, "again.csv", "second_file")
    fit = app.fit
    hits = (~fit.wrong[fit.split.is_test]).sum()
    assert f"{hits} of {fit.split.is_test.sum()}, plausibly" in words(app)
    assert f"Not scored: {len(fit.split.train)} rows that trained the model" in words(app)


def test_the_earlier_table_comes_back_with_its_file_to_predict(page, cases):
    app = tab(page("amount_leak.csv"), "Predict")
    upload(app, (cases / "tables/amount_leak.csv").read_bytes(), "new.csv", "second_file")
    upload(app, (cases / "tables/time_order.csv").read_bytes(), "other.csv")
    assert "new.csv" not in words(tab(app, "Predict"))
    assert "was not opened" in words(upload(app, b"", "empty.csv"))
    run(button(app, "Undo").click())
    assert "new.csv" in words(tab(app, "Predict")) and "was not opened" not in words(app)


def test_tune_chooses_the_two_columns_inside_its_folds():
    rng = np.random.default_rng(1)
    columns = {f"x{k}": rng.normal(size=60).round(3) for k in range(14)}
    app = upload(open_app("your_data", view="pair"), csv(**columns, label=["a", "b"] * 30))
    assert "Each fold chooses its own two columns" in words(app.go("tune"))


@pytest.mark.parametrize("seed", range(4))
def test_a_label_with_a_long_tail_can_beat_guessing(seed):
    rng = np.random.default_rng(seed)
    income, luck = rng.lognormal(10, 1, 400), rng.lognormal(0, 0.25, 400)
    content = csv(income=income.round(), age=rng.normal(size=400), spend=(income * luck / 10))
    assert GUESSING not in words(upload(open_app("your_data"), content))


def test_predicts_range_counts_subjects_as_the_test_does(page, cases):
    app = page("same_subject.csv")
    counted = re.search(r"\d+ of 100, plausibly \d+ to \d+%", words(tab(app, "Scores")))[0]
    content = (cases / "tables/same_subject.csv").read_bytes()
    assert counted in words(upload(tab(app, "Predict"), content, "again.csv", "second_file"))
