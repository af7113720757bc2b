"""All the visitors' tables share one budget."""

import gzip

import pytest

from svm_playground import cli
from svm_playground.data.dataset import DataError
from svm_playground.server import table_budget
from svm_playground.server.kept_workspaces import KeptWorkspaces
from svm_playground.workspace import actions as do
from svm_playground.workspace.workspace import Workspace
from tests.support import open_app, upload, words

TABLE = b"a,b,label\n" + b"".join(b"%d,%d,%d\n" % (k % 97, k % 89, k % 2) for k in range(50_000))


@pytest.fixture
def kept(monkeypatch):
    """A server with room for two such tables, of 3.7 MB each."""
    monkeypatch.setenv(cli.TABLE_MEMORY_VARIABLE, "9")
    monkeypatch.setattr(table_budget, "KEPT", kept := KeptWorkspaces())
    return kept


def visitor(kept, key, content=TABLE):
    kept.keep(key, workspace := Workspace(room=table_budget.room), key)
    workspace.apply(do.OpenTable("t.csv", content))
    return workspace


@pytest.mark.parametrize("content", [TABLE, gzip.compress(TABLE)], ids=["plain", "packed"])
def test_a_table_past_the_budget_is_refused_until_another_is_closed(kept, content):
    first, second, third = (visitor(kept, key, content) for key in "abc")
    assert first.upload and second.upload and third.upload is None
    assert "too little is left of the 9 MB" in third.problem
    first.apply(do.CloseTable())
    third.apply(do.OpenTable("t.csv", content))
    assert third.upload and not third.problem


def test_every_way_to_another_table_counts_and_the_work_stays(kept):
    first, _ = visitor(kept, "a"), visitor(kept, "b")
    before = first.state
    first.apply(do.OpenSecondTable("new.csv", TABLE), do.ReadAgain({"header": False}))
    assert "too little is left" in first.predict.problem and "too little is left" in first.problem
    assert first.state is before and first.predict.table is None


def test_a_visitor_who_has_left_gives_way_but_not_during_a_reload(kept):
    visitor(kept, "a"), visitor(kept, "b")
    kept.leave("a", "a")
    assert visitor(kept, "c").upload is None
    kept._entries["a"].left -= 1000
    assert visitor(kept, "d").upload and kept.find("a") is None


def test_files_that_are_read_at_once_count_together(kept):
    with table_budget.room() as first, table_budget.room() as second:
        first(5)
        with pytest.raises(DataError):
            second(5)
    with table_budget.room() as later:
        later(8)


def test_the_page_says_why(monkeypatch):
    monkeypatch.setenv(cli.TABLE_MEMORY_VARIABLE, "0.3")
    assert "more than the 0.3 MB" in words(upload(open_app("your_data"), TABLE))
