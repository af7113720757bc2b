"""What follows from each kind of action, with no page."""

import pytest

from svm_playground.data.reading.column import Role
from svm_playground.settings import BEST, Settings
from svm_playground.workspace import actions as do
from svm_playground.workspace.drawing import Drawing, Point
from svm_playground.workspace.presets import PRESETS
from svm_playground.workspace.scene import Scene
from svm_playground.workspace.workspace import REFIT, TABLE_TAB, Workspace
from tests.workspace.test_random_visits import FILES, address, table


def opened(page="playground", last_table="", **query):
    workspace = Workspace()
    workspace.apply(do.OpenLink(page, {k: str(v) for k, v in query.items()}, False, last_table))
    return workspace


def file(name):
    return do.OpenTable(name, FILES[name])


def change(**values):
    return do.Change(values)


def add(workspace, row=900):
    workspace.apply(do.Edit(workspace.prepared.subject, put={row: Point(0.5, 0.5, 0)}))


def test_a_link_is_the_first_step():
    assert not opened(C=10).can_undo


def test_undo_takes_back_each_step_but_not_the_way_of_looking():
    workspace = opened()
    add(workspace)
    workspace.apply(change(C=10.0), change(slack=True), do.Undo())
    assert workspace.settings == Settings().but(slack=True) and workspace.state.drawing
    workspace.apply(do.Undo())
    assert not workspace.state.drawing and not workspace.can_undo
    workspace.apply(do.Redo(), do.Redo())
    assert workspace.settings.model.C == 10 and workspace.state.drawing


def test_a_new_file_starts_afresh_and_undo_gives_back_the_last():
    workspace = opened("your_data")
    workspace.apply(
        file("five.csv"), change(C=100.0, gamma=30.0, view="slice", pair=1, present=True)
    )
    workspace.apply(TABLE_TAB.to("predict"), do.OpenSecondTable("a.csv", FILES["five.csv"]))
    tuned = address(workspace)
    workspace.apply(file("numbers.csv"))
    fresh = opened("your_data", present=1)
    fresh.apply(file("numbers.csv"))
    assert address(workspace) == address(fresh) and address(fresh)["task"] == "regress"
    assert workspace.predict.table is None and workspace.choices[TABLE_TAB] == "picture"
    workspace.apply(do.Undo())
    assert (address(workspace), workspace.upload.name) == (tuned, "five.csv")


def test_a_label_of_zeros_and_ones_does_not_inherit_regress():
    workspace = opened("your_data")
    workspace.apply(
        file("numbers.csv"), do.OpenTable("a.csv", table(2, lambda X: 1 * (X[:, 0] > 0)))
    )
    assert workspace.settings.data.task == "classify"


@pytest.mark.parametrize(("lost", "C"), [("", 10), ("two.csv", 10), ("other.csv", None)])
def test_a_links_settings_wait_for_their_own_file_only(lost, C):
    workspace = opened("your_data", last_table=lost, dataset="upload", C=10)
    assert workspace.prepared is None and workspace.lost_table == lost
    workspace.apply(file("two.csv"))
    assert workspace.lost_table == "" and workspace.state.own == ({"C"} if C else set())
    assert C in (None, workspace.settings.model.C)
    workspace.apply(file("five.csv"))
    assert not workspace.state.own


def test_a_file_takes_what_was_set_while_waiting_for_it_and_nothing_from_the_toy():
    workspace = opened(C=1000, gamma=50)
    workspace.apply(change(dataset="upload"), change(kernel="linear"), file("two.csv"))
    model = workspace.settings.model
    assert workspace.state.own == {"kernel"} and model.kernel == "linear" and model.C <= 30


def test_the_axes_keep_their_columns_when_another_changes_its_role():
    def names():
        return [feature.name for feature in workspace.prepared.split.data.features]

    workspace = opened("your_data")
    workspace.apply(file("five.csv"), change(x=4), change(y=2), do.SetRoles({"m0": Role.IGNORED}))
    assert names() == ["m4", "m2"]
    workspace.apply(do.SetRoles({"m2": Role.IGNORED}))
    assert (names()[0], workspace.settings.data.y) == ("m4", BEST)


def test_a_slice_stays_where_it_is_when_another_column_changes_its_role():
    workspace = opened("your_data")
    workspace.apply(file("five.csv"), change(view="slice"), do.MoveSlice({"m0": 0.5, "m3": -0.5}))
    workspace.apply(do.SetRoles({"m0": Role.IGNORED}))
    assert workspace.state.anchor == {"m3": -0.5}


