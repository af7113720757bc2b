"""A workspace waits for its own browser tab, for a bounded time and in bounded memory."""

import secrets
from types import SimpleNamespace

import pytest

from svm_playground.server import kept_workspaces, streamlit_private
from svm_playground.server.kept_workspaces import KEPT_SECONDS, KeptWorkspaces
from svm_playground.workspace.actions import OpenTable
from svm_playground.workspace.workspace import Workspace
from tests.support import metrics, open_app, run, upload, words
from tests.workspace.test_random_visits import FILES


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(kept_workspaces, "time", clock)
    return clock


def with_table():
    workspace = Workspace()
    workspace.apply(OpenTable("five.csv", FILES["five.csv"]))
    return workspace


def test_it_is_kept_for_thirty_minutes_after_its_visitor_leaves(clock):
    kept, workspace = KeptWorkspaces(), with_table()
    kept.keep("key", workspace, "first")
    clock.now = 10_000
    kept.leave("key", "first")
    for seconds, is_kept, has_results in (
        (59, True, True),
        (1799, True, False),
        (1800, False, False),
    ):
        clock.now = 10_000 + seconds
        kept.sweep(grace=60)
        assert (bool(kept.find("key")), bool(workspace.cache)) == (is_kept, has_results)


def test_the_end_of_an_earlier_connection_does_not_count(clock):
    kept, workspace = KeptWorkspaces(), Workspace()
    for connection in ("first", "second"):
        kept.keep("key", workspace, connection)
    kept.leave("key", "first")
    clock.now = 2 * KEPT_SECONDS
    kept.sweep(grace=60)
    assert kept.find("key") is workspace


def test_those_who_left_first_give_way_when_memory_is_short(clock, monkeypatch):
    kept, one = KeptWorkspaces(), with_table()
    size = one.megabytes_without_tables() + one.upload.megabytes
    monkeypatch.setattr(kept_workspaces, "MOST_MEGABYTES", 2.1 * size)
    for clock.now, key in enumerate("abcde"):
        kept.keep(key, with_table(), key)
        if key != "a":
            kept.leave(key, key)
    kept.sweep(grace=0)
    assert [key for key in "abcde" if kept.find(key)] == list("ade")


def test_only_its_own_tab_or_a_duplicate_gets_it_back():
    hello = {"key": secrets.token_hex(16)}
    app = upload(open_app("your_data", hello), FILES["five.csv"])
    address, numbers = run(app.widget("C").set_value(10.0)).address, metrics(app)
    assert metrics(open_app("your_data", hello, **address)) == numbers
    assert "A link never holds a table" in words(open_app("your_data", **address))
    duplicate = open_app("your_data", {"key": "0" * 32, "copyOf": hello["key"]}, **address)
    assert metrics(duplicate) == numbers and duplicate.workspace is not app.workspace


@pytest.mark.parametrize("page", [None, "your_data", "tune"])
def test_a_table_that_is_gone_is_named(page):
    app = open_app(page, {"key": secrets.token_hex(16), "table": "*a*.csv"}, dataset="upload")
    assert "*a*.csv is no longer on the server" in words(app) and not metrics(app)
    assert "no longer" not in words(upload(app, FILES["two.csv"]))


def test_the_pages_work_when_streamlits_private_parts_do_not(monkeypatch, caplog):
    monkeypatch.setattr(streamlit_private, "import_module", lambda name: object())
    monkeypatch.setattr(streamlit_private, "_broken", set())
    app = upload(open_app("your_data"), FILES["two.csv"])
    assert metrics(run(app.widget("kernel").set_value("linear")).go("playground"))["Margin width"]
    streamlit_private.close_session("any")
    streamlit_private.open_browser()
    assert caplog.text.count("so it is skipped") == len(streamlit_private._broken) == 6


def test_the_private_parts_work_with_this_streamlit(monkeypatch):
    monkeypatch.setattr(streamlit_private, "_broken", set())
    app = upload(open_app("your_data"), FILES["two.csv"])
    run(app.widget("kernel").set_value("linear"))
    assert streamlit_private._broken == set()
