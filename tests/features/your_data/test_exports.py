"""What a visitor takes away gives the page's own answers: predictions, model and script."""

import io
import json
import os
import random
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

from svm_playground import load_model, read_table
from svm_playground.data.dataset import DataError
from svm_playground.data.matching import features_like
from svm_playground.data.reading.column import Role
from svm_playground.data.sample_table import sample_table
from svm_playground.features.your_data.handover import script
from svm_playground.kernels import KERNELS
from svm_playground.model import model_file
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.splitting import split
from svm_playground.model.tasks import TASKS
from svm_playground.model.training import train
from svm_playground.settings import DataSettings, ModelSettings
from tests.tables import CLASSES, HOSTILE, awkward, listing, opened, run_script, trained


def assert_reproduces(result, folder):
    """Two solvers stop at slightly different places, so a near tie may go either way."""
    names = run_script(result, folder)
    assert (names["train"] == ~result.split.is_test).all()
    assert (names["y"] == result.split.data.y).all()
    np.testing.assert_allclose(
        names["model"][0].transform(names["X"]).sum(1), result.split.Z.sum(1), atol=1e-9
    )
    assert (names["predicted"] != result.predicted).sum() <= 1
    if result.f is not None:
        np.testing.assert_allclose(
            names["model"].decision_function(names["X"]), result.f, atol=0.02
        )


@pytest.mark.parametrize(
    ("classes", "columns", "changes"),
    [
        (4, None, {}),
        (2, [3, 0], {"kernel": "linear", "seed": 7, "test_share": 0.4, "C": 3.0}),
        (3, [2], {"kernel": "poly", "degree": 2, "balanced": True, "test_share": 0}),
        (2, None, {"kernel": "laplacian", "hard_margin": True, "standardise": False}),
        (4, None, {"max_rows": 30, "gamma": 0.2}),
        (4, None, {"max_rows": 100}),
    ],
)
def test_the_script_reproduces_an_awkward_file(classes, columns, changes, tmp_path):
    table = opened(awkward(classes=classes, sep=";", decimal=","))
    assert_reproduces(trained(table, columns, **changes), tmp_path)
    assert b",=1+1" not in (tmp_path / "table.csv").read_bytes()


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_script_runs_with_every_kernel(kernel, tmp_path):
    assert_reproduces(trained(opened(awkward(classes=2)), kernel=kernel, gamma=0.05), tmp_path)


def test_the_script_keeps_corrected_roles_and_a_threshold(tmp_path):
    rows = [f"{k % 7},{k % 3 * 5},{'é' if k % 7 + k % 3 > 3 else 'ü'},{k}" for k in range(60)]
    content = "\n".join(['set,b,"' + HOSTILE.replace('"', '""') + '",id', *rows]).encode(
        "mac_roman"
    )
    table = opened(content, encoding="mac_roman")
    result = trained(table.with_role(1, Role("category")).with_role(3, Role("number")))
    assert [bool(feature.categories) for feature in result.split.data.features] == [0, 1, 0]
    assert (result.at_threshold(0.8).predicted != result.predicted).sum() > 3
    assert_reproduces(result.at_threshold(0.8), tmp_path)


@pytest.mark.parametrize("task", TASKS)
def test_the_script_runs_without_this_app_and_prints_plain_ascii(task, tmp_path):
    data = TASKS[task].table_data(sample_table().with_label(2 if task == "regress" else 1))
    fit = train(split(data, DataSettings()), ModelSettings(gamma=0.1))
    zipfile.ZipFile(io.BytesIO(script.package(fit))).extractall(tmp_path)
    assert not re.search("svm_core|svm_playground", script.script(fit))
    done = subprocess.run(
        [sys.executable, tmp_path / script.SCRIPT],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
        text=True,
    )
    shown = DESCRIBERS[task].score(fit.split, fit.answers, fit.split.is_test)
    assert done.stdout.splitlines()[-1].endswith(f": {shown}") and not done.stderr


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kernel", KERNELS)
def test_a_saved_model_makes_exactly_the_same_decisions(kernel, classes):
    table = opened(awkward(classes=classes))
    result = trained(table, kernel=kernel, gamma=0.3, hard_margin=kernel == "laplacian")
    saved = model_file.save(SavedModel.of(result))
    json.loads(saved, parse_constant=pytest.fail)
    model = model_file.load(saved.encode())
    assert model_file.save(model) == saved
    labelled = table.cells(np.searchsorted(table.rows, result.split.data.rows))
    again = opened(labelled.to_csv(index=False).encode())
    f = model.decide(features_like(again, model.features)[0])
    assert f.tolist() == result.model.decision_function(result.split.Z).tolist()
    assert SavedModel.of(result).answers(f).tolist() == result.predicted.tolist()


