"""What the visitor has made stays, and what the app has set for them does not outstay its use."""

import pytest

from svm_playground.model import model_file
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.training import train
from svm_playground.settings import ALL_CLASSES, Settings
from svm_playground.workspace import actions as do
from svm_playground.workspace.challenges import CHALLENGES
from svm_playground.workspace.presets import PRESETS
from svm_playground.workspace.workspace import TABLE_TAB
from tests.workspace.test_random_visits import address
from tests.workspace.test_workspace import FILES, add, change, file, opened

UNUSABLE = [
    do.OpenTable("one class.csv", b"a,b,label\n1,2,x\n3,4,x\n5,7,x\n"),
    do.OpenTable("one column.csv", b"a\n1\n2\n3\n"),
    do.OpenTable("constant.csv", b"a,label\n1,x\n1,y\n1,x\n"),
    do.OpenTable("picture.png", b"\x89PNG"),
]
OFFERS = PRESETS | {f"challenge {name}": each for name, each in CHALLENGES.items()}


def at_work():
    """With a table, a changed model, and both of the files under Predict."""
    workspace = opened("your_data")
    workspace.apply(file("five.csv"), change(C=30.0))
    saved = model_file.save(
        SavedModel.of(train(workspace.prepared.split, workspace.settings.model))
    )
    workspace.apply(do.OpenSavedModel("model.json", saved.encode()))
    workspace.apply(do.OpenSecondTable("new.csv", FILES["five.csv"]))
    return workspace, saved.encode()


@pytest.mark.parametrize("way_back", [do.ReturnToEarlierTable(), do.CloseTable()])
def test_no_number_of_unusable_files_pushes_out_work(way_back):
    workspace, _ = at_work()
    before, predict = workspace.state, workspace.predict
    for action in UNUSABLE * 3:
        workspace.apply(action, do.ReadAgain({"separator": ";"}))
        assert workspace.earlier_table is before.table and workspace.predict == predict
    names = {table.name for table in workspace.tables()}
    assert names == {"wines.csv", "five.csv", "new.csv", "constant.csv"}
    workspace.apply(way_back)
    assert workspace.state.undo_step == before.undo_step and workspace.predict == predict


def test_a_usable_file_after_unusable_ones_can_be_undone_to_the_real_table():
    workspace, _ = at_work()
    before = workspace.state
    workspace.apply(*UNUSABLE, file("two.csv"))
    assert workspace.predict.model is None and workspace.earlier_table is before.table
    workspace.apply(do.CloseTable())
    assert workspace.tables() == [workspace.state.table] and workspace.upload is None


@pytest.mark.parametrize("drop", [do.OpenTable, do.OpenSecondTable])
def test_a_saved_model_opens_under_predict_from_any_box(drop):
    workspace, saved = at_work()
    before, second = workspace.state, workspace.predict.table
    workspace.apply(drop("other.json", b"\xef\xbb\xbf" + saved))
    assert (workspace.predict.model_name, workspace.predict.table) == ("other.json", second)
    assert workspace.state is before and not workspace.problem
    assert drop is do.OpenSecondTable or workspace.choices[TABLE_TAB] == "predict"


def test_a_damaged_model_in_the_main_box_replaces_nothing():
    workspace, saved = at_work()
    predict = workspace.predict
    workspace.apply(do.OpenTable("cut.json", saved[:-50]))
    assert "damaged" in workspace.problem and workspace.predict == predict


@pytest.mark.parametrize("name", OFFERS)
@pytest.mark.parametrize("by_link", [False, True])
def test_on_other_data_a_scenes_settings_go_back_to_their_defaults(name, by_link):
    scene = OFFERS[name].scene
    workspace = opened(**scene.to_query()[0]) if by_link else opened()
    workspace.apply(*([] if by_link else [do.OpenPreset(scene)]))
    workspace.apply(change(task="classify", dataset="checkerboard"))
    assert workspace.settings == Settings().but(dataset="checkerboard")
    workspace.apply(do.Undo())
    assert workspace.settings == scene.settings


def test_what_the_visitor_set_follows_to_other_data():
    workspace = opened()
    workspace.apply(do.OpenPreset(PRESETS["xor"].scene), change(kernel="poly"), change(points=50))
    assert workspace.settings.model.C == 10
    workspace.apply(change(dataset="circles"), change(C=10.0), change(dataset="moons"))
    assert address(workspace) == {"points": "50", "kernel": "poly", "C": "10"}


def test_one_step_resets_the_model_and_keeps_the_points():
    workspace = opened(dataset="blobs", seed=3, test_share=0, standardise=0, kernel="poly", C=9)
    add(workspace)
    workspace.apply(do.ResetModel())
    assert workspace.settings == Settings().but(dataset="blobs", seed=3)
    assert workspace.state.drawing and not workspace.can_reset_model
    table = opened(dataset="cancer", view="pca", gamma=5)
    table.apply(do.ResetModel())
    assert table.settings.model.gamma == 0.067


def test_a_pair_that_nobody_chose_goes_with_the_unfolding():
    workspace = opened(dataset="iris")
    workspace.apply(change(unfolded=True), do.OfferPair(2), change(C=10.0), change(unfolded=False))
    for action in (do.Undo(), do.Redo()):
        workspace.apply(action)
        assert workspace.settings.display.pair == ALL_CLASSES
    workspace.apply(change(unfolded=True), do.OfferPair(2), change(pair=1), change(unfolded=False))
    assert workspace.settings.display.pair == 1


@pytest.mark.parametrize("then", [do.Undo(), change(C=10.0), do.Enter("tune")])
def test_a_notice_goes_with_the_next_change(then):
    workspace = opened()
    add(workspace)
    workspace.apply(change(dataset="circles"), change(slack=True), do.Enter("playground"))
    assert workspace.notices == ["Your edits are set aside. Undo brings them back."]
    workspace.apply(then)
    assert workspace.notices == []
