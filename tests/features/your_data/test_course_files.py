import json

import numpy as np
import pytest

from svm_playground import cli
from svm_playground.data.toys import make_toy
from svm_playground.model.splitting import split
from svm_playground.settings import DataSettings
from tests.support import button, metrics, open_app, run, tab, upload, upload_all, words


@pytest.fixture
def khan(real_data):
    return {path.name: path.read_bytes() for path in real_data.glob("course/Khan*")}


def test_khans_four_files_give_the_books_result(khan):
    query = {"dataset": "upload", "kernel": "linear", "C": 10, "standardise": 0, "view": "pca"}
    app = upload_all(open_app("your_data", **query), khan)
    rows = app.fit.split.is_test
    assert (len(app.fit.split.train), rows.sum(), (~app.fit.wrong[rows]).sum()) == (63, 20, 18)
    assert metrics(app)["Test accuracy"] == "90.0%" and "Put together from 4 parts" in words(app)

    run(button(app, "See how").click())
    run(app.widget("use_0").set_value("training"))
    assert "Several files are used for “Training rows”" in words(run(button(app, "Apply").click()))
    for k, use in enumerate(["test", "training_labels", "test_labels"], 1):
        run(app.widget(f"use_{k}").set_value(use))
    run(button(app, "Apply").click())
    assert len(tab(app, "Picture").fit.split.train) == 20 and not app.error


def test_inspect_takes_several_files(real_data, capsys):
    paths = sorted(map(str, real_data.glob("course/Khan*")))
    cli.main(["inspect", *paths])
    reading = json.loads(capsys.readouterr().out)
    assert reading["classes"] == {"1": 8, "2": 23, "3": 12, "4": 20}
    assert reading["files"]["Khan_ytest.csv"] == "test_labels"
    with pytest.raises(SystemExit, match="2"):
        cli.main(["inspect", paths[0], "absent.csv"])
    assert capsys.readouterr().err.startswith("svm-playground: absent.csv: No such file")


def test_a_test_file_without_labels_opens_under_predict(real_data):
    files = {path.name: path.read_bytes() for path in real_data.glob("course/titanic*")}
    app = tab(upload_all(open_app("your_data"), files), "Predict")
    assert app.workspace.upload.name == "titanic (2 files)"
    assert app.fit.split.data.label == "Survived" and "**titanic_test.csv** has 418" in words(
        app
    ).replace("\\", "")


def test_a_mat_files_other_pair_is_one_click_away(real_data):
    app = upload(open_app("your_data"), (real_data / "course/ex6data3.mat").read_bytes())
    assert "also holds “Xval and yval”" in words(app)
    found = run(button(app, "Use it as the test set").click()).fit.split
    assert (len(found.train), found.is_test.sum()) == (211, 200) and "also holds" not in words(app)
    assert "also holds" in words(run(button(app, "Hold out rows instead").click()))


@pytest.mark.parametrize("toy", ["moons", "multiclass", "imbalanced", "wave"])
def test_a_count_of_test_rows_is_exact_and_fair_to_each_class(toy):
    data = make_toy(toy, 101, 0.2, 0)
    sizes = np.bincount(data.y)
    for count in (1, 2, 17, 50, 80):
        is_test = split(data, DataSettings(test_rows=count)).is_test
        taken = np.bincount(data.y[is_test], minlength=len(sizes))
        assert taken.sum() == count and np.abs(taken - sizes * count / 101).max() < 1
    assert len(split(data, DataSettings(test_rows=5000)).train) == len(sizes)


def test_the_count_and_the_share_show_the_same_size():
    app = run(open_app().widget("test_rows").set_value(120))
    assert app.fit.split.is_test.sum() == 120 and app.widget("test_share").data["text"] == "60%"
    assert app.address == {"test_rows": "120"}
    run(app.widget("test_share").type("25"))
    assert app.address == {} and app.widget("test_rows").value == 50
    run(app.widget("test_rows").set_value(7))
    assert "test_rows" not in run(app.widget("dataset").set_value("iris")).address
    assert not run(app.widget("test_rows").set_value(0)).fit.split.is_test.any()
