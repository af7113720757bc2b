"""The tables of `--share FOLDER`: in the menu, in links, and nothing beyond them."""

import numpy as np
import pandas as pd
import pytest

from svm_playground import cli
from svm_playground.data import upload as uploads
from svm_playground.data.reading.column import Role
from svm_playground.server.shared_folder import SHARE_VARIABLE, shared_tables
from svm_playground.workspace import actions
from svm_playground.workspace.workspace import PLAYGROUND, YOUR_DATA, Workspace
from tests.support import metrics, notices, open_app, run, upload, words


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(90, 3)).round(2), columns=["a, b & c", "width", "depth"])
    table["ward"], table["ill"] = rng.integers(0, 3, 90), np.where(table.width > 0, "yes", "no")
    (folder := tmp_path / "course").mkdir()
    for path in ("course/week 1.csv", "secret.csv", "course/.hidden.csv", "course/notes.py"):
        table.to_csv(tmp_path / path, index=False)
    table.iloc[:, 1:3].assign(price=table.width * 9.7).to_csv(folder / "prices.csv", index=False)
    (folder / "link.csv").symlink_to(tmp_path / "secret.csv")
    (folder / "broken.csv").write_bytes(b"%PDF-1.7")
    monkeypatch.setenv(SHARE_VARIABLE, str(folder))
    shared_tables.cache_clear()
    yield folder
    shared_tables.cache_clear()


def visitor(query, page=PLAYGROUND):
    workspace = Workspace(shared=shared_tables())
    workspace.apply(actions.OpenLink(page, query))
    return workspace


def test_only_the_folders_own_tables_are_shared_and_the_rest_is_named(capsys):
    assert list(shared_tables()) == ["prices.csv", "week 1.csv"]
    refused = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Not")]
    assert [line.split()[2] for line in refused] == ["broken.csv.", "link.csv.", "notes.py."]


@pytest.mark.parametrize(("name", "message"), [("absent", "Check the path"), ("empty", "no table")])
def test_a_folder_without_tables_stops_the_command(tmp_path, capsys, name, message):
    (tmp_path / "empty").mkdir()
    with pytest.raises(SystemExit, match="2"):
        cli.main(["--share", str(tmp_path / name)])
    assert message in capsys.readouterr().err


def test_a_link_reaches_no_other_file(tmp_path):
    for name in ("../secret.csv", str(tmp_path / "secret.csv"), "link.csv", ".hidden.csv", ""):
        workspace = visitor({"table": name})
        assert workspace.tables() == [] and "has no table" in workspace.notices[0]


def test_they_are_read_once_and_one_visitors_corrections_stay_theirs(monkeypatch):
    shared_tables()
    monkeypatch.setattr(uploads, "read_table", None)
    first, second = (visitor({"table": "week 1.csv"}) for _ in range(2))
    first.apply(actions.SetRoles({"ward": Role.LABEL}))
    assert first.state.table.is_same_reading(second.state.table)
    assert [each.state.table.label_column.name for each in (first, second)] == ["ward", "ill"]


@pytest.mark.parametrize(
    "corrections",
    [
        [],
        [actions.SetRoles({"ward": Role.LABEL, "a, b & c": Role.IGNORED})],
        [actions.SetRoles({"ward": Role.CATEGORY}), actions.Change({"kernel": "poly", "C": 3.0})],
        [actions.SetRoles({"depth": Role.LABEL})],
        [actions.DropLabel()],
        [actions.SetGapMarks({"ward": ("0", "2")}), actions.KeepColumns(["width", "ward"])],
        [actions.ReadAgain({"first_row": 12, "header": True})],
    ],
)
def test_a_link_and_a_scene_file_give_the_lecturers_own_model(corrections):
    lecturer = visitor({"table": "week 1.csv"}, YOUR_DATA)
    lecturer.apply(*corrections)
    scene, from_file = lecturer.state.scene, visitor({})
    from_file.apply(actions.OpenSceneFile(scene.to_file().encode()))
    query = scene.to_query()[0]
    for student in (visitor({"v": "1"} | query), visitor(query, YOUR_DATA), from_file):
        assert student.notices == [] and student.state.asked == lecturer.state.asked
        assert student.prepared.split.fingerprint == lecturer.prepared.split.fingerprint
        assert student.state.table.is_trimmed == lecturer.state.table.is_trimmed


def test_a_typed_link_gets_the_rest_chosen_and_hears_of_its_faults():
    workspace = visitor({"table": "prices.csv", "kernel": "linear", "label": "PRICE"})
    assert (workspace.settings.data.task, workspace.settings.model.kernel) == ("regress", "linear")
    faulty = {"label": "cost", "role.width": "big", "role.age": "id", "read.header": "maybe"}
    workspace = visitor({"table": "prices.csv"} | faulty)
    assert workspace.state.table.label_column.name == "price"
    assert all(word in workspace.notices[0] for word in ("cost", "width", "age", "way to read"))


def test_the_menu_has_them_and_a_visitors_own_table_is_kept(cases):
    app = upload(open_app(dataset="upload"), (cases / "latin1.csv").read_bytes(), "own.csv")
    assert {"prices.csv", "week 1.csv"} < set(app.widget("dataset").data["stops"])
    run(app.widget("dataset").set_value("prices.csv"))
    assert app.address["table"] == "prices.csv" and "Test R²" in metrics(app)
    assert "own.csv" in notices(app)[0]
    assert "prices.csv" in words(app.go("your_data"))
    assert "own.csv" in words(run(app.widget("dataset").set_value("upload")))
    assert "table" not in app.address


def test_upload_after_a_shared_table_waits_for_a_file_and_back_returns():
    workspace = visitor({"table": "week 1.csv", "label": "ward"})
    address = workspace.state.scene.to_query()[0]
    workspace.apply(actions.Change({"dataset": "upload"}))
    assert workspace.state.awaits_file and workspace.upload is None
    workspace.apply(actions.OpenLink(PLAYGROUND, address, is_revisit=True))
    assert workspace.state.scene.to_query()[0] == address


@pytest.mark.parametrize("way_back", [actions.Undo(), actions.CloseTable()])
def test_a_shared_table_comes_back_after_an_upload(cases, way_back):
    workspace = visitor({"table": "WEEK 1.csv", "label": "ward"}, YOUR_DATA)
    before = workspace.state.scene
    workspace.apply(actions.OpenTable("own.csv", (cases / "latin1.csv").read_bytes()), way_back)
    assert workspace.state.scene == before and before.shared["table"] == "week 1.csv"
