"""Shaping the question, and a second file as the test set."""

import numpy as np
import pytest

from svm_playground.features.your_data.final_model import FINAL
from svm_playground.model import model_file
from tests.support import button, metrics, open_app, run, tab, traces, upload, words
from tests.tables import csv, listing


def classes(app):
    data = app.fit.split.data
    return dict(zip(data.classes, np.bincount(data.y).tolist(), strict=True))


def tick(app, label, value):
    return run(app.checkbox(key=app.key_of(f"class_{label}")).set_value(value))


def saved(app):
    return model_file.save(app.workspace.cache.latest(FINAL).saved).encode()


def cars(rows=80, seed=0, **changes):
    rng = np.random.default_rng(seed)
    weight = rng.uniform(1, 3, rows).round(2)
    price = (10 * weight + rng.normal(size=rows)).round(1)
    return csv(**{"weight": weight, "age": rng.integers(20, size=rows), "price": price} | changes)


def test_classes_are_left_out_merged_and_set_against_the_rest():
    app = tick(open_app(dataset="iris"), 2, False)
    assert classes(app) == {"setosa": 50, "versicolor": 50}
    assert classes(open_app(**app.address)) == classes(app)
    assert app.checkbox(key=app.key_of("class_0")).disabled  # Two classes must stay.
    assert "groups" not in tick(app, 2, True).address
    run(app.button(key="alone_1").click())
    assert classes(app) == {"not versicolor": 100, "versicolor": 50}
    assert len(classes(run(button(app, "Use the label as it stands").click()))) == 3
    run(app.widget("dataset").set_value("wine"))
    run(app.widget("classes_to_merge").set_value(["class_0", "class_2"]))
    assert classes(run(button(app, "Merge").click())) == {"not class_1": 107, "class_1": 71}
    assert "groups" not in run(app.widget("dataset").set_value("iris")).address


def test_a_number_is_cut_at_its_median_or_at_a_value():
    app = run(button(open_app(dataset="diabetes"), "Cut at its median, 140.5").click())
    assert classes(app) == {"progression ≤ 140.5": 221, "progression > 140.5": 221}
    assert classes(open_app(**app.address)) == classes(app)
    assert classes(run(app.widget("cut").set_value(300.0)))["progression > 300"] == 14
    assert "Test R²" in metrics(run(button(app, "Use the label as it stands").click()))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"dataset": "iris", "groups": "0-1"}, "for another label"),
        ({"dataset": "iris", "groups": "0-0-x"}, "needs two classes"),
        ({"dataset": "iris", "cut": "median"}, "Only a numeric label"),
        ({"dataset": "diabetes", "task": "classify", "cut": "999"}, "gives one class"),
        ({"dataset": "iris", "cut": "nan"}, "could not be used"),
    ],
)
def test_a_question_that_cannot_be_asked_is_dropped_with_the_reason(link, message):
    app = open_app(**link)
    assert message in words(app) and app.address["dataset"] == link["dataset"]
    assert app.address.keys().isdisjoint({"cut", "groups"}) and app.fit.model


def test_a_cut_outlives_other_changes_and_a_saved_model_knows_it():
    app = upload(open_app("your_data"), cars())
    run(app.widget("cut").set_value(20.0))
    run(tab(app, "Columns").widget("reading_first_row").set_value(3))
    assert list(classes(tab(app, "Predict"))) == ["price ≤ 20", "price > 20"]
    other = tab(open_app("your_data"), "Predict")
    upload(other, saved(app), "m.json", "model_file")
    upload(
        other, b"weight,age,price\n1.105,9,11\n2.805,9,28\n2.805,8,4\n", "new.csv", "second_file"
    )
    assert "2 of 3, plausibly" in words(other)
    assert "cut" not in run(app.widget("label").set_value("weight")).address


def test_near_twins_are_merged_from_their_warning():
    labels, kinds = ["Cat", "dog", "cat", "Cat", "Dog.", "dog"] * 6, ["a b", "A B", "c"] * 12
    app = upload(open_app("your_data"), csv(x=np.arange(36) % 7, kind=kinds, label=labels))
    assert len(classes(app)) == 4
    run(button(app, "Merge them").click())
    assert classes(app) == {"Cat": 18, "dog": 18} and "nearly alike:" not in words(app)
    assert len(app.workspace.prepared.whole.data.features[1].categories) == 2
    assert len(classes(run(button(app, "Undo").click()))) == 4


