"""A frame shows what letting go would show, and changes nothing."""

from dataclasses import replace

import numpy as np
import pytest

from svm_core.solver.solution import Status
from svm_playground.model.fits.fit import Fit
from svm_playground.server import previews
from tests.support import canvases, frame, mail, metrics, move, open_app, put, run, send, words


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The first fit of a process may have to compile the solver."""
    for limit in ("TIME_LIMIT", "STILL_TIME_LIMIT"):
        monkeypatch.setattr(previews, limit, 90)


HOVER = {"hovertext", "hoverinfo"}


def assert_page_shows(app, held):
    shown = {data["key"]: data["figure"] for data in canvases(app)}
    assert held["figures"]
    for key, figure in held["figures"].items():
        ours, theirs = (
            [{name: trace[name] for name in trace.keys() - HOVER} for trace in each["data"]]
            for each in (figure, shown[key])
        )
        np.testing.assert_equal(ours, theirs)
    page = [words(app), *metrics(app).values(), *(formula.value for formula in app.latex)]
    page = "\n".join(page + [part.proto.body for part in app.get("html")])
    for text in (text for texts in held["texts"].values() for text in texts):
        text = text.replace("\u2060\\", "")
        assert text in page or text.replace("−", "-") in page.replace("{,}", ",")


@pytest.mark.parametrize(
    ("page", "query", "name", "value"),
    [
        (None, {"slack": 1, "alpha": 1}, "gamma", 5.0),
        (None, {}, "kernel", "poly"),
        (None, {"by_nu": 1}, "nu", 0.2),
        (None, {"dataset": "multiclass"}, "C", 20.0),
        (None, {"task": "regress"}, "epsilon", 0.3),
        (None, {"task": "outliers"}, "nu", 0.3),
        ("your_data", {"view": "pca"}, "C", 0.1),
        ("margin", {}, "line_angle", 130),
        ("margin", {"step": 3}, "rescale", 2),
        ("soft_margin", {"step": 2}, "price", 0.5),
        ("soft_margin", {"step": 4}, "price", 0.5),
        ("soft_margin", {"step": 5}, "unit", 0.05),
        ("dual", {}, "dual_C", 0.2),
        ("dual", {"step": 3}, "dual_C", 0.2),
        ("kernel_trick", {"step": 2}, "lift_shift", 0.2),
        ("kernel_trick", {"step": 4}, "cost_degree", 7),
        ("kernel_trick", {"step": 5}, "rbf_gamma", 10),
    ],
)
def test_a_held_control_shows_the_page_that_follows_it(page, query, name, value):
    app = open_app(page, **query)
    control, before = app.widget(name), (app.workspace.state, app.workspace.choices)
    place = name, control.values.index(value)
    held = frame(app, control.data["preview"], control=place, is_still=True)
    assert (app.workspace.state, app.workspace.choices) == before
    assert_page_shows(run(control.set_value(value)), held)
    assert held["thumbs"][name][1] == app.widget(name).data["stops"][place[1]]


@pytest.mark.parametrize(
    "op",
    [
        move(3, 1.5, -1),
        {"op": "put", "points": [[201 + k, k / 9, 2, 1] for k in range(9)]},
        {"op": "erase", "rows": list(range(1, 60))},
        {"op": "probe", "at": [0.3, 0.2]},
        {"op": "look", "zoom": [0, 1, 0, 1], "aspect": 1.15},
    ],
)
def test_a_gesture_shows_the_page_that_follows_it(op):
    app = open_app()
    before = app.workspace.state
    held = frame(app, mail=mail(app, op), is_still=True)
    assert app.workspace.state is before and not app.workspace.can_undo
    send(app, op)
    held["texts"].pop(
        "diagnosis" if op["op"] == "probe" else "probe"
    )  # One takes the other's room.
    assert_page_shows(app, held)


def test_a_frame_has_the_fit_of_a_fresh_visit_at_a_value_between_stops():
    held = frame(open_app(), control=("gamma", 33.4))
    assert held["thumbs"]["gamma"][1] == "2.2"
    assert set(metrics(open_app(gamma=2.2)).values()) <= set(held["texts"]["numbers"])


def test_an_operation_that_the_page_has_taken_in_is_not_applied_again():
    app = send(open_app(), put(201, 0, 0, 0), put(202, 1, 1, 0))
    late = mail(app, {"op": "undo"})
    send(app, {"op": "undo"})
    assert any(text.endswith("of 151") for text in frame(app, mail=late)["texts"]["numbers"])


def test_a_fit_that_is_too_slow_gives_no_picture_and_no_numbers(monkeypatch):
    app = open_app(points=3000, noise=0.5)
    monkeypatch.setattr(previews, "TIME_LIMIT", 0)
    held = frame(app, control=("C", 80))
    assert (held["is_too_slow"], held["figures"], held["texts"]) == (True, {}, {})


def test_an_unfinished_fit_is_not_called_optimal(monkeypatch):
    app = open_app()
    unfinished = next(status for status in Status if status is not Status.OPTIMAL)
    monkeypatch.setattr(Fit, "status", unfinished)
    monkeypatch.setattr(previews, "train", lambda *_: replace(app.fit))
    texts = frame(app, control=("C", 40))["texts"]
    assert texts["diagnosis"][0].startswith("Not converged") and "Optimal" not in str(texts)


def test_a_request_from_the_page_before_gets_an_empty_frame():
    app = open_app().go("dual")
    assert not frame(app, control=("C", 40))["figures"]
    assert not frame(app, "dual", control=("C", 40))["figures"]
