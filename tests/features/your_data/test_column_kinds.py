"""Each kind of column, from the file to the page, the saved model and the script."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse

from svm_core.points import dense
from svm_playground.api import load_model
from svm_playground.data.reading.column import Role
from svm_playground.data.upload import open_upload
from svm_playground.model import model_file
from svm_playground.model.calibration import Calibration
from svm_playground.model.saved_model import SavedModel
from svm_playground.workspace import actions as do
from svm_playground.workspace.first_model import opened
from svm_playground.workspace.lead_score import lead
from tests.support import button, canvases, metrics, open_app, run, tab, traces, upload, words
from tests.tables import csv, run_script


@pytest.mark.parametrize(
    ("name", "label", "least"),
    [
        ("missing_code", "class", 0.88),
        ("label_code", "rainfall", 0.88),
        ("telling_blank", "churn", 0.92),
        ("detection_limit", "class", 0.96),
        ("coded_column", "purchased", 0.88),
        ("long_tail", "class", 0.93),
        ("whole_number_label", "final_score", 0.85),
        ("label_inside", "median_flat_value", 0.85),
        ("short_spelling", "approved", 0.97),
    ],
)
def test_a_case_opens_well_with_no_click(name, label, least, cases):
    fit, score = lead(opened(open_upload(name, (cases / f"columns/{name}.csv").read_bytes())))
    assert fit.split.data.label == label and score.value > least


def every_kind(rows=240, seed=0):
    rng = np.random.default_rng(seed)
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, rows), "D")
    size, age = rng.lognormal(3, 1.5, rows), rng.normal(40, 9, rows)
    kind, is_unknown = rng.choice(["a", "b", ""], rows), rng.random(rows) < 0.2
    price = size * np.exp(
        is_unknown + (kind == "") + (days.day_of_week > 4) + rng.normal(0, 0.2, rows)
    )
    columns = {"age": np.where(is_unknown, -999, age.round()), "sold": days.strftime("%d/%m/%Y")}
    return pd.DataFrame(columns | {"kind": kind, "size": size.round(3), "price": price.round(3)})


def many_categories(rows=300):
    cells = np.random.default_rng(0).integers(0, 40, (rows, 16))
    table = pd.DataFrame(np.char.add("v", cells.astype(str))).add_prefix("c")
    x = np.random.default_rng(1).normal(size=(2, rows)).round(2)
    return table.assign(x=x[0], z=x[1], label=np.where(x[0] + (cells[:, 0] < 20) > 0.5, "p", "q"))


def content(table):
    return table.to_csv(index=False).encode()


def reloaded(fit, folder, calibration=None):
    (path := folder / "model.json").write_text(
        model_file.save(SavedModel.of(fit, calibration=calibration))
    )
    assert model_file.save(model_file.load(path.read_bytes())) == path.read_text()
    return load_model(path)


@pytest.mark.filterwarnings("ignore:.*(missing cells|has not seen)")
@pytest.mark.parametrize("make", [every_kind, many_categories])
def test_the_saved_model_and_the_script_carry_every_kind(make, tmp_path):
    fit = lead(opened(open_upload("t.csv", content(table := make())))).fit
    split, model = fit.split, reloaded(fit, tmp_path)
    if make is every_kind:
        names = split.preparation.names(split.data.features)
        assert {"age is missing", "log₁₀ size", "kind = (blank)", "sold: weekday = Sun"} <= {*names}
        assert split.level.log_floor and fit.r2(split.is_test) > 0.8
        assert model.columns == ["age", "kind", "size", "sold"]
        np.testing.assert_allclose(model.predict(table), fit.predicted)
    else:
        assert issparse(split.Z) and split.Z.nnz <= split.data.X.size
        np.testing.assert_allclose(model.decision_function(table), fit.f, atol=1e-9)
    script = run_script(fit, tmp_path)
    theirs = dense(script["model"][0].transform(script["X"]))
    np.testing.assert_allclose(np.sort(theirs), np.sort(dense(split.Z)), atol=1e-9)
    np.testing.assert_allclose(script["predicted"].mean(), fit.predicted.mean(), rtol=0.02)


@pytest.mark.parametrize("make", [every_kind, many_categories])
def test_every_tab_takes_every_kind(make):
    app = upload(open_app("your_data"), content(make()))
    for name in ("Columns", "Scores", "What matters", "Rows", "Predict", "Download"):
        assert not tab(app, name).error
    assert canvases(app.go("playground"))


@pytest.mark.slow
@pytest.mark.parametrize("task", ["classify", "regress", "outliers"])
def test_every_page_takes_a_sparse_table(task):
    table = many_categories(200)
    table["label"] = table["label"] if task != "regress" else table.pop("z") + table["x"]
    app = upload(open_app("your_data", task=task, view="pca"), content(table))
    assert issparse(app.fit.split.Z) and app.fit.split.data.task == task
    for kernel in ("linear", "poly", "rbf"):
        for view in ("slice", "pca", "unfolded"):
            assert canvases(
                run(run(app.widget("kernel").set_value(kernel)).widget("view").set_value(view))
            )
    for name in ("What matters", "Rows", "Predict"):
        assert not tab(app, name).error
    assert not app.go("tune").error
    for name in ("check", "models"):
        app.workspace.apply(do.SetPageQuery("compare", {"tab": name}))
        assert not app.go("compare").error


def test_a_picture_of_logarithms_is_the_models_own(cases):
    app = upload(open_app("your_data", view="pair"), (cases / "columns/long_tail.csv").read_bytes())
    assert canvases(app)[0]["figure"]["layout"]["xaxis"]["title"]["text"].startswith("log₁₀ ")
    line, split = traces(app)["Boundary"], app.fit.split
    on_line = 10 ** np.c_[line["x"], line["y"]][~np.isnan(line["x"])].astype(float)
    on_line = on_line[(on_line > split.preparation.numbers.log_floor).all(axis=1)]
    f = app.fit.machines[0].decision(split.preparation.apply(on_line))
    assert len(f) and np.abs(f).max() < 0.02


def test_each_decision_has_its_way_back(cases):
    app = upload(
        open_app("your_data", view="pca"), (cases / "columns/missing_code.csv").read_bytes()
    )
    assert "Read “-999” as a gap in “ph” and “temperature”." in words(app)
    run(next(each for each in app.button if (each.key or "").startswith("step_")).click())
    assert app.workspace.prepared.whole.data.X.min() == -999 and "as a gap" not in words(app)


def test_columns_shows_each_ones_spread_and_what_was_done():
    table = every_kind()
    app = tab(upload(open_app("your_data"), content(table)), "Columns")
    age = app.dataframe[0].value.set_index("Column").loc["age"]
    known = table["age"][table["age"] > 0]
    assert (age["Least"], age["Greatest"]) == (f"{known.min():g}", f"{known.max():g}")
    assert (sum(age["Histogram"]), age["Gaps"]) == (len(known), len(table) - len(known))
    assert age["Also a gap"] == "-999" and "and marked" in age["What was done"]


def test_a_corrected_column_stays_in_the_model():
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 9, (2, 200))
    workspace = opened(open_upload("t.csv", csv(a=a, b=b, c=rng.random(200), label=a + b > 8)))
    assert workspace.prepared.split.data.columns == ["a", "b"]
    workspace.apply(do.SetRoles({"b": Role.CATEGORY}))
    assert "b" in workspace.prepared.split.data.columns


def test_a_click_on_a_label_of_zeros_and_ones_is_classification():
    x = np.random.default_rng(0).normal(size=60).round(2)
    workspace = opened(open_upload("t.csv", csv(x=x, sick=1 * (x > 0), quality=x.round())))
    workspace.apply(do.Change({"task": "regress"}), do.SetRoles({"sick": Role.LABEL}))
    assert workspace.settings.data.task == "classify"


def glucose():
    rng = np.random.default_rng(0)
    sugar = rng.uniform(60, 110, 200).round()
    risk = np.where(sugar + rng.normal(0, 5, 200) > 95, "high", "low")
    return csv(glucose=sugar, age=rng.integers(20, 70, 200), label=risk)


def test_the_form_follows_its_values_and_gives_no_probability_far_out():
    app = tab(upload(open_app("your_data"), glucose()), "Predict")
    assert metrics(app) == {"Predicted label": "low"} and "of such cases" in words(app)
    assert app.widget("case_0").step == 1
    assert metrics(run(app.widget("case_0").set_value(108.0))) == {"Predicted label": "high"}
    run(app.widget("case_0").set_value(150.0))
    assert "“glucose” ran only from 60 to 110" in words(app) and "such cases" not in words(app)
    assert metrics(run(button(app, "Back to typical values").click()))["Predicted label"] == "low"


def test_the_form_reads_a_date_or_says_that_it_is_none():
    app = tab(upload(open_app("your_data"), content(every_kind())), "Predict")
    days = ("2021-06-04", "05/06/2021")  # a Friday, and a Saturday with its day first
    friday, saturday = (metrics(run(app.widget("case_3").set_value(day))) for day in days)
    prices = [float(each["Predicted price"].replace("\u2060\\", "")) for each in (friday, saturday)]
    assert prices[1] > 1.3 * prices[0]
    assert "“soon” is no date" in words(run(app.widget("case_3").set_value("soon")))


def test_a_row_far_out_is_marked_in_a_file_and_by_load_model(tmp_path):
    app = tab(upload(open_app("your_data"), glucose()), "Predict")
    new = pd.DataFrame({"glucose": [100, 150, 112], "age": [30, 30, 30]})
    shown = upload(app, content(new), key="second_file").dataframe[0].value
    assert shown["beyond training in"].tolist() == ["", "glucose", ""]
    assert shown["probability of low"].isna().tolist() == [False, True, False]
    model = reloaded(app.fit, tmp_path, Calibration(1.0, 0.0))
    assert model.is_beyond(new).tolist() == [False, True, False]
    with pytest.warns(UserWarning, match="Far outside the training rows.*row 2"):
        assert np.isnan(model.predict_proba(new)[:, 0]).tolist() == [False, True, False]


def test_later_years_lie_beyond_the_training_rows(cases, tmp_path):
    table = open_upload("t.csv", (cases / "columns/outside_range.csv").read_bytes())
    model = reloaded(lead(opened(table)).fit, tmp_path)
    assert model.is_beyond(cases / "columns/outside_range_new.csv").tolist() == [
        False,
        True,
        True,
        True,
    ]


@pytest.mark.parametrize(
    "change",
    [{"log_floor": -1}, {"fill": None}, {"date": ["sold", "century", False]}, {"indicator": False}],
)
def test_a_damaged_column_is_refused(change):
    fit = lead(opened(open_upload("t.csv", content(every_kind(100))), query={"view": "pca"})).fit
    stored = json.loads(model_file.save(SavedModel.of(fit)))
    stored["columns"][0] |= change
    with pytest.raises(ValueError, match="damaged"):
        model_file.load(json.dumps(stored).encode())
