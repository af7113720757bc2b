"""What earlier releases stored gives the same numbers today.

Each folder is named after a release, which wrote every file in it, and the numbers to expect. Never
make them again with a later one.
"""

import json
import pickle
import re
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

import svm_core
from svm_playground import load_model
from svm_playground.settings import from_query
from svm_playground.workspace.link_migration import migrated
from tests.support import button, metrics, notices, open_app, run, upload, words

FIRST, SECOND = RELEASES = [Path(__file__).parent / name for name in ("d2e327c", "8824ea2")]
SOLVER_TOLERANCE = 5e-3  # A link is trained again, perhaps by other steps.


def expectations(release, kind):
    return json.loads((release / f"{kind}.json").read_text("utf-8"))


def each_stored(kind, releases=RELEASES):
    cases = [
        pytest.param(release, name, expected, id=f"{release.name}-{name}")
        for release in releases
        for name, expected in expectations(release, kind).items()
    ]
    return pytest.mark.parametrize(("release", "name", "expected"), cases)


def check_scene(app, expected):
    state = app.workspace.state
    fit, marks = app.fit, state.marks
    data = fit.split.data
    assert (state.settings, []) == from_query(migrated("", expected["settings"]).query)
    assert len(data) == expected["points"]
    assert data.rows[fit.split.is_test].sum() == expected["test rows"]
    points = fit.split.Z[np.linspace(0, len(data) - 1, 6).astype(int)]
    f = [machine.decision(points) for machine in fit.machines]
    assert_allclose(np.ravel(f), expected["f"], atol=SOLVER_TOLERANCE)
    details = dict(re.findall(r"^(.*): \*\*(.*)\*\*$", words(app), re.M))
    assert metrics(app) | details == expected["metrics"]
    for name in ("probe", "zoom"):
        assert list(getattr(marks, name) or ()) == (expected[name] or [])
    assert bool(marks.pinned) == bool(expected["pinned"])
    if marks.pinned:
        assert marks.pinned.caption == expected["pinned"][0]
        assert_allclose(np.nanmean(marks.pinned.line, axis=0), expected["pinned"][1], atol=1e-6)
    assert state.anchor == expected["anchor"]
    assert not notices(app)


def check_predictions(predicted, expected):
    is_numeric = predicted.dtype.kind == "f"
    assert predicted.tolist() == (pytest.approx(expected, rel=1e-6) if is_numeric else expected)


@each_stored("links")
def test_a_link(release, name, expected):
    check_scene(open_app(**dict(parse_qsl(expected["link"]))), expected)


@each_stored("exercises", [SECOND])
def test_a_link_to_an_exercise(release, name, expected):
    app = open_app("by_hand", **dict(parse_qsl(expected["link"])))
    assert expected["step"] in words(app) and expected["alphas"] not in words(app)
    assert expected["alphas"] in words(run(button(app, "Show the solution").click()))


@pytest.mark.parametrize("file", sorted(FIRST.glob("scenes/*.json")), ids=lambda file: file.stem)
def test_a_scene_file(file):
    app = open_app(dataset="spirals", C=100)
    app.session_state["share"] = True
    run(app).session_state["share"] = True
    expected = expectations(FIRST, "links")[file.stem]
    check_scene(upload(app, file.read_bytes(), key="scene_file"), expected)


def test_a_link_to_a_problem_by_hand():
    app = open_app("by_hand", pts="2 2 +\n3 3 +\n0 0 -\n1 0 -", k="poly", cost=5, g="1/2", c0=2)
    assert "6 x_1^{2} + 16 x_1 x_2 + 8 x_2^{2} + 16 x_1 + 32 x_2 - 119 = 0" in words(app)


def test_a_link_to_the_sample_table():
    app = open_app("your_data", view="slice", kernel="linear", C=0.1)
    shown = metrics(app) | {
        "Support vectors": f"{len(app.fit.support)} of {len(app.fit.split.train)}"
    }
    assert (shown["Test accuracy"], shown["Support vectors"]) == ("95.6%", "41 of 133")


@pytest.mark.filterwarnings("ignore::UserWarning")  # about the table's gaps
@each_stored("models")
def test_a_saved_model(release, name, expected):
    model, table = load_model(release / "models" / f"{name}.json"), release / "trees.csv"
    assert (model.classes, model.columns) == (expected["classes"], expected["columns"])
    assert model.converged
    check_predictions(model.predict(table)[:12], expected["predicted"])
    f = model.decision_function(table)[:12]
    assert_allclose(f.ravel(), expected["f"], rtol=1e-6, atol=1e-9)
    if "probability" in expected:
        assert_allclose(model.predict_proba(table)[:12, 1], expected["probability"], rtol=1e-6)


@each_stored("scripts", [FIRST])
def test_an_exported_script(release, name, expected, monkeypatch, capsys):
    monkeypatch.chdir(release)
    exec((release / "scripts" / f"{name}.py.txt").read_text("utf-8"), {})
    assert capsys.readouterr().out == expected


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@each_stored("pickles")
def test_a_pickled_estimator(release, name, expected):
    model = pickle.loads((release / "pickles" / f"{name}.pickle").read_bytes())
    X = np.array([[-1, -1], [0, 0.5], [1.5, 1], [3, -2]])
    assert type(model) is getattr(svm_core, name.split("_")[0])
    check_predictions(model.predict(X), expected["predicted"])
    assert_allclose(model.decision_grid([-1, 0.5], [0, 1, 2]).ravel(), expected["grid"], rtol=1e-6)
    assert_allclose(model.intercept_, expected["intercept"], rtol=1e-6)
    assert model.support_.tolist() == expected["support"]
    if "probability" in expected:
        assert_allclose(model.predict_proba(X).ravel(), expected["probability"], rtol=1e-6)
    assert model.dual_coef_.shape[1] == len(expected["support"])
    assert clone(model).shrinking is True
    assert model.get_params().keys() <= vars(model).keys()
    assert model.fit(X, [0, 0, 1, 1]).converged_