def test_a_version_1_model_still_opens(cases):
    """In this file f = 2 (size - 10) / 4 + [colour is red] - [colour is blue] - 0.5."""
    model = load_model(cases / "model_v1.json")
    table = pd.DataFrame({"colour": ["red", "blue", "green", None], "size": [10, 16, None, 8]})
    with pytest.warns(UserWarning, match="category that the model has not seen"):
        assert model.decision_function(table).tolist() == [0.5, 1.5, 0.5, -2.5]
        assert model.predict(table).tolist() == ["yes", "yes", "yes", "no"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 5}, "newer release"),
        ({"members": [["a"]]}, "damaged"),
        ({"calibration": {"slope": "steep"}}, "damaged"),
        ({"task": "ranking"}, "newer release"),
        ({"format": "svm-playground-scene"}, "not a saved model"),
        ({"vectors": [[float("nan")] * 3] * 2}, "damaged"),
        ({"classes": ["\ud800", "a"]}, "damaged"),
    ],
)
def test_a_foreign_model_is_refused(cases, change, message):
    stored = json.loads((cases / "model_v1.json").read_bytes()) | change
    with pytest.raises(DataError, match=message):
        model_file.load(json.dumps(stored).encode())


def test_a_damaged_model_is_refused_or_still_works():
    saved = model_file.save(SavedModel.of(trained(opened(awkward(30, 3)), kernel="poly")))
    junk, rng = [None, -1, 10**30, 0.5, "", "x", [], {}, [[]], True, 1e308], random.Random(0)
    refused = 0
    for _ in range(600):
        holder = stored = json.loads(saved)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.3:
                break
            holder = holder[key]
        holder[key] = rng.choice(junk)
        try:
            model = model_file.load(json.dumps(stored).encode())
            assert np.isfinite(model.decide(np.zeros((2, 4)))).all()
        except DataError:
            refused += 1
    assert refused > 450
    for content in (b"", saved[:200].encode(), b"\x80\x04K.", b"[" * 100_000):
        with pytest.raises(DataError):
            model_file.load(content)


def test_predictions_cover_every_row_and_formulas_stay_text():
    table = opened(awkward())
    result = trained(table, [0, 2], max_rows=50)
    content = listing(result, table).csv()
    back = pd.read_csv(io.BytesIO(content), keep_default_na=False, index_col="row (SVM)")
    data = result.split.data
    assert back.index.tolist() == table.rows.tolist()
    assert back["set"].value_counts()["not used"] == len(table) - len(data) > 0
    assert ((back["set"][data.rows] == "test") == result.split.is_test).all()
    names = np.array(["'=1+1" if name == "=1+1" else name for name in data.classes])
    assert back["predicted"][data.rows].tolist() == names[result.predicted].tolist()
    assert "'@kind" in back and b",=1+1" not in content


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_python_predicts_a_file_or_a_frame_by_column_name(tmp_path):
    table, path = opened(awkward()), tmp_path / "table.csv"
    result = trained(table)
    path.write_bytes(table.content)
    (tmp_path / "model.json").write_text(model_file.save(SavedModel.of(result)))
    model, frame = load_model(tmp_path / "model.json"), read_table(path, label=HOSTILE)
    assert sorted(model.classes) == sorted(frame[HOSTILE].cat.categories) == sorted(CLASSES)
    expected = np.array(model.classes)[result.predicted]
    for given in (path, str(path), frame, frame.iloc[:, ::-1], pd.read_csv(path)):
        predicted = pd.Series(model.predict(given), frame.index)
        assert predicted[result.split.data.rows].tolist() == expected.tolist()
    assert model.decision_function(frame[:0]).shape == (0, 4)
    with pytest.raises(ValueError, match="noise"):
        model.predict(frame.drop(columns="noise"))
    with pytest.raises(ValueError, match="nowhere"):
        read_table(path, numbers=["nowhere"])


def test_importing_the_package_loads_nothing_heavy(project):
    code = "import sys, svm_playground; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=project, check=False).returncode == 0
