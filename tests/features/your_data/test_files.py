"""What the page does with tables that have no plain label, lose rows, or come in pairs."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from svm_playground import load_model, read_table
from svm_playground.data.upload import open_upload
from svm_playground.features.your_data.file_prediction import predict
from svm_playground.model import model_file
from svm_playground.model.saved_model import SavedModel
from tests.data.support import HEADER, ROWS, written
from tests.support import button, metrics, open_app, run, tab, upload, words
from tests.tables import listing


@pytest.fixture
def table(cases):
    return lambda name: (cases / "tables" / name).read_bytes()


def opened(content, name="table.csv"):
    return upload(open_app("your_data"), content, name)


def click(app, label):
    return run(button(app, label).click())


def predicted(app, content):
    upload(tab(app, "Predict"), content, "new.csv", key="second_file")
    return predict(SavedModel.of(app.fit), app.workspace.predict.table).listing


def test_a_runner_up_becomes_the_label_in_one_click_and_back(table):
    app = click(opened(table("label_first.csv")), "habitat")
    assert app.fit.split.data.label == "habitat"
    assert click(app, "edibility").fit.split.data.label == "edibility"


def test_a_label_of_one_class_is_named_and_the_earlier_table_is_one_click_away(table):
    app = upload(opened(table("stop_train.csv"), "first"), table("one_outcome.csv"))
    assert "“outcome” has only one class" in words(app) and not metrics(app)
    assert click(app, "Back to first").fit.split.data.label == "class"


def test_outliers_are_sought_in_every_column_of_a_table_with_no_label(table):
    app = opened(table("no_label.csv"))
    assert "Which column do you want to predict?" in words(app) and not metrics(app)
    run(app.widget("task").set_value("outliers"))
    data = app.fit.split.data
    assert len(data.features) == 4 and app.fit.answers[data.rows == 52].all()
    assert app.widget("label").value == "" and "label" not in words(app)
    run(app.widget("label").set_value("errors"))
    assert len(app.fit.split.data.features) == 3


def test_choosing_no_label_finds_outliers(table):
    app = run(opened(table("class_named_average.csv")).widget("label").set_value(""))
    assert (app.fit.split.data.task, len(app.fit.split.data.features)) == ("outliers", 3)


def test_lost_rows_are_put_back_and_the_first_row_is_set():
    app = opened(written([HEADER, *ROWS * 3, *[["% fat", 2.5, "cat"]] * 6]).encode())
    assert len(click(app, "Put them back").workspace.upload) == 24
    run(tab(app, "Columns").widget("reading_first_row").set_value(5))
    assert app.workspace.upload.rows[0] == 5 and app.workspace.upload.column_names == HEADER


def test_a_second_file_is_read_like_the_first_and_has_the_same_overrides(table):
    app = opened(table("thousands_train.csv"))
    listing = predicted(app, table("thousands_new.csv"))
    assert listing.findings["predicted"].tolist() == ["ja", "ja", "nein"]
    assert listing.source.numbers(0)[0] == 80_000
    run(app.widget("second_decimal").set_value("."))
    assert app.workspace.predict.table.numbers(0)[0] == 80


def test_a_second_file_that_shows_another_convention_keeps_it(table):
    first = open_upload("", table("thousands_train.csv")).reading
    for content, value in (b"a;b\n80.000;2.5\n", 80), (b"a,b\n80.000,2\n", 80):
        assert open_upload("", content, usual=first).numbers(0)[0] == value
    czech = open_upload("", "výška,label\n1,žlutý\n2,červený\n".encode("cp1250")).reading
    assert (
        open_upload("", "x,y\n1,č\n".encode("cp1250"), usual=czech).cells(slice(1))["y"][2] == "č"
    )


def test_a_saved_model_remembers_the_decimal_comma(table, cases, tmp_path):
    fit = opened(table("thousands_train.csv")).fit
    (path := tmp_path / "model.json").write_text(model_file.save(SavedModel.of(fit, ",")))
    answers = load_model(path).predict(cases / "tables/thousands_new.csv")
    assert answers.tolist() == ["ja", "ja", "nein"]


def test_a_final_full_stop_in_a_second_files_labels_is_overlooked(table):
    app = opened(table("stop_train.csv"))
    predicted(app, table("stop_test.csv"))
    assert "Accuracy 100.0%" in words(app) and "“low.” as “low”" in words(app)


def test_a_written_file_has_one_convention():
    rows = [[f"-{k},5", f"{k % 5}.25", ["0,25", "0,75"][k > 9]] for k in range(20)]
    app = opened(written([["a", "b", "label"], *rows], ";").encode())
    text = listing(app.fit, app.workspace.upload).csv().decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(text), delimiter=";"))
    assert [first[name] for name in ("a", "b", "predicted")] == ["-0,5", "0,25", "0,25"]
    assert "." not in text and float(first["f"].replace(",", ".")) < 0


def test_a_guessed_number_to_predict_comes_as_numbers(cases):
    assert read_table(cases / "tables/label_regression.csv")["charges"].dtype == float


def test_too_many_categories_are_refused_with_a_way_on(monkeypatch):
    monkeypatch.setattr("svm_playground.model.model_width.MOST_ENCODED", 25_000)
    cells = np.random.default_rng(0).choice(list("abcde"), (3000, 3))
    app = opened(pd.DataFrame(cells, columns=["p", "q", "label"]).to_csv(index=False).encode())
    assert "room for 2,500 rows, and here are 3,000" in words(app)
    assert len(click(app, "Train on a sample of 1,000 rows").fit.split.train) == 1000


def test_a_table_of_thousands_of_columns_gets_a_gamma_that_suits():
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    genes = pd.DataFrame((rng.normal(size=(40, 2500)) + 0.4 * y[:, None]).round(2)).add_prefix("g")
    app = opened(genes.assign(label=y).to_csv(index=False).encode())
    run(app.widget("view").set_value("pca"))
    assert (app.fit.settings.gamma, app.fit.test_accuracy) == (0.0004, 1)
