"""`launch`, and the example notebook."""

import re
import subprocess
import sys
import time
from urllib.parse import urlsplit

import nbclient
import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest

from svm_playground import launch
from svm_playground.notebook import app
from svm_playground.server import ports


def is_listening(url):
    return ports.is_listening(urlsplit(url).port)


def stops_soon(url):
    end = time.monotonic() + 30
    while is_listening(url) and time.monotonic() < end:
        time.sleep(0.1)
    return not is_listening(url)


def test_a_dataframe_is_read_as_its_file_would_be():
    frame = pd.DataFrame(
        {
            0: np.arange(30) * 0.37 % 1,
            "mixed": [1, "b", None] * 10,
            "kind": pd.Categorical(["a", "b"] * 15),
            "day": pd.date_range("2024-01-01", periods=30, freq="17D"),
            "count": pd.array([1, None, 7] * 10, "Int64"),
            "flag": [True, False, False] * 10,
        }
    ).rename_axis("id")
    frame.insert(2, "kind", frame[0] ** 2, allow_duplicates=True)
    before, table = frame.copy(), app._upload(frame)
    as_file = app.open_upload("table.csv", frame.to_csv().encode())
    assert len({column.role for column in table.columns}) >= 4 and frame.equals(before)
    for ours, theirs in zip(table.columns, as_file.columns, strict=True):
        assert (ours.name, ours.role, ours.missing) == (theirs.name, theirs.role, theirs.missing)


@pytest.mark.parametrize(
    ("table", "label", "message"),
    [
        (np.ones((9, 2)), None, "DataFrame or a file's path"),
        (pd.DataFrame({"a": [1, 2], "b": [3, 5]}), "c", "Choose from “a” and “b”"),
        (pd.DataFrame(), None, "empty|no rows|no data"),
    ],
)
def test_a_bad_table_is_refused_before_anything_starts(table, label, message, monkeypatch):
    monkeypatch.setattr(app, "_started", None)
    with pytest.raises(ValueError, match=message):
        launch(table, label)


@pytest.mark.slow
def test_it_hides_its_token_writes_no_file_and_stops(cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with launch(table := pd.read_csv(cases / "three_features.csv")) as running:
        assert launch(table.copy()) is running
        process = psutil.Process(running._process.pid)
        token = running.url.split("token=")[1]
        assert is_listening(running.url) and token not in repr(
            [process.cmdline(), process.environ()]
        )
        assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    running.stop()
    assert not is_listening(running.url) and "stopped" in repr(running)


@pytest.mark.slow
def test_it_ends_with_a_python_that_is_killed(project, cases):
    code = "import sys, svm_playground; svm_playground.launch(sys.argv[1]); input()"
    command = [sys.executable, "-u", "-c", code, cases / "latin1.csv"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project, text=True, **pipes) as python:
        url = python.stdout.readline().split()[-1]
        assert is_listening(url)
        python.kill()
    assert stops_soon(url)


@pytest.mark.slow
def test_the_example_notebook_runs(project):
    notebook = nbformat.read(project / "docs" / "example.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=project, timeout=200)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    *figures, frame = [output.data for output in outputs]
    figures = [each[kind] for each in figures for kind in each if "plotly.v1" in kind]
    assert [figure["data"][0]["type"] for figure in figures] == ["heatmap"] * 2
    assert stops_soon(re.search(r'<iframe src="(.*?)"', frame["text/html"])[1])
