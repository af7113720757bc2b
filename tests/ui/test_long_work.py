"""Predicting and drawing show progress, take turns and stop, as a fit does."""

import itertools
import math
import threading
from types import SimpleNamespace

import pytest

from svm_core.pauses import paced
from svm_playground.model.fits.fit import Failure
from svm_playground.server import jobs
from svm_playground.ui import progress_bar
from tests.support import button, canvases, frame, open_app, run, send, tab, words

CLASSES = {"dataset": "multiclass", "classes": 4}


@pytest.fixture
def slow_down(monkeypatch):
    """After a call, a minute of work passes between any two looks at the clock."""

    def slow_down():
        minutes = itertools.count(0, 60)
        clock = SimpleNamespace(thread_time=lambda: next(minutes), monotonic=lambda: 0)
        monkeypatch.setattr(jobs, "time", clock)

    return slow_down


def test_a_picture_past_the_limit_ends_with_a_message_and_the_model_is_kept(slow_down, monkeypatch):
    app = open_app(**CLASSES)
    fit = app.fit
    slow_down()
    assert progress_bar.TOO_SLOW not in words(run(app))  # The same picture is not worked out again.
    assert progress_bar.TOO_SLOW in words(send(app, {"op": "look", "zoom": None, "aspect": 2}))
    assert frame(app, control=("gamma", 3))["is_too_slow"]
    monkeypatch.undo()
    assert canvases(run(app))
    assert app.fit is fit
    assert jobs.CORES.members == []


def test_a_fit_whose_answers_take_too_long_is_a_failure_that_is_remembered(slow_down):
    app = open_app(**CLASSES)
    slow_down()
    run(app.widget("C").set_value(10))
    assert isinstance(app.fit, Failure)
    assert app.fit.message == progress_bar.TOO_SLOW


def test_a_long_job_waits_for_its_turn_and_reports_its_share(slow_down, monkeypatch):
    slow_down()
    monkeypatch.setattr(jobs, "LONGEST_WAIT", 60)
    monkeypatch.setattr(jobs, "CORES", cores := jobs.WaitingLine(1))
    shares, done = [], []

    def job():
        with jobs.Job(lambda job: shares.append(job.news), loop_limit=math.inf).watching():
            done.extend(paced("abcd"))

    cores.admits("another visitor")
    (thread := threading.Thread(target=job, daemon=True)).start()
    while len(cores.members) < 2:
        thread.join(0.01)
    assert done == []
    cores.leave("another visitor")
    thread.join()
    assert (done, shares, cores.members) == ([*"abcd"], [None, 0, 0.25, 0.5, 0.75, None], [])


def test_a_download_is_built_on_the_page_and_only_when_it_is_asked_for(slow_down, monkeypatch):
    app = tab(open_app("your_data"), "Download")
    files = app.session_state["session"].files
    assert not files
    run(button(app, "Predictions (CSV)").click())
    file = files["predictions.csv"]
    assert file.content.count(b"\n") == 179
    assert run(app) and files == {"predictions.csv": file}
    slow_down()
    monkeypatch.setattr(progress_bar, "TIME_LIMIT", 0)
    assert "Stopped" in words(run(button(app, "Predictions (CSV)").click()))
    assert not app.session_state["session"].asked_files