def test_a_second_file_becomes_the_test_set():
    def pets(rows, seed, names):
        size = np.random.default_rng(seed).normal(size=rows).round(2)
        kind = np.array(names)[(size > 0.3).astype(int)]
        return {"size": size, "fur": ["long", "short"] * (rows // 2), "class": kind}

    app = tab(
        upload(open_app("your_data", view="pca"), csv(**pets(60, 0, ["cat", "dog"]))), "Scores"
    )
    run(button(app, "Test on a second file").click())
    new = pets(20, 1, ["Cat.", "dog"]) | {"fur": ["LONG", "none at all"] * 10}
    new["class"][0] = "eel"
    content = csv(**dict(reversed(new.items()))).replace(b",", b";").replace(b".", b",")
    upload(app, content.replace(b"Cat,", b"Cat."), "new.csv", "second_file")
    run(button(app, "Use it as the test set").click())
    split = app.fit.split
    assert (len(split.train), split.is_test.sum(), split.data.classes) == (60, 19, ("cat", "dog"))
    assert split.data.X[split.is_test, 0].tolist() == new["size"][1:].tolist()
    assert split.Z[split.is_test, 1].tolist() == [0, 1] * 9 + [0]  # "LONG" is "long".
    assert split.preparation.numbers.mean[0] == pytest.approx(
        pets(60, 0, ["a", "b"])["size"].mean()
    )
    rows = app.workspace.preparer.all_rows(app.workspace.settings.data, app.workspace.upload)
    assert listing(app.fit, rows).table().set_index("row").loc[103, "set"] == "test"
    assert "On 19 test rows" in words(tab(app, "Scores"))
    assert run(button(app, "Hold out rows instead").click()).fit.split.is_test.sum() == 15


def test_a_test_file_that_lacks_a_column_is_refused_with_the_cause():
    app = tab(
        upload(open_app("your_data", dataset="upload"), cars(shape=["a", "b"] * 40)), "Predict"
    )
    run(app.widget("label").set_value("price"))
    upload(app, cars(30, 1), "new.csv", "second_file")
    run(button(app, "Use it as the test set").click())
    assert "“new.csv” cannot score the model. This file lacks 1 column" in words(app)
    upload(app, cars(30, 1, shape=["a"] * 30), "new.csv", "second_file")
    run(button(app, "Use it as the test set").click())
    assert len(traces(tab(app, "Picture"))["Test points"]["x"]) == 30


def test_training_rows_do_not_pass_for_a_test_set():
    app = tab(upload(open_app("your_data"), cars()), "Predict")
    run(button(upload(app, cars(), "same.csv", "second_file"), "Use it as the test set").click())
    assert "It is the table that the model trains on" in words(app)
    upload(app, cars() + b"2.005,3,20\n2.505,1,24\n", "nearly.csv", "second_file")
    assert "Left out of the test: 80 rows equal to a training row" in words(
        run(button(app, "Use it as the test set").click())
    )
    assert "Mean absolute error" in words(app)
    assert "Mean absolute error" not in words(run(app.widget("refit").set_value(True)))


def test_a_mat_file_that_is_opened_again_gives_its_other_table(real_data):
    content = (real_data / "course/ex6data3.mat").read_bytes()
    app = upload(tab(upload(open_app("your_data"), content), "Predict"), content, key="second_file")
    split = run(button(app, "Use it as the test set").click()).fit.split
    assert (len(split.train), split.is_test.sum()) == (211, 200)


def test_two_columns_that_were_chosen_for_another_label_give_way():
    X = np.random.default_rng(0).normal(size=(5, 200)).round(2)
    content = csv(
        **dict(zip("abcde", X, strict=True)), wide=X.sum(axis=0) > 0, label=X[0] * X[1] > 0
    )
    app = upload(open_app("your_data"), content)
    assert app.address["view"] == "pair"
    assert run(app.widget("label").set_value("wide")).address["unfolded"] == "1"
