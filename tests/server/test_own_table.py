"""The table of `svm-playground FILE` is for the holder of its token alone."""

import pytest

from svm_playground.data.upload import open_path
from svm_playground.server import addresses
from svm_playground.server.own_table import OWN_TABLE
from svm_playground.workspace.actions import CloseTable
from tests.support import notices, open_app, run, traces, words

TAB = {"key": "7" * 32}


@pytest.fixture(autouse=True)
def token(cases, monkeypatch):
    monkeypatch.setattr(OWN_TABLE, "table", open_path(cases / "latin1.csv"))
    return OWN_TABLE.token


def test_the_token_opens_the_table_on_its_page(token):
    app = open_app(token=token)
    assert "grün" in traces(app) and "latin1.csv" in words(app) and notices(app) == []


@pytest.mark.parametrize("query", [{}, {"token": ""}, {"token": "0" * 48}, {"token": "ü"}])
def test_nobody_else_gets_it(query):
    app = open_app(dataset="upload", **query)
    assert app.workspace.tables() == [] and "latin1" not in words(app)
    assert any("no longer opens" in line for line in notices(app)) == bool(query.get("token"))


def test_the_token_enters_no_address_and_no_link(token, monkeypatch):
    app = open_app(token=token, dataset="upload", C=3)
    assert app.workspace.state.shows_upload and app.address["C"] == "3"
    monkeypatch.setattr("svm_playground.server.streamlit_private.is_back_or_forward", lambda: True)
    app.query_params["token"] = token  # as after Back to the first address
    app.session_state["share"] = True
    links = [code.value for code in run(app).code]
    assert len(links) == 2 and token not in repr([links, app.address, app.workspace.page_query])


def test_the_printed_address_opens_it_again_in_a_tab_that_has_closed_it(token):
    open_app(hello=TAB, token=token).workspace.apply(CloseTable())
    assert open_app(hello=TAB).workspace.upload is None
    assert "latin1.csv" in words(open_app(hello=TAB, token=token))


def test_the_students_address_has_no_token(token, monkeypatch):
    monkeypatch.setattr(addresses, "for_others", lambda url: url.replace("localhost", "lab"))
    own, *others = addresses.welcome("http://localhost:1", OWN_TABLE.query).splitlines()
    assert own.endswith(f"http://localhost:1/?token={token}")
    assert "http://lab:1 " in "".join(others) and token not in "".join(others)