def test_an_axis_gives_way_to_the_one_that_was_just_chosen():
    workspace = opened(dataset="iris", x=0, y=1)
    workspace.apply(change(y=0))
    assert (workspace.settings.data.x, workspace.settings.data.y) == (BEST, 0)


def test_the_shown_pair_is_known_by_its_classes():
    workspace = opened(dataset="multiclass", pair=2)  # B against C
    workspace.apply(change(classes=4))
    assert workspace.settings.display.pair == 3
    workspace.apply(change(strategy="ovr"))
    assert (
        workspace.settings.display.pair
        == opened(dataset="iris", pair=9).settings.display.pair
        == -1
    )


def test_the_sample_table_leaves_the_playground_alone_and_follows_to_tune():
    workspace = opened(C=10)
    add(workspace)
    before = workspace.state
    workspace.apply(do.Enter("your_data"), change(task="regress"), do.Enter("tune"))
    assert workspace.prepared.whole.data.label == "alcohol"
    workspace.apply(do.Enter("playground"))
    assert (workspace.state, workspace.notices) == (before, [])


def test_tune_has_a_tables_edits_only_after_the_playground():
    workspace = opened()
    workspace.apply(file("two.csv"))
    add(workspace)
    workspace.apply(do.Enter("tune"))
    assert workspace.drawing
    workspace.apply(do.Enter("your_data"), do.Enter("tune"))
    assert not workspace.drawing and workspace.state.drawing


def test_a_table_keeps_its_settings_while_other_data_is_shown():
    workspace = opened("your_data")
    workspace.apply(file("five.csv"), change(C=30.0), do.Enter("compare"))
    workspace.apply(do.OpenPreset(PRESETS["tube"].scene))
    assert len(workspace.notices) == 1
    workspace.apply(do.OpenPreset(PRESETS["xor"].scene))
    assert workspace.notices == []
    workspace.apply(do.Enter("your_data"))
    assert address(workspace).items() >= {"dataset": "upload", "C": "30"}.items()


def test_back_leads_to_the_table_that_the_address_was_for():
    workspace = opened("your_data")
    workspace.apply(file("five.csv"), change(C=30.0))
    earlier = address(workspace)
    workspace.apply(file("two.csv"), do.OpenLink("your_data", earlier, is_revisit=True))
    assert (workspace.upload.name, workspace.settings.model.C) == ("five.csv", 30)


def test_closing_a_table_goes_back_to_the_drawing_before_it():
    workspace = opened()
    add(workspace)
    drawing = workspace.state.drawing
    workspace.apply(do.Enter("your_data"), file("two.csv"), do.CloseTable())
    assert address(workspace)["dataset"] == "sample"
    workspace.apply(do.Enter("playground"))
    assert workspace.state.drawing == drawing
    assert [found.name for found in workspace.tables()] == ["wines.csv"]


def test_a_change_stops_an_unfinished_fit():
    workspace = opened(live=0)
    workspace.apply(do.Fitted(workspace.settings), change(C=1e6), do.Change(train=True))
    workspace.apply(change(gamma=2.0))
    assert workspace.state.asked.model == Settings().model and workspace.state.is_stale


def test_gamma_is_announced_only_when_it_changes():
    workspace = opened(dataset="iris")
    workspace.apply(change(task="regress"), change(dataset="hills"))  # one column, then two
    assert workspace.notices == []
    workspace.apply(change(dataset="diabetes"), change(view="pca"))
    assert workspace.notices == ["γ is now 0.2, to suit a model of 10 columns."]


def test_only_the_visitors_own_edits_are_said_to_be_set_aside():
    workspace = opened()
    workspace.apply(do.OpenPreset(PRESETS["outlier"].scene), change(noise=0.3))
    assert workspace.notices == []
    add(workspace)
    workspace.apply(change(noise=0.4))
    assert len(workspace.notices) == 1


def test_a_scene_with_too_many_points_is_cut_and_says_so():
    workspace, points = opened(), {row: Point(row / 999, 0, row % 2) for row in range(201, 3301)}
    workspace.apply(do.OpenScene(Scene(drawing=Drawing(points))))
    assert max(workspace.state.drawing.placed) == 3000
    assert workspace.notices == ["A picture holds 3,000 points, so the last 300 are left out."]


def test_a_copy_goes_its_own_way():
    workspace = opened()
    workspace.apply(file("two.csv"), change(C=10.0))
    other = workspace.copy()
    other.apply(do.Undo(), do.CloseTable(), REFIT.to(True))
    assert address(workspace)["C"] == "10" and not workspace.choices[REFIT]
    assert other.upload is None and workspace.upload.name == "two.csv"
