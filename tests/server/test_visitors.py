"""Visitors share nothing, leave nothing behind, and take turns at long fits."""

import gc
import threading
import weakref
from functools import partial
from types import SimpleNamespace

import pytest
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from svm_core.pauses import FitReport, pause
from svm_playground.data.toys import make_toy
from svm_playground.model.splitting import split
from svm_playground.server import jobs
from svm_playground.settings import DataSettings, ModelSettings
from svm_playground.ui import training
from svm_playground.workspace.workspace import Workspace
from tests.support import (
    button,
    canvases,
    metrics,
    open_app,
    put,
    run,
    send,
    tab,
    traces,
    upload,
    words,
)


def table(word):
    rows = (f"{k % 7},{k * k % 11},{word}{k % 2}" for k in range(40))
    return "\n".join(["a,b,label", *rows]).encode()


def references(app):
    return [weakref.ref(thing) for thing in (app.workspace.upload, app.fit, app.fit.split)]


def alive(references):
    gc.collect()
    return sum(reference() is not None for reference in references)


def test_a_table_is_freed_once_undo_cannot_reach_it_and_when_it_is_closed(monkeypatch):
    removed = []
    monkeypatch.setattr(MemoryUploadedFileManager, "remove_file", lambda *ids: removed.append(ids))
    app = tab(upload(open_app("your_data"), table("first")), "Scores")
    first = references(app)
    tab(app, "Columns")
    second = references(upload(app, table("second")))
    assert (alive(first), alive(second)) == (1, 3)  # Only the table itself stays, for undo.
    third = references(upload(app, table("third")))
    assert (alive(first), alive(second), alive(third), len(removed)) == (0, 1, 3, 3)
    run(button(app, "Close and forget").click())
    assert alive(second) == alive(third) == 0


def test_two_visitors_share_no_data_or_settings():
    one, other = open_app(), open_app()
    before = metrics(other), str(canvases(other)[0]["figure"])
    run(send(one, put(1, 0, 0, 1)).widget("C").set_value(100.0))
    upload(run(run(one).widget("dataset").set_value("upload")), table("secret"))
    assert "secret0" in traces(one)
    assert (metrics(run(other)), str(canvases(other)[0]["figure"])) == before
    for app in (other, open_app()):
        run(app.widget("dataset").set_value("upload"))
        assert "Choose a file" in words(app) and app.widget("C").value == 1


@pytest.fixture
def clock(monkeypatch):
    """Processor time that passes only when a thread says so, with one core and room for two."""
    clock = threading.local()
    fake = SimpleNamespace(thread_time=lambda: getattr(clock, "now", 0), monotonic=lambda: 0)
    monkeypatch.setattr(jobs, "time", fake)
    monkeypatch.setattr(jobs, "LONGEST_WAIT", 60)
    monkeypatch.setattr(jobs, "CORES", jobs.WaitingLine(1))
    monkeypatch.setattr(jobs, "FIT_PLACES", jobs.WaitingLine(2))
    return clock


def test_long_jobs_alternate_and_one_without_room_starts_again_later(clock):
    slices, is_full = [], threading.Event()

    def job(name):
        def work():
            for step in range(3):
                clock.now = getattr(clock, "now", 0) + 1
                pause(FitReport(0.0, step, step))
                slices.append(name)

        jobs.Job(lambda job: job.is_waiting and is_full.set()).run(work)

    jobs.CORES.admits("gate")
    threads = [threading.Thread(target=job, args=[name], daemon=True) for name in "abc"]
    for count, thread in enumerate(threads, 2):
        thread.start()
        while len(jobs.CORES.members) < count and not is_full.wait(0.01):
            pass
    assert jobs.Job(pytest.fail).run(lambda: "quick") == "quick"
    jobs.CORES.leave("gate")
    for thread in threads:
        thread.join()
    assert "".join(slices).replace("c", "") == "ababab" and slices.index("c") >= 5
    assert sorted(slices) == [*"aaabbbccc"]
    assert jobs.CORES.members == jobs.FIT_PLACES.members == []


def queued(queue, work):
    """Start a run, and return once it has its place."""
    thread, ahead = threading.Thread(target=queue.place()(work), daemon=True), queue.last
    thread.start()
    while queue.last is ahead:
        thread.join(0.001)
    return thread


def test_quick_runs_go_in_the_order_that_they_came(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE", 60)
    queue, order = jobs.Queue(), []
    with pytest.raises(ZeroDivisionError), queue.place():
        threads = [queued(queue, partial(order.append, name)) for name in "bcd"]
        order.append("a")
        raise ZeroDivisionError
    for thread in threads:
        thread.join(30)
    assert order == list("abcd")


def test_a_slow_run_does_not_hold_up_the_queue():
    queue, passed = jobs.Queue(), threading.Event()
    with queue.place():
        queued(queue, passed.set)
        assert passed.wait(30)


def test_a_fit_that_is_given_up_while_waiting_leaves_the_line(clock, monkeypatch):
    monkeypatch.setattr(jobs, "SLICE", 0)
    monkeypatch.setattr(jobs, "FIT_PLACES", jobs.WaitingLine(0))
    slot = SimpleNamespace(progress=lambda share, words: "Waiting" in words and 1 / 0)
    data = split(make_toy("moons", 50, 0.2, 0, 3), DataSettings())
    with pytest.raises(ZeroDivisionError):
        training.fitted(Workspace(), "model", data, ModelSettings(), slot)
    assert jobs.FIT_PLACES.members == []
